package kafkalint.newest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Refusals;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.runtime.distributed.DistributedConfig;
import org.apache.kafka.connect.storage.KafkaOffsetBackingStore;
import org.apache.kafka.connect.util.TopicAdmin;
import org.junit.jupiter.api.Test;

/** What replication-above-brokers says of the topics that a distributed Connect worker creates. */
class WorkerTopicsProofTest {
  private static final String COMPOSE =
      """
      services:
        kafka:
          image: apache/kafka:4.1.0
          ports: ["9092:9092"]
        connect:
          image: confluentinc/cp-kafka-connect:8.0.0
          environment:
            CONNECT_BOOTSTRAP_SERVERS: kafka:9092
            CONNECT_OFFSET_STORAGE_TOPIC: connect-offsets
            CONNECT_CONFIG_STORAGE_TOPIC: connect-configs
            CONNECT_STATUS_STORAGE_TOPIC: connect-status
      """;

  @Test
  void workerStopsUnlessItsTopicExists() throws Exception {
    String topic = "connect-offsets-" + UUID.randomUUID();
    Map<String, String> settings = new HashMap<>();
    settings.put("bootstrap.servers", Broker.shared().plaintext());
    settings.put("group.id", "connect");
    settings.put("key.converter", JsonConverter.class.getName());
    settings.put("value.converter", JsonConverter.class.getName());
    settings.put("offset.storage.topic", topic);
    settings.put("config.storage.topic", "connect-configs");
    settings.put("status.storage.topic", "connect-status");
    DistributedConfig defaults = new DistributedConfig(settings);
    for (String purpose : List.of("config", "offset", "status")) {
      assertEquals((short) 3, defaults.getShort(purpose + ".storage.replication.factor"));
    }

    // The worker waits this long for more brokers.
    settings.put("default.api.timeout.ms", "5000");
    settings.put("request.timeout.ms", "5000");
    Throwable failure = assertThrows(TimeoutException.class, () -> openOffsets(new DistributedConfig(settings)));
    assertEquals("Timeout expired while trying to create topic(s)", failure.getMessage());
    Refusals.note(Example.of("compose.yaml", COMPOSE), "--select", "replication-above-brokers");

    Broker.shared().createTopic(new NewTopic(topic, 1, (short) 1).configs(Map.of("cleanup.policy", "compact")));
    openOffsets(defaults);

    settings.keySet().removeAll(List.of("default.api.timeout.ms", "request.timeout.ms"));
    settings.putAll(Map.of("offset.storage.topic", topic + "-single", "offset.storage.replication.factor", "1"));
    openOffsets(new DistributedConfig(settings));
  }

  private static void openOffsets(DistributedConfig config) throws Exception {
    try (var admin = new TopicAdmin(Map.of("bootstrap.servers", Broker.shared().plaintext()))) {
      var store = new KafkaOffsetBackingStore(() -> admin, () -> "worker-", new JsonConverter());
      store.configure(config);
      store.start();
      store.stop();
    }
  }
}
