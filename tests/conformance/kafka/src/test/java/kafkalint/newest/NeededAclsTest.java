package kafkalint.newest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.type.TypeReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Kafkalint.Finding;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import kafkalint.harness.Suite;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/**
 * The table of needed permissions. Each program runs with all the ACLs that kafkalint asks for, and then without each
 * in turn. In the programs, THIS stands for a prefix that makes a run's names its own.
 */
class NeededAclsTest {
  private static final AtomicInteger RUNS = new AtomicInteger();

  private static final String LOGIN =
      "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"%s\" password=\"%s\";"
          .formatted(SecuredBroker.USER, SecuredBroker.PASSWORD);

  private static Example program(String body) {
    return Example.of(
        "src/main/java/Main.java",
        """
        import java.time.Duration;
        import java.util.*;
        import java.util.concurrent.*;
        import org.apache.kafka.clients.admin.*;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.clients.producer.*;
        import org.apache.kafka.common.*;
        import org.apache.kafka.common.serialization.*;
        import org.apache.kafka.streams.*;
        import org.apache.kafka.streams.kstream.*;

        public class Main {
          static Properties login() {
            var settings = new Properties();
            settings.put("bootstrap.servers", "shop-kafka-bootstrap:9092");
            settings.put("security.protocol", "SASL_PLAINTEXT");
            settings.put("sasl.mechanism", "SCRAM-SHA-512");
            settings.put("sasl.jaas.config", "%s");
            return settings;
          }

          static KafkaConsumer<String, String> consumer() {
            var settings = login();
            settings.put("group.id", "THIS-group");
            settings.put("auto.offset.reset", "earliest");
            settings.put("enable.auto.commit", "false");
            return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
          }

          public static void main(String[] arguments) throws Exception {
        %s
          }
        }
        """
            .formatted(LOGIN.replace("\"", "\\\""), body));
  }

  @Test
  void consumer() throws Exception {
    Example program =
        program(
            """
            try (var consumer = consumer()) {
              consumer.subscribe(List.of("THIS-in"));
              while (consumer.poll(Duration.ofMillis(100)).isEmpty()) {}
              consumer.commitSync();
            }
            """);
    eachIsNeeded(program, this::runMain, "Read topic THIS-in", "Read group THIS-group");
    assertFalse(works(program, this::runMain, List.of("All topic THIS*", "Read group THIS*", "!Read topic THIS-in")));
    assertTrue(works(program, this::runMain, List.of("All topic THIS*", "All group THIS*", "!Write topic THIS-in")));
  }

  /** It is idempotent, as by default, and needs nothing on the cluster for that. */
  @Test
  void producer() throws Exception {
    Example program =
        program(
            """
            try (var producer = new KafkaProducer<>(login(), new StringSerializer(), new StringSerializer())) {
              producer.send(new ProducerRecord<>("THIS-out", "v")).get();
            }
            """);
    eachIsNeeded(program, this::runMain, "Write topic THIS-out");
    assertFalse(works(program, this::runMain, List.of("Read topic THIS-out")));
  }

  @Test
  void transaction() throws Exception {
    eachIsNeeded(
        program(
            """
            var settings = login();
            settings.put("transactional.id", "THIS-tx");
            try (var consumer = consumer();
                var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
              producer.initTransactions();
              consumer.subscribe(List.of("THIS-in"));
              while (consumer.poll(Duration.ofMillis(100)).isEmpty()) {}
              producer.beginTransaction();
              producer.send(new ProducerRecord<>("THIS-out", "v")).get();
              producer.sendOffsetsToTransaction(
                  Map.of(new TopicPartition("THIS-in", 0), new OffsetAndMetadata(1)), consumer.groupMetadata());
              producer.commitTransaction();
            }
            """),
        this::runMain,
        "Read topic THIS-in",
        "Read group THIS-group",
        "Write topic THIS-out",
        "Write transactionalId THIS-tx");
  }

