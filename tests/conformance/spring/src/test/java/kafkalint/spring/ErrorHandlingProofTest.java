package kafkalint.spring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.Set;
import kafkalint.harness.Example;
import kafkalint.harness.Proves;
import kafkalint.harness.Rule;
import org.junit.jupiter.api.Test;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;

/** The harm that the rules on Spring's listeners warn of, on a real broker. */
class ErrorHandlingProofTest {
  private static final String DEAD_LETTERS = "dead-letter-mismatch";

  @Proves("retry-outlasts-poll-interval")
  void anotherMemberGetsTheRecordDuringTheBackOff(Rule rule) throws Exception {
    String twoMembers = "spring.kafka.listener.concurrency=2\n";
    try (Pod pod = new Pod(rule.bad().replace("=60000", "=1000").with(Pod.PROPERTIES, twoMembers), "calls", "hooks")) {
      assertTrue(pod.isReported(rule.id()));
      pod.createTopic("calls", 1).send("calls", 0, "503").start();
      // The wait for this ends long before the back-off does.
      Pod.await("a second delivery", () -> pod.printed().size() >= 2);
      assertEquals(0, pod.committed("hooks"));
    }
    try (Pod pod = new Pod(rule.good().replace("120000", "200"), "calls", "hooks")) {
      assertFalse(pod.isReported(rule.id()));
      pod.createTopic("calls", 1).send("calls", 0, "503").start().awaitCommit("hooks", 1);
      assertEquals(2, pod.printed().size());
    }
  }

  @Test
  void waitsOfARetryTemplateAddUp() throws Exception {
    assumeTrue(Boot.MAJOR < 3);
    String factory =
        """
        @Bean static ConcurrentKafkaListenerContainerFactory<Object, Object> retrying(ConsumerFactory<Object, Object> consumers) {
          var factory = new ConcurrentKafkaListenerContainerFactory<Object, Object>();
          factory.setConsumerFactory(consumers);
          factory.setRetryTemplate(org.springframework.retry.support.RetryTemplate.builder().maxAttempts(4).fixedBackoff(600).build());
          factory.setRecoveryCallback(context -> null);
          return factory;
        }
        @KafkaListener(containerFactory = "retrying",""";
    Example example =
        Rule.named("retry-outlasts-poll-interval").bad()
            .replace("=60000", "=1000")
            .replace("@KafkaListener(", factory)
            .replace("@Component", "import org.springframework.kafka.config.*;\nimport org.springframework.kafka.core.*;\n@Component");
    try (Pod pod = new Pod(example, "calls", "hooks")) {
      assertTrue(pod.isReported("retry-outlasts-poll-interval"));
      pod.createTopic("calls", 1).send("calls", 0, "503").start();
      Pod.await("more deliveries than attempts", () -> pod.printed().size() > 4);
    }
  }

  @Proves("retries-multiply")
  void theContainerRepeatsTheAttemptsOfARetryTemplate(Rule rule) throws Exception {
    assumeTrue(Boot.MAJOR < 3);
    for (Example example : List.of(rule.bad(), rule.good())) {
      try (Pod pod = new Pod(example, "rentals", "billing")) {
        pod.createTopic("rentals", 1).send("rentals", 0, "1").start().awaitCommit("billing", 1);
        assertEquals(example == rule.bad() ? 20 : 2, pod.printed().size());
        assertEquals(example == rule.bad(), pod.isReported(rule.id()));
      }
    }
  }

  @Proves("poison-pill")
  void malformedRecordBlocksTheNextOne(Rule rule) throws Exception {
    try (Pod pod = new Pod(rule.bad(), "prices", "catalog")) {
      assertTrue(pod.isReported(rule.id()));
      pod.createTopic("prices", 1).send("prices", 0, "{", "7").watchErrorsOf(KafkaMessageListenerContainer.class).start();
      Pod.await("many failed polls", () -> pod.errors() > 100);
      assertEquals(List.of(), pod.printed());
    }
    try (Pod pod = new Pod(rule.good(), "prices", "catalog")) {
      pod.createTopic("prices", 1).send("prices", 0, "{", "7").start().awaitCommit("catalog", 2);
      assertEquals(List.of("price 7"), pod.printed());
    }
  }

  @Proves("error-skips-good-records")
  void recordAfterTheBadOneIsNeverHandled(Rule rule) throws Exception {
    for (Example example : List.of(rule.bad(), rule.good())) {
      try (Pod pod = new Pod(example, "readings", "meter")) {
        pod.createTopic("readings", 1).send("readings", 0, "1", "x", "3").start().awaitCommit("meter", 3);
        assertEquals(example == rule.bad(), pod.isReported(rule.id()));
        assertEquals(example == rule.bad() ? Set.of("stored 1") : Set.of("stored 1", "stored 3"), Set.copyOf(pod.printed()));
      }
    }
  }

