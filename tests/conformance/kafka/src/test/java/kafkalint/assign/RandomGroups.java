package kafkalint.assign;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import kafkalint.assign.Scenario.Member;
import kafkalint.assign.Scenario.Result;

/** Seeded groups: fresh ones, ones with arbitrary ownership, and settled ones that have just changed. */
public final class RandomGroups {
  /** `-Dgroups.seed=N` tries others. */
  private static final long SEED = Long.getLong("groups.seed", 0);

  // The last three sort differently by UTF-16 unit and by code point.
  private static final List<String> ID_PREFIXES = List.of("C", "c", "app-", "App_", "é", "日本", "\uFF21", "😀", "\uFB01");
  private static final List<String> TOPIC_PREFIXES = List.of("t", "T", "orders.", "_", "a-");

  private final String strategy;
  private final Function<Scenario, Result> kafka;
  private final Random random;

  /** `kafka` settles the groups that then change. */
  public static List<Scenario> generate(String strategy, int count, Function<Scenario, Result> kafka) {
    RandomGroups groups = new RandomGroups(strategy, kafka);
    List<Scenario> scenarios = new ArrayList<>();
    while (scenarios.size() < count) {
      scenarios.add(groups.next());
    }
    return scenarios;
  }

  /** The same, with racks for some or all members and replicas. Many topics get one size, as Range deals those together. */
  public static List<Scenario> generateWithRacks(String strategy, int count, Function<Scenario, Result> kafka) {
    RandomGroups groups = new RandomGroups(strategy, kafka);
    List<Scenario> scenarios = new ArrayList<>();
    while (scenarios.size() < count) {
      Scenario group = groups.withRacks(groups.next());
      scenarios.add(groups.random.nextInt(3) == 0 ? groups.settledWithoutFirst(group) : group);
    }
    return scenarios;
  }

  private RandomGroups(String strategy, Function<Scenario, Result> kafka) {
    this.strategy = strategy;
    this.kafka = kafka;
    this.random = new Random(SEED + strategy.hashCode());
  }

  private Scenario next() {
    Scenario fresh = fresh();
    return switch (random.nextInt(4)) {
      case 0 -> fresh;
      case 1 -> withArbitraryOwners(fresh);
      default -> changed(fresh);
    };
  }

  private Scenario fresh() {
    boolean large = random.nextInt(20) == 0;
    Map<String, Integer> topics = new LinkedHashMap<>();
    for (String name : names(TOPIC_PREFIXES, 1 + random.nextInt(large ? 16 : 6))) {
      topics.put(name, 1 + random.nextInt(large ? 50 : 12));
    }
    List<String> pool = new ArrayList<>(topics.keySet());
    if (random.nextInt(8) == 0) {
      pool.add("missing");
    }
    int size = 1 + random.nextInt(large ? 40 : 9);
    int kinds = List.of(1, 1, 2, 3, size).get(random.nextInt(5));
    List<List<String>> subscriptions = new ArrayList<>();
    while (subscriptions.size() < kinds) {
      subscriptions.add(someOf(pool));
    }
    List<String> instances = names(ID_PREFIXES, size);
    int staticPercent = List.of(0, 0, 50, 100).get(random.nextInt(4));
    List<Member> members = new ArrayList<>();
    for (String id : names(ID_PREFIXES, size)) {
      String instance = random.nextInt(100) < staticPercent ? instances.get(members.size()) : null;
      members.add(new Member(id, instance, pick(subscriptions), new TreeMap<>()));
    }
    return new Scenario(strategy, topics, members);
  }

  // Lopsided, with gaps and with topics that the owner does not read. On a client, two may claim one partition.
  private Scenario withArbitraryOwners(Scenario group) {
    List<Member> owners = someOf(group.members());
    boolean disputes = strategy.contains("sticky") && random.nextInt(4) == 0;
    boolean strays = random.nextInt(3) == 0;
    for (Map.Entry<String, Integer> topic : group.topics().entrySet()) {
      for (int partition = 0; partition < topic.getValue(); partition++) {
        for (int claims = List.of(0, 1, 1, 1, disputes ? 2 : 1).get(random.nextInt(5)); claims > 0; claims--) {
          Member owner = pick(owners);
          if (strays || owner.topics().contains(topic.getKey())) {
            owner.owned().computeIfAbsent(topic.getKey(), name -> new TreeSet<>()).add(partition);
          }
        }
      }
    }
    return group;
  }

