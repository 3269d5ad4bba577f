package kafkalint.settings;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Refusals;
import kafkalint.harness.Suite;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;

/** Every Java type that code can put, under a key of every type. */
class JavaTypesTest {
  private static final Map<String, Object> LITERALS =
      Map.of("1", 1, "1L", 1L, "(short) 1", (short) 1, "1.0", 1.0, "true", true, "Object.class", Object.class,
          "List.of(\"TLSv1.2\")", List.of("TLSv1.2"));

  private static final List<String> KEYS =
      List.of("client.id", "retries", "linger.ms", "sasl.login.refresh.buffer.seconds", "sasl.kerberos.ticket.renew.jitter",
          "partitioner.ignore.keys", "ssl.enabled.protocols", "sasl.login.class", "ssl.key.password");

  private static final String PROGRAM =
      """
      import java.util.*;
      import org.apache.kafka.clients.producer.KafkaProducer;

      class %s {
        void run() {
          Properties settings = new Properties();
          settings.put("%s", %s);
          new KafkaProducer<>(settings);
        }
      }
      """;

  @Test
  void refusesTheTypesThatKafkaRefuses() throws Exception {
    Map<String, String> files = new TreeMap<>(Map.of("kafkalint.toml", "[versions]\njava = \"%s\"\n".formatted(Suite.RELEASE)));
    Map<String, String> puts = new HashMap<>();
    Set<String> refused = new TreeSet<>();
    for (String key : KEYS) {
      LITERALS.forEach(
          (literal, value) -> {
            String name = "Put" + files.size();
            files.put(name + ".java", PROGRAM.formatted(name, key, literal));
            puts.put(name + ".java", key + " " + literal);
            try {
              ConfigDef.parseType(key, value, ProducerConfig.configDef().configKeys().get(key).type);
            } catch (ConfigException e) {
              refused.add(key + " " + literal);
            }
          });
    }
    var findings = Kafkalint.check(new Example(files).write(), "--select", "invalid-value");
    Set<String> reported =
        findings.stream()
            .map(finding -> puts.get(finding.file()))
            .collect(Collectors.toCollection(TreeSet::new));
    assertEquals(refused, reported);
    Refusals.note(findings);
  }
}
