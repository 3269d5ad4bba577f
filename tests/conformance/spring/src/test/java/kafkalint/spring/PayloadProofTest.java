package kafkalint.spring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.core.AppenderBase;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Kafkalint.Finding;
import kafkalint.harness.Refusals;
import kafkalint.harness.Suite;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KafkaStreams;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** What Spring makes of payloads that do not fit. The programs log what they get, and Spring logs what fails. */
class PayloadProofTest {
  private static final String JSON = "org.springframework.kafka.support.serializer." + (Boot.MAJOR < 4 ? "Json" : "JacksonJson");
  private static final String PROPERTIES = "src/main/resources/application.properties";
  private static final String SERVERS = "spring.kafka.bootstrap-servers=kafka.example.com:9092\n";
  private static final String LOG = "static void log(Object what) { org.slf4j.LoggerFactory.getLogger(\"program\").error(\"\" + what); }";

  private static final String SENDER =
      """
      package shop;

      import java.util.Map;
      import org.springframework.context.ApplicationContext;
      import org.springframework.kafka.core.*;
      import org.springframework.stereotype.Component;

      @Component
      public class Sender {
        public record Order(String id, int count) {}

        Sender(KafkaTemplate<String, Object> boots, ProducerFactory<String, Object> factory, ApplicationContext context) throws Exception {
          try {
            boots.send("as-object", new Order("a", 1));
          } catch (RuntimeException thrown) {
            log(thrown.getMessage());
          }
          boots.send("as-text", "{\\"id\\": \\"text\\", \\"count\\": 1}").get();
          var json = new KafkaTemplate<>(factory, Map.<String, Object>of("value.serializer", "JSONSerializer"));
          json.send("with-class", new Order("class", 1)).get();
          var mapped = new KafkaTemplate<>(factory, Map.<String, Object>of("value.serializer", "JSONSerializer", "spring.json.type.mapping", "order:shop.Sender$Order"));
          ((DefaultKafkaProducerFactory<?, ?>) mapped.getProducerFactory()).setApplicationContext(context);
          mapped.send("with-id", new Order("id", 1)).get();
        }

        LOG
      }
      """;
  private static final String LISTENERS =
      """
      package billing;

      import org.springframework.context.annotation.Bean;
      import org.springframework.kafka.annotation.KafkaListener;
      import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
      import org.springframework.kafka.core.*;
      import org.springframework.kafka.listener.*;
      import org.springframework.stereotype.Component;

      @Component
      public class Listeners {
        public record Order(String id, int count) {}

        static final String DEFAULT = "spring.json.value.default.type=billing.Listeners$Order";

        @KafkaListener(groupId = "a", topics = "with-class", properties = DEFAULT)
        void foreignClass(Order order) {}

        @KafkaListener(groupId = "b", topics = "with-id", properties = DEFAULT)
        void unmappedId(Order order) {}

        @KafkaListener(groupId = "c", topics = "as-text")
        void noHeader(Order order) {}

        @KafkaListener(groupId = "d", topics = "as-text", properties = "value.deserializer=org.apache.kafka.common.serialization.StringDeserializer")
        void notConverted(Order order) {}

        @KafkaListener(groupId = "e", topics = {"with-class", "with-id", "as-text"},
            properties = {DEFAULT, "spring.json.type.mapping=shop.Sender$Order:billing.Listeners$Order,order:billing.Listeners$Order"})
        void mended(Order order) {
          log("got " + order.id());
        }

        @KafkaListener(groupId = "f", topics = "as-text", properties = DEFAULT, containerFactory = "recovering")
        void deadLetter(Order order) {
          throw new ClassCastException("not retried");
        }

        @Bean
        static ConcurrentKafkaListenerContainerFactory<Object, Object> recovering(ConsumerFactory<Object, Object> consumers, KafkaTemplate<Object, Object> boots) {
          var factory = new ConcurrentKafkaListenerContainerFactory<Object, Object>();
          factory.setConsumerFactory(consumers);
          factory.setCommonErrorHandler(new DefaultErrorHandler(new DeadLetterPublishingRecoverer(boots)));
          return factory;
        }

        LOG
      }
      """;
  private static final String CONSUMER =
      """
      spring.kafka.consumer.auto-offset-reset=earliest
      spring.kafka.consumer.value-deserializer=org.springframework.kafka.support.serializer.ErrorHandlingDeserializer
      spring.kafka.consumer.properties.spring.deserializer.value.delegate.class=JSONDeserializer
      spring.kafka.consumer.properties.spring.json.trusted.packages=*
      """;

