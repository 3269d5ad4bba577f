package kafkalint.spring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.event.ConsumerStoppedEvent;
import org.springframework.kafka.listener.CommonErrorHandler;
import org.springframework.kafka.listener.ListenerExecutionFailedException;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.kafka.listener.RecordInterceptor;
import org.springframework.kafka.support.serializer.JsonSerializer;

/** The examples of the Spring rules' pages, compiled and run on real Boot against a real broker. */
class ProofTest {
  private static final String PROPERTIES = "src/main/resources/application.properties";

  @Proves("ack-mode-conflict")
  void acknowledgmentNeedsManualMode(Rule rule) throws Exception {
    rule.prove(ProofTest::consumeRefund);
  }

  @Test
  void manualModeRefusesAutoCommit() throws Exception {
    Example example = with(Rule.named("ack-mode-conflict").good(), "spring.kafka.consumer.enable-auto-commit=true");
    assertEquals(List.of("ack-mode-conflict"), errorsOf(example));
    assertStartFails(example, "Consumer cannot be configured for auto commit for ackMode MANUAL");
  }

  @Test
  void handlerOfAClassNeedsManualModeToo() throws Exception {
    // It gets no stand-in for a parameter that may not be null, as a listener's one method does.
    String mark = Boot.MAJOR < 4 ? "@org.springframework.lang.NonNull " : "@org.jspecify.annotations.NonNull ";
    Example example =
        Rule.named("ack-mode-conflict").bad()
            .replace("@KafkaListener(topics = \"refunds\")", "@org.springframework.kafka.annotation.KafkaHandler")
            .replace("@Component\n", "@Component @KafkaListener(topics = \"refunds\")\n")
            .replace("Acknowledgment ack", mark + "Acknowledgment ack");
    assertEquals(List.of("ack-mode-conflict"), errorsOf(example));
    assertThrows(ListenerExecutionFailedException.class, () -> consumeRefund(example));
    Example manual = with(example, "spring.kafka.listener.ack-mode=manual");
    assertEquals(List.of(), errorsOf(manual));
    consumeRefund(manual);
  }

  @Test
  void futureMakesTheContainerManualFromBoot33() throws Exception {
    Example example =
        onThisRelease(Rule.named("ack-mode-conflict").bad())
            .replace("void onRefund", "java.util.concurrent.CompletableFuture<Void> onRefund")
            .replace("ack.acknowledge();", "return new java.util.concurrent.CompletableFuture<>();");
    assertEquals(Boot.MAJOR < 3 ? List.of("ack-mode-conflict") : List.of(), errorsOf(example));
    if (Boot.MAJOR < 3) {
      assertThrows(ListenerExecutionFailedException.class, () -> consumeRefund(example));
    } else {
      consumeRefund(example);
    }
  }

  @Test
  void assignmentWithoutGroupIsManualFromBoot32() throws Exception {
    assumeTrue(Boot.MAJOR > 2);
    String assignment = "topicPartitions = @org.springframework.kafka.annotation.TopicPartition(topic = \"refunds\", partitions = \"0\")";
    Example example =
        onThisRelease(Rule.named("ack-mode-conflict").bad())
            .replace("spring.kafka.consumer.group-id=refunds\n", "")
            .replace("topics = \"refunds\"", assignment)
            .replace("ack.acknowledge();", "");
    assertEquals(List.of(), errorsOf(example));
    consumeRefund(example);
    Example committing = with(example, "spring.kafka.consumer.enable-auto-commit=true");
    assertEquals(List.of("ack-mode-conflict"), errorsOf(committing));
    assertStartFails(committing, "Consumer cannot be configured for auto commit for ackMode MANUAL");
  }

  @Test
  void groupInListenerPropertiesIsNoGroup() throws Exception {
    Example example = Rule.named("ignored-listener-setting").bad().replace("spring.kafka.consumer.group-id=shop\n", "");
    assertEquals(List.of("missing-setting"), errorsOf(example));
    assertStartFails(example, "No group.id found in consumer config");
  }

