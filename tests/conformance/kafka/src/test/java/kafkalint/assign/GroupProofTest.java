package kafkalint.assign;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.apache.kafka.clients.consumer.StickyAssignor;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class GroupProofTest {
  private static final String STRATEGY = "partition.assignment.strategy";
  private static final List<Integer> TOPIC = List.of(0);

  /** The first listener has Boot's consumer settings, and the second the list in its annotation. */
  @Proves("no-common-assignor")
  void laterMemberIsRefused(Rule rule) throws Exception {
    rule.prove(example -> {
      String common = example.properties(".properties").getProperty("spring.kafka.consumer.properties." + STRATEGY);
      Matcher own = Pattern.compile(STRATEGY + "=([\\w.,]+)").matcher(example.text(".java"));
      assertTrue(own.find());
      try (LiveGroup group = new LiveGroup(Broker.shared(), 2)) {
        group.join(common == null ? Map.of() : Map.of(STRATEGY, common), TOPIC);
        group.settle();
        group.join(Map.of(STRATEGY, own.group(1)), TOPIC);
        group.settle();
      }
    });
  }

  @Proves("duplicate-member-identity")
  void earlierMemberIsFenced(Rule rule) throws Exception {
    rule.prove(example -> {
      try (LiveGroup group = new LiveGroup(Broker.shared(), 2)) {
        for (String pod : List.of("billing-0", "billing-1")) {
          Properties settings = example.replace("${POD_NAME}", pod).properties(".properties");
          group.join(settings, TOPIC);
          group.settle();
        }
      }
    });
  }

  @Test
  void sharedTransactionalIdFencesTheEarlierProducer() throws Exception {
    Broker.shared().createTopic("fenced", 1);
    try (var first = transactional("same"); var other = transactional("other")) {
      commit(first);
      commit(other);
      try (var second = transactional("same")) {
        Exception failure = assertThrows(Exception.class, () -> commit(first));
        assertTrue(failure.toString().matches("(?s).*(ProducerFenced|InvalidProducerEpoch).*"), failure::toString);
        commit(second);
      }
    }
    Refusals.note(
        Example.of("src/main/java/Main.java", "class Main { void run() { new org.apache.kafka.clients.producer.KafkaProducer<>(java.util.Map.of(\"transactional.id\", \"same\")); } }")
            .with("kafkalint.toml", "[applications.\".\"]\nreplicas = 2\n"),
        "--select", "duplicate-member-identity");
  }

  @Test
  void coordinatorElectsAsPredicted() throws Exception {
    String range = RangeAssignor.class.getName();
    String robin = RoundRobinAssignor.class.getName();
    String sticky = StickyAssignor.class.getName();
    compareElection(range + "," + robin, robin + "," + range, robin + "," + range);
    compareElection(sticky + "," + robin, range + "," + robin + "," + sticky, sticky + "," + range + "," + robin);
    compareElection(range + "," + sticky, robin + "," + sticky);
    // The coordinator of 3.x breaks a tie by the order of a Scala map, which kafkalint does not model.
    if (!Broker.RELEASE.startsWith("3.")) {
      compareElection(range + "," + robin, robin + "," + range);
    }
  }

  private static void compareElection(String... lists) throws Exception {
    StringBuilder code = new StringBuilder("import org.springframework.kafka.annotation.KafkaListener;\n@org.springframework.stereotype.Component class App {\n");
    try (LiveGroup group = new LiveGroup(Broker.shared(), 4)) {
      String elected = null;
      for (int i = 0; i < lists.length; i++) {
        group.join(Map.of(STRATEGY, lists[i]), TOPIC);
        elected = group.settle().partitionAssignor();
        code.append("@KafkaListener(topics = \"t\", properties = \"%s=%s\") void on%d(String v) {}\n".formatted(STRATEGY, lists[i], i));
      }
      Example project = new Example(Map.of(
          "src/main/java/App.java", code + "}\n",
          "src/main/resources/application.properties", "spring.kafka.consumer.group-id=g\n"));
      assertEquals(elected, Kafkalint.json(project.write(), "assign", "--group", "g", "--topic", "t:4").get("strategy").asText());
    }
  }

  private static KafkaProducer<String, String> transactional(String id) throws Exception {
    Map<String, Object> settings = Map.of("bootstrap.servers", Broker.shared().plaintext(), "transactional.id", id);
    var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    producer.initTransactions();
    return producer;
  }

  private static void commit(KafkaProducer<String, String> producer) throws ExecutionException, InterruptedException {
    producer.beginTransaction();
    producer.send(new ProducerRecord<>("fenced", "paid")).get();
    producer.commitTransaction();
  }
}
