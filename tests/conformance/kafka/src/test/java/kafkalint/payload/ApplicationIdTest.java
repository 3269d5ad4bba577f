package kafkalint.payload;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.net.URLClassLoader;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Rule;
import kafkalint.harness.Suite;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KafkaStreams;
import org.junit.jupiter.api.Test;

/** The examples of shared-application-id against a real broker. */
class ApplicationIdTest {
  private static final int ENDLESS = 6;

  @Test
  void secondTopologyReadsNothing() throws Exception {
    Map<String, Object> settings = Map.of("bootstrap.servers", Broker.shared().plaintext());
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      for (String topic : List.of("reviews", "searches")) {
        Broker.shared().createTopic(topic, 1);
        Broker.shared().createTopic("raw-" + topic, 2);
        producer.send(new ProducerRecord<>("raw-" + topic, "text")).get();
      }
    }
    Rule rule = Rule.named("shared-application-id");
    assertEquals(0, recordsOfSecond(rule.bad().replace("\"cleaner", "\"bad-cleaner")));
    assertEquals(1, recordsOfSecond(rule.good()));
  }

  /** Runs both until the second has read a record, or has rebalanced again and again. */
  private static double recordsOfSecond(Example example) throws Exception {
    String tuning =
        "settings.put(\"heartbeat.interval.ms\", 100); settings.put(\"state.dir\", \"%s/\" + from);".formatted(Suite.newFolder());
    Example local = example.withBrokersAt(Broker.shared().plaintext()).replace("StreamsBuilder builder =", tuning + "StreamsBuilder builder =");
    try (URLClassLoader classes = local.compile()) {
      List<?> both = (List<?>) classes.loadClass("Cleaners").getMethod("create").invoke(null);
      KafkaStreams first = (KafkaStreams) both.get(0);
      KafkaStreams second = (KafkaStreams) both.get(1);
      try {
        first.start();
        await(() -> first.state() == KafkaStreams.State.RUNNING);
        second.start();
        await(() -> metric(second, "records-consumed-total") > 0 || metric(second, "rebalance-total") >= ENDLESS);
        return metric(second, "records-consumed-total");
      } finally {
        second.close(Duration.ZERO);
        first.close(Duration.ZERO);
      }
    }
  }

  private static double metric(KafkaStreams streams, String name) {
    return streams.metrics().values().stream()
        .filter(metric -> metric.metricName().name().equals(name))
        .mapToDouble(metric -> ((Number) metric.metricValue()).doubleValue())
        .max()
        .orElse(0);
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + Duration.ofSeconds(90).toNanos();
    while (!condition.call()) {
      assertTrue(System.nanoTime() < deadline, "the applications got nowhere");
      Thread.sleep(50);
    }
  }
}
