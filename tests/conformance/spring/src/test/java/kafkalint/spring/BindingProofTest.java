package kafkalint.spring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Proves;
import kafkalint.harness.Rule;
import org.junit.jupiter.api.Test;
import org.springframework.cloud.stream.binder.Binding;
import org.springframework.cloud.stream.binding.BindingService;

/** The harm that the rules on Cloud Stream's bindings warn of, on a real broker. */
class BindingProofTest {
  private static final String RULE = "unwired-channel";
  private static final String[] NAMES = {"scans", "tracking", "deliveries", "receipts"};
  private static final Example WITHOUT_DEFINITION =
      Example.of(
              Pod.PROPERTIES,
              """
              spring.cloud.stream.kafka.binder.brokers=kafka.example.com:9092
              spring.cloud.stream.bindings.scanned-in-0.destination=scans
              spring.cloud.stream.bindings.scanned-in-0.group=tracking
              spring.cloud.stream.bindings.delivered-in-0.destination=deliveries
              spring.cloud.stream.bindings.delivered-in-0.group=receipts
              """)
          .with(
              "src/main/java/Parcels.java",
              """
              import java.util.function.Consumer;
              import org.springframework.context.annotation.Bean;
              import org.springframework.stereotype.Component;

              @Component
              public class Parcels {
                @Bean
                Consumer<String> scanned() {
                  return parcel -> System.out.println("scanned " + parcel);
                }

                @Bean
                Consumer<String> delivered() {
                  return parcel -> System.out.println("delivered " + parcel);
                }
              }
              """);
  private static final Example WIRED = WITHOUT_DEFINITION.with(Pod.PROPERTIES, "spring.cloud.function.definition=scanned;delivered\n");

  @Test
  void nothingIsBoundWithoutADefinition() throws Exception {
    assertReads(WITHOUT_DEFINITION);
    try (Pod pod = new Pod(WIRED, NAMES)) {
      assertFalse(pod.isReported(RULE));
      pod.createTopic("scans", 1).send("scans", 0, "1").start();
      Pod.await("the record", () -> pod.printed().contains("scanned 1"));
    }
  }

  @Proves("anonymous-group")
  void eachCopyWithoutAGroupGetsTheRecord(Rule rule) throws Exception {
    for (Example example : List.of(rule.bad(), rule.good())) {
      try (Pod pod = new Pod(example, "documents", "archivists")) {
        assertEquals(example == rule.bad(), !Kafkalint.check(example.write(), "--select", rule.id()).isEmpty());
        pod.createTopic("documents", 1).start().start();
        if (example == rule.good()) {
          pod.send("documents", 0, "1").awaitCommit("archivists", 1);
          continue;
        }
        // A record is skipped until both have found the end of the topic.
        for (int number = 1; Set.copyOf(pod.printed()).size() == pod.printed().size(); number++) {
          assertTrue(number < 300, "no record came twice");
          pod.send("documents", 0, String.valueOf(number));
          Thread.sleep(200);
        }
      }
    }
  }

  @Test
  void wrongNamesLeaveTopicsUnread() throws Exception {
    Example good = WIRED;
    assertReads(good.replace("scanned;delivered", "scanned;delivred"), "scans");
    assertReads(good.replace("scanned-in-0", "scanned-in0"), "deliveries");
    Example function = good.replace("Consumer<String> scanned", "java.util.function.Function<String, String> scanned").replace("System.out.println(\"scanned \" + parcel)", "parcel");
    assertReads(function.replace("scanned;delivered", "scanned,delivered"));
  }

  @Test
  void onlyFunctionDoesNotAnswerToAnotherName() throws Exception {
    Example example =
        WIRED
            .replace("@Bean\n  Consumer<String> delivered", "Consumer<String> delivered")
            .replace("scanned;delivered", "scan")
            .replace("scanned-in-0", "scan-in-0")
            .with(Pod.PROPERTIES, "spring.cloud.stream.default.consumer.max-attempts=1\n");
    try (Pod pod = new Pod(example, NAMES)) {
      assertTrue(pod.isReported(RULE));
      pod.createTopic("scans", 1).send("scans", 0, "1").start().awaitCommit("tracking", 1);
      assertEquals(List.of(), pod.printed());
    }
  }