  private static final String FUNCTIONS =
      """
      package relay;

      import java.util.function.*;
      import org.springframework.context.annotation.Bean;
      import org.springframework.stereotype.Component;

      @Component
      public class Functions {
        public record Sent(String id) {}
        public record Taken(String id) {}

        @Bean Supplier<String> source() { return () -> "{\\"id\\": \\"relayed\\"}"; }
        @Bean Supplier<String> converted() { return () -> "text"; }
        @Bean Supplier<Sent> unconverted() { return () -> new Sent("a"); }
        @Bean Consumer<Taken> undecoded() { return taken -> log("undecoded " + taken.id()); }
        @Bean Consumer<String> text() { return text -> log("text " + text); }
        @Bean Consumer<Taken> decoded() { return taken -> log("got " + taken.id()); }

        LOG
      }
      """;
  private static final String BINDINGS =
      """
      spring.cloud.function.definition=source;converted;unconverted;undecoded;text;decoded
      spring.cloud.stream.default.consumer.max-attempts=1
      spring.cloud.stream.bindings.source-out-0.destination=relayed
      spring.cloud.stream.kafka.bindings.converted-out-0.producer.configuration.value.serializer=org.apache.kafka.common.serialization.StringSerializer
      spring.cloud.stream.bindings.unconverted-out-0.producer.use-native-encoding=true
      spring.cloud.stream.bindings.undecoded-in-0.destination=relayed
      spring.cloud.stream.bindings.undecoded-in-0.consumer.use-native-decoding=true
      spring.cloud.stream.bindings.text-in-0.destination=relayed
      spring.cloud.stream.bindings.text-in-0.consumer.use-native-decoding=true
      spring.cloud.stream.bindings.decoded-in-0.destination=relayed
      spring.cloud.stream.kafka.default.consumer.start-offset=earliest
      """;

  private static final String AGGREGATE =
      """
      package counts;

      import java.util.Properties;
      import org.apache.kafka.common.serialization.Serdes;
      import org.apache.kafka.streams.*;
      import org.apache.kafka.streams.kstream.Consumed;

      public class Counts {
        public record Total(int count) {}

        public static KafkaStreams create() {
          Properties settings = new Properties();
          settings.put("application.id", "counts");
          settings.put("bootstrap.servers", "kafka.example.com:9092");
          settings.put("state.dir", "STATE");
          settings.put("default.value.serde", "JSONSerde");
          StreamsBuilder builder = new StreamsBuilder();
          builder.stream("payload-counts", Consumed.with(Serdes.String(), Serdes.String()))
              .groupByKey()
              .aggregate(() -> new Total(0), (key, value, total) -> new Total(total.count() + 1));
          return new KafkaStreams(builder.build(), settings);
        }
      }
      """;

