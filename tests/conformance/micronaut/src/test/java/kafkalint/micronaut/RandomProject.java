package kafkalint.micronaut;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Seeded listeners, clients, files and variables. Each client has its own name under the key `probe`. */
final class RandomProject {
  static final int LISTENERS = 14;
  static final int CLIENTS = 6;

  private static final List<String> NAMES = List.of("billing", "order-audit", "orderAudit", "Fleet_GPS", "a.b", "x1Y");
  private static final List<String> BLOCKS =
      List.of("default", "default", "billing", "order-audit", "orderAudit", "fleet-gps", "fleet_gps", "x1-y", "shop-app");
  private static final List<String> TEXTS =
      List.of(
          "plain", "${app.word}", "${app.other-word:fallback}", "${APP_WORD:none}", "${UNSET:`a:1`}", "${UNSET:a:b}",
          "${UNSET:APP_WORD:b}", "x-${app.word}-${ UNSET:y}", "${app.camelWord:z}", "${app.camel-word:z}");
  static final Map<String, List<String>> CONSUMER_KEYS =
      new TreeMap<>(
          Map.of(
              "max.poll.records", List.of("7", "70", "${app.number}"),
              "auto.offset.reset", List.of("earliest", "latest"),
              "enable.auto.commit", List.of("true", "false"),
              "session.timeout.ms", List.of("20000", "30000"),
              "heartbeat.interval.ms", List.of("1000", "2000"),
              "isolation.level", List.of("read_committed", "read_uncommitted"),
              "group.id", List.of("from-file"),
              "client.rack", TEXTS));
  static final Map<String, List<String>> PRODUCER_KEYS =
      new TreeMap<>(
          Map.of(
              "linger.ms", List.of("3", "30", "${app.number}"),
              "acks", List.of("all"),
              "compression.type", List.of("gzip", "none"),
              "max.block.ms", List.of("1", "2")));

  private final Random random;

