package kafkalint.spring;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.regex.Pattern;
import kafkalint.harness.Example;

/** A seeded project with listeners, in a package of its own, and the variables with which it is run. */
final class RandomListeners {
  private static final String CONTAINER = "ConcurrentMessageListenerContainer<Object, Object>";
  private static final String FACTORY = "ConcurrentKafkaListenerContainerFactory<Object, Object>";
  /** A file imports only what it names, so that some never mention Kafka. */
  private static final Map<String, String> PACKAGES = new TreeMap<>();

  static {
    PACKAGES.put("java.util", "List|Map|HashMap|Properties");
    PACKAGES.put("java.util.concurrent", "CompletableFuture");
    PACKAGES.put("java.lang.annotation", "Retention|RetentionPolicy");
    PACKAGES.put("org.springframework.beans.factory.config", "BeanPostProcessor");
    PACKAGES.put("org.springframework.context.annotation", "Bean|Configuration");
    PACKAGES.put("org.springframework.core.annotation", "AliasFor");
    PACKAGES.put("org.springframework.stereotype", "Component");
    PACKAGES.put("org.springframework.messaging.handler.annotation.support", "DefaultMessageHandlerMethodFactory");
    PACKAGES.put(
        "org.springframework.kafka.annotation",
        "KafkaListeners?|KafkaHandler|TopicPartition|PartitionOffset|RetryableTopic|BackOff|KafkaListenerConfigurer"
            + "|KafkaListenerAnnotationBeanPostProcessor");
    PACKAGES.put(
        "org.springframework.kafka.config",
        "[A-Z]\\w+ListenerContainerFactory|ContainerCustomizer|ContainerPostProcessor|KafkaListenerEndpointRegistrar"
            + "|MethodKafkaListenerEndpoint");
    PACKAGES.put("org.springframework.kafka.core", "(?:[A-Z]\\w*)?ConsumerFactory|KafkaTemplate");
    PACKAGES.put("org.springframework.kafka.listener", "ContainerProperties|(?:[A-Z]\\w*)?MessageListener(?:Container)?");
    PACKAGES.put("org.springframework.kafka.retrytopic", "[A-Z]\\w+Strategy|RetryTopicConfiguration\\w*|ExceptionBasedDltDestination");
    PACKAGES.put("org.springframework.kafka.support", "TopicPartitionOffset");
  }

  final String name;
  final Map<String, String> variables = new TreeMap<>();
  final List<String> components = new ArrayList<>();

  private final String address;
  private final RandomFiles choose;
  private final Map<String, String> properties = new LinkedHashMap<>();
  private final List<Map<String, String>> documents = new ArrayList<>(List.of(properties));
  private final RandomAnnotations write;
  private final Map<String, String> files = new TreeMap<>();
  private final StringBuilder beans = new StringBuilder();

  RandomListeners(int seed, String address) {
    this.name = "seed" + seed;
    this.address = address;
    choose = new RandomFiles(new Random(new SplittableRandom(seed).nextLong()));
    write = new RandomAnnotations(choose, properties);
    boolean retriesAll = !write.hasBatches && choose.oneIn(5);
    write.allowsPatterns = !retriesAll;
    addProperties();
    addFactories();
    addCustomizers();
    for (int count = Integer.parseInt(choose.pick("1|2|2|3")); count > 0; count--) {
      addListenerClass();
    }
    if (retriesAll) {
      addRetryConfiguration();
    }
    addContainersInCode();
    if (choose.oneIn(4)) {
      addPlatform();
    }
    addClass("Beans", "@Configuration(proxyBeanMethods = false)\npublic class Beans {\n" + beans + "}");
    files.put("pom.xml", Boot.pom());
    files.put("src/main/resources/application.properties", choose.file(".properties", documents));
  }

  Example example() {
    return new Example(files);
  }

  private void addClass(String type, String code) {
    StringBuilder text = new StringBuilder("package " + name + ";\n");
    PACKAGES.forEach(
        (from, names) ->
            Pattern.compile("(?<![\\w.])(?:" + names + ")\\b").matcher(code).results().map(found -> found.group()).distinct()
                .forEach(found -> text.append("import " + from + "." + found + ";\n")));
    files.put("src/main/java/%s/%s.java".formatted(name, type), text + code + "\n");
    if (code.contains("@Component") || code.contains("@Configuration")) {
      components.add(name + "." + type);
    }
  }

