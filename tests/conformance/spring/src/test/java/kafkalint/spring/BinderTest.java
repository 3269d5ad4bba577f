package kafkalint.spring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import org.junit.jupiter.api.Test;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.cloud.stream.binder.BinderFactory;
import org.springframework.cloud.stream.binder.ExtendedConsumerProperties;
import org.springframework.cloud.stream.binder.ExtendedProducerProperties;
import org.springframework.cloud.stream.binder.kafka.KafkaMessageChannelBinder;
import org.springframework.cloud.stream.config.BindingServiceProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.config.StreamsBuilderFactoryBean;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.messaging.MessageChannel;

/** What kafkalint says of Spring Cloud Stream's bindings, against the real binders. */
class BinderTest {
  private static final String STREAM = "spring.cloud.stream.";
  private static final String BINDER = STREAM + "kafka.binder.";
  private static final String INPUT = "read-in-0";
  private static final String OUTPUT = "write-out-0";
  private static final Map<String, String> VALUES = new TreeMap<>();

  static {
    VALUES.put(BINDER + "brokers", "127.0.0.2|127.0.0.2:1,127.0.0.3|localhost");
    VALUES.put(BINDER + "default-broker-port", "2");
    VALUES.put(BINDER + "required-acks", "all|0");
    VALUES.put("spring.kafka.bootstrap-servers", "127.0.0.4:1");
    VALUES.put("spring.kafka.properties.bootstrap.servers", "127.0.0.5:1");
    VALUES.put("spring.kafka.consumer.bootstrap-servers", "127.0.0.6:1");
    VALUES.put("spring.kafka.consumer.group-id", "boots");
    VALUES.put("spring.kafka.consumer.enable-auto-commit", "true|false");
    VALUES.put("spring.kafka.consumer.auto-offset-reset", "none");
    VALUES.put("spring.kafka.producer.acks", "-1");
    VALUES.put("spring.kafka.producer.batch-size", "1KB");
    VALUES.put("spring.kafka.security.protocol", "SSL");
    for (String map : List.of("configuration.", "producer-properties.", "consumer-properties.")) {
      for (String key : List.of("linger.ms", "max.poll.records", "client.id", "schema.registry.url", "own.key")) {
        VALUES.put(BINDER + map + key, "1|2|3");
      }
    }
    for (String owner : List.of("default.", "bindings.%s.")) {
      String consumer = STREAM + "kafka." + owner.formatted(INPUT) + "consumer.";
      String producer = STREAM + "kafka." + owner.formatted(OUTPUT) + "producer.";
      VALUES.put(STREAM + owner.formatted(INPUT) + "group", "one|two");
      VALUES.put(consumer + "start-offset", "earliest|latest");
      VALUES.put(consumer + "configuration.max.poll.records", "4|5");
      VALUES.put(consumer + "configuration.enable.auto.commit", "true");
      VALUES.put(producer + "buffer-size", "100|200");
      VALUES.put(producer + "batch-timeout", "6|7");
      VALUES.put(producer + "compression-type", "gzip|LZ4");
      VALUES.put(producer + "configuration.acks", "0|all");
      VALUES.put(producer + "configuration.linger.ms", "8|9");
    }
  }

  /** The binder's factories are only built, so no client is made and nothing is dialled. */
  @Test
  void randomBindings() throws Exception {
    Map<String, Example> examples = new LinkedHashMap<>();
    for (int seed = 0; seed < 24; seed++) {
      examples.put("seed-" + seed, randomProject(seed));
    }
    for (String map : List.of(BINDER, STREAM + "kafka.bindings." + INPUT + ".consumer.")) {
      String line = map + "configuration.bootstrap.servers=127.0.0.7:1\n";
      examples.put("refused-" + examples.size(), randomProject(0).with("src/main/resources/config/application.properties", line));
    }
    Comparison comparison = new Comparison(examples);
    Set<String> refused = comparison.refused();
    assertEquals(Set.of("refused-24", "refused-25"), refused);
    Boot boot = new Boot("binder-kafka-streams", Boot.Everything.class);
    for (String name : examples.keySet()) {
      String refusal = null;
      try (var context = boot.start(comparison.folderOf(name), Map.of())) {
        List<String> roles = new ArrayList<>();
        for (JsonNode client : clientsOf(comparison, name)) {
          roles.add(client.get("role").asText());
          comparison.compare(name, client, realSettings(context, client), false);
        }
        assertEquals(Set.of("admin", "consumer", "producer"), Set.copyOf(roles));
      } catch (RuntimeException | ReflectiveOperationException failure) {
        refusal = NestedExceptionUtils.getMostSpecificCause(failure).toString();
        comparison.noteRefused(name);
      }
      if (refused.contains(name) != (refusal != null && refusal.contains("bootstrap")) || (refusal != null && !refused.contains(name))) {
        comparison.differ(name, "the binder's refusal is " + refusal);
      }
    }
    comparison.finish(examples.size() + " random projects on the Kafka binder");
  }

