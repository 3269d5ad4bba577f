package kafkalint.newest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Refusals;
import kafkalint.harness.Suite;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** The Java client got zstd in 2.1. */
class OldCodecProofTest {
  private static final String READER =
      """
      import java.util.*;
      import org.apache.kafka.clients.consumer.KafkaConsumer;
      import org.apache.kafka.common.TopicPartition;
      import org.apache.kafka.common.serialization.StringDeserializer;

      public class Reader {
        public static void main(String[] args) {
          Map<String, Object> settings = Map.of("bootstrap.servers", "kafka.example.com:9092", "auto.offset.reset", "earliest", "enable.auto.commit", "false");
          try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(new TopicPartition("packed-CODEC", 0)));
            while (consumer.poll(java.time.Duration.ofMillis(100)).isEmpty()) {}
          }
        }
      }
      """;

  @Test
  void oldConsumerCannotReadZstd() throws Exception {
    Refusals.prove(readerOf("zstd"), "Unknown compression type id: 4|Unexpected error code", OldCodecProofTest::read);
    Example other = readerOf("lz4");
    assertEquals(List.of(), Kafkalint.errors(other));
    read(other);
  }

  private static Example readerOf(String codec) throws Exception {
    Broker.shared().createTopic(new NewTopic("packed-" + codec, 1, (short) 1).configs(Map.of("compression.type", codec)));
    Map<String, Object> settings = Map.of("bootstrap.servers", Broker.shared().plaintext());
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      producer.send(new ProducerRecord<>("packed-" + codec, "text")).get();
    }
    return Example.of("src/main/java/Reader.java", READER)
        .with("kafkalint.toml", "versions.java = \"2.0\"\n")
        .with("topics.sh", "kafka-topics.sh --bootstrap-server kafka.example.com:9092 --create --topic packed-CODEC --config compression.type=CODEC\n")
        .replace("CODEC", codec);
  }

  private static void read(Example example) throws Exception {
    try (URLClassLoader compiled = example.withBrokersAt(Broker.shared().plaintext()).compile()) {
      String path = Broker.classPath("2.0.1").strip() + File.pathSeparator + compiled.getURLs()[0].getPath();
      Suite.Outcome outcome = Suite.execute(Suite.ROOT, List.of("java", "-XX:TieredStopAtLevel=1", "-cp", path, "Reader"));
      if (outcome.status() != 0) {
        throw new IllegalStateException(outcome.err());
      }
    }
  }
}
