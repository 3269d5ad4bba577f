package kafkalint.payload;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import org.junit.jupiter.api.Test;

/** Serializers and deserializers against a real broker. */
class PayloadProofTest {
  private static final String WRITER =
      """
      import java.util.Map;
      import org.apache.kafka.clients.producer.*;
      import org.apache.kafka.common.serialization.*;

      public class Writer {
        public static void main(String[] args) throws Exception {
          Map<String, Object> settings = Map.of("bootstrap.servers", "kafka.example.com:9092");
          try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>("levels", "tank", "42")).get();
          }
        }
      }
      """;
  private static final String READER =
      """
      import java.util.*;
      import org.apache.kafka.clients.consumer.KafkaConsumer;
      import org.apache.kafka.common.TopicPartition;
      import org.apache.kafka.common.serialization.*;

      public class Reader {
        public static void main(String[] args) {
          Map<String, Object> settings = Map.of("bootstrap.servers", "kafka.example.com:9092", "auto.offset.reset", "earliest");
          try (var consumer = new KafkaConsumer<>(settings, new %sDeserializer(), new %sDeserializer())) {
            consumer.assign(List.of(new TopicPartition("levels", 0)));
            while (consumer.poll(java.time.Duration.ofMillis(100)).isEmpty()) {}
          }
        }
      }
      """;

  @Proves("payload-type-mismatch")
  void sendThrows(Rule rule) throws Exception {
    rule.prove(example -> example.withBrokersAt(Broker.shared().plaintext()).runMain("Meter"));
  }

  @Test
  void readerCannotReadWhatIsWritten() throws Exception {
    Broker.shared().createTopic("levels", 1);
    Rule.Scenario run =
        example -> {
          for (String program : List.of("Writer", "Reader")) {
            example.withBrokersAt(Broker.shared().plaintext()).runMain(program);
          }
        };
    Refusals.prove(pair("String", "Long"), "LongDeserializer is not 8", run);
    Refusals.prove(pair("Void", "String"), "should be null", run);
    assertEquals(List.of(), Kafkalint.errors(pair("String", "String")));
    run.run(pair("String", "String"));
  }

  private static Example pair(String key, String value) {
    return new Example(Map.of("src/main/java/Writer.java", WRITER, "src/main/java/Reader.java", READER.formatted(key, value)));
  }
}