  private void sometimes(int oneIn, String key, String value) {
    if (choose.oneIn(oneIn)) {
      properties.put("spring.kafka." + key, value);
    }
  }

  private void addProperties() {
    properties.put("spring.kafka.bootstrap-servers", address);
    if (!choose.oneIn(6)) {
      properties.put("spring.kafka.consumer.group-id", "boots");
    }
    sometimes(5, "consumer.client-id", "common");
    sometimes(3, "consumer.max-poll-records", "50");
    sometimes(12, "consumer.enable-auto-commit", choose.pick("true|false"));
    sometimes(3, "listener.concurrency", choose.pick("2|3"));
    sometimes(3, "listener.ack-mode", write.ackMode());
    sometimes(8, "listener.client-id", "listening");
    sometimes(write.hasBatches ? 2 : 10, "listener.type", write.hasBatches ? "batch" : "single");
    if (Boot.MAJOR > 2) {
      sometimes(12, "listener.async-acks", choose.pick("true|false"));
    }
  }

  /** Statements on `c`, which is a container or a factory. */
  private String changes() {
    List<String> lines = new ArrayList<>();
    write.sometimes(lines, 2, "c.setConcurrency(" + choose.pick("1|2|3") + ");");
    write.sometimes(lines, 2, "c.getContainerProperties().setAckMode(ContainerProperties.AckMode." + write.ackMode() + ");");
    write.sometimes(lines, 4, "c.getContainerProperties().setGroupId(\"" + write.name("changed") + "\");");
    write.sometimes(lines, 6, "c.getContainerProperties().setClientId(\"" + write.name("changed") + "\");");
    write.sometimes(lines, 4, "c.getContainerProperties().getKafkaConsumerProperties().put(\"%s\", \"12\");"
        .formatted(choose.pick("max.poll.records|group.id")));
    write.sometimes(lines, 10, "if (System.getProperty(\"app.unset\") != null) c.setConcurrency(4);");
    return String.join("\n    ", lines);
  }

  /** An expression for an implementation of `type`, whose `method` makes changes to a container. */
  private String callback(String type, String method) {
    String generic = "%s<Object, Object, %s>".formatted(type, CONTAINER);
    String body = "public void %s(%s c) { %s }".formatted(method, CONTAINER, changes());
    return switch (choose.pick("lambda|lambda|anonymous|class|hidden")) {
      case "anonymous" -> "new %s() { %s }".formatted(generic, body);
      case "class" -> {
        String own = write.name("Callback");
        addClass(own, "public class %s implements %s { %s }".formatted(own, generic, body));
        yield "new " + own + "()";
      }
      case "hidden" -> "c -> new java.util.concurrent.atomic.AtomicReference<>(c).get().setConcurrency(2)";
      default -> "c -> { " + changes() + " }";
    };
  }

  private String ownSettings() {
    String group = choose.oneIn(5) ? "" : ", \"group.id\", \"" + write.name("own") + '"';
    return "Map.of(\"bootstrap.servers\", \"%s\", \"key.deserializer\", \"%2$s\", \"value.deserializer\", \"%2$s\"%3$s)"
        .formatted(address, "org.apache.kafka.common.serialization.StringDeserializer", group);
  }

  private void addFactory(String bean) {
    beans.append(
        """
          @Bean %s %s(ConsumerFactory<Object, Object> boots) {
            %1$s factory = new ConcurrentKafkaListenerContainerFactory<>();
            factory.setConsumerFactory(%s);
            %s
            %1$s c = factory;
            %s
            return c;
          }
        """
            .formatted(
                FACTORY,
                bean,
                choose.oneIn(2) ? "boots" : "new DefaultKafkaConsumerFactory<>(" + ownSettings() + ")",
                choose.oneIn(3) ? "factory.setContainerCustomizer(" + callback("ContainerCustomizer", "configure") + ");" : "",
                changes()));
  }

  private void addFactories() {
    if (choose.oneIn(6)) {
      addFactory("kafkaListenerContainerFactory");
    }
    while (choose.oneIn(3) || (write.factories.isEmpty() && choose.oneIn(3))) {
      write.factories.add(write.name("factory"));
      addFactory(write.factories.get(write.factories.size() - 1));
    }
  }