  @Test
  void admin() throws Exception {
    eachIsNeeded(
        program(
            """
            try (var admin = Admin.create(login())) {
              admin.createTopics(List.of(new NewTopic("THIS-new", 1, (short) 1))).all().get();
            }
            """),
        this::runMain,
        "Create topic THIS-new");
  }

  /** The changelog is read only to restore a store, so the program starts a second time without its state. */
  @Test
  void streams() throws Exception {
    Example program =
        program(
            """
            var settings = login();
            settings.put("application.id", "THIS-app");
            settings.put("processing.guarantee", "exactly_once_v2");
            settings.put("session.timeout.ms", "2000");
            settings.put("heartbeat.interval.ms", "200");
            settings.put("state.dir", System.getProperty("state.dir"));
            var counted = new CompletableFuture<Long>();
            var failed = new CompletableFuture<Void>();
            var builder = new StreamsBuilder();
            builder.stream("THIS-in", Consumed.with(Serdes.String(), Serdes.String()))
                .groupBy((key, value) -> value, Grouped.with("words", Serdes.String(), Serdes.String()))
                .count(Materialized.as("counts"))
                .toStream()
                .peek((key, count) -> counted.complete(count))
                .to("THIS-out", Produced.with(Serdes.String(), Serdes.Long()));
            var topology = builder.build();
            for (int start = 0; start < 2; start++) {
              try (var streams = new KafkaStreams(topology, settings)) {
                var running = new CompletableFuture<Void>();
                streams.setStateListener((state, before) -> { if (state == KafkaStreams.State.RUNNING) running.complete(null); });
                streams.setUncaughtExceptionHandler(thrown -> {
                  failed.completeExceptionally(thrown);
                  return org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
                });
                streams.cleanUp();
                streams.start();
                CompletableFuture.anyOf(CompletableFuture.allOf(running, counted), failed).get(2, TimeUnit.MINUTES);
                Thread.sleep(1500);
                failed.getNow(null);
              }
            }
            """);
    System.setProperty("state.dir", Suite.newFolder().toString());
    String repartition = "topic THIS-app-words-repartition";
    String changelog = "topic THIS-app-counts-changelog";
    List<String> needed =
        List.of(
            "Read topic THIS-in",
            "Write topic THIS-out",
            "Read group THIS-app",
            "Write transactionalId THIS-app-*",
            "Create " + repartition,
            "Read " + repartition,
            "Write " + repartition,
            "Create " + changelog,
            "Read " + changelog,
            "Write " + changelog);
    // Without Delete it runs on, and only fails to purge what it has processed.
    assertTrue(works(program, this::runMain, needed, "Delete"));
    for (String missing : needed) {
      List<String> grants = new ArrayList<>(needed);
      grants.set(grants.indexOf(missing), "Delete " + repartition);
      assertFalse(works(program, this::runMain, grants), missing);
    }
  }

  @Test
  void connect() throws Exception {
    StringBuilder worker = new StringBuilder("bootstrap.servers=shop-kafka-bootstrap:9092\ngroup.id=THIS-workers\n");
    for (String part : List.of("key", "value")) {
      worker.append(part + ".converter=org.apache.kafka.connect.storage.StringConverter\n");
    }
    for (String prefix : List.of("", "producer.", "consumer.", "admin.")) {
      worker.append(
          "%1$ssecurity.protocol=SASL_PLAINTEXT\n%1$ssasl.mechanism=SCRAM-SHA-512\n%1$ssasl.jaas.config=%2$s\n"
              .formatted(prefix, LOGIN));
    }
    List<String> needed =
        new ArrayList<>(
            List.of("Read group THIS-workers", "Read topic THIS-in", "Read group connect-THIS-sink", "Write topic THIS-out"));
    for (String purpose : List.of("config", "offset", "status")) {
      worker.append("%1$s.storage.topic=THIS-%1$s\n".formatted(purpose));
      List.of("Create", "Read", "Write").forEach(operation -> needed.add(operation + " topic THIS-" + purpose));
    }
    String connector =
        """
        {"name": "THIS-%s", "config": {"connector.class": "org.apache.kafka.connect.file.FileStream%sConnector", %s}}
        """;
    eachIsNeeded(
        Example.of("connect-distributed.properties", worker.toString())
            .with("sink.json", connector.formatted("sink", "Sink", "\"topics\": \"THIS-in\""))
            .with("source.json", connector.formatted("source", "Source", "\"topic\": \"THIS-out\"")),
        this::runWorker,
        needed.toArray(String[]::new));
  }