  RandomProject(long seed) {
    random = new Random(seed);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  private void perhaps(List<String> attributes, int odds, String... choices) {
    if (oneIn(odds)) {
      attributes.add(any(List.of(choices)));
    }
  }

  private String properties(String probe, Map<String, List<String>> keys) {
    String key = any(List.copyOf(keys.keySet()));
    String other = oneIn(2) ? ", @Property(name = \"%s\", value = \"%s\")".formatted(key, any(keys.get(key))) : "";
    return "properties = {@Property(name = \"probe\", value = \"%s\")%s}".formatted(probe, other);
  }

  private String listener(String name) {
    List<String> attributes = new ArrayList<>(List.of(properties(name, CONSUMER_KEYS)));
    if (!oneIn(4)) {
      attributes.add("%s = \"%s\"".formatted(any(List.of("groupId", "value")), oneIn(6) ? "${app.word}" : any(NAMES)));
    }
    perhaps(attributes, 2, "offsetReset = OffsetReset.EARLIEST", "offsetReset = OffsetReset.LATEST");
    perhaps(attributes, 2, "offsetStrategy = OffsetStrategy.SYNC", "offsetStrategy = OffsetStrategy.DISABLED");
    perhaps(attributes, 3, "sessionTimeout = \"25s\"", "sessionTimeout = \"1m\"", "sessionTimeout = \"PT15S\"");
    perhaps(attributes, 3, "heartbeatInterval = \"1500ms\"");
    perhaps(attributes, 3, "isolation = org.apache.kafka.common.IsolationLevel.READ_COMMITTED");
    perhaps(attributes, 5, "threads = 2", "threadsValue = \"${app.threads:2}\"");
    String onMethod = oneIn(5) ? "@KafkaListener(groupId = \"on-method\")" : "";
    String topic =
        any(
            List.of(
                "@Topic(\"t\")", "@Topic({\"t\", \"${app.word}\"})", "@Topic(\"t\") @Topic(\"u\")",
                "@Topic(\"${app.topics}\")", "@Topic(\"${app.list}\")"));
    String parameters =
        any(List.of("String v", "@KafkaKey Long k, byte[] v", "ConsumerRecord<String, Integer> r", "@KafkaKey java.util.UUID k, int v"));
    String condition =
        !oneIn(3)
            ? ""
            : any(
                List.of(
                    "@Requires(env = \"eu\")", "@Requires(notEnv = {\"eu\", \"prod\"})", "@Requires(property = \"app.other-word\")",
                    "@Requires(property = \"app.word\", notEquals = \"billing\")", "@Requires(missingProperty = \"app.other-word\")",
                    "@Requires(property = \"app.other-word\", value = \"w\", defaultValue = \"w\")"));
    boolean onClass = onMethod.isEmpty() && !topic.contains(") @") && oneIn(6);
    return "%s @KafkaListener(%s) %s public class %s { %s %s public void on(%s) {} }"
        .formatted(condition, String.join(", ", attributes), onClass ? topic : "", name, onMethod, onClass ? "" : topic, parameters);
  }

  private String client(String name) {
    List<String> attributes = new ArrayList<>(List.of(properties(name, PRODUCER_KEYS)));
    if (!oneIn(4)) {
      attributes.add("%s = \"%s\"".formatted(any(List.of("id", "value")), any(NAMES)));
    }
    perhaps(attributes, 2, "acks = KafkaClient.Acknowledge.ALL", "acks = KafkaClient.Acknowledge.ONE", "acks = -1");
    perhaps(attributes, 3, "maxBlock = \"3ms\"");
    return "@KafkaClient(%s) public interface %s { @Topic(\"t\") void send(%s String v); }"
        .formatted(String.join(", ", attributes), name, oneIn(2) ? "@KafkaKey String k," : "");
  }

  Map<String, String> code() {
    Map<String, String> files = new TreeMap<>();
    for (int i = 0; i < LISTENERS + CLIENTS; i++) {
      String name = i < LISTENERS ? "Listener" + i : "Client" + (i - LISTENERS);
      files.put(
          "src/main/java/app/" + name + ".java",
          """
          package app;
          import io.micronaut.configuration.kafka.annotation.*;
          import io.micronaut.context.annotation.*;
          import org.apache.kafka.clients.consumer.ConsumerRecord;
          """
              + (i < LISTENERS ? listener(name) : client(name)));
    }
    return files;
  }

  private Map<String, String> lines(int count) {
    Map<String, String> lines = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      boolean consumes = !oneIn(3);
      Map<String, List<String>> keys = consumes ? CONSUMER_KEYS : PRODUCER_KEYS;
      String key = any(List.copyOf(keys.keySet()));
      String block = oneIn(4) ? "" : (consumes ? "consumers." : "producers.") + any(BLOCKS) + ".";
      lines.put("kafka." + block + key, any(keys.get(key)));
    }
    if (oneIn(2)) {
      lines.put(any(List.of("app.word", "app.other-word", "app.camelWord")), any(List.of("billing", "w")));
    }
    if (oneIn(2)) {
      lines.put("micronaut.application.name", any(List.of("shop-app", "shopApp", "Billing")));
    }
    return lines;
  }

  private String file(Map<String, String> lines, boolean isYaml) {
    StringBuilder text = new StringBuilder();
    lines.forEach(
        (key, value) -> text.append(isYaml ? "%s: %s\n".formatted(key, value.contains("$") ? '"' + value + '"' : value) : key + "=" + value + "\n"));
    return text.toString();
  }

  /** Every client goes to `brokers`, and no other line is an address. */
  Map<String, String> resources(String brokers) {
    Map<String, String> base =
        new LinkedHashMap<>(
            new TreeMap<>(
                Map.of(
                    "kafka.bootstrap.servers", brokers,
                    "kafka.metric.reporters", Spy.class.getName(),
                    "kafka.max.block.ms", "1",
                    "kafka.enable.idempotence", "false",
                    "app.word", "word",
                    "app.number", "9",
                    "app.topics", "p,q",
                    "app.list", "[r, s]")));
    base.putAll(lines(10));
    Map<String, String> files = new TreeMap<>(Map.of("src/main/resources/application.yml", file(base, true)));
    for (String environment : List.of("prod", "eu")) {
      boolean isYaml = oneIn(2);
      files.put("src/main/resources/application-" + environment + (isYaml ? ".yaml" : ".properties"), file(lines(6), isYaml));
    }
    return files;
  }

  Map<String, String> variables() {
    Map<String, String> variables = new TreeMap<>();
    lines(4).forEach((key, value) -> variables.put(key.toUpperCase().replaceAll("[.-]", "_"), value));
    variables.values().removeIf(value -> value.contains("$"));
    return variables;
  }

  List<String> environments() {
    return any(List.of(List.of(), List.of("prod"), List.of("prod", "eu"), List.of("eu", "prod")));
  }
}