  private void addCustomizers() {
    if (choose.oneIn(5)) {
      beans.append("  @Bean ContainerCustomizer<Object, Object, %s> customizer() { return %s; }\n"
          .formatted(CONTAINER, callback("ContainerCustomizer", "configure")));
    } else if (choose.oneIn(12)) {
      beans.append("  @Bean ContainerCustomizer<String, String, %s> customizer() { return c -> c.setConcurrency(4); }\n"
          .formatted(CONTAINER.replace("Object", "String")));
    }
    if (Boot.MAJOR > 2 && choose.oneIn(5)) {
      write.postProcessors.add("processor");
      beans.append("  @Bean ContainerPostProcessor<Object, Object, %s> processor() { return %s; }\n"
          .formatted(CONTAINER, callback("ContainerPostProcessor", "postProcess")));
    }
    if (choose.oneIn(6)) {
      addBeanPostProcessor();
    }
    if (choose.oneIn(8)) {
      String change = choose.pick(
          "all.put(\"groupId\", \"enhanced\");|all.put(\"groupId\", all.get(\"groupId\") + \"-blue\");|all.put(\"concurrency\", \"2\");"
              + "|all = new HashMap<>(all); all.put(\"concurrency\", \"3\");|all.replace(\"groupId\", \"replaced\");"
              + "|if (element instanceof Class) all.put(\"clientIdPrefix\", \"whole\");");
      beans.append("  @Bean static KafkaListenerAnnotationBeanPostProcessor.AnnotationEnhancer enhancer() {"
          + " return (all, element) -> { %s return all; }; }\n".formatted(change));
    }
  }

  private void addBeanPostProcessor() {
    String body = choose.pick(List.of(
        "if (bean instanceof ConcurrentKafkaListenerContainerFactory<?, ?> c) { %s }",
        "if (name.equals(\"kafkaListenerContainerFactory\")) { var c = (ConcurrentKafkaListenerContainerFactory<?, ?>) bean; %s }",
        "if (bean instanceof DefaultKafkaConsumerFactory<?, ?> c) { c.updateConfigs(Map.of(\"max.poll.records\", 13)); }"));
    String method = "public Object postProcess%sInitialization(Object bean, String name) { %s return bean; }"
        .formatted(choose.pick("Before|After"), body.formatted(changes()));
    if (choose.oneIn(2)) {
      addClass("Tuner", "@Component public class Tuner implements BeanPostProcessor { " + method + " }");
    } else {
      beans.append("  @Bean static BeanPostProcessor tuner() { return new BeanPostProcessor() { " + method + " }; }\n");
    }
  }

  private String method(String name) {
    return choose.oneIn(8)
        ? "public CompletableFuture<Void> " + name + "(String text) { return null; }"
        : "public void " + name + "(String text) {}";
  }

  private String perhapsRetryable() {
    return !write.hasBatches && choose.oneIn(3) ? write.retryable() + "\n" + write.listenerOfNames() : write.listener();
  }

  private String anyListeners() {
    return switch (choose.pick("plain|plain|plain|repeated|composed")) {
      case "repeated" -> write.repeatedListeners();
      case "composed" -> composed();
      default -> write.listener();
    };
  }

  private void addListenerClass() {
    String type = write.name("Reader");
    String code = switch (choose.pick("methods|methods|methods|composed|whole|inherited|inherited|shared")) {
      case "composed" -> "public class %s {\n%s\n%s }".formatted(type, composed(), method("on"));
      case "whole" -> "%s\npublic class %s {\n@KafkaHandler %s\n@KafkaHandler public void other(Long number) {} }"
          .formatted(write.hasBatches ? "" : Boot.MAJOR > 2 && choose.oneIn(2) ? perhapsRetryable() : anyListeners(), type, method("on"));
      case "inherited" -> subclass(type);
      case "shared" -> "public class %s {\n%s\npublic void on(String text) {} }".formatted(type, shareListener());
      default -> "public class %s {\n%s\n%s\n%s\n%s }".formatted(type, perhapsRetryable(), method("on"), anyListeners(), method("other"));
    };
    addClass(type, "@Component " + code);
  }

