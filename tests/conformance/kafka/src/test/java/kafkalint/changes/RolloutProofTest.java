package kafkalint.changes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import kafkalint.harness.Broker;
import kafkalint.harness.Change;
import kafkalint.harness.Example;
import kafkalint.harness.Proves;
import kafkalint.harness.Rule;
import org.junit.jupiter.api.Test;

/** A new member meets an old one in a classic group. */
public class RolloutProofTest {
  private static final List<String> LISTS =
      List.of("", "Range", "RoundRobin", "Sticky", "CooperativeSticky", "CooperativeSticky,Range");

  /** One program whose `main` holds this code. */
  public static Example program(String code) {
    return Example.of("src/main/java/Billing.java", """
        import java.util.*;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.streams.*;

        public class Billing {
          public static void main(String[] args) {
            Properties settings = new Properties();
            settings.put("bootstrap.servers", "kafka:9092");
            %s
          }
        }
        """.formatted(code));
  }

  /** `type` is KafkaConsumer or KafkaShareConsumer. */
  public static Example consumerProgram(String type, String protocol) {
    return program("""
        settings.put("group.id", "billing");
        %s
        new %s<String, String>(settings).subscribe(List.of("orders"));
        """.formatted(protocolLine(protocol), type));
  }

  public static Example streamsProgram(String protocol) {
    return program("""
        settings.put("application.id", "billing");
        %s
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream("orders").foreach((key, value) -> {});
        new KafkaStreams(builder.build(), settings).start();
        """.formatted(protocolLine(protocol)));
  }

  private static String protocolLine(String protocol) {
    return protocol.isEmpty() ? "" : "settings.put(\"group.protocol\", \"" + protocol + "\");";
  }

  /** The settings of a consumer with these assignors, or with the default for none. */
  public static String withAssignors(String list) {
    String classes =
        Arrays.stream(list.split(",")).map(name -> "org.apache.kafka.clients.consumer." + name + "Assignor").collect(Collectors.joining(","));
    return "group.id=billing\n" + (list.isEmpty() ? "" : "partition.assignment.strategy=" + classes + "\n");
  }

  /** Groups wait for their heartbeats, so many run at once. Returns how many were refused. */
  public static long refusalsOf(List<Callable<String>> rollouts) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      long refused = 0;
      for (Future<String> outcome : threads.invokeAll(rollouts)) {
        refused += outcome.get().isEmpty() ? 0 : 1;
      }
      return refused;
    } finally {
      threads.shutdown();
    }
  }

  @Proves("unsafe-rollout")
  void oneStepIsRefusedAndTwoAreNot(Rule rule) throws Exception {
    rule.assertQuoted(Pod.compare(Broker.shared(), new Change(rule.earlier(), rule.bad())));
    assertEquals("", Pod.compare(Broker.shared(), new Change(rule.earlier(), rule.good())));
    assertEquals("", Pod.compare(Broker.shared(), new Change(rule.good(), rule.bad())));
  }

  @Test
  void everyPairOfLists() throws Exception {
    List<Callable<String>> rollouts = new ArrayList<>();
    for (String before : LISTS) {
      for (String after : LISTS) {
        if (!before.equals(after)) {
          rollouts.add(() -> Pod.compare(Broker.shared(), Change.of("consumer.properties", withAssignors(before), withAssignors(after))));
        }
      }
    }
    assertEquals(20, refusalsOf(rollouts));
  }

  @Test
  void aConsumerAndAStreamsApplicationRefuseEachOther() throws Exception {
    Example consumer = consumerProgram("KafkaConsumer", "");
    Example streams = streamsProgram("");
    String refusal = Pod.compare(Broker.shared(), new Change(streams, consumer), Pod.streams(Map.of()), Pod.consumer(Map.of()));
    assertTrue(refusal.contains("InconsistentGroupProtocolException"), refusal);
    refusal = Pod.compare(Broker.shared(), new Change(consumer, streams), Pod.consumer(Map.of()), Pod.streams(Map.of()));
    assertTrue(refusal.contains("InconsistentGroupProtocolException"), refusal);
  }
}
