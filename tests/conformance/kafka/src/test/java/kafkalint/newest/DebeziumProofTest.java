package kafkalint.newest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import kafkalint.harness.Suite;
import org.yaml.snakeyaml.Yaml;

/** Debezium's PostgreSQL connector in a real worker, against a real PostgreSQL on loopback. */
class DebeziumProofTest {
  @Proves("conflicting-connectors")
  void oneSlotServesOneConnector(Rule rule) throws Exception {
    rule.prove(DebeziumProofTest::runConnectors);
    Refusals.prove(
        rule.good().replace(", topic.prefix: orders", ""),
        "The 'topic.prefix' value is invalid: A value is required",
        DebeziumProofTest::runConnectors);
  }

  @SuppressWarnings("unchecked")
  private static void runConnectors(Example example) throws Exception {
    try (Postgres postgres = new Postgres();
        Worker worker = new Worker(Map.of("bootstrap.servers", Broker.shared().plaintext()))) {
      int streaming = 0;
      for (Object document : new Yaml().loadAll(example.text("connectors.yaml"))) {
        var resource = (Map<String, Map<String, Object>>) document;
        Map<String, Object> config = new HashMap<>((Map<String, Object>) resource.get("spec").get("config"));
        postgres.createDatabase((String) config.get("database.dbname"));
        config.put("connector.class", resource.get("spec").get("class"));
        config.putAll(Map.of("database.hostname", "127.0.0.1", "database.port", postgres.port));
        config.putAll(Map.of("slot.max.retries", "1", "slot.retry.delay.ms", "100", "errors.max.retries", "0"));
        worker.submit((String) resource.get("metadata").get("name"), config);
        int wanted = ++streaming;
        worker.await(() -> worker.log().split("Processing messages", -1).length > wanted);
      }
    }
  }

  private static String run(Path folder, String... command) throws IOException, InterruptedException {
    Suite.Outcome outcome = Suite.execute(folder, List.of(command));
    if (outcome.status() != 0) {
      throw new AssertionError(List.of(command) + " failed:\n" + outcome.out() + outcome.err());
    }
    return outcome.out().strip();
  }

  private static final class Postgres implements AutoCloseable {
    final String port = Broker.freeAddress().split(":")[1];
    private final Path folder = Suite.newFolder();
    private final String programs = run(Suite.ROOT, Suite.ROOT + "/scripts/conda-tools", "postgres");

    Postgres() throws Exception {
      tool("initdb", "-D", "data", "-U", "cdc", "--auth=trust", "--no-sync");
      String options = "-c wal_level=logical -c listen_addresses=127.0.0.1 -c unix_socket_directories= -p " + port;
      tool("pg_ctl", "-D", "data", "-l", "log", "-o", options, "start");
    }

    void createDatabase(String name) throws Exception {
      tool("createdb", "-h", "127.0.0.1", "-p", port, "-U", "cdc", name);
    }

    private void tool(String name, String... arguments) throws IOException, InterruptedException {
      // PostgreSQL wants a user other than root, which is often the only one in a container.
      boolean isRoot = System.getProperty("user.name").equals("root");
      List<String> command = new ArrayList<>(isRoot ? List.of("unshare", "--user") : List.of());
      command.add(programs + "/" + name);
      command.addAll(List.of(arguments));
      run(folder, command.toArray(String[]::new));
    }

    @Override
    public void close() throws IOException, InterruptedException {
      tool("pg_ctl", "-D", "data", "-m", "immediate", "stop");
    }
  }
}
