package kafkalint.newest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import kafkalint.harness.Suite;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** The parts of the images' start scripts that are in Kafka's jars. None of them opens a port. */
class ImageProofTest {
  private static final String WRAPPER = "kafka.docker.KafkaDockerWrapper";
  private static final String LAST_WITH_ZOOKEEPER = "3.9.1";
  private static final String DEFAULTS = "process.roles=broker,controller";

  private static final List<String> VARIABLES =
      List.of(
          "KAFKA_NUM_PARTITIONS", "KAFKA_LOG_RETENTION_MS", "KAFKA_NUM_PARTITION", "KAFKA_CFG_NUM_PARTITIONS",
          "KAFKA_KAFKA_METRICS_POLLING_INTERVAL_SECS", "KAFKA_LISTENER_NAME_IN__SIDE_MAX_CONNECTIONS",
          "KAFKA_LISTENER_NAME_OUT___SIDE_MAX_CONNECTIONS", "KAFKA_log_segment_bytes", "NUM_PARTITIONS", "kafka_node_id",
          "KAFKA_VERSION", "KAFKA_HEAP_OPTS", "KAFKA_LOG4J_OPTS", "KAFKA_OPTS", "KAFKA_JMX_OPTS", "KAFKA_GC_LOG_OPTS",
          "KAFKA_JVM_PERFORMANCE_OPTS", "KAFKA_LOG4J_ROOT_LOGLEVEL", "KAFKA_LOG4J_LOGGERS", "KAFKA_TOOLS_LOG4J_LOGLEVEL",
          "KAFKA_JMX_HOSTNAME", "KAFKA_JMX_PORT", "KAFKA_CLUSTER_ID", "KAFKA_HOME");

  /** The wrapper writes these too. They are no settings, so kafkalint does not show them. */
  private static final List<String> NO_SETTINGS = List.of("jmx.port", "cluster.id", "home");

  @Proves("image-refuses-settings")
  void apacheImageWantsStaticVoters(Rule rule) throws Exception {
    rule.prove(
        example -> {
          Map<String, String> variables = variablesOf(example);
          variables.put("KAFKA_LOG_DIRS", Suite.newFolder().toString());
          setUp(Suite.RELEASE, variables);
        });
  }

  @Test
  void apacheImageHasNoZooKeeperMode() throws Exception {
    Map<String, String> variables = Map.of("KAFKA_ZOOKEEPER_CONNECT", "zookeeper:2181");
    assertContains("legacy cluster", assertThrows(Exception.class, () -> setUp(LAST_WITH_ZOOKEEPER, variables)));
    assertEquals(List.of("image-refuses-settings"), refusals("apache/kafka:" + LAST_WITH_ZOOKEEPER, variables));
  }

  @Test
  void variableOfTheScriptLeavesTheBrokerWithoutRoles() throws Exception {
    Map<String, String> variables = Map.of("KAFKA_JMX_PORT", "9101");
    assertContains("process.roles", assertThrows(Exception.class, () -> setUp(Suite.RELEASE, variables)));
    assertEquals(List.of("invalid-listeners"), refusals("apache/kafka:" + Suite.RELEASE, variables));
  }

  @Test
  void oldStorageToolWantsAUuid() throws Exception {
    Map<String, String> variables = variablesOf(Rule.named("image-refuses-settings").good());
    variables.put("KAFKA_ADVERTISED_LISTENERS", "PLAINTEXT://kafka:9092");
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader jars = jarsOf(Broker.OLD_RELEASE)) {
      Thread.currentThread().setContextClassLoader(jars);
      Class<?> config = jars.loadClass("kafka.server.KafkaConfig");
      var check = jars.loadClass("kafka.tools.StorageTool").getMethod("buildMetadataProperties", String.class, config);
      Object node = config.getConstructor(Map.class).newInstance(Map.of(
          "process.roles", "broker", "node.id", "1", "controller.quorum.voters", "2@localhost:9093",
          "controller.listener.names", "CONTROLLER"));
      for (String id : List.of("my-cluster", "a2Fma2FsaW50LWNsdXN0ZQ", "a2Fma2FsaW50LWNsdXN0ZQ==", "a2Fma2FsaW50LWNsdXN0ZQ=",
          "a2Fma2FsaW50LWNsdXN0ZXI", "a2Fma2FsaW50LWNsdXN0Z+", "kafka-cluster_12345678")) {
        List<String> expected = List.of();
        try {
          check.invoke(null, id, node);
        } catch (InvocationTargetException refusal) {
          assertContains("valid UUID", refusal.getCause());
          expected = List.of("image-refuses-settings");
        }
        variables.put("CLUSTER_ID", id);
        assertEquals(expected, refusals("confluentinc/cp-kafka:7.6.2", variables), id);
      }
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }

