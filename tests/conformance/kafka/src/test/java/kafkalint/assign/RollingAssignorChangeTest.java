package kafkalint.assign;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.common.errors.InconsistentGroupProtocolException;
import org.junit.jupiter.api.Test;

/** Members of the old and the new release meet in one group, as they do in a rolling restart. */
class RollingAssignorChangeTest {
  private static final String STRATEGY = "partition.assignment.strategy";
  private static final Map<String, String> RANGE = Map.of(STRATEGY, RangeAssignor.class.getName());
  private static final Map<String, String> COOPERATIVE = Map.of(STRATEGY, CooperativeStickyAssignor.class.getName());
  private static final List<Integer> TOPICS = List.of(0, 1);

  @Test
  void theFixAndTheSecondStepEachSurviveARollingRestart() throws Exception {
    Properties fixed = afterFix();
    try (LiveGroup group = new LiveGroup(Broker.shared(), 3, 3)) {
      group.join(RANGE, TOPICS);
      group.join(RANGE, TOPICS);
      assertEquals(List.of(2, 4), loads(group.settle()));

      assertEquals("range", restartOldest(group, fixed).partitionAssignor());
      ConsumerGroupDescription afterFirstStep = restartOldest(group, fixed);
      assertEquals("cooperative-sticky", afterFirstStep.partitionAssignor());
      assertEquals(List.of(3, 3), loads(afterFirstStep));

      restartOldest(group, COOPERATIVE);
      assertEquals(List.of(3, 3), loads(restartOldest(group, COOPERATIVE)));
    }
  }

  @Test
  void theSecondStepAloneIsRefusedUnlessTheMembersHaveTheDefault() throws Exception {
    try (LiveGroup group = new LiveGroup(Broker.shared(), 3, 3)) {
      group.join(RANGE, TOPICS);
      group.settle();
      group.join(COOPERATIVE, TOPICS);
      assertThrows(InconsistentGroupProtocolException.class, group::settle);
    }
    try (LiveGroup group = new LiveGroup(Broker.shared(), 3, 3)) {
      group.join(Map.of(), TOPICS);
      group.settle();
      group.join(COOPERATIVE, TOPICS);
      assertEquals("cooperative-sticky", group.settle().partitionAssignor());
    }
  }

  private static Properties afterFix() throws Exception {
    Path folder = new Example(Map.of(
        "consumer.properties", "group.id=shop\n" + STRATEGY + "=" + RANGE.get(STRATEGY) + "\n",
        "kafkalint.toml", """
            topics.a.partitions = 3
            topics.b.partitions = 3
            groups.shop = { members = 2, topics = ["a", "b"] }
            """)).write();
    Kafkalint.run(folder, "--fix", "--unsafe-fixes");
    Properties settings = new Properties();
    try (var file = Files.newBufferedReader(folder.resolve("consumer.properties"))) {
      settings.load(file);
    }
    return settings;
  }

  private static ConsumerGroupDescription restartOldest(LiveGroup group, Map<?, ?> settings) throws Exception {
    group.stopOldest();
    group.join(settings, TOPICS);
    return group.settle();
  }

  private static List<Integer> loads(ConsumerGroupDescription group) {
    return group.members().stream().map(member -> member.assignment().topicPartitions().size()).sorted().toList();
  }
}
