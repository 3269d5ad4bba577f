package kafkalint.spring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.Consumer;
import kafkalint.harness.Example;
import org.junit.jupiter.api.Test;

/** The harm that comes from what a listener's own code does with a record, on a real broker. */
class ListenerCodeProofTest {
  private static final String LISTENER =
      """
      import org.springframework.kafka.annotation.KafkaListener;
      import org.springframework.kafka.support.Acknowledgment;
      import org.springframework.scheduling.annotation.*;
      import org.springframework.stereotype.Component;

      @Component
      @EnableAsync
      public class Billing {
        @KafkaListener(topics = "orders")
        %s
      }
      """;

  private static Pod pod(String method, String properties) throws Exception {
    Example example =
        Example.of("src/main/java/Billing.java", LISTENER.formatted(method))
            .with(Pod.PROPERTIES, "spring.kafka.bootstrap-servers=kafka:9092\nspring.kafka.consumer.group-id=billing\n" + properties);
    return new Pod(example, "orders", "billing").createTopic("orders", 1);
  }

  @Test
  void anAsyncListenerThatFailsIsCommitted() throws Exception {
    String method =
        """
        public void bill(String order) {
          System.out.println(order);
          if (seen.add(order)) throw new IllegalStateException("try again");
          System.out.println("billed");
        }
        private final java.util.Set<String> seen = new java.util.HashSet<>();""";
    for (String annotation : List.of("@Async ", "")) {
      try (Pod pod = pod(annotation + method, "")) {
        assertEquals(!annotation.isEmpty(), pod.isReported("commit-before-processing"));
        pod.send("orders", 0, "one").start().awaitCommit("billing", 1);
        assertEquals(annotation.isEmpty(), pod.printed().contains("billed"));
      }
    }
  }

  @Test
  void asyncIsIgnoredWhereKafkaIsEnabledFirst() throws Exception {
    String method =
        """
        @Async public void bill(String order) { System.out.println(Thread.currentThread().getName() + order); }
        @org.springframework.context.annotation.Configuration @org.springframework.kafka.annotation.EnableKafka
        public static class Kafka {}""";
    try (Pod pod = pod(method, "")) {
      assertFalse(pod.isReported("commit-before-processing"));
      pod.send("orders", 0, "one").start().awaitCommit("billing", 1);
      assertTrue(pod.printed().get(0).contains("KafkaListenerEndpointContainer"));
    }
  }

  @Test
  void aManualListenerThatNeverAcknowledgesCommitsNothing() throws Exception {
    String method = "public void bill(String order, Acknowledgment ack) { System.out.println(order); %s }";
    String manual = "spring.kafka.listener.ack-mode=manual_immediate\nspring.kafka.consumer.max-poll-records=1\n";
    try (Pod pod = pod(method.formatted(""), manual)) {
      assertTrue(pod.isReported("offset-never-committed"));
      pod.send("orders", 0, "one", "two", "three").start();
      Pod.await("three polls", () -> pod.printed().size() == 3);
      assertEquals(0, pod.committed("billing"));
    }
    try (Pod pod = pod(method.formatted("ack.acknowledge();"), manual)) {
      assertFalse(pod.isReported("offset-never-committed"));
      pod.send("orders", 0, "one", "two", "three").start().awaitCommit("billing", 3);
    }
  }

  @Test
  void aTransactionalTemplateRefusesASendOutsideATransaction() throws Exception {
    String sender =
        """
        import org.springframework.kafka.core.KafkaTemplate;
        import org.springframework.stereotype.Component;

        @Component
        public class Orders implements java.util.function.Consumer<String> {
          private final KafkaTemplate<String, String> kafka;
          public Orders(KafkaTemplate<String, String> kafka) { this.kafka = kafka; }
          public void accept(String order) { %s; }
        }
        """;
    for (String send : List.of("kafka.send(\"orders\", order)", "kafka.executeInTransaction(own -> own.send(\"orders\", order))")) {
      Example example =
          Example.of("src/main/java/Orders.java", sender.formatted(send))
              .with(Pod.PROPERTIES, "spring.kafka.bootstrap-servers=kafka:9092\nspring.kafka.producer.transaction-id-prefix=sender-\n");
      try (Pod pod = new Pod(example, "orders", "sender").createTopic("orders", 1)) {
        boolean isOutside = send.startsWith("kafka.send");
        assertEquals(isOutside, pod.isReported("send-outside-transaction"));
        @SuppressWarnings("unchecked")
        Consumer<String> orders = pod.start().bean(Consumer.class);
        if (isOutside) {
          assertTrue(assertThrows(IllegalStateException.class, () -> orders.accept("one")).getMessage().contains("No transaction is in process"));
        } else {
          orders.accept("one");
        }
        assertEquals(isOutside, pod.recordsIn(pod.name("orders"), 0) == 0);
      }
    }
  }

  @Test
  void sleepsForEachRecordOfAPollAddUp() throws Exception {
    String method = "public void bill(String order) throws Exception { System.out.println(order); Thread.sleep(600); }";
    try (Pod pod = pod(method, "spring.kafka.consumer.properties.max.poll.interval.ms=1000\n")) {
      assertTrue(pod.isReported("retry-outlasts-poll-interval"));
      pod.send("orders", 0, "one", "two", "three").start();
      Pod.await("a second delivery", () -> pod.printed().size() > 3);
    }
  }
}