  @Test
  void variablesBecomeTheSettingsThatTheWrapperWrites() throws Exception {
    Random random = new Random(1);
    for (String release : List.of(LAST_WITH_ZOOKEEPER, Suite.RELEASE)) {
      Map<String, String> files = new HashMap<>();
      Map<String, Map<String, String>> expected = new HashMap<>();
      try (URLClassLoader jars = jarsOf(release)) {
        for (int i = 0; i < 150; i++) {
          Map<String, String> variables = new TreeMap<>();
          for (int count = random.nextInt(4); count > 0; count--) {
            variables.put(VARIABLES.get(random.nextInt(VARIABLES.size())), "1" + random.nextInt(9));
          }
          files.put("p" + i + "/compose.yaml", compose("k" + i, "apache/kafka:" + release, variables));
          expected.put("k" + i, written(jars, variables));
        }
      }
      Map<String, Map<String, String>> shown = new HashMap<>();
      for (var cluster : Kafkalint.json(new Example(files).write(), "config").get("clusters")) {
        Map<String, String> settings = new TreeMap<>();
        cluster.at("/brokers/0/settings").fields().forEachRemaining(setting -> {
          if (!setting.getValue().get("implied").asBoolean() || setting.getKey().equals("process.roles")) {
            settings.put(setting.getKey(), setting.getValue().get("value").asText());
          }
        });
        shown.put(cluster.get("name").asText(), settings);
      }
      expected.forEach((name, settings) -> assertEquals(settings, shown.get(name), release + " " + name));
    }
  }

  /** The server.properties that the wrapper makes of the variables. */
  private static Map<String, String> written(ClassLoader jars, Map<String, String> variables) throws Exception {
    Path defaults = Suite.newFolder();
    Path result = Suite.newFolder();
    Files.writeString(defaults.resolve("server.properties"), DEFAULTS);
    Class<?> map = jars.loadClass("scala.collection.immutable.Map");
    Object environment = jars.loadClass("scala.collection.immutable.Map$EmptyMap$").getField("MODULE$").get(null);
    for (var variable : variables.entrySet()) {
      environment = map.getMethod("updated", Object.class, Object.class).invoke(environment, variable.getKey(), variable.getValue());
    }
    Class<?> wrapper = jars.loadClass(WRAPPER + "$");
    wrapper
        .getMethod("prepareServerConfigs", Path.class, Path.class, Path.class, map)
        .invoke(wrapper.getField("MODULE$").get(null), defaults, result.resolve("none"), result, environment);
    Map<String, String> settings = new TreeMap<>();
    new Example(Map.of("file", Files.readString(result.resolve("server.properties"))))
        .properties("file")
        .forEach((key, value) -> settings.put((String) key, (String) value));
    settings.keySet().removeAll(NO_SETTINGS);
    return settings;
  }

  /** Runs the wrapper as the image's script does, and throws what it prints where it fails. */
  private static void setUp(String release, Map<String, String> variables) throws Exception {
    Path folder = Suite.newFolder();
    List<String> command = new ArrayList<>(List.of("env", "-i", "CLUSTER_ID=a2Fma2FsaW50LWNsdXN0ZQ"));
    variables.forEach((name, value) -> command.add(name + "=" + value));
    command.addAll(List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
        "-cp", Broker.classPath(release).strip(), WRAPPER, "setup", "-D", "defaults", "-M", "mounted", "-F", "."));
    Suite.Outcome outcome = Suite.execute(folder, command);
    if (outcome.status() != 0) {
      throw new Exception(outcome.out() + outcome.err());
    }
  }

  private static List<String> refusals(String image, Map<String, String> variables) throws Exception {
    Path project = new Example(Map.of("compose.yaml", compose("kafka", image, variables))).write();
    var findings = Kafkalint.check(project, "--select", "image-refuses-settings,invalid-listeners");
    Refusals.note(findings);
    return findings.stream().map(Kafkalint.Finding::rule).toList();
  }

  private static String compose(String name, String image, Map<String, String> variables) {
    return new Yaml().dump(Map.of("services", Map.of(name, Map.of("image", image, "environment", variables))));
  }

  private static Map<String, String> variablesOf(Example example) {
    Map<String, String> variables = new TreeMap<>();
    Object compose = new Yaml().load(example.text("compose.yaml"));
    Kafkalint.JSON.valueToTree(compose).at("/services/kafka/environment").fields()
        .forEachRemaining(variable -> variables.put(variable.getKey(), variable.getValue().asText()));
    return variables;
  }

  private static URLClassLoader jarsOf(String release) throws Exception {
    List<URL> jars = new ArrayList<>();
    for (String jar : Broker.classPath(release).strip().split(File.pathSeparator)) {
      jars.add(new File(jar).toURI().toURL());
    }
    return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  private static void assertContains(String part, Throwable failure) {
    assertTrue(failure.getMessage().contains(part), failure.getMessage());
  }
}
