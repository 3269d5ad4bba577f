package kafkalint.changes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.Callable;
import kafkalint.harness.Broker;
import kafkalint.harness.Change;
import kafkalint.harness.Kafkalint.Finding;
import kafkalint.harness.Refusals;
import kafkalint.harness.Suite;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;

/** One real member of a group, on a thread of its own. */
public final class Pod implements AutoCloseable {
  /** Runs a member until the pod is stopped. */
  public interface Program {
    void run(Pod pod) throws Exception;
  }

  /** The group's id is also the name of its topic. */
  public final String name;

  public final Broker broker;
  public volatile boolean stopped;
  public volatile boolean hasWork;
  private volatile Throwable failure;
  private final Thread thread;

  public Pod(Broker broker, String name, Program program) {
    this.broker = broker;
    this.name = name;
    thread = new Thread(() -> {
      try {
        program.run(this);
      } catch (Exception thrown) {
        failure = thrown;
      }
    });
    thread.start();
  }

  /** Starts a new member beside an old one. Returns what the group refuses it with, or nothing where it gets work. */
  public static String rollOut(Broker broker, Program old, Program fresh) throws Exception {
    String name = "rollout-" + UUID.randomUUID();
    broker.createTopic(name, 4);
    try (Pod running = new Pod(broker, name, old)) {
      assertEquals("", running.outcome());
      try (Pod joining = new Pod(broker, name, fresh)) {
        return joining.outcome();
      }
    }
  }

  /** kafkalint must have an error exactly where the new member is refused. Returns the refusal. */
  public static String compare(Broker broker, Change change, Program old, Program fresh) throws Exception {
    String refusal = rollOut(broker, old, fresh);
    List<Finding> findings = change.findings("unsafe-rollout");
    assertEquals(!refusal.isEmpty(), findings.stream().anyMatch(Finding::isError), change + "\n" + refusal);
    assertEquals(refusal.isEmpty(), findings.isEmpty(), change.toString());
    Refusals.note(findings);
    return refusal;
  }

  /** For a change to a consumer's one file of settings. */
  public static String compare(Broker broker, Change change) throws Exception {
    return compare(broker, change, consumer(change.before().properties(".properties")), consumer(change.after().properties(".properties")));
  }

  public static Program consumer(Map<?, ?> given) {
    return pod -> {
      Properties settings = pod.settings(given, "group.id");
      if (!"consumer".equals(settings.get("group.protocol"))) {
        settings.put("heartbeat.interval.ms", 100);
      }
      try (var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
        consumer.subscribe(List.of(pod.name));
        while (!pod.stopped) {
          consumer.poll(Duration.ofMillis(50));
          pod.hasWork = !consumer.assignment().isEmpty();
        }
      }
    };
  }

  public static Program streams(Map<?, ?> given) {
    return pod -> {
      Properties settings = pod.settings(given, "application.id");
      settings.put("state.dir", Suite.newFolder().toString());
      settings.put("default.key.serde", "org.apache.kafka.common.serialization.Serdes$StringSerde");
      settings.put("default.value.serde", settings.get("default.key.serde"));
      StreamsBuilder builder = new StreamsBuilder();
      builder.stream(pod.name).foreach((key, value) -> {});
      try (KafkaStreams streams = new KafkaStreams(builder.build(), settings)) {
        streams.setUncaughtExceptionHandler(thrown -> {
          pod.failure = thrown;
          return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
        streams.start();
        while (!pod.stopped && pod.failure == null) {
          pod.hasWork = streams.metadataForLocalThreads().stream().anyMatch(thread -> !thread.activeTasks().isEmpty());
          Thread.sleep(50);
        }
      }
    };
  }

  public Properties settings(Map<?, ?> given, String idKey) {
    Properties settings = new Properties();
    settings.putAll(given);
    settings.putAll(Map.of("bootstrap.servers", broker.plaintext(), idKey, name, "fetch.max.wait.ms", 50));
    return settings;
  }

  public static void await(Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + Duration.ofSeconds(120).toNanos();
    while (!condition.call()) {
      assertTrue(System.nanoTime() < deadline, "nothing happened in time");
      Thread.sleep(50);
    }
  }

  private String outcome() throws Exception {
    await(() -> hasWork || failure != null);
    StringBuilder chain = new StringBuilder();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      chain.append(cause).append('\n');
    }
    return chain.toString();
  }

  @Override
  public void close() throws InterruptedException {
    stopped = true;
    thread.join();
  }
}
