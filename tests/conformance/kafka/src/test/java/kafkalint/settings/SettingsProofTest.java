package kafkalint.settings;

import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

class SettingsProofTest {
  @Proves("buffer-memory-below-batch-size")
  void theProducerIsCreatedAndItsSendThrows(Rule rule) throws Exception {
    new KafkaProducer<>(rule.bad().clientSettings(Broker.shared().plaintext())).close();
    rule.prove(SettingsProofTest::sendWith);
  }

  @Test
  void aBufferOfOneBatchIsEnough() throws Exception {
    sendWith(Rule.named("buffer-memory-below-batch-size").bad().replace("32768", "65536"));
  }

  @Proves("invalid-value")
  void aUnitIsRefused(Rule rule) throws Exception {
    rule.prove(SettingsProofTest::sendWith);
  }

  @Proves("conflicting-settings")
  void aShortDeliveryTimeoutIsRefused(Rule rule) throws Exception {
    rule.prove(SettingsProofTest::sendWith);
  }

  @Proves("idempotence-conflict")
  void idempotenceWithOneAckIsRefused(Rule rule) throws Exception {
    rule.prove(SettingsProofTest::sendWith);
  }

  @Proves("wrong-serializer-kind")
  void aDeserializerDoesNotSerialize(Rule rule) throws Exception {
    rule.prove(SettingsProofTest::sendWith);
  }

  @Proves("missing-setting")
  void aRecordWithoutAKeyStillNeedsAKeySerializer(Rule rule) throws Exception {
    rule.prove(example -> example.withBrokersAt(Broker.shared().plaintext()).runMain("com.example.Sender"));
  }

  @Proves("invalid-jaas")
  void aLoginWithoutItsSemicolonIsRefused(Rule rule) throws Exception {
    rule.prove(example -> send(example.clientSettings(Broker.shared().sasl())));
  }

  /** Why this mismatch is only a warning, while the default mechanism is an error. */
  @Test
  void theScramModuleServesPlainButNoModuleServesTheDefaultMechanism() throws Exception {
    Example good = Rule.named("invalid-jaas").good();
    send(good.replace("plain.Plain", "scram.Scram").clientSettings(Broker.shared().sasl()));
    for (String line : List.of("", "sasl.mechanism=", "sasl.mechanism=OAUTHBEARER")) {
      Refusals.prove(good.replace("sasl.mechanism=PLAIN", line), "", example -> send(example.clientSettings(Broker.shared().sasl())));
    }
  }

  @Proves("ssl-store-on-classpath")
  void aStoreIsNotLookedForOnTheClassPath(Rule rule) throws Exception {
    Path testClasses = Path.of(getClass().getProtectionDomain().getCodeSource().getLocation().toURI());
    Path store = testClasses.resolve("truststore.jks");
    KeyStore empty = KeyStore.getInstance("JKS");
    empty.load(null, null);
    try (OutputStream file = Files.newOutputStream(store)) {
      empty.store(file, "store-secret".toCharArray());
    }
    // The broker has no TLS listener, so the good example works as far as loading its store.
    rule.prove(
        example -> {
          Example local = example.replace("/etc/kafka/truststore.jks", store.toString());
          new KafkaProducer<>(local.clientSettings(Broker.shared().plaintext())).close();
        });
  }

  @Proves("unknown-setting")
  void aTopicWithAnUnknownKeyIsRefused(Rule rule) throws Exception {
    rule.prove(SettingsProofTest::createTopicOf);
  }

  @Proves("misplaced-setting")
  void aTopicWithABrokersKeyIsRefused(Rule rule) throws Exception {
    rule.prove(SettingsProofTest::createTopicOf);
  }

  @Test
  void aTopicWithCompactionLagsOutOfOrderIsRefused() throws Exception {
    String lags = "cleanup.policy: compact\n      min.compaction.lag.ms: 2000\n      max.compaction.lag.ms: 1000";
    Example example = Rule.named("unknown-setting").good().replace("retention.ms: 86400000", lags);
    Refusals.prove(example, "compaction.lag.ms", SettingsProofTest::createTopicOf);
  }

  @Proves("syntax-error")
  void snakeYamlStopsAtTheSamePlace(Rule rule) throws Exception {
    rule.prove(example -> new Yaml().load(example.text(".yml")));
  }

  @Test
  void javaRefusesABrokenEscape() throws Exception {
    Example example = Example.of("producer.properties", "bootstrap.servers=kafka:9092\nclient.id=C:\\users\n");
    Refusals.prove(example, "Malformed", each -> new Properties().load(new StringReader(each.text(".properties"))));
  }

  private static void sendWith(Example example) throws Exception {
    send(example.clientSettings(Broker.shared().plaintext()));
  }

  private static void send(Properties settings) throws Exception {
    try (var producer = new KafkaProducer<String, String>(settings)) {
      producer.send(new ProducerRecord<>("settings-proofs", "paid")).get();
    }
  }

  private static void createTopicOf(Example example) throws Exception {
    Map<String, List<Map<String, Object>>> file = new Yaml().load(example.text("topics.yaml"));
    Map<String, String> settings = new HashMap<>();
    ((Map<?, ?>) file.get("topics").get(0).get("config")).forEach((key, value) -> settings.put("" + key, "" + value));
    Broker.shared().createTopic(new NewTopic("settings-" + UUID.randomUUID(), 1, (short) 1).configs(settings));
  }
}
