package kafkalint.changes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import kafkalint.harness.Broker;
import kafkalint.harness.Change;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Proves;
import kafkalint.harness.Rule;
import kafkalint.harness.Suite;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.IntegerSerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What was written before a change meets the clients and settings after it. */
class ChangeProofTest {
  private static final String SERIALIZERS = "org.apache.kafka.common.serialization.";
  private static final long HOUR = Duration.ofHours(1).toMillis();

  private static Broker broker;
  private static Admin admin;

  @BeforeAll
  static void start() throws Exception {
    broker = Broker.start(Map.of(
        "log.retention.check.interval.ms", "100",
        "log.initial.task.delay.ms", "0",
        "log.cleaner.backoff.ms", "100",
        "auto.create.topics.enable", "false"));
    admin = broker.admin();
  }

  @AfterAll
  static void stop() {
    admin.close();
    broker.close();
  }

  @Test
  void aRenamedGroupReplaysOrSkipsOrFails() throws Exception {
    for (String reset : List.of("earliest", "latest", "none")) {
      String topic = newTopic(1, Map.of());
      String before = "group.id=" + topic + "\nauto.offset.reset=" + reset + "\n";
      Change change = Change.of("consumer.properties", before, before.replace(topic, topic + "-v2"));
      send(topic, 0, "handled");
      assertEquals(List.of("handled"), readAll(Map.of("group.id", topic, "auto.offset.reset", "earliest"), topic));
      send(topic, 0, "waiting");
      Properties renamed = change.after().properties(".properties");
      String message = change.findings("group-renamed").get(0).message();
      if (reset.equals("none")) {
        assertThrows(NoOffsetForPartitionException.class, () -> readAll(renamed, topic));
        assertTrue(message.contains("fails"), message);
      } else {
        assertEquals(reset.equals("earliest") ? List.of("handled", "waiting") : List.of(), readAll(renamed, topic));
        assertTrue(message.contains(reset.equals("earliest") ? "replays" : "skips"), message);
      }
      assertEquals(List.of("waiting"), readAll(change.before().properties(".properties"), topic));
    }
  }

  @Proves("topic-removed-in-use")
  void aDeletedTopicTakesItsRecordsAndOffsets(Rule rule) throws Exception {
    String topic = newTopic(1, Map.of());
    Map<String, String> group = Map.of("group.id", topic, "auto.offset.reset", "earliest");
    send(topic, 0, "handled");
    readAll(group, topic);
    send(topic, 0, "waiting");
    admin.deleteTopics(List.of(topic)).all().get();
    Pod.await(() -> admin.listConsumerGroupOffsets(topic).partitionsToOffsetAndMetadata().get().isEmpty());
    try (var producer = producer(Map.of("max.block.ms", 500))) {
      var thrown = assertThrows(ExecutionException.class, () -> producer.send(new ProducerRecord<>(topic, "late")).get());
      assertInstanceOf(TimeoutException.class, thrown.getCause());
    }
    broker.createTopic(topic, 1);
    assertEquals(List.of(), readAll(group, topic));
    assertReported(rule);
  }

  @Test
  void recordsThatExistAreDeleted() throws Exception {
    compareRetention(Map.of("retention.ms", "604800000"), Map.of("retention.ms", "604800"), true);
    compareRetention(Map.of("retention.bytes", "-1"), Map.of("retention.bytes", "1"), true);
    compareRetention(Map.of("cleanup.policy", "delete"), Map.of("cleanup.policy", "compact"), true);
    compareRetention(
        Map.of("cleanup.policy", "compact", "retention.ms", "1000", "min.compaction.lag.ms", "864000000"),
        Map.of("cleanup.policy", "compact,delete", "retention.ms", "1000", "min.compaction.lag.ms", "864000000"),
        true);
    compareRetention(
        Map.of("cleanup.policy", "compact", "retention.ms", "604800000", "min.compaction.lag.ms", "864000000"),
        Map.of("cleanup.policy", "compact", "retention.ms", "1000", "min.compaction.lag.ms", "864000000"),
        false);
  }

  @Proves("wire-format-changed")
  void aNewReaderFailsOnAStoredRecord(Rule rule) throws Exception {
    String topic = newTopic(1, Map.of());
    try (var producer = producer(Map.of("value.serializer", IntegerSerializer.class))) {
      producer.send(new ProducerRecord<>(topic, 42)).get();
    }
    assertEquals(List.of(42), readAll(fromStart(rule.earlier()), topic));
    assertThrows(RecordDeserializationException.class, () -> readAll(fromStart(rule.bad()), topic));
    assertEquals(1, readAll(fromStart(rule.good()), topic).size());
    assertReported(rule);
  }

  @Test
  void keysChangePartition() throws Exception {
    String topic = newTopic(12, Map.of());
    String before = "key.serializer=" + SERIALIZERS + "IntegerSerializer\n";
    List<Integer> placed = partitionsOfKeys(Example.of("producer.properties", before), topic);
    for (String after : List.of(
        before.replace("Integer", "Long"),
        before + "partitioner.class=org.apache.kafka.clients.producer.RoundRobinPartitioner\n",
        before + "partitioner.ignore.keys=true\n",
        before + "linger.ms=1\n")) {
      Change change = Change.of("producer.properties", before, after);
      assertEquals(placed.equals(partitionsOfKeys(change.after(), topic)), change.findings("keys-remapped").isEmpty(), after);
      assertEquals(after.contains("linger"), change.findings("keys-remapped").isEmpty(), after);
    }
  }

