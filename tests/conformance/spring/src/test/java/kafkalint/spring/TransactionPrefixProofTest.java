package kafkalint.spring;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Refusals;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.kafka.core.KafkaTemplate;

/** What Boot's transaction-id-prefix rules out. */
class TransactionPrefixProofTest {
  private static final String PROPERTIES = "src/main/resources/application.properties";
  private static final String SENDER =
      """
      import org.springframework.kafka.core.KafkaTemplate;

      @org.springframework.stereotype.Component
      class Sender {
        Sender(KafkaTemplate<String, String> template) {
          template.send("ledger-entries", "paid");
        }
      }
      """;

  @BeforeAll
  static void createTopic() throws Exception {
    Broker.shared().createTopic("ledger-entries", 1);
  }

  @Test
  void prefixNeedsIdempotence() throws Exception {
    Example example = project("weak-").with(PROPERTIES, "spring.kafka.producer.acks=1\n");
    Refusals.prove(example, "acks|idempotence", each -> sendFromPods(each, "a"));
    Example strong = example.replace("acks=1", "acks=all");
    assertEquals(List.of(), Kafkalint.errors(strong));
    sendFromPods(strong, "a");
  }

  @Test
  void podsWithOnePrefixFenceEachOther() throws Exception {
    String twoPods = "[applications.\".\"]\nreplicas = 2\n";
    Refusals.prove(project("same-").with("kafkalint.toml", twoPods), "Fenced|InvalidProducerEpoch", each -> sendFromPods(each, "a", "b"));
    Example distinct = project("${HOSTNAME}-").with("kafkalint.toml", twoPods);
    assertEquals(List.of(), Kafkalint.errors(distinct));
    sendFromPods(distinct, "a", "b");
  }

  private static Example project(String prefix) {
    return Example.of("pom.xml", Boot.pom())
        .with("src/main/java/Sender.java", SENDER)
        .with(PROPERTIES, "spring.kafka.bootstrap-servers=kafka:9092\nspring.kafka.producer.transaction-id-prefix=" + prefix + "\n");
  }

  /** Each pod sends before the next one starts, and again after it. */
  private static void sendFromPods(Example example, String... pods) throws Exception {
    if (pods.length == 0) {
      return;
    }
    var project = example.withBrokersAt(Broker.shared().plaintext()).write();
    try (var context = new Boot(Boot.BINDERS, Boot.kafkaAutoConfiguration()).start(project, Map.of("HOSTNAME", pods[0]))) {
      send(context);
      sendFromPods(example, List.of(pods).subList(1, pods.length).toArray(String[]::new));
      send(context);
    }
  }

  @SuppressWarnings("unchecked")
  private static void send(ConfigurableApplicationContext context) {
    KafkaTemplate<String, String> template = context.getBean(KafkaTemplate.class);
    template.executeInTransaction(inside -> inside.send("ledger-entries", "paid"));
  }
}
