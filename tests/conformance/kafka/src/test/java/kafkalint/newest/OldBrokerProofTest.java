package kafkalint.newest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import kafkalint.harness.Suite;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.kstream.Consumed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** The newest clients on brokers that lack what they ask for. */
class OldBrokerProofTest {
  private static final String TOPIC = "orders";
  private static final Duration POLL = Duration.ofMillis(200);
  private static final String SHARE_LISTENER =
      """
      import org.springframework.kafka.config.ShareKafkaListenerContainerFactory;
      import org.springframework.kafka.core.DefaultShareConsumerFactory;

      @org.springframework.context.annotation.Configuration
      class Queue {
        @org.springframework.context.annotation.Bean
        ShareKafkaListenerContainerFactory<String, String> shared() {
          return new ShareKafkaListenerContainerFactory<>(
              new DefaultShareConsumerFactory<>(java.util.Map.of("bootstrap.servers", "kafka:9092")));
        }

        @org.springframework.kafka.annotation.KafkaListener(topics = "orders", groupId = "g", containerFactory = "shared")
        void on(String order) {}
      }
      """;

  @Proves("broker-too-old")
  void newGroupProtocolsNeedKafka4(Rule rule) throws Exception {
    try (Broker broker = Broker.start("3.9.1", Map.of())) {
      String address = broker.plaintext();
      broker.createTopic(TOPIC, 1);
      send(address, Map.of());
      rule.prove(example -> read(address, Map.of("group.protocol", example.properties(".properties").get("group.protocol"))));

      assertFails("does not support the share group protocol", () -> share(address));
      Refusals.note(
          Example.of("kafkalint.toml", "[versions]\njava = \"%s\"\nbroker = \"3.9\"\n[cluster]\nbrokers = 1\n".formatted(Suite.RELEASE))
              .with("pom.xml", "<project><parent><artifactId>spring-boot-starter-parent</artifactId><version>4.2.0</version></parent></project>")
              .with("src/main/java/Queue.java", SHARE_LISTENER),
          "--select", "broker-too-old");
      assertFails("STREAMS group protocol", () -> stream(address, Map.of("group.protocol", "streams")));
      assertLevels("3.9", "streams", "application.id=a\ngroup.protocol=streams", "error");
    }
  }

  @Test
  void brokerOf2018ServesOnlyWhatItKnows() throws Exception {
    try (var broker = new ZooKeeperBroker("2.0.1")) {
      String address = broker.address;
      // Kafka does not support this pair, but it works, so it is no error.
      send(address, Map.of());
      read(address, Map.of());
      assertLevels("2.0", "producer", "acks=all", "warning");

      // The producer's own thread refuses to build the request, so the record waits until its time is up.
      Map<String, Object> zstd = Map.of("compression.type", "zstd", "delivery.timeout.ms", 6000, "request.timeout.ms", 5000);
      assertFails("Expiring 1 record", () -> send(address, zstd));
      assertLevels("2.0", "producer", "compression.type=zstd", "error", "warning");
      assertFails("does not support .GroupInstanceId", () -> read(address, Map.of("group.instance.id", "one")));
      assertLevels("2.0", "consumer", "group.id=g\ngroup.instance.id=one", "error", "warning");
      assertFails("does not support .RequireStable", () -> stream(address, Map.of("processing.guarantee", "exactly_once_v2")));
      assertLevels("2.0", "streams", "application.id=a\nprocessing.guarantee=exactly_once_v2", "error", "warning");
    }
  }

  private static void assertLevels(String broker, String role, String lines, String... levels) throws Exception {
    String facts = "[versions]\njava = \"%s\"\nbroker = \"%s\"\n[cluster]\nbrokers = 1\n".formatted(Suite.RELEASE, broker);
    var project =
        new Example(Map.of("kafkalint.toml", facts, role + ".properties", "bootstrap.servers=kafka:9092\n" + lines));
    var findings = Kafkalint.check(project.write(), "--select", "broker-too-old");
    assertEquals(List.of(levels), findings.stream().map(Kafkalint.Finding::severity).sorted().toList(), lines);
    Refusals.note(findings);
  }

  private static void assertFails(String pattern, Executable action) {
    StringBuilder messages = new StringBuilder();
    for (Throwable cause = assertThrows(Exception.class, action); cause != null; cause = cause.getCause()) {
      messages.append(cause).append('\n');
    }
    assertTrue(messages.toString().matches("(?s).*(" + pattern + ").*"), messages.toString());
  }

  private static Map<String, Object> settings(String address, String idKey, Map<String, Object> more) {
    Map<String, Object> settings = new HashMap<>(more);
    settings.put("bootstrap.servers", address);
    settings.put(idKey, "old-" + UUID.randomUUID());
    return settings;
  }

  private static void send(String address, Map<String, Object> more) throws Exception {
    var settings = settings(address, "client.id", more);
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      producer.send(new ProducerRecord<>(TOPIC, "paid")).get();
    }
  }

  private static void read(String address, Map<String, Object> more) {
    var settings = settings(address, "group.id", more);
    settings.put("auto.offset.reset", "earliest");
    try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(TOPIC));
      await(() -> !consumer.poll(POLL).isEmpty());
    }
  }

  private static void share(String address) {
    var settings = settings(address, "group.id", Map.of());
    try (var consumer = new KafkaShareConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(TOPIC));
      await(() -> !consumer.poll(POLL).isEmpty());
    }
  }

  private static void stream(String address, Map<String, Object> more) throws Exception {
    var settings = settings(address, "application.id", more);
    settings.put("state.dir", Suite.newFolder().toString());
    CompletableFuture<String> read = new CompletableFuture<>();
    StreamsBuilder builder = new StreamsBuilder();
    builder.stream(TOPIC, Consumed.with(Serdes.String(), Serdes.String())).foreach((key, value) -> read.complete(value));
    KafkaStreams streams = new KafkaStreams(builder.build(), new StreamsConfig(settings));
    streams.setUncaughtExceptionHandler(
        failure -> {
          read.completeExceptionally(failure);
          return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
    try {
      streams.start();
      read.get(2, TimeUnit.MINUTES);
    } finally {
      streams.close(Duration.ofSeconds(10));
    }
  }

  private static void await(BooleanSupplier done) {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
    while (!done.getAsBoolean()) {
      assertTrue(System.nanoTime() < deadline, "the consumer neither read nor failed");
    }
  }
}
