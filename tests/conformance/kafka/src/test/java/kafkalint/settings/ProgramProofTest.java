package kafkalint.settings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Refusals;
import kafkalint.harness.Suite;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.junit.jupiter.api.Test;

/** Errors that only code can show, since they need every setting of the client or a class of the project. */
class ProgramProofTest {
  private static final String PROGRAM =
      """
      import java.util.*;
      import org.apache.kafka.clients.consumer.*;
      import org.apache.kafka.clients.producer.*;
      import org.apache.kafka.common.serialization.*;
      import org.apache.kafka.streams.*;
      import org.apache.kafka.streams.kstream.*;

      public class Main {
        public static class OwnWriter implements Serializer<String> {
          public byte[] serialize(String topic, String data) {
            return new byte[0];
          }
        }

        public static void main(String[] args) {
          Properties settings = new Properties();
          %s
        }
      }
      """;
  private static final String BROKERS = put("bootstrap.servers", "kafka:9092");
  private static final String PRODUCER = "new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer()).close();";
  private static final String CONSUMER = "new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())";
  private static final String STREAMS =
      """
      StreamsBuilder builder = new StreamsBuilder();
      builder.stream("t", Consumed.with(Serdes.String(), Serdes.String())).foreach((key, value) -> {});
      new KafkaStreams(builder.build(), settings).close();
      // As a task does, when it starts.
      if (settings.containsKey("default.key.serde")) new StreamsConfig(settings).defaultKeySerde();
      """;

  @Test
  void clientNeedsBrokersAndDeserializers() throws Exception {
    prove(PRODUCER, BROKERS, "bootstrap");
    prove(
        BROKERS + "settings.put(\"key.deserializer\", StringDeserializer.class); new KafkaConsumer<>(settings).close();",
        "settings.put(\"value.deserializer\", StringDeserializer.class);",
        "value.deserializer");
  }

  @Test
  void consumerNeedsAGroupToSubscribeOrCommit() throws Exception {
    String group = put("group.id", "programs");
    prove(BROKERS + "try (var consumer = " + CONSUMER + ") { consumer.subscribe(List.of(\"t\")); }", group, "group.id");
    prove(BROKERS + put("enable.auto.commit", "true") + CONSUMER + ".close();", group, "group.id");
  }

  @Test
  void rackAwareProducerNeedsItsRack() throws Exception {
    assumeTrue(ProducerConfig.configNames().contains("partitioner.rack.aware"));
    prove(BROKERS + put("partitioner.rack.aware", "true") + PRODUCER, put("client.rack", "a"), "client.rack");
  }

  @Test
  void streamsNeedsItsId() throws Exception {
    prove(BROKERS + STREAMS, put("application.id", "programs"), "application.id");
  }

  @Test
  void streamsRefusesAValueOfTheWrongType() throws Exception {
    refused(BROKERS + put("application.id", "programs") + put("num.stream.threads", "two") + STREAMS, "num.stream.threads");
  }

  @Test
  void sslStoreNeedsItsOtherHalf() throws Exception {
    String ssl = BROKERS + put("security.protocol", "SSL");
    refused(ssl + put("ssl.keystore.location", "client.jks") + PRODUCER, "key store password is not specified");
    refused(ssl + put("ssl.keystore.password", "secret") + PRODUCER, "key store is not specified");
    refused(ssl + put("ssl.truststore.password", "secret") + PRODUCER, "trust store is not specified");
    refused(ssl + put("ssl.keystore.type", "PEM") + put("ssl.keystore.key", "text") + PRODUCER, "certificate chain is not specified");
    String both = put("ssl.truststore.certificates", "text") + put("ssl.truststore.location", "ca.pem");
    refused(ssl + put("ssl.truststore.type", "PEM") + both + PRODUCER, "Both SSL trust store location and separate trust certificates");
  }

  @Test
  void classOfTheWrongKindIsRefused() throws Exception {
    String classes = BROKERS + "settings.put(\"key.%1$s\", %2$s.class); settings.put(\"value.%1$s\", %2$s.class);";
    refused(classes.formatted("deserializer", "OwnWriter") + "new KafkaConsumer<>(settings).close();", "is not an instance of");
    refused(
        classes.formatted("serializer", "com.fasterxml.jackson.databind.ser.std.StringSerializer") + "new KafkaProducer<>(settings).close();",
        "is not an instance of");
    String serde = "settings.put(\"default.key.serde\", StringSerializer.class);";
    refused(BROKERS + put("application.id", "programs") + serde + STREAMS, "is not an instance of");
  }

  private static String put(String key, String value) {
    return "settings.put(\"%s\", \"%s\");\n".formatted(key, value);
  }

  /** The statements fail, and work after the missing one. */
  private static void prove(String statements, String missing, String failure) throws Exception {
    refused(statements, failure);
    Example whole = program(missing + statements);
    run(whole);
    assertEquals(List.of(), Kafkalint.errors(whole));
  }

  private static void refused(String statements, String failure) throws Exception {
    Refusals.prove(program(statements), failure, ProgramProofTest::run);
  }

  private static Example program(String statements) {
    return Example.of("src/main/java/Main.java", PROGRAM.formatted(statements))
        .with("kafkalint.toml", "[versions]\njava = \"%s\"\n".formatted(Suite.RELEASE));
  }

  private static void run(Example example) throws Exception {
    example.withBrokersAt(Broker.shared().plaintext()).runMain("Main");
  }
}
