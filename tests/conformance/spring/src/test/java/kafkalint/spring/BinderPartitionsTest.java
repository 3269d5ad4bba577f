package kafkalint.spring;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Proves;
import kafkalint.harness.Rule;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;
import org.springframework.cloud.stream.binding.BindingService;
import org.springframework.cloud.stream.config.ListenerContainerCustomizer;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;

/** The partitions that the Kafka binder creates, adds and demands, and the threads that it starts, on a real broker. */
class BinderPartitionsTest {
  private static final String STREAM = "spring.cloud.stream.";
  private static final String BINDER = STREAM + "kafka.binder.";
  private static final String CREATE = "kafka-topics.sh --bootstrap-server %s --create --topic %s --partitions %s\n";
  private static final int BINDINGS = 8;

  private int values;
  private int refusals;

  @Proves("too-few-partitions")
  void binderRefusesTheOutput(Rule rule) throws Exception {
    rule.prove(
        example -> {
          String topic = "prices-" + UUID.randomUUID();
          Example unique = example.replace("destination=prices", "destination=" + topic).replace("--topic prices", "--topic " + topic);
          if (Boot.MAJOR < 3) {
            unique = unique.replace("bindings.prices.", "bindings.prices-out-0.");
          }
          createTopicsOf(unique);
          Path project = unique.withBrokersAt(Broker.shared().plaintext()).write();
          // Without retries the failure stops the start, and is not only logged.
          new Boot("binder-kafka-streams", Boot.Everything.class).start(project, Map.of(), "--" + STREAM + "binding-retry-interval=0").close();
        });
  }

  @Test
  void randomBindings() throws Exception {
    Map<String, Example> examples = new LinkedHashMap<>();
    examples.put("plain", project("plain", "min-partition-count=3"));
    examples.put("adding", project("adding", "auto-add-partitions=true", "min-partition-count=" + (Boot.MAJOR - 1)));
    examples.put("passive", project("passive", "auto-create-topics=false", "auto-add-partitions=true"));
    Comparison comparison = new Comparison(examples, "too-few-partitions");
    Boot boot = new Boot("binder-kafka-streams", Boot.Everything.class).withCodeOf(comparison.folderOf("plain"));
    for (String name : examples.keySet()) {
      createTopicsOf(examples.get(name));
      Map<String, ConcurrentMessageListenerContainer<?, ?>> containers = new TreeMap<>();
      ListenerContainerCustomizer<ConcurrentMessageListenerContainer<?, ?>> notes = (container, topics, group) -> containers.put(group, container);
      boot.withBeans(context -> context.getBeanFactory().registerSingleton("notes", notes));
      try (var context = boot.start(comparison.folderOf(name), Map.of()); Admin admin = Broker.shared().admin()) {
        compareRefusals(comparison, name, context.getBean(BindingService.class));
        comparison.noteRefused(name);
        for (JsonNode listener : comparison.applicationsOf(name).get(0).get("listeners")) {
          compareListener(comparison, name, listener, containers.get(listener.get("group").asText()), admin);
        }
      }
    }
    comparison.finish("%d bindings on a broker, %d refused".formatted(examples.size() * BINDINGS * 2, refusals), values);
    assertTrue(refusals > 2 && values >= examples.size() * BINDINGS * 4, "the bindings show too little");
  }

  private void compareRefusals(Comparison comparison, String name, BindingService service) {
    Map<?, ?> outputs = (Map<?, ?>) RealContainers.read(service, "producerBindings");
    Map<?, ?> inputs = (Map<?, ?>) RealContainers.read(service, "consumerBindings");
    for (int i = 0; i < BINDINGS; i++) {
      Map<String, Object> bindings = Map.of("output", outputs.get("write" + i + "-out-0"), "input", ((List<?>) inputs.get("read" + i + "-in-0")).get(0));
      for (var binding : bindings.entrySet()) {
        boolean isRefused = binding.getValue().getClass().getSimpleName().equals("LateBinding");
        refusals += isRefused ? 1 : 0;
        expect(comparison, name, "the refusal of " + binding.getKey() + " " + i, isRefused, comparison.hasError(name, ".*\"" + name + "-" + i + "\".* the " + binding.getKey()));
      }
    }
  }

  private void compareListener(Comparison comparison, String name, JsonNode listener, ConcurrentMessageListenerContainer<?, ?> container, Admin admin) throws Exception {
    boolean knowsPartitions = true;
    for (JsonNode topic : listener.get("topics")) {
      String topicName = topic.get("name").asText();
      knowsPartitions &= topic.get("partitions").isInt();
      if (topic.get("partitions").isInt()) {
        int real = admin.describeTopics(List.of(topicName)).allTopicNames().get().get(topicName).partitions().size();
        expect(comparison, name, "the partitions of " + topicName, real, topic.get("partitions").asInt());
      }
    }
    if (container != null && knowsPartitions) {
      expect(comparison, name, "the threads of " + listener.get("name"), container.getConcurrency(), listener.get("threads").asInt());
      expect(comparison, name, "the ack mode of " + listener.get("name"), container.getContainerProperties().getAckMode().name(), listener.at("/container/ack_mode").asText("BATCH"));
    }
  }

