package kafkalint.quarkus;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Suite;

/** The application of this module with further files and variables, which both Quarkus and kafkalint are given. */
record Deployment(Example files, Map<String, String> variables) {
  static final String RESOURCES = "src/main/resources/";
  static final String PROPERTIES = RESOURCES + "application.properties";
  /** Compose mounts it beside the application. */
  static final String MOUNTED = "config/application.properties";
  static final String MERGE = "mp.messaging.outgoing.ticks.merge=true\n";
  static final String BROADCAST = "mp.messaging.incoming.alerts.broadcast=true\n";

  /** Stands in for the brokers. It never answers, and the clients are only made. */
  private static final ServerSocket SILENT = listen();

  private static final Path BUILT = Suite.ROOT.resolve("build/conformance/quarkus-" + Suite.RELEASE);
  private static final Path SOURCES = Suite.ROOT.resolve("tests/conformance/quarkus/src/main/java/kafkalint/quarkus");

  /** With what the application needs in order to start. */
  static Deployment plain() {
    String lines =
        """
        kafka.bootstrap.servers=127.0.0.1:%d
        mp.messaging.outgoing.ledger.lazy-client=true
        # A start that fails closes the clients, which would wait for the broker.
        mp.messaging.connector.smallrye-kafka.close-timeout=1
        mp.messaging.connector.smallrye-kafka.graceful-shutdown=false
        """
            .formatted(SILENT.getLocalPort());
    return new Deployment(Example.of(PROPERTIES, lines + MERGE + BROADCAST), Map.of());
  }

  Deployment with(String path, String text) {
    return new Deployment(files.with(path, text), variables);
  }

  Deployment without(String line) {
    return new Deployment(files.replace(line, ""), variables);
  }

  Deployment withVariable(String name, String value) {
    Map<String, String> more = new TreeMap<>(variables);
    more.put(name, value);
    return new Deployment(files, more);
  }

  /** What the clients of each channel get. Throws the application's output where it does not start. */
  JsonNode start() throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("env", "-i"));
    variables.forEach((name, value) -> command.add(name + "=" + value));
    command.addAll(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            RESOURCES + File.pathSeparator + BUILT.resolve("quarkus-0-runner.jar"),
            "io.quarkus.runner.GeneratedMain"));
    Suite.Outcome outcome = Suite.execute(files.write(), command);
    for (String line : outcome.out().split("\n")) {
      if (line.startsWith("CHANNELS ")) {
        return Kafkalint.JSON.readTree(line.substring("CHANNELS ".length()));
      }
    }
    throw new IllegalStateException(outcome.out() + outcome.err());
  }

  /** The repository that kafkalint reads. */
  Example project() throws IOException {
    String pom =
        """
        <project><artifactId>quarkus</artifactId><dependencies><dependency>
          <groupId>io.quarkus</groupId><artifactId>quarkus-messaging-kafka</artifactId><version>%s</version>
        </dependency></dependencies></project>
        """;
    String compose = "services:\n  app:\n    build: .\n    environment: " + Kafkalint.JSON.writeValueAsString(variables);
    if (files.files().containsKey(MOUNTED)) {
      compose += "\n    volumes: ['./%1$s:/deployments/%1$s']".formatted(MOUNTED);
    }
    Example project =
        files
            .with("pom.xml", pom.formatted(Suite.RELEASE))
            .with("Dockerfile", "FROM java\n")
            .with("compose.yaml", compose + "\n");
    for (String name : List.of("Channels.java", "Parcel.java")) {
      project = project.with("src/main/java/kafkalint/quarkus/" + name, Files.readString(SOURCES.resolve(name)));
    }
    return project;
  }

  /** What `kafkalint config` says of the deployed application. */
  JsonNode analyse() throws IOException, InterruptedException {
    for (JsonNode application : Kafkalint.json(project().write(), "config").get("applications")) {
      if (!application.get("workload").isNull()) {
        return application;
      }
    }
    throw new AssertionError("kafkalint sees no deployed application in " + files);
  }

  private static ServerSocket listen() {
    try {
      return new ServerSocket(0, 1000, InetAddress.getByName("127.0.0.1"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
