package kafkalint.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.type.TypeReference;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.connect.runtime.SinkConnectorConfig;
import org.junit.jupiter.api.Test;

/** What the shared broker, Streams and Connect refuse about topics. */
class TopicProofTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @Proves("replication-above-brokers")
  void topicIsNotCreated(Rule rule) throws Exception {
    rule.prove(example -> Scripts.createTopics(example, Broker.shared()));
  }

  @Proves("partition-count-decreased")
  void topicDoesNotShrink(Rule rule) throws Exception {
    rule.prove(
        example -> {
          String topic = "receipts-" + UUID.randomUUID();
          Broker.shared().createTopic(topic, numberAfter("PartitionCount: ", example.text("topics-on-cluster.txt")));
          int declared = numberAfter("partitions: ", example.text("topics.yaml"));
          try (Admin admin = Broker.shared().admin()) {
            admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(declared))).all().get();
          }
        });
  }

  @Proves("outside-broker-limits")
  void consumerCannotJoin(Rule rule) throws Exception {
    rule.prove(TopicProofTest::join);
  }

  private static void join(Example example) throws Exception {
    String topic = "sessions-" + UUID.randomUUID();
    Broker.shared().createTopic(topic, 1);
    Properties settings = example.properties("consumer.properties");
    settings.put("bootstrap.servers", Broker.shared().plaintext());
    settings.put("group.id", "billing-" + UUID.randomUUID());
    try (var consumer = new KafkaConsumer<String, String>(settings)) {
      consumer.subscribe(List.of(topic));
      long deadline = System.nanoTime() + PATIENCE.toNanos();
      while (consumer.assignment().isEmpty()) {
        assertTrue(System.nanoTime() < deadline, "the consumer neither joined nor failed");
        consumer.poll(Duration.ofMillis(100));
      }
    }
  }

  @Test
  void longTransactionsAreRefused() throws Exception {
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers", Broker.shared().plaintext(),
            "transactional.id", "too-long",
            "transaction.timeout.ms", 900_001);
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      String failure = assertThrows(KafkaException.class, producer::initTransactions).getMessage();
      assertTrue(failure.contains("transaction.max.timeout.ms"), failure);
    }
    Refusals.note(onOneBroker("producer.properties", "transactional.id=too-long\ntransaction.timeout.ms=900001\n"));
  }

  @Test
  void longSessionsAreRefused() throws Exception {
    Refusals.prove(
        Rule.named("outside-broker-limits").good().with("consumer.properties", "session.timeout.ms=1800001\n"),
        "InvalidSessionTimeoutException",
        TopicProofTest::join);
  }

  @Proves("invalid-topic-count")
  void topicNeedsAPartitionAndAReplica(Rule rule) throws Exception {
    Rule.Scenario create =
        example -> {
          String text = example.text("topic.yaml");
          short replicas = (short) numberAfter("replicas: ", text);
          Broker.shared().createTopic(new NewTopic("counted-" + UUID.randomUUID(), numberAfter("partitions: ", text), replicas));
        };
    rule.prove(create);
    Refusals.prove(rule.good().replace("replicas: 1", "replicas: 0"), "InvalidReplicationFactorException", create);
  }

  private static Example onOneBroker(String file, String lines) {
    return Example.of(file, "bootstrap.servers=localhost:9092\n" + lines)
        .with("server.properties", "node.id=1\nlog.dirs=data\noffsets.topic.replication.factor=1\ntransaction.state.log.replication.factor=1\n");
  }

  @Proves("invalid-connector")
  void sinkIsRefused(Rule rule) throws Exception {
    rule.prove(
        example -> {
          var config = Kafkalint.JSON.readTree(example.text("archive.json")).get("config");
          SinkConnectorConfig.validate(Kafkalint.JSON.convertValue(config, new TypeReference<Map<String, String>>() {}));
        });
  }

  @Test
  void sinkWithoutTopicsOrWithItsOwnDeadLettersIsRefused() throws Exception {
    String deadLetters = "errors.deadletterqueue.topic.name";
    for (Map<String, String> config :
        List.of(
            Map.of("topics", " "),
            Map.of("topics", "a, dead", deadLetters, "dead"),
            Map.of("topics.regex", "de.*", deadLetters, "dead"))) {
      assertThrows(ConfigException.class, () -> SinkConnectorConfig.validate(config), config.toString());
      Map<String, String> sink = new HashMap<>(config);
      sink.put("connector.class", "org.apache.kafka.connect.file.FileStreamSinkConnector");
      Refusals.note(Example.of("sink.json", Kafkalint.JSON.writeValueAsString(Map.of("name", "sink", "config", sink))));
    }
    SinkConnectorConfig.validate(Map.of("topics", "", "topics.regex", "de", deadLetters, "dead"));
  }

  @Test
  void outputOfDescribeIsRead() throws Exception {
    String topic = "described-" + UUID.randomUUID();
    Broker.shared().createTopic(new NewTopic(topic, 5, (short) 1).configs(Map.of("cleanup.policy", "compact,delete")));
    String listing =
        Scripts.describe(
            Broker.shared(), System.getProperty("java.class.path"), "org.apache.kafka.tools.TopicCommand", topic);
    String facts = "[groups.g]\nmembers = 7\ntopics = [\"" + topic + "\"]\n";
    var findings = Kafkalint.check(new Example(Map.of("topics.txt", listing, "kafkalint.toml", facts)).write());
    assertEquals(List.of("idle-consumers"), findings.stream().map(Kafkalint.Finding::rule).toList());
    assertTrue(findings.get(0).message().contains("5 partitions"), findings.get(0).message());
  }

  private static int numberAfter(String label, String text) {
    return Integer.parseInt(text.split(label)[1].split("\\s")[0]);
  }
}
