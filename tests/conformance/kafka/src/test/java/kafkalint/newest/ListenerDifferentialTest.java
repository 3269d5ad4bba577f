package kafkalint.newest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.StringReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.TreeMap;
import kafkalint.harness.Broker;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Refusals;
import org.junit.jupiter.api.Test;

/** Random slips in a node's listeners and roles, judged by invalid-listeners and by the broker's own KafkaConfig. */
class ListenerDifferentialTest {
  private static final int NODES = 2000;
  private static final String MAP = "listener.security.protocol.map";
  private static final List<String> NAMES = List.of("PLAINTEXT", "INTERNAL", "CONTROLLER", "SSL", "host");

  @Test
  void agreesWithEachRelease() throws Exception {
    List<String> disagreements = new ArrayList<>();
    for (String release : System.getProperty("releases", Broker.OLD_RELEASE + ",3.9.1," + Broker.RELEASE).split(",")) {
      disagreements.addAll(compare(release));
    }
    Map<String, String> oneOfEachKind = new TreeMap<>();
    disagreements.forEach(each -> oneOfEachKind.putIfAbsent(each.lines().findFirst().get().replaceAll("[A-Z]{3,}", ""), each));
    assertEquals("", String.join("\n", oneOfEachKind.values()));
  }

  private static List<String> compare(String release) throws Exception {
    Random random = new Random(1);
    Map<String, String> files = new TreeMap<>();
    for (int i = 0; i < NODES; i++) {
      files.put(i + "/server.properties", randomNode(random, !release.startsWith("4")));
    }
    Map<String, String> project = new TreeMap<>(files);
    project.put("kafkalint.toml", "[versions]\nbroker = \"" + release + "\"\n");
    Map<String, Kafkalint.Finding> ours = new HashMap<>();
    for (var finding : Kafkalint.check(new Example(project).write(), "--select", "invalid-listeners")) {
      ours.put(finding.file(), finding);
    }
    assertTrue(ours.size() > NODES / 5 && ours.size() < NODES * 4 / 5, ours.size() + " nodes were refused");
    List<String> disagreements = new ArrayList<>();
    try (URLClassLoader broker = brokerClasses(release)) {
      Method read = broker.loadClass("kafka.server.KafkaConfig").getMethod("fromProps", Properties.class, boolean.class);
      for (var file : files.entrySet()) {
        String theirs = refusal(read, file.getValue());
        if ((theirs != null) != ours.containsKey(file.getKey())) {
          disagreements.add("%s says %s; we say %s\n%s".formatted(release, theirs, ours.get(file.getKey()), file.getValue()));
        } else if (theirs != null) {
          Refusals.note(List.of(ours.get(file.getKey())));
        }
      }
    }
    System.out.printf("%s: %d nodes, %d refused, %d disagreements%n", release, NODES, ours.size(), disagreements.size());
    return disagreements;
  }

  private static URLClassLoader brokerClasses(String release) throws Exception {
    List<URL> jars = new ArrayList<>();
    for (String jar : Broker.classPath(release).strip().split(File.pathSeparator)) {
      jars.add(new File(jar).toURI().toURL());
    }
    return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  private static String refusal(Method read, String text) throws Exception {
    Properties properties = new Properties();
    properties.load(new StringReader(text));
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(read.getDeclaringClass().getClassLoader());
    try {
      read.invoke(null, properties, false);
      return null;
    } catch (InvocationTargetException refused) {
      return refused.getCause().toString();
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }

  private static String randomNode(Random random, boolean hasZooKeeper) {
    Map<String, String> node = soundNode(pick(random, List.of("broker", "controller", "broker,controller")));
    if (hasZooKeeper && random.nextInt(4) == 0) {
      node = soundNode("broker");
      node.keySet().removeIf(key -> key.startsWith("controller.") || key.equals("process.roles"));
      node.put("zookeeper.connect", "localhost:2181");
    }
    for (int slips = random.nextInt(3); slips > 0; slips--) {
      slip(random, node);
    }
    StringBuilder text = new StringBuilder("log.dirs=data\n");
    node.forEach((key, value) -> text.append(key).append('=').append(value).append('\n'));
    return text.toString();
  }

  private static Map<String, String> soundNode(String roles) {
    Map<String, String> node = new TreeMap<>();
    List<String> listeners = new ArrayList<>();
    node.put("process.roles", roles);
    node.put("node.id", roles.equals("broker") ? "2" : "1");
    node.put("controller.quorum.voters", "1@localhost:9093");
    node.put("controller.listener.names", "CONTROLLER");
    node.put(MAP, "PLAINTEXT:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT");
    if (roles.contains("broker")) {
      listeners.add("PLAINTEXT://:9092");
      node.put("advertised.listeners", "PLAINTEXT://localhost:9092");
    }
    if (roles.contains("controller")) {
      listeners.add("CONTROLLER://:9093");
    }
    node.put("listeners", String.join(",", listeners));
    return node;
  }

  private static void slip(Random random, Map<String, String> node) {
    String name = pick(random, NAMES);
    String listener = name + "://" + pick(random, List.of("", "localhost", "0.0.0.0")) + ":" + (9092 + random.nextInt(4));
    String list = pick(random, List.of("listeners", "advertised.listeners"));
    switch (random.nextInt(9)) {
      case 0, 1 -> node.merge(list, listener, (old, added) -> old + "," + added);
      case 2 -> node.put(list, random.nextInt(4) == 0 ? "localhost:9092" : listener);
      case 3 -> node.put("inter.broker.listener.name", name);
      case 4 -> node.put("security.inter.broker.protocol", pick(random, List.of("PLAINTEXT", "SSL")));
      case 5 -> node.merge(MAP, name + ":" + pick(random, List.of("SSL", "plaintext", "TLS")), (old, added) -> added);
      case 6 -> node.put("node.id", String.valueOf(1 + random.nextInt(2)));
      case 7 -> node.put("controller.listener.names", pick(random, List.of("CONTROLLER", "INTERNAL", "PLAINTEXT")));
      default -> node.remove(pick(random, node.keySet().stream().filter(key -> !key.matches("process.*|zoo.*")).toList()));
    }
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
