package kafkalint.spring;

import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import kafkalint.harness.Example;
import kafkalint.spring.RealContainers.Seen;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;
import org.springframework.context.ApplicationContextException;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.ClassUtils;

/** What kafkalint says of each listener of random projects, against the containers that Spring Kafka starts. */
class ListenerContainersTest {
  private static final int PROJECTS = Integer.getInteger("projects", 110);
  private static final int FIRST_SEED = Integer.getInteger("seed", Boot.MAJOR * 1000);
  private static final double LEAST_SHARE_CLAIMED = 0.9;

  private Comparison comparison;
  private RealContainers real;
  private int containers;
  private int claimed;
  private int unknown;
  private int refused;
  private int missedRefusals;

  @Test
  void randomProjects() throws Exception {
    // No client is made. The address is the test's own, to be sure of that.
    try (ServerSocketChannel nobody = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
      String address = "127.0.0.1:" + nobody.socket().getLocalPort();
      List<RandomListeners> projects =
          IntStream.range(FIRST_SEED, FIRST_SEED + PROJECTS).mapToObj(seed -> new RandomListeners(seed, address)).toList();
      Map<String, Example> examples = new LinkedHashMap<>();
      projects.forEach(project -> examples.put(project.name, project.example()));
      comparison = new Comparison(examples, "missing-setting,ack-mode-conflict");
      Boot boot = new Boot(Boot.BINDERS, Boot.kafkaAutoConfiguration()).withClassesIn(comparison.folderOf(""));
      projects.forEach(project -> run(boot, project));
      nobody.configureBlocking(false);
      assertNull(nobody.accept());
    }
    comparison.finish(
        "%d random projects with listeners, %d refused (%d more where a value is unknown), %d containers, %d values unknown"
            .formatted(PROJECTS, refused, missedRefusals, containers, unknown),
        claimed);
    assertTrue(claimed >= LEAST_SHARE_CLAIMED * (claimed + unknown), "too many values are unknown");
    assertTrue(containers >= 3 * PROJECTS && refused > 0, "the projects show too little");
  }

  private void run(Boot boot, RandomListeners project) {
    boot.withBeans(
        context -> {
          project.components.forEach(
              name -> new AnnotatedBeanDefinitionReader(context).register(ClassUtils.resolveClassName(name, boot.classLoader())));
          real = new RealContainers(context);
          context.getBeanFactory().addBeanPostProcessor(real);
          context.getBeanFactory().registerSingleton("realContainers", real);
        });
    JsonNode application = comparison.applicationsOf(project.name).get(0);
    boolean isRefused = comparison.hasError(project.name, ".*");
    try (var context = boot.start(comparison.folderOf(project.name), project.variables)) {
      if (isRefused) {
        comparison.differ(project.name, "it starts, and kafkalint has an error");
      }
      compareContainers(project.name, application, real.containers());
      compareTopics(project.name, application);
    } catch (ApplicationContextException failure) {
      String cause = NestedExceptionUtils.getMostSpecificCause(failure).getMessage();
      boolean isExpected = cause.startsWith("No group.id found") || cause.startsWith("Consumer cannot be configured for auto commit");
      if (!isExpected || (!isRefused && !hasUnknowns(application))) {
        comparison.differ(project.name, "it does not start: " + cause);
      }
      refused += isRefused ? 1 : 0;
      missedRefusals += isRefused ? 0 : 1;
    } catch (RuntimeException failure) {
      comparison.differ(project.name, "it does not start: " + NestedExceptionUtils.getMostSpecificCause(failure));
    }
  }

  private static boolean hasUnknowns(JsonNode application) {
    for (JsonNode listener : application.get("listeners")) {
      if ((listener.get("has_group").asBoolean() && listener.get("group").isNull()) || listener.at("/container/ack_mode").isNull()) {
        return true;
      }
    }
    return false;
  }

  /** Each of our listeners must fit a container of its own. One whose topics are unknown stands for any number. */
  private void compareContainers(String project, JsonNode application, List<Seen> seen) {
    containers += seen.size();
    List<JsonNode> named = new ArrayList<>();
    List<JsonNode> open = new ArrayList<>();
    application.get("listeners").forEach(listener -> (topicsOf(listener) != null ? named : open).add(listener));
    Map<Integer, JsonNode> pairs = new HashMap<>();
    for (JsonNode listener : named) {
      if (!pair(application, listener, seen, pairs, new HashSet<>())) {
        List<Seen> near = seen.stream().filter(any -> any.topics().equals(topicsOf(listener))).toList();
        String why = near.isEmpty() ? "no container on " + topicsOf(listener) : new Fit(application, listener, near.get(0)).misfits.toString();
        comparison.differ(project, listener.get("name") + " " + topicsOf(listener) + ": " + why + (near.isEmpty() ? " among " + seen.stream().map(Seen::topics).toList() : ""));
      }
    }
    for (int i = 0; i < seen.size(); i++) {
      Seen container = seen.get(i);
      Fit fit =
          (pairs.containsKey(i) ? List.of(pairs.get(i)) : open)
              .stream().map(listener -> new Fit(application, listener, container)).filter(any -> any.misfits.isEmpty()).findFirst().orElse(null);
      if (fit == null) {
        comparison.differ(project, "no listener for " + container);
        continue;
      }
      claimed += fit.claimed;
      unknown += fit.unknown;
    }
  }

