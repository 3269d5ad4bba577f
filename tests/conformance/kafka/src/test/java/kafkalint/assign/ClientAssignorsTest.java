package kafkalint.assign;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import kafkalint.assign.Scenario.Member;
import kafkalint.assign.Scenario.Result;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Assignment;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.GroupSubscription;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.apache.kafka.clients.consumer.StickyAssignor;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** Every partition of every random group goes to the member that the client's own assignor gives it to. */
class ClientAssignorsTest {
  private static final int GROUPS_EACH = 3000;
  private static final int GENERATION = 1;

  @Test
  void range() throws Exception {
    compare(RangeAssignor::new);
  }

  @Test
  void roundRobin() throws Exception {
    compare(RoundRobinAssignor::new);
  }

  @Test
  void sticky() throws Exception {
    compare(StickyAssignor::new);
  }

  @Test
  void cooperativeSticky() throws Exception {
    compare(CooperativeStickyAssignor::new);
  }

  private static void compare(Supplier<ConsumerPartitionAssignor> assignor) throws Exception {
    String name = assignor.get().name();
    List<Scenario> scenarios = new ArrayList<>(RandomGroups.generate(name, GROUPS_EACH, group -> settle(assignor, group)));
    scenarios.addAll(RandomGroups.generateWithRacks(name, GROUPS_EACH, group -> settle(assignor, group)));
    List<Result> ours = Scenario.predict(scenarios);
    assertEquals(2 * GROUPS_EACH, ours.size());
    for (int i = 0; i < ours.size(); i++) {
      assertEquals(settle(assignor, scenarios.get(i)), ours.get(i), scenarios.get(i)::json);
    }
  }

  // Rebalances until no partition is held back for its old owner to revoke.
  private static Result settle(Supplier<ConsumerPartitionAssignor> assignor, Scenario scenario) {
    int partitions =
        scenario.members().stream()
            .flatMap(member -> member.topics().stream())
            .distinct()
            .mapToInt(topic -> scenario.topics().getOrDefault(topic, 0))
            .sum();
    Cluster cluster = clusterOf(scenario);
    List<Member> members = scenario.members();
    for (int round = 0; round < 100; round++) {
      Map<String, Subscription> subscriptions = new HashMap<>();
      members.forEach(member -> subscriptions.put(member.id(), subscriptionOf(assignor.get(), member)));
      Map<String, List<TopicPartition>> given = new HashMap<>();
      assignor
          .get()
          .assign(cluster, new GroupSubscription(subscriptions))
          .groupAssignment()
          .forEach((id, assignment) -> given.put(id, assignment.partitions()));
      if (given.values().stream().mapToInt(List::size).sum() == partitions) {
        return scenario.resultOf(given);
      }
      members = members.stream().map(member -> member.owning(Scenario.byTopic(given.get(member.id())))).toList();
    }
    return Result.ENDLESS;
  }

  // The member's own assignor remembers what it was given, and puts that in its user data.
  @SuppressWarnings("removal")
  private static Subscription subscriptionOf(ConsumerPartitionAssignor own, Member member) {
    List<TopicPartition> owned = Scenario.flatten(member.owned());
    Optional<String> instance = Optional.ofNullable(member.instance_id());
    own.onAssignment(new Assignment(owned), new ConsumerGroupMetadata("group", GENERATION, member.id(), instance));
    Subscription subscription =
        new Subscription(
            member.topics(), own.subscriptionUserData(Set.copyOf(member.topics())), owned, GENERATION, Optional.ofNullable(member.rack()));
    subscription.setGroupInstanceId(instance);
    return subscription;
  }

  private static Cluster clusterOf(Scenario scenario) {
    List<PartitionInfo> partitions = new ArrayList<>();
    for (Map.Entry<String, Integer> topic : scenario.topics().entrySet()) {
      for (int partition = 0; partition < topic.getValue(); partition++) {
        Node[] replicas =
            scenario.racksOf(topic.getKey(), partition).stream().map(rack -> new Node(rack.hashCode(), "host", 9092, rack)).toArray(Node[]::new);
        partitions.add(new PartitionInfo(topic.getKey(), partition, null, replicas, replicas));
      }
    }
    return new Cluster("cluster", List.of(), partitions, Set.of(), Set.of());
  }
}
