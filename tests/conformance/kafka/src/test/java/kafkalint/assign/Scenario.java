package kafkalint.assign;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Suite;
import org.apache.kafka.common.TopicPartition;

/** One line of `kafkalint assign --scenario`. */
public record Scenario(String strategy, Map<String, Integer> topics, List<Member> members, Map<String, List<List<String>>> racks) {
  public Scenario(String strategy, Map<String, Integer> topics, List<Member> members) {
    this(strategy, topics, members, Map.of());
  }

  /** Its components are named as the JSON keys are. */
  public record Member(String id, String instance_id, List<String> topics, Map<String, SortedSet<Integer>> owned, String rack) {
    public Member(String id, String instance_id, List<String> topics, Map<String, SortedSet<Integer>> owned) {
      this(id, instance_id, topics, owned, null);
    }

    public Member owning(Map<String, SortedSet<Integer>> partitions) {
      return new Member(id, instance_id, topics, partitions, rack);
    }
  }

  /** Partitions by member and topic, and how many of them another member owned. */
  public record Result(Map<String, Map<String, SortedSet<Integer>>> assignment, int moved, boolean endless) {
    /** For a group that rebalances for ever. */
    public static final Result ENDLESS = new Result(Map.of(), 0, true);

    public Result(Map<String, Map<String, SortedSet<Integer>>> assignment, int moved) {
      this(assignment, moved, false);
    }

    public List<Integer> sortedLoads() {
      return assignment.values().stream().map(owned -> flatten(owned).size()).sorted().toList();
    }
  }

  public static List<TopicPartition> flatten(Map<String, SortedSet<Integer>> byTopic) {
    List<TopicPartition> partitions = new ArrayList<>();
    byTopic.forEach((topic, numbers) -> numbers.forEach(number -> partitions.add(new TopicPartition(topic, number))));
    return partitions;
  }

  public static Map<String, SortedSet<Integer>> byTopic(Collection<TopicPartition> partitions) {
    Map<String, SortedSet<Integer>> byTopic = new TreeMap<>();
    partitions.forEach(at -> byTopic.computeIfAbsent(at.topic(), topic -> new TreeSet<>()).add(at.partition()));
    return byTopic;
  }

  /** Kafka's answer to this scenario, in the form of ours. */
  public Result resultOf(Map<String, ? extends Collection<TopicPartition>> given) {
    Map<String, Map<String, SortedSet<Integer>>> assignment = new TreeMap<>();
    Map<TopicPartition, String> owners = new HashMap<>();
    members.forEach(member -> assignment.put(member.id, Map.of()));
    given.forEach((id, partitions) -> assignment.put(id, byTopic(partitions)));
    given.forEach((id, partitions) -> partitions.forEach(at -> owners.put(at, id)));
    int moved = 0;
    for (Member member : members) {
      for (TopicPartition at : flatten(member.owned)) {
        moved += owners.getOrDefault(at, member.id).equals(member.id) ? 0 : 1;
      }
    }
    return new Result(assignment, moved);
  }

  public List<String> racksOf(String topic, int partition) {
    return racks.containsKey(topic) ? racks.get(topic).get(partition) : List.of();
  }

  public boolean subscribesAlike() {
    return members.stream().map(member -> new TreeSet<>(member.topics)).distinct().count() == 1;
  }

  public String json() {
    return Kafkalint.JSON.valueToTree(this).toString();
  }

  /** What kafkalint says to each scenario. */
  public static List<Result> predict(List<Scenario> scenarios) throws Exception {
    Path folder = Suite.newFolder();
    Files.write(folder.resolve("scenarios.jsonl"), scenarios.stream().map(Scenario::json).toList());
    List<Result> results = new ArrayList<>();
    for (JsonNode line : Kafkalint.jsonLines(folder, "assign", "--scenario", "scenarios.jsonl")) {
      results.add(line.has("endless") ? Result.ENDLESS : Kafkalint.JSON.convertValue(line, new TypeReference<Result>() {}));
    }
    return results;
  }
}
