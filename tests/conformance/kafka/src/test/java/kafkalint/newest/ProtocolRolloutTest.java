package kafkalint.newest;

import static kafkalint.changes.RolloutProofTest.consumerProgram;
import static kafkalint.changes.RolloutProofTest.refusalsOf;
import static kafkalint.changes.RolloutProofTest.streamsProgram;
import static kafkalint.changes.RolloutProofTest.withAssignors;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import kafkalint.changes.Pod;
import kafkalint.harness.Broker;
import kafkalint.harness.Change;
import kafkalint.harness.Example;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** A new member meets an old one that speaks another group protocol. */
class ProtocolRolloutTest {
  private static final String NEW_PROTOCOL = "group.id=billing\ngroup.protocol=consumer\n";

  private record Kind(Example code, Pod.Program program) {}

  private static Broker start(String policy) throws Exception {
    Map<String, String> settings = new HashMap<>();
    for (String type : List.of("consumer", "share", "streams")) {
      settings.put("group." + type + ".heartbeat.interval.ms", "100");
      settings.put("group." + type + ".min.heartbeat.interval.ms", "100");
    }
    settings.put("group.streams.initial.rebalance.delay.ms", "0");
    settings.put("share.coordinator.state.topic.replication.factor", "1");
    settings.put("share.coordinator.state.topic.min.isr", "1");
    settings.put("share.coordinator.state.topic.num.partitions", "1");
    settings.put("group.consumer.migration.policy", policy);
    return Broker.start(settings);
  }

  /** It has work once it gets a record, so it writes some itself. */
  private static void shareConsumer(Pod pod) {
    Properties settings = pod.settings(Map.of(), "group.id");
    try (var consumer = new KafkaShareConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      consumer.subscribe(List.of(pod.name));
      for (int sent = 0; !pod.stopped; sent++) {
        producer.send(new ProducerRecord<>(pod.name, sent % 4, "key", "value"));
        pod.hasWork |= !consumer.poll(Duration.ofMillis(100)).isEmpty();
      }
    }
  }

  private static Change toNewProtocol(String list, String policy) {
    String cluster = "versions.broker = \"" + Broker.RELEASE + "\"\ncluster.config = { \"group.consumer.migration.policy\" = \"" + policy + "\" }\n";
    return new Change(
        Example.of("consumer.properties", withAssignors(list)).with("kafkalint.toml", cluster),
        Example.of("consumer.properties", NEW_PROTOCOL).with("kafkalint.toml", cluster));
  }

  @Test
  void everyPairOfProtocols() throws Exception {
    List<Kind> kinds = List.of(
        new Kind(consumerProgram("KafkaConsumer", ""), Pod.consumer(Map.of())),
        new Kind(consumerProgram("KafkaConsumer", "consumer"), Pod.consumer(Map.of("group.protocol", "consumer"))),
        new Kind(streamsProgram(""), Pod.streams(Map.of())),
        new Kind(streamsProgram("streams"), Pod.streams(Map.of("group.protocol", "streams"))),
        new Kind(consumerProgram("KafkaShareConsumer", ""), ProtocolRolloutTest::shareConsumer));
    try (Broker broker = start("bidirectional")) {
      List<Callable<String>> rollouts = new ArrayList<>();
      for (Kind old : kinds) {
        for (Kind fresh : kinds) {
          if (old != fresh) {
            rollouts.add(() -> Pod.compare(broker, new Change(old.code, fresh.code), old.program, fresh.program));
          }
        }
      }
      for (String list : List.of("RoundRobin", "Sticky", "CooperativeSticky")) {
        Change change = toNewProtocol(list, "bidirectional");
        rollouts.add(() -> Pod.compare(broker, change));
        rollouts.add(() -> Pod.compare(broker, new Change(change.after(), change.before())));
      }
      assertEquals(18, refusalsOf(rollouts));
    }
  }

  @Test
  void aPolicyForbidsTheConversion() throws Exception {
    for (String policy : List.of("disabled", "downgrade")) {
      try (Broker broker = start(policy)) {
        Change change = toNewProtocol("", policy);
        String refusal = Pod.compare(broker, change);
        assertTrue(refusal.contains("online upgrade is disabled"), refusal);
        assertEquals(policy.equals("downgrade"), Pod.compare(broker, new Change(change.after(), change.before())).isEmpty());
      }
    }
  }
}