  private String subclass(String type) {
    String parameter = choose.pick("String|T");
    addClass(type + "Api", "public interface %sApi<T> {\n%s\nvoid on(%s text); }"
        .formatted(type, choose.oneIn(2) ? anyListeners() : "", parameter));
    addClass(type + "Base", "public abstract class %sBase<T> {\n%s\npublic void on(%s text) {}\n%s\npublic void on(Long number) {} }"
        .formatted(type, choose.oneIn(4) ? "" : anyListeners(), parameter, choose.oneIn(3) ? perhapsRetryable() : ""));
    String own = choose.oneIn(4) ? "" : "@Override " + (choose.oneIn(2) ? anyListeners() : "") + " public void on(String text) {}";
    boolean hasApi = !own.isEmpty() && choose.oneIn(2);
    return "public class %1$s extends %1$sBase<String> %2$s {\n%3$s }".formatted(type, hasApi ? "implements " + type + "Api<String>" : "", own);
  }

  /** Declares an annotation that carries a listener, and returns a use of it. */
  private String composed() {
    String type = write.name("Listens");
    String declaration = "@Retention(RetentionPolicy.RUNTIME) %s\npublic @interface %s {\n%s }";
    if (choose.oneIn(3)) {
      addClass(type, declaration.formatted(choose.oneIn(3) ? write.repeatedListeners() : write.listener(), type, ""));
      return "@" + type;
    }
    String attributes =
        """
        @AliasFor(annotation = KafkaListener.class, attribute = "topics") String[] value() default {"%s"};
        @AliasFor(annotation = KafkaListener.class, value = "topics") String[] from() default {"%1$s"};
        @AliasFor(annotation = KafkaListener.class) String concurrency() default "%s";
        String groupId() default "%s";
        """
            .formatted(write.topic(), choose.pick("|2"), write.name("named"));
    boolean retries = Boot.MAJOR > 2 && !write.hasBatches && choose.oneIn(4);
    String carried = "@KafkaListener(" + String.join(", ", write.options()) + ")" + (retries ? write.retryable() : "");
    if (retries) {
      attributes += "@AliasFor(annotation = RetryableTopic.class, attribute = \"attempts\") String tries() default \"2\";";
    }
    addClass(type, declaration.formatted(carried, type, attributes));
    List<String> given = new ArrayList<>();
    write.sometimes(given, 2, "concurrency = \"3\"");
    write.sometimes(given, 3, "groupId = \"" + write.name("given") + '"');
    if (choose.oneIn(3)) {
      String alias = "@AliasFor(annotation = %s.class, attribute = \"value\") String[] value();".formatted(type);
      addClass(type + "Again", declaration.formatted("@" + type + "(" + String.join(", ", given) + ")", type + "Again", alias));
      return "@%sAgain(%s)".formatted(type, write.spelt(write.topic()));
    }
    write.sometimes(given, 2, choose.pick("value|from") + " = " + write.spelt(write.topic()));
    return "@" + type + "(" + String.join(", ", given) + ")";
  }

  private String shareListener() {
    if (Boot.MAJOR < 4 || !write.allowsPatterns) {
      return write.listener();
    }
    String bean = write.name("share");
    beans.append(
        ("  @Bean ShareKafkaListenerContainerFactory<Object, Object> %s() { var c = new ShareKafkaListenerContainerFactory<Object, Object>("
                + "new DefaultShareConsumerFactory<>(%s)); %s return c; }\n")
            .formatted(bean, ownSettings(), choose.oneIn(2) ? "c.setConcurrency(2);" : ""));
    return "@KafkaListener(topics = \"%s\", containerFactory = \"%s\", groupId = \"queue\"%s)"
        .formatted(write.topic(), bean, choose.pick("|, concurrency = \"3\"|, properties = \"max.poll.records=7\""));
  }

  private void addRetryConfiguration() {
    write.topic();
    while (!choose.oneIn(3)) {
      beans.append("  @Bean RetryTopicConfiguration %s(KafkaTemplate<Object, Object> sender) {".formatted(write.name("retries"))
          + " return RetryTopicConfigurationBuilder.newInstance()%s.create(sender); }\n".formatted(write.retrySteps()));
    }
    String backOff = Boot.MAJOR < 3 ? "retry.topic." : "retry.topic.backoff.";
    sometimes(2, "retry.topic.enabled", "true");
    sometimes(2, "retry.topic.attempts", choose.pick("2|4"));
    sometimes(2, backOff + "delay", choose.pick("200ms|2s"));
    sometimes(2, backOff + "multiplier", choose.pick("2|1.5"));
    sometimes(3, backOff + "max-delay", "3s");
  }