  @Proves(DEAD_LETTERS)
  void defaultNameChangedWithBoot34(Rule rule) throws Exception {
    boolean isRenamed = Boot.MAJOR > 2;
    for (Example example : isRenamed ? List.of(rule.bad(), rule.good()) : List.of(rule.bad())) {
      try (Pod pod = new Pod(example, "payments", "review")) {
        boolean goesAstray = isRenamed && example == rule.bad();
        assertEquals(goesAstray, pod.isReported(rule.id()));
        pod.createTopic("payments", 1).createTopic("payments.DLT", 1).send("payments", 0, "x").start().awaitCommit("payments", 1);
        assertEquals(goesAstray ? 0 : 1, pod.recordsIn(pod.name("payments.DLT"), 0));
      }
    }
  }

  @Test
  void recovererFindsAnotherPartitionOnlyWhereItChecks() throws Exception {
    Example example =
        Rule.named(DEAD_LETTERS).good()
            .replace("-1)));", "record.partition())), new org.springframework.util.backoff.FixedBackOff(0, 0));")
            .with("kafkalint.toml", "[topics.\"payments\"]\npartitions = 2\n[topics.\"payments.DLT\"]\npartitions = 1\n");
    assertStuck(false, example);
    assertStuck(
        Boot.MAJOR < 4,
        example.replace("\"payments\")", "\"payments\", batch = \"true\")").replace("String cents", "java.util.List<String> cents").replace("(cents)", "(cents.get(0))"));
    assertStuck(
        true,
        example
            .replace("return new DefaultErrorHandler(", "var recoverer = ")
            .replace("partition())), new", "partition()));\nrecoverer.setVerifyPartition(false);\nreturn new DefaultErrorHandler(recoverer, new"));
  }

  private static void assertStuck(boolean isStuck, Example example) throws Exception {
    String impatience = isStuck ? "spring.kafka.producer.properties.max.block.ms=200\n" : "";
    try (Pod pod = new Pod(example.with(Pod.PROPERTIES, impatience), "payments", "review")) {
      assertEquals(isStuck, pod.isReported(DEAD_LETTERS));
      pod.createTopic("payments", 2).createTopic("payments.DLT", 1).send("payments", 1, "x");
      pod.watchErrorsOf(DeadLetterPublishingRecoverer.class).start();
      Pod.await("a commit or failed sends", () -> pod.committed("payments") > 0 || (isStuck && pod.errors() >= 3));
      assertEquals(isStuck ? 0 : 1, pod.committed("payments"));
      assertEquals(isStuck ? 0 : 1, pod.recordsIn(pod.name("payments.DLT"), 0));
    }
  }

  @Proves("uncommitted-reads")
  @SuppressWarnings("unchecked")
  void abortedRecordIsDelivered(Rule rule) throws Exception {
    for (Example example : List.of(rule.bad(), rule.good())) {
      Example printing =
          example.replace("invoice) {}", "invoice) { System.out.println(invoice); }").with(Pod.PROPERTIES, "spring.kafka.bootstrap-servers=kafka:9092\n");
      try (Pod pod = new Pod(printing, "orders", "invoices", "billing", "mail")) {
        assertEquals(example == rule.bad(), pod.isReported(rule.id()));
        KafkaTemplate<String, String> template = pod.createTopic("orders", 1).createTopic("invoices", 1).start().bean(KafkaTemplate.class);
        assertThrows(
            ArithmeticException.class,
            () ->
                template.executeInTransaction(
                    inside -> {
                      inside.send(pod.name("invoices"), "aborted");
                      inside.flush();
                      throw new ArithmeticException();
                    }));
        template.executeInTransaction(inside -> inside.send(pod.name("invoices"), "committed"));
        Pod.await("the committed record", () -> pod.printed().contains("committed"));
        assertEquals(example == rule.bad(), pod.printed().contains("aborted"));
      }
    }
  }

  @Proves("handlers-share-group")
  void onlyOneHandlerGetsTheRecord(Rule rule) throws Exception {
    try (Pod pod = new Pod(rule.bad(), "sales", "shop")) {
      assertTrue(pod.isReported(rule.id()));
      var containers = pod.createTopic("sales", 2).start().bean(KafkaListenerEndpointRegistry.class).getListenerContainers();
      Pod.await("a partition for each", () -> containers.stream().allMatch(each -> each.getAssignedPartitions().size() == 1));
      pod.send("sales", 0, "1").awaitCommit("shop", 1);
      assertEquals(1, pod.printed().size());
    }
    try (Pod pod = new Pod(rule.good(), "sales", "shop")) {
      pod.createTopic("sales", 2).send("sales", 0, "1").start();
      Pod.await("both handlers", () -> pod.printed().containsAll(List.of("invoice for 1", "mail about 1")));
    }
  }
}
