package kafkalint.newest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import kafkalint.platform.Scripts;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** Faults of a broker's own settings, each on a broker that is started for it. */
class BrokerProofTest {
  @Proves("invalid-listeners")
  void brokerDoesNotStart(Rule rule) throws Exception {
    rule.prove(
        example -> {
          Example local =
              example.replace("localhost:9092", Broker.freeAddress()).replace("localhost:9093", Broker.freeAddress());
          Map<String, String> settings = new HashMap<>();
          local.properties("server.properties").forEach((key, value) -> settings.put((String) key, (String) value));
          Broker.start(settings).close();
        });
  }

  @Proves("min-isr-too-high")
  void oldBrokerRefusesWrites(Rule rule) throws Exception {
    try (Broker old = Broker.start(Broker.OLD_RELEASE, Map.of())) {
      rule.prove(example -> write(example, old));
    }
    // The same topic takes the write on a broker that caps the minimum.
    write(rule.bad(), Broker.shared());
  }

  @Test
  void nothingThatNeedsThreeReplicasWorksOnOneBroker() throws Exception {
    Map<String, String> settings = new HashMap<>();
    Stream.of("offsets.topic", "transaction.state.log", "default").forEach(use -> settings.put(use + ".replication.factor", "3"));
    try (Broker broker = Broker.start(settings)) {
      broker.createTopic("orders", 1);
      Map<String, Object> client = Map.of("bootstrap.servers", broker.plaintext(), "group.id", "billing");
      try (var consumer = new KafkaConsumer<>(client, new StringDeserializer(), new StringDeserializer())) {
        consumer.subscribe(List.of("orders"));
        long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
        while (!broker.log().contains("Unable to replicate the partition 3 time(s)")) {
          assertTrue(System.nanoTime() < deadline, "the broker did not refuse the offsets topic");
          consumer.poll(Duration.ofMillis(200));
        }
        assertEquals(0, consumer.assignment().size());
      }
      var byDefault = new NewTopic("receipts", Optional.of(1), Optional.empty());
      assertInstanceOf(InvalidReplicationFactorException.class, assertThrows(Exception.class, () -> broker.createTopic(byDefault)).getCause());
      client = Map.of("bootstrap.servers", broker.plaintext(), "transactional.id", "billing", "max.block.ms", 2000);
      try (var producer = new KafkaProducer<>(client, new StringSerializer(), new StringSerializer())) {
        assertThrows(TimeoutException.class, producer::initTransactions);
      }
      assertTrue(broker.log().matches("(?s).*__transaction_state[^\\n]*Unable to replicate the partition 3 time.*"), broker.log());
    }
    String config = settings.keySet().stream().map(key -> '"' + key + "\" = 3").collect(Collectors.joining(", "));
    Refusals.note(
        Example.of("kafkalint.toml", "[cluster]\nbrokers = 1\nconfig = { " + config + " }\n")
            .with("producer.properties", "transactional.id=billing\n"));
  }

  @Test
  void brokerRefusesAValueOfTheWrongType() throws Exception {
    Refusals.prove(
        Example.of("server.properties", "node.id=1\nlog.dirs=data\nlog.retention.hours=1.5\n"),
        "Invalid value 1.5 for configuration log.retention.hours",
        example -> Broker.start(Map.of("log.retention.hours", "1.5")).close());
  }

  private static void write(Example example, Broker broker) throws Exception {
    String topic = "ledger" + Scripts.createTopics(example, broker);
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers", broker.plaintext(),
            "acks", "all",
            "enable.idempotence", false,
            "retries", 10);
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      producer.send(new ProducerRecord<>(topic, "entry")).get();
    }
  }
}