  private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
  private final Set<String> logged = ConcurrentHashMap.newKeySet();
  private final AppenderBase<ILoggingEvent> appender =
      new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
          logged.add(event.getFormattedMessage());
          for (IThrowableProxy cause = event.getThrowableProxy(); cause != null; cause = cause.getCause()) {
            logged.add(cause.getClassName() + ": " + cause.getMessage());
          }
        }
      };

  @BeforeEach
  void readTheLog() {
    appender.start();
    root.addAppender(appender);
    root.setLevel(Level.ERROR);
  }

  @AfterEach
  void leaveTheLog() {
    root.setLevel(Level.OFF);
    root.detachAppender(appender);
  }

  @Test
  void templatesAndListeners() throws Exception {
    Example example =
        Example.of("shop/pom.xml", Boot.pom().replace(">app<", ">shop<"))
            .with("shop/" + PROPERTIES, SERVERS)
            .with("shop/src/main/java/shop/Sender.java", SENDER)
            .with("billing/pom.xml", Boot.pom().replace(">app<", ">billing<"))
            .with("billing/" + PROPERTIES, SERVERS + CONSUMER)
            .with("billing/src/main/java/billing/Listeners.java", LISTENERS)
            .replace("JSON", JSON)
            .replace("LOG", LOG);
    createTopics("as-object", "as-text", "with-class", "with-id", "as-text.DLT", "as-text-dlt");
    Path both = example.withBrokersAt(Broker.shared().plaintext()).write();
    start(both.resolve("shop")).close();
    try (var listening = start(both.resolve("billing"))) {
      awaitLog(
          "Can't convert value of class shop.Sender.Order",
          "Class not found .shop.Sender.Order",
          "Class not found .order",
          "No type information in headers and no default type provided",
          "Cannot convert from .java.lang.String. to .billing.Listeners.Order",
          "Can't convert value of class billing.Listeners.Order",
          "got class",
          "got id",
          "got text");
    }
    assertFindings(example, "values of type Order", "foreignClass", "unmappedId", "noHeader", "notConverted", "deadLetter");
  }

  @Test
  void bindings() throws Exception {
    Example example =
        Example.of("pom.xml", Boot.pom("spring-cloud-stream-binder-kafka"))
            .with(PROPERTIES, SERVERS + BINDINGS)
            .with("src/main/java/relay/Functions.java", FUNCTIONS.replace("LOG", LOG));
    createTopics("relayed", "converted-out-0", "unconverted-out-0");
    Path project = example.withBrokersAt(Broker.shared().plaintext()).write();
    try (var running = new Boot("binder-kafka-streams", Boot.Everything.class).withCodeOf(project).start(project, Map.of())) {
      awaitLog(
          "Can't convert value of class .B to class .*StringSerializer",
          "Can't convert value of class relay.Functions.Sent",
          "class .B cannot be cast to class relay.Functions.Taken",
          "class .B cannot be cast to class java.lang.String",
          "got relayed");
    }
    assertFindings(example, "converted itself", "values of type Sent", "undecoded-in-0", "text-in-0");
  }

  @Test
  void storeNeedsADefaultType() throws Exception {
    assumeTrue(Boot.MAJOR > 3);
    Example example = Example.of("src/main/java/counts/Counts.java", AGGREGATE.replace("JSON", JSON).replace("STATE", Suite.newFolder().toString()));
    createTopics("payload-counts");
    Map<String, Object> settings = Map.of("bootstrap.servers", Broker.shared().plaintext());
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
        var classes = example.withBrokersAt(Broker.shared().plaintext()).compile();
        var streams = (KafkaStreams) classes.loadClass("counts.Counts").getMethod("create").invoke(null)) {
      producer.send(new ProducerRecord<>("payload-counts", "key", "first"));
      producer.send(new ProducerRecord<>("payload-counts", "key", "second")).get();
      streams.start();
      awaitLog("no default type provided");
    }
    assertFindings(example, "read its values back");
  }

  private static AutoCloseable start(Path module) throws Exception {
    return new Boot(Boot.BINDERS, Boot.kafkaAutoConfiguration()).withCodeOf(module).start(module, Map.of());
  }

  private static void createTopics(String... names) throws Exception {
    try (var admin = Broker.shared().admin()) {
      admin.createTopics(List.of(names).stream().map(name -> new NewTopic(name, 1, (short) 1)).toList()).all().get();
    }
  }

  private void awaitLog(String... patterns) throws InterruptedException {
    long deadline = System.nanoTime() + 30_000_000_000L;
    for (String pattern : patterns) {
      while (logged.stream().noneMatch(Pattern.compile(pattern).asPredicate())) {
        assertTrue(System.nanoTime() < deadline, () -> "nothing has " + pattern + " in\n" + String.join("\n", logged));
        Thread.sleep(50);
      }
    }
  }

  /** There is one finding with each of the texts, and no other finding. */
  private static void assertFindings(Example example, String... texts) throws Exception {
    List<Finding> findings = Kafkalint.check(example.write(), "--select", "payload-type-mismatch");
    for (String text : texts) {
      assertTrue(findings.stream().anyMatch(found -> found.message().contains(text)), text + " in " + findings);
    }
    assertEquals(texts.length, findings.size(), findings.toString());
    Refusals.note(findings);
  }
}
