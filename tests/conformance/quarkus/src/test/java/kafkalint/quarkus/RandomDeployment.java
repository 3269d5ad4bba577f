package kafkalint.quarkus;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import kafkalint.harness.Kafkalint;

/** Settings that compete: the same few keys at every level, in every source and under every profile. */
final class RandomDeployment {
  private static final int LINES = 160;
  private static final List<String> INCOMING = List.of("orders", "payments", "price-changes", "scans", "returns");
  private static final List<String> OUTGOING = List.of("audits", "stock-levels", "refunds", "ticks");
  private static final List<String> OF_BOTH = List.of("metadata.max.age.ms", "reconnect.backoff.max.ms", "own.key");
  private static final List<String> OF_CONSUMER = List.of("group.id", "max.poll.records", "auto.offset.reset");
  private static final List<String> OF_PRODUCER = List.of("acks", "linger.ms");
  private static final List<String> PROFILES = List.of("prod", "staging", "other");

  private final Random random;
  private final Map<String, Object> yaml = new TreeMap<>();
  private Deployment deployment = Deployment.plain().with(Deployment.PROPERTIES, "app.number=77\n%staging.app.number=78\n");

  RandomDeployment(long seed) {
    random = new Random(seed);
  }

  Deployment make() throws IOException {
    if (random.nextBoolean()) {
      deployment = deployment.withVariable("QUARKUS_PROFILE", "staging");
    }
    for (int i = 0; i < LINES; i++) {
      addLine();
    }
    String document = Kafkalint.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(yaml);
    return deployment.with(Deployment.RESOURCES + "application.yaml", document + "\n");
  }

  private <T> T anyOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void addLine() {
    boolean isIncoming = random.nextBoolean();
    String channel = anyOf(isIncoming ? INCOMING : OUTGOING);
    String key = anyOf(random.nextInt(3) == 0 ? OF_BOTH : isIncoming ? OF_CONSUMER : OF_PRODUCER);
    String prefix = "mp.messaging.%s.%s.".formatted(isIncoming ? "incoming" : "outgoing", channel);
    switch (random.nextInt(16)) {
      case 0 -> prefix = "kafka.";
      case 1 -> prefix = "mp.messaging.connector.smallrye-kafka.";
      case 2, 3 -> key = isIncoming ? anyOf(List.of("topic", "topic", "partitions", "concurrency")) : key;
      default -> {}
    }
    // Quarkus may not start on a variable for a channel with a dash.
    boolean mayBeVariable = !prefix.contains("." + channel + ".") || !channel.contains("-");
    place(prefix, key, valueOf(key), mayBeVariable);
  }

  private String valueOf(String key) {
    return switch (key) {
      case "acks" -> anyOf(List.of("0", "1", "all", "${NOT_SET:all}"));
      case "auto.offset.reset" -> anyOf(List.of("earliest", "latest", "none "));
      case "partitions", "concurrency" -> anyOf(List.of("1", "2"));
      case "group.id", "topic", "own.key" ->
          anyOf(List.of("name-", "${quarkus.application.name}-", "n${app.number}-")) + random.nextInt(100);
      default -> anyOf(List.of("1%03d", "1%03d", "01%03d", "${NOT_SET:2%03d}", "${app.number}")).formatted(random.nextInt(1000));
    };
  }

  private void place(String prefix, String key, String value, boolean mayBeVariable) {
    String profile = anyOf(PROFILES);
    String line = prefix + key + "=" + value + "\n";
    String emptied = prefix + key + "=\n";
    switch (random.nextInt(12)) {
      case 0 -> add(Deployment.PROPERTIES, "%" + profile + "." + line);
      case 1 -> add(Deployment.PROPERTIES, "%" + profile + ",absent." + line);
      case 2 -> add(Deployment.RESOURCES + "application-" + profile + ".properties", line);
      case 3 -> add(Deployment.RESOURCES + "META-INF/microprofile-config.properties", line);
      case 4 -> add(Deployment.MOUNTED, prefix.startsWith("mp.") && random.nextBoolean() ? emptied : line);
      case 5 -> nest(prefix + key, value);
      case 6 -> nest("%" + profile + "." + prefix + key, value);
      case 7 -> nest(prefix + (prefix.startsWith("mp.") ? key.replace('.', '/') : key), value);
      case 8 -> {
        if (mayBeVariable && !value.contains("$")) {
          deployment = deployment.withVariable((prefix + key).replaceAll("\\W", "_").toUpperCase(Locale.ROOT), value);
        }
      }
      default -> add(Deployment.PROPERTIES, line);
    }
  }

  private void add(String path, String line) {
    deployment = deployment.with(path, line);
  }

  /** A slash stands for a dot inside one key. */
  @SuppressWarnings("unchecked")
  private void nest(String key, String value) {
    Map<String, Object> map = yaml;
    List<String> elements = List.of(key.split("\\."));
    for (String element : elements.subList(0, elements.size() - 1)) {
      map = (Map<String, Object>) map.computeIfAbsent(element, absent -> new TreeMap<String, Object>());
    }
    map.put(elements.get(elements.size() - 1).replace('/', '.'), value);
  }
}
