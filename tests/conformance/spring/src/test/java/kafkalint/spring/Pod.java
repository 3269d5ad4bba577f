package kafkalint.spring;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.slf4j.LoggerFactory;
import org.springframework.context.ConfigurableApplicationContext;

/** One run of an example against the shared broker, under topic and group names of its own. */
public final class Pod implements AutoCloseable {
  static final String PROPERTIES = "src/main/resources/application.properties";
  private static final Map<String, List<String>> PRINTED = new ConcurrentHashMap<>();
  private static final AtomicInteger COUNT = new AtomicInteger();

  private final String prefix = "pod" + COUNT.incrementAndGet() + "x";
  private final Admin admin = Broker.shared().admin();
  private final Example example;
  private final boolean hasBindings;
  private final AtomicInteger errors = new AtomicInteger();
  private Logger watched;
  private final List<ConfigurableApplicationContext> contexts = new CopyOnWriteArrayList<>();

  /** `names` are the example's topics and groups, each as it stands after a quote or an equals sign. */
  Pod(Example original, String... names) throws Exception {
    hasBindings = original.text(PROPERTIES).contains("spring.cloud.stream");
    Map<String, String> files = new TreeMap<>(original.files());
    files.put("pom.xml", hasBindings ? Boot.pom("spring-cloud-stream-binder-kafka") : Boot.pom());
    files.computeIfPresent("kafkalint.toml", (path, text) -> text.replaceAll("\\[versions]\n.*\n", ""));
    files.replaceAll((path, text) -> text.replaceAll("(?<=[\"=])(" + String.join("|", names) + ")\\b(?! )", prefix + "$1"));
    example = new Example(files).with(PROPERTIES, "spring.kafka.consumer.auto-offset-reset=earliest\n");
    PRINTED.put(prefix, new CopyOnWriteArrayList<>());
  }

  /** Stands in for System.out.println in the example. */
  public static void print(String pod, Object line) {
    PRINTED.get(pod).add(String.valueOf(line));
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(90);
    while (!condition.call()) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError("waited in vain for " + what);
      }
      Thread.sleep(25);
    }
  }

  /** Whether kafkalint has a finding of this rule in the example. */
  boolean isReported(String rule) throws Exception {
    return !Kafkalint.check(example.write(), "--select", rule).isEmpty();
  }

  String name(String written) {
    return prefix + written;
  }

  Pod createTopic(String topic, int partitions) throws Exception {
    admin.createTopics(List.of(new NewTopic(name(topic), partitions, (short) 1))).all().get();
    return this;
  }

  /** All in one batch, so that one poll returns them. */
  Pod send(String topic, int partition, String... values) throws Exception {
    Map<String, Object> settings = Map.of("bootstrap.servers", Broker.shared().plaintext(), "linger.ms", 60_000, "enable.idempotence", false);
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      for (String value : values) {
        producer.send(new ProducerRecord<>(name(topic), partition, null, value));
      }
    }
    return this;
  }

  /** Each call starts one more copy. */
  Pod start() throws Exception {
    Path project =
        example
            .replace("System.out.println(", Pod.class.getName() + ".print(\"" + prefix + "\", ")
            .withBrokersAt(Broker.shared().plaintext())
            .with(PROPERTIES, "spring.kafka.consumer.heartbeat-interval=100\nspring.kafka.consumer.fetch-max-wait=50\n")
            .write();
    Boot boot = hasBindings ? new Boot("binder-kafka-streams", Boot.Everything.class) : new Boot(Boot.BINDERS, Boot.kafkaAutoConfiguration());
    contexts.add(boot.withCodeOf(project).start(project, Map.of("HOSTNAME", prefix)));
    return this;
  }

  <T> T bean(Class<T> type) {
    return contexts.get(0).getBean(type);
  }

  List<String> printed() {
    return PRINTED.get(prefix);
  }

  /** Counts the errors that this class logs from now on. */
  Pod watchErrorsOf(Class<?> source) {
    var counter =
        new AppenderBase<ILoggingEvent>() {
          @Override
          protected void append(ILoggingEvent event) {
            errors.incrementAndGet();
          }
        };
    counter.start();
    watched = (Logger) LoggerFactory.getLogger(source);
    watched.setLevel(Level.ERROR);
    watched.addAppender(counter);
    return this;
  }

  int errors() {
    return errors.get();
  }

  /** The sum of the group's committed offsets. */
  long committed(String group) throws Exception {
    var offsets = admin.listConsumerGroupOffsets(name(group)).partitionsToOffsetAndMetadata().get();
    return offsets.values().stream().mapToLong(offset -> offset == null ? 0 : offset.offset()).sum();
  }

  void awaitCommit(String group, long records) throws Exception {
    await("the commit of " + records + " records", () -> committed(group) >= records);
  }

  /** How many records the partition has. The topic is given by its real name. */
  long recordsIn(String topic, int partition) throws Exception {
    var place = new TopicPartition(topic, partition);
    return admin.listOffsets(Map.of(place, OffsetSpec.latest())).partitionResult(place).get().offset();
  }

  @Override
  public void close() {
    contexts.forEach(ConfigurableApplicationContext::close);
    if (watched != null) {
      watched.detachAndStopAllAppenders();
      watched.setLevel(null);
    }
    admin.close();
  }
}
