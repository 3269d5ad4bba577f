package kafkalint.newest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import kafkalint.harness.Example;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import kafkalint.harness.Suite;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** The rules on logins and ACLs, against a broker with the authorizer on. */
class AccessProofTest {
  @Proves("missing-acl")
  void consumerWithoutItsGroupIsRefused(Rule rule) throws Exception {
    SecuredBroker secured = SecuredBroker.shared();
    secured.root().createTopics(List.of(new NewTopic("orders", 1, (short) 1))).all().get();
    System.setProperty("password", SecuredBroker.PASSWORD);
    rule.prove(
        example -> {
          secured.grant(KafkaUsers.aclsOf(example.text("user.yaml")));
          example.withBrokersAt(secured.broker().sasl()).runMain("Billing");
        });
  }

  @Proves("anonymous-client")
  void clientOfTheWrongListenerIsRefused(Rule rule) throws Exception {
    SecuredBroker.shared().grant(KafkaUsers.aclsOf(KafkaUsers.withGrants(List.of("All topic logins"))));
    rule.prove(AccessProofTest::send);
    Refusals.prove(
        rule.good().replace("security.protocol=SASL_PLAINTEXT", "security.protocol=PLAINTEXT"),
        "TimeoutException",
        AccessProofTest::send);
    Refusals.prove(
        rule.good().replace("mechanism=SCRAM-SHA-512", "mechanism=SCRAM-SHA-256"),
        "UnsupportedSaslMechanismException",
        AccessProofTest::send);
  }

  private static void send(Example example) throws Exception {
    SecuredBroker secured = SecuredBroker.shared();
    Properties settings = example.replace("${PASSWORD}", SecuredBroker.PASSWORD).properties(".properties");
    boolean isPlain = settings.getProperty("bootstrap.servers").endsWith(":9092");
    settings.put("bootstrap.servers", isPlain ? secured.broker().plaintext() : secured.broker().sasl());
    settings.put("max.block.ms", "8000");
    // Or the first refusal is that of a producer id.
    settings.put("enable.idempotence", "false");
    try (var producer = new KafkaProducer<String, String>(settings)) {
      producer.send(new ProducerRecord<>("logins", "v")).get();
    }
  }

  @Proves("invalid-acl")
  void toolRefusesTheCommand(Rule rule) throws Exception {
    // The other tests' user must not get these ACLs.
    Rule.Scenario run = example -> runScript(example.replace("User:billing", "User:other"));
    rule.prove(run);
    Refusals.prove(rule.good().replace("User:billing", "billing"), "principalType:principalName", run);
    Refusals.prove(rule.good().replace("Write", "Produce"), "only supports operations", run);
    Refusals.prove(
        rule.good().replace("--group billing", "--group billing --resource-pattern-type prefix"), "prefix", run);
  }

  private static void runScript(Example example) throws Exception {
    SecuredBroker secured = SecuredBroker.shared();
    Path folder = Suite.newFolder();
    Properties root = new Properties();
    root.putAll(SecuredBroker.rootSettings(secured.broker()));
    try (var file = Files.newBufferedWriter(folder.resolve("root.properties"))) {
      root.store(file, null);
    }
    String script = example.withBrokersAt(secured.broker().sasl()).text("acls.sh").replace("\\\n", "");
    for (String line : script.strip().split("\n")) {
      List<String> command =
          new ArrayList<>(
              List.of(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  System.getProperty("java.class.path"),
                  "org.apache.kafka.tools.AclCommand",
                  "--command-config",
                  "root.properties"));
      command.addAll(List.of(line.substring("kafka-acls ".length()).split(" +")));
      Suite.Outcome outcome = Suite.execute(folder, command);
      if (outcome.status() != 0) {
        throw new IOException(outcome.out() + outcome.err());
      }
    }
  }

  @Test
  void brokerRefusesAnotherNameForTheCluster() throws Exception {
    String terraform =
        """
        resource "kafka_acl" "describe" {
          resource_name       = "shop"
          resource_type       = "Cluster"
          acl_principal       = "User:billing"
          acl_host            = "*"
          acl_operation       = "Describe"
          acl_permission_type = "Allow"
        }
        """;
    Refusals.prove(
        Example.of("acls.tf", terraform),
        "only valid name for the CLUSTER resource is kafka-cluster",
        example -> SecuredBroker.shared().grant(KafkaUsers.aclsOf(KafkaUsers.withGrants(List.of("Describe cluster shop")))));
  }
}