  // Some of the members settle. Then the others join, and some leave or subscribe anew, and topics grow or go.
  private Scenario changed(Scenario group) {
    List<Member> earlier = random.nextBoolean() ? group.members() : someOf(group.members());
    Result settled = kafka.apply(new Scenario(strategy, group.topics(), earlier));
    List<Member> members = new ArrayList<>();
    for (Member member : group.members()) {
      List<String> topics = random.nextInt(25) == 0 ? someOf(List.copyOf(group.topics().keySet())) : member.topics();
      if (members.isEmpty() || random.nextInt(6) != 0) {
        members.add(
            new Member(member.id(), member.instance_id(), topics, settled.assignment().getOrDefault(member.id(), Map.of())));
      }
    }
    Map<String, Integer> topics = new LinkedHashMap<>(group.topics());
    topics.replaceAll((name, count) -> random.nextInt(6) == 0 ? count + 1 + random.nextInt(8) : count);
    topics.keySet().removeIf(name -> random.nextInt(30) == 0);
    return new Scenario(strategy, topics, members);
  }

  private Scenario withRacks(Scenario group) {
    List<String> zones = List.of("a", "b", "c", "d", "e").subList(0, 1 + random.nextInt(5));
    int largest = group.topics().values().stream().mapToInt(count -> count).max().orElse(0);
    boolean ofOneSize = random.nextBoolean();
    Map<String, Integer> topics = new LinkedHashMap<>(group.topics());
    topics.replaceAll((name, count) -> ofOneSize && random.nextInt(4) != 0 ? largest : count);
    Map<String, List<List<String>>> racks = new TreeMap<>();
    int mostReplicas = 1 + random.nextInt(zones.size());
    boolean inTurn = random.nextBoolean();
    topics.forEach((name, count) -> {
      List<List<String>> lists = new ArrayList<>();
      for (int first = random.nextInt(zones.size()); lists.size() < count; first++) {
        List<String> order = new ArrayList<>(zones);
        if (inTurn) {
          Collections.rotate(order, first);
        } else {
          Collections.shuffle(order, random);
        }
        lists.add(order.subList(0, inTurn ? mostReplicas : random.nextInt(mostReplicas + 1)));
      }
      if (random.nextInt(12) != 0) {
        racks.put(name, lists);
      }
    });
    int oddPercent = List.of(0, 0, 30).get(random.nextInt(3));
    List<Member> members = new ArrayList<>();
    for (Member member : group.members()) {
      String rack = random.nextInt(100) >= oddPercent ? pick(zones) : random.nextBoolean() ? null : "elsewhere";
      members.add(new Member(member.id(), member.instance_id(), member.topics(), member.owned(), rack));
    }
    return new Scenario(strategy, topics, members, racks);
  }

  // The first member joins a group that has settled by its racks.
  private Scenario settledWithoutFirst(Scenario group) {
    if (group.members().size() == 1) {
      return group;
    }
    List<Member> earlier = group.members().subList(1, group.members().size());
    Result settled = kafka.apply(new Scenario(strategy, group.topics(), earlier, group.racks()));
    List<Member> members =
        group.members().stream().map(member -> member.owning(settled.assignment().getOrDefault(member.id(), Map.of()))).toList();
    return new Scenario(strategy, group.topics(), members, group.racks());
  }

  private List<String> names(List<String> prefixes, int count) {
    Set<String> names = new LinkedHashSet<>();
    while (names.size() < count) {
      names.add(pick(prefixes) + random.nextInt(30));
    }
    return List.copyOf(names);
  }

  private <T> List<T> someOf(List<T> items) {
    List<T> shuffled = new ArrayList<>(items);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, 1 + random.nextInt(items.size()));
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
