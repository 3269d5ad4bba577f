package kafkalint.newest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import kafkalint.harness.Suite;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** What the rules say of workers and their connectors, on a real worker. */
class ConnectProofTest {
  private static final String SINK = "org.apache.kafka.connect.file.FileStreamSinkConnector";
  private static final String SOURCE = "org.apache.kafka.connect.file.FileStreamSourceConnector";
  private static final String JSON = "org.apache.kafka.connect.json.JsonConverter";
  private static final String WORKER =
      """
      bootstrap.servers=kafka:9092
      offset.storage.file.filename=offsets
      key.converter=org.apache.kafka.connect.storage.StringConverter
      value.converter=org.apache.kafka.connect.storage.StringConverter
      """;

  @Proves("invalid-worker-topic")
  void workerRefusesItsTopic(Rule rule) throws Exception {
    rule.prove(ConnectProofTest::startWorker);
    Refusals.prove(
        rule.good().replace("cleanup.policy: compact", "cleanup.policy: \"compact,delete\""),
        "is required to have 'cleanup.policy=compact'",
        ConnectProofTest::startWorker);
  }

  @SuppressWarnings("unchecked")
  private static void startWorker(Example example) throws Exception {
    Map<String, Map<String, Object>> topic = new Yaml().load(example.text("topic.yaml"));
    try (Broker broker = Broker.start(Map.of())) {
      broker.createTopic(
          new NewTopic("cdc-configs", (int) topic.get("spec").get("partitions"), (short) 1)
              .configs((Map<String, String>) topic.get("spec").get("config")));
      try (Worker worker =
          new Worker(
              Map.of(
                  "bootstrap.servers", broker.plaintext(),
                  "group.id", "cdc",
                  "config.storage.topic", "cdc-configs",
                  "offset.storage.topic", "cdc-offsets",
                  "status.storage.topic", "cdc-status"))) {
        worker.awaitStart();
      }
    }
  }

  private static Example connect(String workerLines, Map<String, String> connector) throws IOException {
    return Example.of("connect-standalone.properties", WORKER + workerLines)
        .with("connector.json", Kafkalint.JSON.writeValueAsString(Map.of("name", "c", "config", connector)));
  }

  private static Worker workerOf(Example example) throws Exception {
    return new Worker(example.withBrokersAt(Broker.shared().plaintext()).properties("standalone.properties"));
  }

  private static List<String> messages(Example example, String rule) throws Exception {
    return Kafkalint.check(example.write(), "--select", rule).stream().map(Kafkalint.Finding::message).toList();
  }

  @Test
  void policyNoneRefusesAnOverride() throws Exception {
    var sink = Map.of("connector.class", SINK, "topics", "a", "consumer.override.max.poll.records", "5");
    Refusals.prove(
        connect("connector.client.config.override.policy=None\n", sink),
        "'None' policy does not allow 'max.poll.records'",
        example -> {
          try (Worker worker = workerOf(example)) {
            worker.submit("c", sink);
          }
        });
  }

  /** A producer logs its settings, which shows what has reached it. */
  @Test
  void onlyPrefixedKeysReachTheClientOfAConnector() throws Exception {
    Path file = Files.writeString(Suite.newFolder().resolve("lines"), "line\n");
    var source =
        Map.of(
            "connector.class", SOURCE,
            "topic", "prefixes",
            "file", file.toString(),
            "producer.linger.ms", "71",
            "producer.override.batch.size", "7002");
    Example example = connect("max.request.size=7000003\nproducer.buffer.memory=7000004\n", source);
    try (Worker worker = workerOf(example)) {
      worker.submit("c", source);
      worker.await(() -> worker.log().contains("Committing offsets for 1 "));
      String settings = worker.log().substring(worker.log().indexOf("ProducerConfig values"));
      for (String line : List.of("batch.size = 7002", "buffer.memory = 7000004", "max.request.size = 1048576")) {
        assertTrue(settings.contains(line), line);
      }
      assertTrue(!settings.contains("\tlinger.ms = 71"));
    }
    assertEquals(
        List.of("max.request.size", "producer.linger.ms"),
        messages(example, "ineffective-setting").stream().map(message -> message.split(" ")[0]).sorted().toList());
  }

  /** The connector's `schemas.enable` counts only where it names the converter too. */
  @Test
  void converterTakesItsSettingsFromWhoeverNamesIt() throws Exception {
    Broker.shared().createTopic("plain-json", 1);
    Map<String, Object> address = Map.of("bootstrap.servers", Broker.shared().plaintext());
    try (var producer = new KafkaProducer<>(address, new StringSerializer(), new StringSerializer())) {
      producer.send(new ProducerRecord<>("plain-json", "{\"id\": 1}")).get();
    }
    Path file = Files.createFile(Suite.newFolder().resolve("out"));
    Map<String, String> sink = new HashMap<>(Map.of("connector.class", SINK, "topics", "plain-json", "file", file.toString()));
    sink.put("value.converter.schemas.enable", "false");
    Example unnamed = connect("value.converter=" + JSON + "\n", sink);
    try (Worker worker = workerOf(unnamed)) {
      Exception failure =
          assertThrows(
              IOException.class,
              () -> {
                worker.submit("unnamed", sink);
                worker.await(() -> Files.size(file) > 0);
              });
      assertTrue(failure.getMessage().contains("requires \"schema\" and \"payload\" fields"), failure.getMessage());
    }
    assertTrue(messages(unnamed, "ineffective-setting").stream().anyMatch(text -> text.contains("schemas.enable does nothing")));
    sink.put("value.converter", JSON);
    try (Worker worker = workerOf(unnamed)) {
      worker.submit("named", sink);
      worker.await(() -> Files.size(file) > 0);
    }
  }
}