  @Test
  void provisionedTopicsAndStreams() throws Exception {
    assumeTrue(Boot.MAJOR > 2, "the suite has the Kafka Streams binder for Boot 3 and later");
    Example example = streamsProject(Broker.shared().plaintext());
    Comparison comparison = new Comparison(Map.of("shop", example));
    Path project = comparison.folderOf("shop");
    try (var context = new Boot("^$", Boot.Everything.class).withCodeOf(project).start(project, Map.of());
        var admin = Broker.shared().admin()) {
      Map<String, Integer> ours = new TreeMap<>();
      for (JsonNode topic : comparison.applicationsOf("shop").get(0).get("topics")) {
        ours.put(topic.get("name").asText(), topic.get("partitions").asInt());
      }
      Map<String, Integer> real = new TreeMap<>();
      admin.describeTopics(ours.keySet()).allTopicNames().get().forEach((name, topic) -> real.put(name, topic.partitions().size()));
      assertEquals(Set.of("carts", "counted", "orders", "shout-out-0", "words"), ours.keySet());
      assertEquals(real, ours);

      Map<Object, Object> streams = new HashMap<>(context.getBean(StreamsBuilderFactoryBean.class).getStreamsConfiguration());
      JsonNode client =
          clientsOf(comparison, "shop").stream().filter(any -> any.get("role").asText().equals("streams")).findFirst().get();
      // The binder repeats the servers and the serializers for the inner clients, where Streams overrides them.
      streams.keySet().removeIf(key -> key.toString().matches("(consumer|producer)\\..*") && !client.get("settings").has(key.toString()));
      comparison.compare("shop", client, streams, false);
    }
    comparison.finish("1 project on both binders and a broker");
  }

  private static List<JsonNode> clientsOf(Comparison comparison, String name) {
    List<JsonNode> clients = new ArrayList<>();
    comparison.applicationsOf(name).get(0).get("clients").forEach(clients::add);
    clients.removeIf(client -> !client.get("maker").asText().equals("cloud-stream"));
    return clients;
  }

  private static Example randomProject(int seed) {
    RandomFiles choose = new RandomFiles(new Random(new SplittableRandom(seed).nextLong()));
    Map<String, String> document = new LinkedHashMap<>();
    document.put(STREAM + "bindings." + INPUT + ".destination", "orders");
    document.put(STREAM + "bindings." + OUTPUT + ".destination", "invoices");
    VALUES.forEach((key, values) -> document.computeIfAbsent(key, absent -> choose.oneIn(3) ? choose.pick(values) : null));
    String name = "src/main/resources/application" + choose.pick(".properties|.yml");
    return new Example(
        Map.of("pom.xml", Boot.pom("spring-cloud-stream-binder-kafka"), name, choose.file(name, List.of(document))));
  }

  private static Map<?, ?> realSettings(ApplicationContext context, JsonNode client) throws ReflectiveOperationException {
    Object binder = context.getBean(BinderFactory.class).getBinder("kafka", MessageChannel.class);
    KafkaMessageChannelBinder kafka = (KafkaMessageChannelBinder) binder;
    if (client.get("role").asText().equals("admin")) {
      return (Map<?, ?>) new DirectFieldAccessor(kafka).getPropertyValue("provisioningProvider.adminClientProperties");
    }
    if (client.get("role").asText().equals("producer")) {
      var properties = new ExtendedProducerProperties<>(kafka.getExtendedProducerProperties(OUTPUT));
      return ((ProducerFactory<?, ?>) call(kafka, "getProducerFactory", null, properties, "bean", "invoices")).getConfigurationProperties();
    }
    String group = context.getBean(BindingServiceProperties.class).getGroup(INPUT);
    var properties = new ExtendedConsumerProperties<>(kafka.getExtendedConsumerProperties(INPUT));
    Object factory = call(kafka, "createKafkaConsumerFactory", group == null, group == null ? "anonymous.1" : group, properties, "bean", "orders");
    return ((ConsumerFactory<?, ?>) factory).getConfigurationProperties();
  }

  private static Object call(Object target, String name, Object... arguments) throws ReflectiveOperationException {
    Method method =
        Arrays.stream(KafkaMessageChannelBinder.class.getDeclaredMethods()).filter(any -> any.getName().equals(name)).findFirst().get();
    method.setAccessible(true);
    return method.invoke(target, arguments);
  }

  private static Example streamsProject(String address) throws Exception {
    String properties =
        """
        spring.application.name=shop
        spring.kafka.bootstrap-servers=%s
        spring.cloud.function.definition=shout;count
        spring.cloud.stream.instance-count=2
        spring.cloud.stream.bindings.shout-in-0.destination=orders,carts
        spring.cloud.stream.bindings.shout-in-0.group=shouters
        spring.cloud.stream.bindings.shout-in-0.consumer.concurrency=2
        spring.cloud.stream.kafka.binder.min-partition-count=3
        spring.cloud.stream.bindings.count-in-0.destination=words
        spring.cloud.stream.bindings.count-in-0.consumer.concurrency=2
        spring.cloud.stream.bindings.count-out-0.destination=counted
        spring.cloud.stream.bindings.count-out-0.producer.partition-count=6
        spring.cloud.stream.kafka.streams.binder.min-partition-count=5
        spring.cloud.stream.kafka.streams.binder.replication-factor=1
        spring.cloud.stream.kafka.streams.binder.configuration.commit.interval.ms=100
        spring.cloud.stream.kafka.streams.binder.configuration.state.dir=%s
        spring.cloud.stream.kafka.streams.binder.consumer-properties.max.poll.records=7
        spring.cloud.stream.kafka.streams.binder.functions.count.application-id=counter
        """
            .formatted(address, kafkalint.harness.Suite.newFolder());
    String code =
        """
        package shop;

        import java.util.function.Function;
        import org.apache.kafka.streams.kstream.KStream;
        import org.springframework.context.annotation.Bean;
        import org.springframework.stereotype.Component;

        @Component
        public class Functions {
          @Bean
          public Function<String, String> shout() {
            return String::toUpperCase;
          }

          @Bean
          public Function<KStream<String, String>, KStream<String, String>> count() {
            return words -> words;
          }
        }
        """;
    return new Example(
        Map.of(
            "pom.xml", Boot.pom("spring-cloud-stream-binder-kafka", "spring-cloud-stream-binder-kafka-streams"),
            "src/main/resources/application.properties", properties,
            "src/main/java/shop/Functions.java", code));
  }
}
