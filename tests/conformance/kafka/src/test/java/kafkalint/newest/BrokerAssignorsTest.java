package kafkalint.newest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import kafkalint.assign.RandomGroups;
import kafkalint.assign.Scenario;
import kafkalint.assign.Scenario.Member;
import kafkalint.assign.Scenario.Result;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.coordinator.group.api.assignor.PartitionAssignor;
import org.apache.kafka.coordinator.group.api.assignor.SubscribedTopicDescriber;
import org.apache.kafka.coordinator.group.api.assignor.SubscriptionType;
import org.apache.kafka.coordinator.group.assignor.RangeAssignor;
import org.apache.kafka.coordinator.group.assignor.SimpleAssignor;
import org.apache.kafka.coordinator.group.assignor.UniformAssignor;
import org.apache.kafka.coordinator.group.modern.Assignment;
import org.apache.kafka.coordinator.group.modern.GroupSpecImpl;
import org.apache.kafka.coordinator.group.modern.MemberSubscriptionAndAssignmentImpl;
import org.junit.jupiter.api.Test;

/** Random groups against the assignors of `group.protocol=consumer`. Topic ids are random, but sort as the names do. */
class BrokerAssignorsTest {
  private static final int GROUPS_EACH = 3000;

  private final Random random = new Random(1);

  @Test
  void serverRange() throws Exception {
    compare("server-range", new RangeAssignor());
  }

  @Test
  void uniform() throws Exception {
    compare("uniform", new UniformAssignor());
  }

  /** Which member gets which partition hangs on hashes, and with different subscriptions so does each one's load. */
  @Test
  void share() throws Exception {
    List<Scenario> scenarios = new ArrayList<>();
    for (Scenario group : RandomGroups.generate("share", GROUPS_EACH, group -> group.resultOf(Map.of()))) {
      scenarios.add(new Scenario("share", group.topics(), group.members().stream().map(member -> member.owning(Map.of())).toList()));
    }
    List<Result> ours = Scenario.predict(scenarios);
    for (int i = 0; i < GROUPS_EACH; i++) {
      Scenario scenario = scenarios.get(i);
      Result real = assign(new SimpleAssignor(), scenario);
      assertEquals(readersByPartition(real), readersByPartition(ours.get(i)), scenario::json);
      assertEquals(Collections.frequency(real.sortedLoads(), 0), Collections.frequency(ours.get(i).sortedLoads(), 0), scenario::json);
      if (scenario.subscribesAlike()) {
        assertEquals(real.sortedLoads(), ours.get(i).sortedLoads(), scenario::json);
      }
    }
  }

  private static Map<TopicPartition, Integer> readersByPartition(Result result) {
    Map<TopicPartition, Integer> readers = new HashMap<>();
    result.assignment().values().forEach(owned -> Scenario.flatten(owned).forEach(at -> readers.merge(at, 1, Integer::sum)));
    return readers;
  }

  private void compare(String strategy, PartitionAssignor assignor) throws Exception {
    List<Scenario> scenarios = new ArrayList<>(RandomGroups.generate(strategy, GROUPS_EACH, group -> assign(assignor, group)));
    scenarios.addAll(RandomGroups.generateWithRacks(strategy, GROUPS_EACH / 3, group -> assign(assignor, group)));
    List<Result> ours = Scenario.predict(scenarios);
    assertEquals(scenarios.size(), ours.size());
    for (int i = 0; i < ours.size(); i++) {
      Scenario scenario = scenarios.get(i);
      Result real = assign(assignor, scenario);
      if (assignor instanceof UniformAssignor && scenario.subscribesAlike()) {
        // Which partitions a member gets hangs on the hash of the topic ids.
        assertEquals(real.sortedLoads(), ours.get(i).sortedLoads(), scenario::json);
        assertEquals(real.moved(), ours.get(i).moved(), scenario::json);
      } else {
        assertEquals(real, ours.get(i), scenario::json);
      }
    }
  }

  private record Topics(List<String> names, List<Uuid> ids, Scenario scenario) implements SubscribedTopicDescriber {
    Uuid idOf(String name) {
      return ids.get(names.indexOf(name));
    }

    String nameOf(Uuid id) {
      return names.get(ids.indexOf(id));
    }

    @Override
    public int numPartitions(Uuid id) {
      return scenario.topics().get(nameOf(id));
    }

    @Override
    public Set<String> racksForPartition(Uuid id, int partition) {
      return Set.copyOf(scenario.racksOf(nameOf(id), partition));
    }
  }

  private Result assign(PartitionAssignor assignor, Scenario scenario) {
    List<String> names = scenario.topics().keySet().stream().sorted().toList();
    List<Uuid> ids = Stream.generate(() -> new Uuid(random.nextLong(), random.nextLong())).limit(names.size()).sorted().toList();
    Topics topics = new Topics(names, ids, scenario);
    Map<String, MemberSubscriptionAndAssignmentImpl> members = new HashMap<>();
    Map<Uuid, Map<Integer, String>> owners = new HashMap<>();
    for (Member member : scenario.members()) {
      Set<Uuid> subscribed = new HashSet<>(member.topics().stream().filter(names::contains).map(topics::idOf).toList());
      Map<Uuid, Set<Integer>> owned = new HashMap<>();
      for (TopicPartition at : Scenario.flatten(member.owned())) {
        if (names.contains(at.topic())) {
          owned.computeIfAbsent(topics.idOf(at.topic()), id -> new HashSet<>()).add(at.partition());
          owners.computeIfAbsent(topics.idOf(at.topic()), id -> new HashMap<>()).put(at.partition(), member.id());
        }
      }
      members.put(
          member.id(),
          new MemberSubscriptionAndAssignmentImpl(
              Optional.ofNullable(member.rack()), Optional.ofNullable(member.instance_id()), subscribed, new Assignment(owned)));
    }
    SubscriptionType type = scenario.subscribesAlike() ? SubscriptionType.HOMOGENEOUS : SubscriptionType.HETEROGENEOUS;
    Map<String, List<TopicPartition>> given = new HashMap<>();
    for (var member : assignor.assign(new GroupSpecImpl(members, type, owners), topics).members().entrySet()) {
      List<TopicPartition> partitions = given.computeIfAbsent(member.getKey(), id -> new ArrayList<>());
      member.getValue().partitions().forEach(
          (id, numbers) -> numbers.forEach(number -> partitions.add(new TopicPartition(topics.nameOf(id), number))));
    }
    return scenario.resultOf(given);
  }
}