  private void expect(Comparison comparison, String project, String what, Object real, Object ours) {
    values++;
    if (!real.equals(ours)) {
      comparison.differ(project, "%s: real %s, ours %s".formatted(what, real, ours));
    }
  }

  private static void createTopicsOf(Example example) throws Exception {
    List<NewTopic> topics = new ArrayList<>();
    for (Matcher line = Pattern.compile("--topic (\\S+) --partitions (\\d+)").matcher(example.text(".sh")); line.find(); ) {
      topics.add(new NewTopic(line.group(1), Integer.parseInt(line.group(2)), (short) 1));
    }
    try (Admin admin = Broker.shared().admin()) {
      admin.createTopics(topics).all().get();
    }
  }

  /** Each topic has one output and one input. */
  private static Example project(String name, String... binderLines) throws Exception {
    RandomFiles choose = new RandomFiles(new Random(new SplittableRandom(name.hashCode() + Boot.MAJOR).nextLong()));
    String address = Broker.shared().plaintext();
    boolean provisions = !name.equals("passive");
    List<String> lines = new ArrayList<>(List.of(BINDER + "brokers=" + address, STREAM + "default.consumer.auto-startup=false", STREAM + "binding-retry-interval=3600"));
    List.of(binderLines).forEach(line -> lines.add(BINDER + line));
    StringBuilder script = new StringBuilder(CREATE.formatted(address, name + "-extra", 4));
    StringBuilder code = new StringBuilder();
    List<String> functions = new ArrayList<>();
    for (int i = 0; i < BINDINGS; i++) {
      String topic = name + "-" + i;
      String input = "bindings.read" + i + "-in-0.";
      String output = "bindings.write" + i + "-out-0.";
      boolean exists = !provisions || i < BINDINGS - 2;
      int partitions = Integer.parseInt(choose.pick("1|2|3"));
      if (exists) {
        script.append(CREATE.formatted(address, topic, partitions));
      }
      // A binder that does not provision takes seconds to give up, so only one such binding asks for too much.
      boolean mayFail = provisions || (i == 0 && Boot.MAJOR > 3);
      boolean isMultiplexed = i == 1;
      lines.add(STREAM + output + "destination=" + topic);
      lines.add(STREAM + input + "destination=" + topic + (isMultiplexed ? "," + name + "-extra" : ""));
      lines.add(STREAM + input + "group=" + topic);
      lines.add(STREAM + input + "consumer.multiplex=" + isMultiplexed);
      // Which binding comes first decides the count of a new topic, and what the other finds in one that grows.
      boolean outputAsks = provisions ? choose.oneIn(2) : mayFail;
      if (outputAsks) {
        lines.add(STREAM + output + "producer.partition-count=" + (provisions ? choose.pick("2|3|4") : "4"));
      }
      if (!outputAsks || (exists && !name.equals("adding"))) {
        lines.add(STREAM + input + "consumer.concurrency=" + (exists ? choose.pick("1|2|4|6") : choose.pick("1|3")));
        lines.add(STREAM + input + "consumer.instance-count=" + (exists && !isMultiplexed ? choose.pick("1|2") : "1"));
        if (provisions && exists && !isMultiplexed && choose.oneIn(2)) {
          lines.add(STREAM + "kafka." + input + "consumer.auto-rebalance-enabled=false");
        }
      }
      lines.add(STREAM + input + "consumer.batch-mode=" + choose.oneIn(3));
      if (choose.oneIn(2)) {
        lines.add(STREAM + "kafka." + input + "consumer.ack-mode=" + choose.pick("RECORD|MANUAL"));
      }
      functions.add("read%d;write%1$d".formatted(i));
      code.append("  @Bean public Consumer<String> read%d() { return text -> {}; }\n".formatted(i));
      code.append("  @Bean public Supplier<String> write%d() { return () -> null; }\n".formatted(i));
    }
    lines.add("spring.cloud.function.definition=" + String.join(";", functions));
    String imports = "import java.util.function.Consumer;\nimport java.util.function.Supplier;\nimport org.springframework.context.annotation.Bean;\nimport org.springframework.stereotype.Component;\n";
    return new Example(
        Map.of(
            "pom.xml", Boot.pom("spring-cloud-stream-binder-kafka"),
            "create-topics.sh", script.toString(),
            "src/main/resources/application.properties", String.join("\n", lines) + "\n",
            "src/main/java/shop/Functions.java", "package shop;\n" + imports + "@Component\npublic class Functions {\n" + code + "}\n"));
  }
}