  @Test
  void errorHandlingDeserializerNeedsADeserializerToWrap() throws Exception {
    String spring = "org.springframework.kafka.support.serializer.";
    Example wrapping = with(Rule.named("ack-mode-conflict").good(), "spring.kafka.consumer.value-deserializer=" + spring + "ErrorHandlingDeserializer");
    assertStartFails(wrapping, "No delegate deserializer configured");
    String delegate = "spring.kafka.consumer.properties.spring.deserializer.value.delegate.class=";
    assertStartFails(with(wrapping, delegate + StringSerializer.class.getName()), "'delegate' must be a 'Deserializer'");
    Example whole = with(wrapping, delegate + StringDeserializer.class.getName());
    assertEquals(List.of(), errorsOf(whole));
    consumeRefund(whole);
  }

  @Test
  void twoListenersShareTheirInstanceId() throws Exception {
    Broker.shared().createTopic("twins", 2);
    Example example =
        with(Rule.named("ack-mode-conflict").good(), "spring.kafka.consumer.properties.group.instance.id=one")
            .replace("group-id=refunds", "group-id=twins")
            .replace("@KafkaListener(topics = \"refunds\")",
                "@KafkaListener(topics = \"twins\") @KafkaListener(topics = \"twins\", clientIdPrefix = \"other\")");
    Refusals.prove(example, "FENCED", each -> {
      CompletableFuture<ConsumerStoppedEvent.Reason> stopped = new CompletableFuture<>();
      Path project = each.withBrokersAt(Broker.shared().plaintext()).write();
      Boot boot = new Boot(Boot.BINDERS, Boot.kafkaAutoConfiguration()).withCodeOf(project);
      boot.withBeans(context -> context.addApplicationListener(event -> {
        if (event instanceof ConsumerStoppedEvent stop) {
          stopped.complete(stop.getReason());
        }
      }));
      try (var context = boot.start(project, Map.of())) {
        throw new IllegalStateException(stopped.get(1, TimeUnit.MINUTES).name());
      }
    });
  }

  @Proves("untrusted-json-type")
  void jsonDeserializerRefusesTheClass(Rule rule) throws Exception {
    rule.prove(example -> consumeOne(example, "tickets", new JsonSerializer<>(), ProofTest::ticket));
  }

  @Test
  void wildcardDoesNotTrustItsOwnPackage() throws Exception {
    Rule rule = Rule.named("untrusted-json-type");
    Example example = rule.good().replace("packages=shop", "packages=shop.*");
    assertEquals(List.of(rule.id()), errorsOf(example));
    new Rule(rule.id(), rule.severity(), rule.exception(), rule.earlier(), example, rule.good())
        .prove(each -> consumeOne(each, "tickets", new JsonSerializer<>(), ProofTest::ticket));
  }

  @Proves("missing-kafka-autoconfiguration")
  void boot4NeedsItsKafkaModule(Rule rule) throws Exception {
    if (Boot.MAJOR < 4) {
      start(rule.bad());
    } else {
      rule.prove(ProofTest::start);
    }
  }

  @Test
  void undefinedPlaceholderStopsListenerButNotBinder() throws Exception {
    Example listening = Rule.named("ack-mode-conflict").good();
    Exception failure = assertThrows(Exception.class, () -> start(listening.replace("\"refunds\"", "\"${app.topic}\"")));
    assertTrue(NestedExceptionUtils.getMostSpecificCause(failure).getMessage().contains("app.topic"), failure::toString);
    Path project = Rule.named("unresolved-placeholder").bad().write();
    try (var context = new Boot(Boot.BINDERS, Boot.kafkaAutoConfiguration()).start(project, Map.of())) {
      var factory = context.getBean(org.springframework.kafka.core.ConsumerFactory.class);
      assertEquals("${biling.group}", factory.getConfigurationProperties().get("group.id"));
    }
  }