  private void addContainersInCode() {
    String ignore = "(MessageListener<Object, Object>) record -> {}";
    if (choose.oneIn(6) && !write.hasBatches) {
      String topics = choose.pick("\"%s\"|new TopicPartitionOffset(\"%1$s\", 0), new TopicPartitionOffset(\"%1$s\", 1)").formatted(write.topic());
      String made = write.factories.isEmpty()
          ? "new %s(boots, new ContainerProperties(%s))".formatted(CONTAINER, topics)
          : "%s(boots).createContainer(%s)".formatted(write.factories.get(0), topics);
      beans.append("  @Bean %s container(ConsumerFactory<Object, Object> boots) { var c = %s; c.setupMessageListener(%s); %s return c; }\n"
          .formatted(CONTAINER, made, ignore, changes()));
    }
    if (write.factories.isEmpty() || !choose.oneIn(2)) {
      return;
    }
    String factory = write.factories.get(0);
    List<String> lines = new ArrayList<>();
    write.sometimes(lines, 2, "endpoint.setGroupId(\"registered\");");
    write.sometimes(lines, 2, "endpoint.setConcurrency(2);");
    write.sometimes(lines, 2, "registrar.registerEndpoint(endpoint" + choose.pick("|, " + factory) + ");");
    write.sometimes(lines, 2, "registrar.setContainerFactory(" + factory + ");");
    write.sometimes(lines, 4, "registrar.setContainerFactoryBeanName(\"" + factory + "\");");
    addClass(
        "Registers",
        """
        @Component public class Registers implements KafkaListenerConfigurer {
          private final %s %s;
          public Registers(%1$s %2$s) { this.%2$s = %2$s; }
          public void configureKafkaListeners(KafkaListenerEndpointRegistrar registrar) {
            var endpoint = new MethodKafkaListenerEndpoint<String, String>();
            endpoint.setId("byHand");
            endpoint.setTopics("%s");
            endpoint.setBean(this);
            endpoint.setMethod(org.springframework.util.ReflectionUtils.findMethod(getClass(), "on", String.class));
            endpoint.setMessageHandlerMethodFactory(new DefaultMessageHandlerMethodFactory());
            %s
          }
          public void on(String text) {}
        }"""
            .formatted(FACTORY, factory, write.topic(), String.join("\n    ", lines)));
  }

  private void addPlatform() {
    for (int concurrency = 1; concurrency <= 3; concurrency++) {
      documents.add(new TreeMap<>(Map.of(
          "spring.config.activate.on-cloud-platform", choose.pick("kubernetes|KUBERNETES|heroku|cloud-foundry|none"),
          "spring.kafka.listener.concurrency", "" + concurrency,
          "spring.kafka.consumer.fetch-max-wait", "10" + concurrency)));
    }
    if (choose.oneIn(4)) {
      properties.put("spring.main.cloud-platform", choose.pick("kubernetes|none|cloud_foundry|cloud-foundry"));
    }
    for (String variable : choose.pick("||DYNO|VCAP_SERVICES|DB_SERVICE_HOST|DB_SERVICE_HOST,DB_SERVICE_PORT").split(",")) {
      variables.put(variable.isEmpty() ? "OTHER" : variable, variable.startsWith("VCAP") ? "{}" : "1");
    }
    String where = choose.pick("compose|compose|pod|nowhere");
    List<String> entries = new ArrayList<>();
    variables.forEach((key, value) -> entries.add((where.equals("pod") ? "{name: %s, value: \"%s\"}" : "\"%s=%s\"").formatted(key, value)));
    files.put("Dockerfile", "FROM eclipse-temurin:21-jre\nENTRYPOINT [\"java\", \"-jar\", \"/app.jar\"]\n");
    if (where.equals("compose")) {
      files.put("compose.yaml", "services:\n  app:\n    build: .\n    environment: " + entries + "\n");
    } else if (where.equals("pod")) {
      files.put(
          "deployment.yaml",
          "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: app}\n"
              + "spec: {template: {spec: {containers: [{name: app, image: app, env: %s}]}}}\n".formatted(entries));
      variables.putAll(Map.of("KUBERNETES_SERVICE_HOST", "127.0.0.1", "KUBERNETES_SERVICE_PORT", "1"));
    }
  }
}
