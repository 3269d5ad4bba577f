package kafkalint.spring;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.Map;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.kafka.core.KafkaAdmin;

class AdminSecurityProofTest {
  private static final String TOPIC = "admin-security-orders";

  @Proves("admin-missing-security")
  void theApplicationStartsWithoutItsTopic(Rule rule) throws Exception {
    rule.prove(
        example -> {
          boolean logsIn = example == rule.good();
          // Spring waits 30 seconds for an admin client that will never be answered.
          try (ConfigurableApplicationContext context = start(example, logsIn ? 30_000 : 2_000);
              Admin admin = Broker.shared().admin()) {
            assertEquals(logsIn, topicExists(admin, logsIn));
            // The start only logs the failure. Asked again, KafkaAdmin throws it.
            context.getBean(KafkaAdmin.class).initialize();
          }
        });
  }

  @Test
  void theProtocolAloneIsNoLogin() throws Exception {
    Example example = Rule.named("admin-missing-security").bad().replace("producer.properties.security", "properties.security");
    Refusals.prove(example, "serviceName|JAAS", each -> {
      try (ConfigurableApplicationContext context = start(each, 2_000)) {
        context.getBean(KafkaAdmin.class).describeTopics(TOPIC);
      }
    });
  }

  /** A new topic takes a moment to show in the broker's metadata. */
  private static boolean topicExists(Admin admin, boolean waitsForIt) throws Exception {
    while (!admin.listTopics().names().get().contains(TOPIC)) {
      if (!waitsForIt) {
        return false;
      }
      Thread.sleep(100);
    }
    return true;
  }

  private static ConfigurableApplicationContext start(Example example, int timeoutMs) throws Exception {
    Path project = example.withBrokersAt(Broker.shared().sasl()).replace("\"orders\"", '"' + TOPIC + '"').write();
    Boot boot = new Boot(Boot.BINDERS, Boot.Everything.class).withCodeOf(project);
    Class<?> application = boot.classLoader().loadClass("com.example.App");
    return boot.withBeans(context -> context.registerBean(application))
        .start(
            project,
            Map.of("KAFKA_PASSWORD", Broker.PASSWORD),
            "--spring.kafka.admin.properties.request.timeout.ms=" + timeoutMs,
            "--spring.kafka.admin.properties.default.api.timeout.ms=" + timeoutMs);
  }
}
