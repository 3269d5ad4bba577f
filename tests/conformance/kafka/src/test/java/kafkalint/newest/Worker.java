package kafkalint.newest;

import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kafkalint.harness.Broker;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Suite;

/** A real Connect worker on loopback, in a process of its own. It is distributed where it has a group.id. */
final class Worker implements AutoCloseable {
  private static final String CONNECT = "4.3.0";
  private static final String DEBEZIUM = "3.7.1";
  private static final Pattern FAILURE =
      Pattern.compile(".*(AuthorizationException|Uncaught exception in herder|Stopping due to error|unrecoverable exception).*");

  private final String address = Broker.freeAddress();
  private final Path folder = Suite.newFolder();
  private final Process process;

  /** It has the connectors for files, and Debezium's for PostgreSQL. */
  Worker(Map<?, ?> given) throws Exception {
    String script = Suite.ROOT + "/tests/conformance/connectors/classpath";
    Suite.Outcome classPath = Suite.execute(Suite.ROOT, List.of(script, "postgres", DEBEZIUM, CONNECT));
    if (classPath.status() != 0) {
      throw new AssertionError("could not fetch Connect:\n" + classPath.err());
    }
    boolean isDistributed = given.containsKey("group.id");
    Properties settings = new Properties();
    settings.put("key.converter", "org.apache.kafka.connect.storage.StringConverter");
    settings.put("value.converter", "org.apache.kafka.connect.storage.StringConverter");
    settings.put("plugin.discovery", "service_load");
    settings.put("offset.flush.interval.ms", "200");
    if (!isDistributed) {
      settings.put("offset.storage.file.filename", "offsets");
    }
    for (String purpose : new String[] {"config", "offset", "status"}) {
      settings.put(purpose + ".storage.replication.factor", "1");
    }
    settings.put("offset.storage.partitions", "1");
    settings.put("status.storage.partitions", "1");
    settings.putAll(given);
    settings.put("listeners", "http://" + address);
    try (Writer file = Files.newBufferedWriter(folder.resolve("worker.properties"))) {
      settings.store(file, null);
    }
    String main = "org.apache.kafka.connect.cli.Connect" + (isDistributed ? "Distributed" : "Standalone");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    process =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=info",
                "-cp",
                classPath.out(),
                main,
                "worker.properties")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
  }

  String log() throws IOException {
    return new String(Files.readAllBytes(folder.resolve("log")));
  }

  /** Waits until the condition holds. It throws what the worker has logged of a failure before that. */
  void await(Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(3);
    while (true) {
      boolean holds = condition.call();
      boolean hasEnded = !holds && process.waitFor(100, TimeUnit.MILLISECONDS);
      String log = log();
      for (String line : log.split("\n")) {
        Matcher failure = FAILURE.matcher(line);
        if (failure.matches()) {
          Thread.sleep(300);
          throw new IOException(log().substring(log.indexOf(line)));
        }
      }
      if (holds) {
        return;
      }
      if (hasEnded || System.nanoTime() > deadline) {
        throw new AssertionError("the worker did not get there:\n" + log);
      }
    }
  }

  void awaitStart() throws Exception {
    await(() -> send("/health", null).statusCode() == 200);
  }

  /** Throws the worker's answer where it refuses the connector. */
  void submit(String name, Map<?, ?> config) throws Exception {
    awaitStart();
    var answer = send("/connectors", Kafkalint.JSON.writeValueAsString(Map.of("name", name, "config", config)));
    if (answer.statusCode() != 201) {
      await(() -> true);
      throw new IOException(answer.body());
    }
  }

  private HttpResponse<String> send(String path, String body) throws Exception {
    await(() -> log().contains("REST resources initialized"));
    var request =
        HttpRequest.newBuilder(URI.create("http://" + address + path))
            .timeout(Duration.ofMinutes(2))
            .header("Content-Type", "application/json");
    if (body != null) {
      request.POST(HttpRequest.BodyPublishers.ofString(body));
    }
    var answer = HttpClient.newHttpClient().sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    await(answer::isDone);
    return answer.get();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
