package kafkalint.micronaut;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** A new topic with one partition on the shared broker, and a group of the same name. */
public final class Run {
  /** The examples add what they have handled. */
  public static final List<String> HANDLED = new CopyOnWriteArrayList<>();

  final String name = "t" + UUID.randomUUID();
  final String brokers = Broker.shared().plaintext();

  Run(String... records) throws Exception {
    HANDLED.clear();
    Broker.shared().createTopic(name, 1);
    write(records);
  }

  /** In one batch, so that one poll returns them all. */
  void write(String... records) {
    Map<String, Object> settings = Map.of("bootstrap.servers", brokers, "linger.ms", 60_000);
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      for (String record : records) {
        producer.send(new ProducerRecord<>(name, record));
      }
    }
  }

  boolean hasCommitted() throws Exception {
    try (Admin admin = Broker.shared().admin()) {
      return !admin.listConsumerGroupOffsets(name).partitionsToOffsetAndMetadata().get().isEmpty();
    }
  }

  /** The suite's own timeout ends it. */
  static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(50);
    }
  }

  static boolean reports(Example example, String rule) throws Exception {
    return Kafkalint.check(example.write()).stream().anyMatch(finding -> finding.rule().equals(rule));
  }
}
