package kafkalint;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

/** The examples of these rules are whole programs, which create their topic and send to it. */
class SendProofTest {
  private static void run(Example example, String topic) throws Exception {
    Broker broker = Broker.shared();
    try (var admin = broker.admin()) {
      if (admin.listTopics().names().get().contains(topic)) {
        admin.deleteTopics(List.of(topic)).all().get();
      }
    }
    example.replace("Map.of(\"bootstrap.servers\"", "Map.of(\"max.block.ms\", 5000, \"bootstrap.servers\"")
        .withBrokersAt(broker.plaintext())
        .runMain("Seeder");
  }

  @Proves("partition-out-of-range")
  void sendTimesOut(Rule rule) throws Exception {
    rule.prove(example -> run(example, "dispatches"));
  }

  @Test
  void assignedConsumerNeverGetsAPosition() throws Exception {
    Broker.shared().createTopic("narrow", 2);
    Map<String, Object> settings = Map.of("bootstrap.servers", Broker.shared().plaintext());
    try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      TopicPartition beyond = new TopicPartition("narrow", 2);
      consumer.assign(List.of(beyond));
      assertThrows(TimeoutException.class, () -> consumer.position(beyond, Duration.ofSeconds(2)));
    }
    Refusals.note(Example.of("kafkalint.toml", "[topics.narrow]\npartitions = 2\n").with("Reader.java", """
        import org.apache.kafka.clients.consumer.KafkaConsumer;
        import org.apache.kafka.common.TopicPartition;

        class Reader {
          void read(java.util.Properties settings) {
            new KafkaConsumer<>(settings).assign(java.util.List.of(new TopicPartition("narrow", 2)));
          }
        }
        """));
  }

  @Proves("null-key-to-compacted-topic")
  void brokerRefusesTheRecord(Rule rule) throws Exception {
    rule.prove(example -> run(example, "prices"));
  }

  @Proves("invalid-topic-name")
  void brokerRefusesTheName(Rule rule) throws Exception {
    rule.prove(example -> run(example, "new-orders"));
  }

  @Test
  void dotsCollideWithUnderscores() throws Exception {
    Broker.shared().createTopic("stock.levels", 1);
    Throwable refusal = assertThrows(ExecutionException.class, () -> Broker.shared().createTopic("stock_levels", 1));
    assertTrue(refusal.getCause() instanceof InvalidTopicException, refusal::toString);
    Refusals.note(Example.of("topics.yaml", topics("stock.levels", "stock_levels")));
  }

  @Test
  void eachKindOfBadNameIsRefused() throws Exception {
    for (String name : List.of("..", "a".repeat(250), "a,b", "a/b", "a ")) {
      Refusals.prove(Example.of("topics.yaml", topics(name)), "InvalidTopicException", example -> Broker.shared().createTopic(name, 1));
    }
    Refusals.prove(
        Rule.named("invalid-topic-name").good().replace("topic.name()", "\"${topic}\""),
        "InvalidTopicException",
        example -> run(example, "new-orders"));
  }

  private static String topics(String... names) {
    StringBuilder text = new StringBuilder("topics:\n");
    for (String name : names) {
      text.append("  - {name: \"%s\", partitions: 1, replication_factor: 1}\n".formatted(name));
    }
    return text.toString();
  }
}