  private interface ValueMaker<V> {
    V make(ClassLoader loader) throws Exception;
  }

  private static Object ticket(ClassLoader loader) throws Exception {
    return loader.loadClass("shop.Ticket").getConstructor(String.class).newInstance("late parcel");
  }

  private static Example with(Example example, String line) {
    return example.with(PROPERTIES, line + "\n");
  }

  private static Example onThisRelease(Example example) {
    Map<String, String> files = new TreeMap<>(example.files());
    files.put("pom.xml", Boot.pom());
    return new Example(files);
  }

  private static void consumeRefund(Example example) throws Exception {
    consumeOne(example, "refunds", new StringSerializer(), loader -> "order-1");
  }

  private static List<String> errorsOf(Example example) throws Exception {
    return Kafkalint.check(example.write()).stream().filter(found -> found.isError()).map(found -> found.rule()).toList();
  }

  private static void assertStartFails(Example example, String message) throws Exception {
    Refusals.prove(example, Pattern.quote(message), ProofTest::start);
  }

  /** With all of Boot's auto-configuration, but for its Kafka module where the example's pom leaves that out. */
  private static void start(Example example) throws Exception {
    boolean lacksModule = example.files().getOrDefault("pom.xml", "").contains(">spring-kafka<");
    Path project = example.withBrokersAt(Broker.shared().plaintext()).write();
    new Boot(Boot.BINDERS + (lacksModule ? "|spring-boot-kafka" : ""), Boot.Everything.class)
        .withCodeOf(project)
        .start(project, Map.of())
        .close();
  }

  /** Returns once the listener has handled one record, or throws what the container's error handler gets. */
  private static <V> void consumeOne(Example example, String topic, Serializer<V> serializer, ValueMaker<V> value)
      throws Exception {
    String address = Broker.shared().plaintext();
    String unique = topic + "-" + UUID.randomUUID();
    Broker.shared().createTopic(unique, 1);
    Path project = example.replace('"' + topic + '"', '"' + unique + '"').withBrokersAt(address).write();
    Boot boot = new Boot(Boot.BINDERS, Boot.kafkaAutoConfiguration()).withCodeOf(project);
    try (var producer = new KafkaProducer<>(Map.of("bootstrap.servers", address), new StringSerializer(), serializer)) {
      producer.send(new ProducerRecord<>(unique, value.make(boot.classLoader()))).get();
    }
    Outcome outcome = new Outcome();
    boot.withBeans(context -> context.getBeanFactory().registerSingleton("outcome", outcome));
    try (var context = boot.start(project, Map.of())) {
      outcome.handled.get(1, TimeUnit.MINUTES);
    } catch (ExecutionException failure) {
      throw (Exception) failure.getCause();
    }
  }

  private static final class Outcome implements CommonErrorHandler, RecordInterceptor<Object, Object> {
    final CompletableFuture<Void> handled = new CompletableFuture<>();

    // Spring Kafka 2 has the first form of intercept, and later releases only the second.
    public ConsumerRecord<Object, Object> intercept(ConsumerRecord<Object, Object> record) {
      return record;
    }

    @Override
    public ConsumerRecord<Object, Object> intercept(ConsumerRecord<Object, Object> record, Consumer<Object, Object> from) {
      return record;
    }

    @Override
    public void success(ConsumerRecord<Object, Object> record, Consumer<Object, Object> from) {
      handled.complete(null);
    }

    @Override
    public void failure(ConsumerRecord<Object, Object> record, Exception thrown, Consumer<Object, Object> from) {
      handled.completeExceptionally(thrown);
    }

    @Override
    public void handleOtherException(
        Exception thrown, Consumer<?, ?> from, MessageListenerContainer container, boolean isBatch) {
      handled.completeExceptionally(thrown);
    }
  }
}