  /** Bindings are made while the application starts, so a topic that has none then is never read. */
  @SuppressWarnings("unchecked")
  private static void assertReads(Example example, String... topics) throws Exception {
    try (Pod pod = new Pod(example, NAMES)) {
      var inputs = (Map<String, List<Binding<?>>>) RealContainers.read(pod.start().bean(BindingService.class), "consumerBindings");
      Set<String> read = inputs.values().stream().flatMap(List::stream).map(Binding::getName).collect(Collectors.toSet());
      assertEquals(List.of(topics), List.of("scans", "deliveries").stream().filter(topic -> read.contains(pod.name(topic))).toList());
      assertTrue(pod.isReported(RULE));
    }
  }

  /** Three faults in one application, as it is slow to start. */
  @Test
  void failuresInBindings() throws Exception {
    String code =
        """
        import java.util.List;
        import java.util.function.Consumer;
        import org.springframework.context.annotation.Bean;
        import org.springframework.stereotype.Component;

        @Component
        public class Depot {
          @Bean Consumer<String> slow() {
            return text -> { System.out.println("tried"); Long.parseLong(text); };
          }
          @Bean Consumer<String> parked() {
            return text -> Long.parseLong(text);
          }
          @Bean Consumer<List<byte[]>> batch() {
            return all -> all.forEach(bytes -> System.out.println("stored " + Long.parseLong(new String(bytes))));
          }
        }
        """;
    String properties =
        """
        spring.cloud.function.definition=slow;parked;batch
        spring.cloud.stream.kafka.binder.brokers=kafka:9092
        spring.cloud.stream.kafka.binder.producer-properties.max.block.ms=300
        CORE.slow-in-0.destination=scans
        CORE.slow-in-0.group=tracking
        CORE.slow-in-0.consumer.max-attempts=4
        CORE.slow-in-0.consumer.back-off-initial-interval=600
        CORE.slow-in-0.consumer.back-off-max-interval=600
        KAFKA.slow-in-0.consumer.configuration.max.poll.interval.ms=1000
        CORE.parked-in-0.destination=deliveries
        CORE.parked-in-0.group=receipts
        CORE.parked-in-0.consumer.max-attempts=1
        KAFKA.parked-in-0.consumer.enable-dlq=true
        KAFKA.parked-in-0.consumer.dlq-partitions=2
        CORE.batch-in-0.destination=weights
        CORE.batch-in-0.group=scales
        CORE.batch-in-0.consumer.batch-mode=true
        """;
    Example example =
        Example.of("src/main/java/Depot.java", code)
            .with(Pod.PROPERTIES, properties.replace("CORE", "spring.cloud.stream.bindings").replace("KAFKA", "spring.cloud.stream.kafka.bindings"))
            .with("kafkalint.toml", "[topics.\"deliveries\"]\npartitions = 3\n");
    try (Pod pod = new Pod(example, "scans", "tracking", "deliveries", "receipts", "weights", "scales")) {
      for (String rule : List.of("retry-outlasts-poll-interval", "dead-letter-mismatch", "error-skips-good-records")) {
        assertTrue(pod.isReported(rule), rule);
      }
      pod.createTopic("scans", 1).createTopic("deliveries", 3).createTopic("weights", 1);
      pod.send("scans", 0, "x").send("deliveries", 2, "x").send("weights", 0, "1", "x", "3").start();

      Pod.await("more deliveries than attempts", () -> pod.printed().stream().filter("tried"::equals).count() > 4);
      pod.awaitCommit("receipts", 1);
      String queue = "error." + pod.name("deliveries") + "." + pod.name("receipts");
      assertEquals(0, pod.recordsIn(queue, 0) + pod.recordsIn(queue, 1));
      pod.awaitCommit("scales", 3);
      assertEquals(Set.of("tried", "stored 1"), Set.copyOf(pod.printed()));
    }
  }
}