  /** Each side of the upgrade is checked on its own release. */
  @Proves("changed-default")
  void theDefaultIsTheClientsOwn(Rule rule) throws Exception {
    Properties settings = rule.bad().clientSettings(broker.plaintext());
    settings.putAll(Map.of("key.serializer", StringSerializer.class, "value.serializer", StringSerializer.class));
    long linger = new ProducerConfig(settings).getLong("linger.ms");
    String message = Kafkalint.check(rule.bad().write(), "--upgrade-to", "java-4.4").get(0).message();
    assertTrue(message.contains("linger.ms"), message);
    assertTrue(message.replace("java ", "").contains(linger + " in " + Suite.minorRelease()), message);
  }

  private static void assertReported(Rule rule) throws Exception {
    assertNotEquals(List.of(), new Change(rule.earlier(), rule.bad()).findings(rule.id()));
    assertEquals(List.of(), new Change(rule.earlier(), rule.good()).findings(rule.id()));
  }

  /** Three records of one key are hours old, each in a segment of its own. */
  private static void compareRetention(Map<String, String> before, Map<String, String> after, boolean loses) throws Exception {
    String topic = newTopic(1, before);
    configure(topic, Map.of("segment.ms", String.valueOf(HOUR / 2), "min.cleanable.dirty.ratio", "0"));
    for (int hours = 3; hours > 0; hours--) {
      send(topic, hours * HOUR, hours + " hours old");
    }
    Map<String, String> reader = Map.of("auto.offset.reset", "earliest", "enable.auto.commit", "false", "group.id", topic);
    assertEquals(3, readAll(reader, topic).size());
    configure(topic, after);
    if (loses) {
      Pod.await(() -> !readAll(reader, topic).contains("3 hours old"));
    } else {
      Thread.sleep(1000);
      assertEquals(3, readAll(reader, topic).size());
    }
    Change change = Change.of("topics.yaml", declaration(before), declaration(after));
    assertEquals(loses, !change.findings("retention-shortened").isEmpty(), change.toString());
  }

  private static String declaration(Map<String, String> config) {
    return "topics: [{name: orders, partitions: 1, config: " + Kafkalint.JSON.valueToTree(config) + "}]\n";
  }

  private static void configure(String topic, Map<String, String> config) throws Exception {
    List<AlterConfigOp> changes = new ArrayList<>();
    config.forEach((key, value) -> changes.add(new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET)));
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    admin.incrementalAlterConfigs(Map.of(resource, changes)).all().get();
    Pod.await(() -> {
      var known = admin.describeConfigs(List.of(resource)).all().get().get(resource);
      return config.keySet().stream().noneMatch(key -> known.get(key).isDefault());
    });
  }

  private static List<Integer> partitionsOfKeys(Example example, String topic) throws Exception {
    Properties settings = example.properties(".properties");
    List<Integer> partitions = new ArrayList<>();
    try (var producer = producer(settings)) {
      for (int key = 0; key < 12; key++) {
        Object typed = settings.getProperty("key.serializer").contains("Long") ? (Object) (long) key : (Object) key;
        partitions.add(producer.send(new ProducerRecord<>(topic, typed, "value")).get().partition());
      }
    }
    return partitions;
  }

  private static String newTopic(int partitions, Map<String, String> config) throws Exception {
    String name = "change-" + UUID.randomUUID();
    broker.createTopic(new NewTopic(name, partitions, (short) 1).configs(config));
    Pod.await(() -> admin.listTopics().names().get().contains(name));
    return name;
  }

  private static KafkaProducer<Object, Object> producer(Map<?, ?> given) {
    Properties settings = new Properties();
    settings.putAll(Map.of("key.serializer", StringSerializer.class, "value.serializer", StringSerializer.class));
    settings.putAll(given);
    settings.put("bootstrap.servers", broker.plaintext());
    return new KafkaProducer<>(settings);
  }

  private static void send(String topic, long age, String value) throws Exception {
    try (var producer = producer(Map.of())) {
      producer.send(new ProducerRecord<>(topic, 0, System.currentTimeMillis() - age, "key", value)).get();
    }
  }

  private static Properties fromStart(Example example) throws Exception {
    Properties settings = example.properties(".properties");
    settings.putAll(Map.of("auto.offset.reset", "earliest", "enable.auto.commit", "false"));
    return settings;
  }

  /** Joins the group, reads to the end of the topic's one partition, and commits as its settings say. */
  private static List<Object> readAll(Map<?, ?> given, String topic) throws Exception {
    Properties settings = new Properties();
    settings.putAll(Map.of("key.deserializer", StringDeserializer.class, "value.deserializer", StringDeserializer.class));
    settings.putAll(given);
    settings.putAll(Map.of("bootstrap.servers", broker.plaintext(), "fetch.max.wait.ms", 20));
    TopicPartition only = new TopicPartition(topic, 0);
    List<Object> values = new ArrayList<>();
    try (var consumer = new KafkaConsumer<>(settings)) {
      consumer.subscribe(Set.of(topic));
      long end = consumer.endOffsets(Set.of(only)).get(only);
      Pod.await(() -> {
        consumer.poll(Duration.ofMillis(20)).forEach(record -> values.add(record.value()));
        return !consumer.assignment().isEmpty() && consumer.position(only) >= end;
      });
    }
    return values;
  }
}
