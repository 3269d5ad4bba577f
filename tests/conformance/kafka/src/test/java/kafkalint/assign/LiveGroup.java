package kafkalint.assign;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import kafkalint.assign.Scenario.Member;
import kafkalint.assign.Scenario.Result;
import kafkalint.harness.Broker;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Real consumers of one group on a real broker, all polled by the test's thread. */
public final class LiveGroup implements AutoCloseable {
  private record Reader(KafkaConsumer<byte[], byte[]> consumer, List<String> topics) {
    String id() {
      return consumer.groupMetadata().memberId();
    }
  }

  private final String id = UUID.randomUUID().toString();
  private final Broker broker;
  private final Admin admin;
  private final Map<String, Integer> topics = new HashMap<>();
  private final List<Reader> readers = new ArrayList<>();
  private Result settled = new Result(Map.of(), 0);

  /** Creates a topic of its own for each count. */
  public LiveGroup(Broker broker, int... partitionCounts) throws Exception {
    this.broker = broker;
    this.admin = broker.admin();
    for (int count : partitionCounts) {
      String name = topic(topics.size());
      broker.createTopic(name, count);
      topics.put(name, count);
    }
  }

  /** Consumers join one by one, a static one among them, and then the first leaves. Each step must be as predicted. */
  public static void playAndCompare(Broker broker, String strategy, Map<String, ?> settings, boolean mixed) throws Exception {
    try (LiveGroup group = new LiveGroup(broker, 7, 3, 4)) {
      List<List<Integer>> subscriptions = List.of(List.of(0, 1, 2), List.of(0, 1), List.of(1, 2), List.of(0, 2));
      for (int i = 0; i < subscriptions.size(); i++) {
        Map<String, Object> own = new HashMap<>(settings);
        if (i == 2) {
          own.put("group.instance.id", "static");
        }
        group.join(own, subscriptions.get(mixed ? i : 0));
        group.settleAsPredicted(strategy);
      }
      group.stopOldest();
      group.settleAsPredicted(strategy);
    }
  }

  /** The group and the broker's address are filled in. */
  public void join(Map<?, ?> settings, List<Integer> topicNumbers) {
    Map<String, Object> all = new HashMap<>();
    settings.forEach((key, value) -> all.put((String) key, value));
    all.putAll(Map.of("bootstrap.servers", broker.plaintext(), "group.id", id, "enable.auto.commit", false));
    all.put("fetch.max.wait.ms", 50);
    if (!all.containsKey("group.protocol")) {
      all.put("heartbeat.interval.ms", 100);
    }
    var consumer = new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    List<String> names = topicNumbers.stream().map(this::topic).toList();
    readers.add(new Reader(consumer, names));
    consumer.subscribe(names);
  }

  public void stopOldest() {
    readers.remove(0).consumer.close();
  }

  /** Polls until the broker has all members in a stable group and each holds what the broker says. */
  public ConsumerGroupDescription settle() throws Exception {
    Instant deadline = Instant.now().plusSeconds(90);
    while (Instant.now().isBefore(deadline)) {
      readers.forEach(reader -> reader.consumer.poll(Duration.ofMillis(20)));
      if (heldPartitions() == subscribedPartitions()) {
        ConsumerGroupDescription description = admin.describeConsumerGroups(List.of(id)).all().get().get(id);
        if (isSettled(description)) {
          return description;
        }
      }
    }
    throw new AssertionError("the group did not settle: " + held());
  }

  @SuppressWarnings({"deprecation", "removal"})
  private boolean isSettled(ConsumerGroupDescription description) {
    Map<String, Set<TopicPartition>> described = new HashMap<>();
    for (MemberDescription member : description.members()) {
      described.put(member.consumerId(), member.assignment().topicPartitions());
    }
    return description.state().toString().equals("Stable") && described.size() == readers.size() && described.equals(held());
  }

  private void settleAsPredicted(String strategy) throws Exception {
    settle();
    List<Member> members = new ArrayList<>();
    for (Reader reader : readers) {
      String instance = reader.consumer.groupMetadata().groupInstanceId().orElse(null);
      members.add(new Member(reader.id(), instance, reader.topics, settled.assignment().getOrDefault(reader.id(), Map.of())));
    }
    Scenario scenario = new Scenario(strategy, topics, members);
    settled = scenario.resultOf(held());
    // Where two ids fall into one hash bucket, the order in which the broker lists them counts, and we cannot see it.
    List<Result> predictions =
        Scenario.predict(orders(members).stream().map(order -> new Scenario(strategy, topics, order)).toList());
    if (strategy.equals("uniform")) {
      assertEquals(settled.sortedLoads(), predictions.get(0).sortedLoads(), scenario::json);
      assertEquals(settled.moved(), predictions.get(0).moved(), scenario::json);
    } else {
      assertTrue(predictions.contains(settled), () -> scenario.json() + " gave " + settled + ", not " + predictions.get(0));
    }
  }

  private static List<List<Member>> orders(List<Member> members) {
    if (members.isEmpty()) {
      return List.of(List.of());
    }
    List<List<Member>> orders = new ArrayList<>();
    for (Member last : members) {
      for (List<Member> before : orders(members.stream().filter(member -> member != last).toList())) {
        List<Member> order = new ArrayList<>(before);
        order.add(last);
        orders.add(order);
      }
    }
    return orders;
  }

  private Map<String, Set<TopicPartition>> held() {
    Map<String, Set<TopicPartition>> held = new HashMap<>();
    readers.forEach(reader -> held.put(reader.id(), reader.consumer.assignment()));
    return held;
  }

  private int heldPartitions() {
    return readers.stream().mapToInt(reader -> reader.consumer.assignment().size()).sum();
  }

  private int subscribedPartitions() {
    return readers.stream().flatMap(reader -> reader.topics.stream()).distinct().mapToInt(topics::get).sum();
  }

  private String topic(int number) {
    return id + "-" + number;
  }

  @Override
  public void close() {
    readers.forEach(reader -> reader.consumer.close());
    admin.close();
  }
}