  /** One step of a bipartite matching. */
  private static boolean pair(JsonNode application, JsonNode listener, List<Seen> seen, Map<Integer, JsonNode> pairs, Set<Integer> tried) {
    for (int i = 0; i < seen.size(); i++) {
      if (new Fit(application, listener, seen.get(i)).misfits.isEmpty()
          && tried.add(i)
          && (!pairs.containsKey(i) || pair(application, pairs.get(i), seen, pairs, tried))) {
        pairs.put(i, listener);
        return true;
      }
    }
    return false;
  }

  private void compareTopics(String project, JsonNode application) {
    Map<String, NewTopic> made = new TreeMap<>();
    real.topics().forEach(topic -> made.put(topic.name(), topic));
    for (JsonNode ours : application.get("topics")) {
      NewTopic topic = made.get(ours.get("name").asText());
      if (isUnknown(ours.get("name")) || ours.get("partitions").isNull()) {
        unknown++;
      } else if (topic == null
          || topic.numPartitions() != ours.get("partitions").asInt()
          || topic.replicationFactor() != ours.get("replication_factor").asInt(-1)) {
        comparison.differ(project, "the topic " + ours + " is " + topic);
      } else {
        claimed++;
      }
    }
  }

  private static boolean isUnknown(JsonNode value) {
    return value.isNull() || value.asText().contains("…");
  }

  /** Null where any is unknown. */
  private static Set<String> topicsOf(JsonNode listener) {
    Set<String> names = new TreeSet<>();
    for (JsonNode topic : listener.get("topics")) {
      if (isUnknown(topic.get("name"))) {
        return null;
      }
      names.add(topic.get("name").asText());
    }
    return names;
  }

  /** One listener set against one container. */
  private static final class Fit {
    final List<String> misfits = new ArrayList<>();
    int claimed;
    int unknown;

    Fit(JsonNode application, JsonNode listener, Seen seen) {
      if (topicsOf(listener) == null) {
        unknown++;
      } else {
        claim("subscription", List.of(topicsOf(listener), listener.get("pattern").asText("")), List.of(seen.topics(), Objects.toString(seen.pattern(), "")));
        claim("manual assignment", listener.get("assigns_manually").asBoolean(), seen.assignsManually());
        claim("share group", listener.get("share_group").asBoolean(), seen.isShareGroup());
      }
      if (listener.get("has_group").asBoolean()) {
        compare("group", listener.get("group"), null, seen.group());
      } else {
        claim("group", null, seen.group());
      }
      compare("threads", listener.get("threads"), null, seen.threads());
      if (seen.settings() == null || listener.get("container").isNull()) {
        return;
      }
      if (!seen.isShareGroup()) {
        compare("ack mode", listener.at("/container/ack_mode"), "BATCH", seen.ackMode());
        compare("batch", listener.at("/container/batch"), "false", seen.batch());
      }
      if (listener.get("client").isNull()) {
        unknown++;
      } else {
        compareSettings(application.get("clients").get(listener.get("client").asInt()), listener, seen);
      }
    }

    private void compareSettings(JsonNode client, JsonNode listener, Seen seen) {
      JsonNode ours = client.get("settings");
      boolean isOpen = client.get("visibility").asText().equals("open");
      Set<String> keys = new TreeSet<>(seen.settings().keySet());
      ours.fieldNames().forEachRemaining(keys::add);
      keys.removeAll(Set.of("group.id", "client.id"));
      for (String key : keys) {
        Object value = seen.settings().get(key);
        if (isOpen && !ours.path(key).path("certainty").asText().equals("known")) {
          unknown++;
        } else {
          // The container turns auto commit off where nothing sets it.
          String fallback = key.equals("enable.auto.commit") ? "false" : null;
          compare(key, ours.path(key).path("value"), fallback, value == null ? null : Comparison.text(value));
        }
      }
      JsonNode prefix = listener.at("/container/client_id_prefix");
      if (!seen.isShareGroup()) {
        String id = (String) seen.settings().get("client.id");
        compare("client.id", prefix.isMissingNode() ? ours.path("client.id").path("value") : prefix, null, id == null ? null : id.replaceFirst("-0$", ""));
      }
    }

    private void compare(String what, JsonNode ours, String whereAbsent, Object real) {
      if (isUnknown(ours)) {
        unknown++;
      } else {
        claim(what, ours.isMissingNode() ? whereAbsent : ours.asText(), Objects.toString(real, null));
      }
    }

    private void claim(String what, Object ours, Object real) {
      claimed++;
      if (!Objects.equals(ours, real)) {
        misfits.add("%s: real %s, ours %s".formatted(what, real, ours));
      }
    }
  }
}