  private void runMain(Example example) throws Exception {
    example.runMain("Main");
  }

  private void runWorker(Example example) throws Exception {
    Path folder = Suite.newFolder();
    Files.writeString(folder.resolve("source"), "line\n");
    Files.writeString(folder.resolve("sink"), "");
    Properties settings = example.properties(".properties");
    try (Worker worker = new Worker(settings)) {
      for (String name : List.of("sink", "source")) {
        var connector = Kafkalint.JSON.readTree(example.text(name + ".json"));
        var config = Kafkalint.JSON.convertValue(connector.get("config"), new TypeReference<Map<String, String>>() {});
        config.put("file", folder.resolve(name).toString());
        worker.submit(connector.get("name").asText(), config);
      }
      worker.await(() -> Files.size(folder.resolve("sink")) > 0 && worker.log().contains("Committing offsets for 1 "));
      Thread.sleep(1000);
      worker.await(() -> true);
    }
  }

  private void eachIsNeeded(Example program, Rule.Scenario scenario, String... needed) throws Exception {
    assertTrue(works(program, scenario, List.of(needed)));
    for (String missing : needed) {
      List<String> grants = new ArrayList<>(List.of(needed));
      grants.remove(missing);
      assertFalse(works(program, scenario, grants), missing);
    }
  }

  /** Whether the broker lets it run. kafkalint must have a finding only if not, besides warnings of `lesser` lacks. */
  private boolean works(Example program, Rule.Scenario scenario, List<String> grants, String... lesser) throws Exception {
    String run = "run" + RUNS.incrementAndGet() + "x";
    Example example =
        program.with("kafka.yaml", KafkaUsers.CLUSTER).with("user.yaml", KafkaUsers.withGrants(grants)).replace("THIS", run);
    SecuredBroker secured = SecuredBroker.shared();
    secured.root().createTopics(List.of(new NewTopic(run + "-in", 1, (short) 1), new NewTopic(run + "-out", 1, (short) 1))).all().get();
    Map<String, Object> root = new HashMap<>(SecuredBroker.rootSettings(secured.broker()));
    try (var producer = new KafkaProducer<>(root, new StringSerializer(), new StringSerializer())) {
      producer.send(new ProducerRecord<>(run + "-in", "key", "word")).get();
    }
    secured.grant(KafkaUsers.aclsOf(example.text("user.yaml")));
    List<Finding> findings = Kafkalint.check(example.write(), "--select", "missing-acl");
    try {
      scenario.run(example.withBrokersAt(secured.broker().sasl()));
    } catch (Exception thrown) {
      StringBuilder chain = new StringBuilder();
      for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
        chain.append(cause).append('\n');
      }
      assertTrue(chain.toString().contains("AuthorizationException"), grants + "\n" + chain);
      assertEquals(1, findings.size(), grants + "\n" + chain + findings);
      Refusals.note(findings);
      return false;
    }
    assertEquals(lesser.length, findings.size(), grants + " " + findings);
    for (int i = 0; i < lesser.length; i++) {
      assertTrue(!findings.get(i).isError() && findings.get(i).message().contains(lesser[i]), findings.toString());
    }
    return true;
  }
}
