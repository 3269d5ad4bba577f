package kafkalint.spring;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kafkalint.harness.Example;
import kafkalint.harness.Suite;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.annotation.EnableKafkaStreams;
import org.springframework.kafka.config.KafkaStreamsConfiguration;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.core.ProducerFactory;

/**
 * The maps in Boot's own factories equal those of `kafkalint config`. No client is ever made from them: there is no
 * listener, no topic to create, and Streams is not started.
 */
class EffectiveSettingsTest {
  private static final int RANDOM_PROJECTS = Integer.getInteger("projects", 500);
  /** What takes more than this Boot to play: a build, other modules, compiled code, Spring Cloud, a release before 2.4. */
  private static final Pattern BEYOND_BOOT =
      Pattern.compile("@[\\w.]+@|settings.gradle|PropertySource|configserver|spring-cloud|bootstrap\\.(yml|properties)|deploy/|serializer: org\\.acme|version '2\\.[1-3]\\.");

  @EnableKafkaStreams
  static class WithStreams {}

  private final Boot plain = new Boot(Boot.BINDERS, Boot.kafkaAutoConfiguration());
  private final Boot streams = new Boot(Boot.BINDERS, WithStreams.class, Boot.kafkaAutoConfiguration());
  private int started;
  private int failed;

  @Test
  void randomProjects() throws Exception {
    Map<String, RandomProject> projects = new LinkedHashMap<>();
    Map<String, Example> examples = new LinkedHashMap<>();
    for (int seed = Integer.getInteger("first", 0); projects.size() < RANDOM_PROJECTS; seed++) {
      projects.put("seed-" + seed, new RandomProject(seed));
      examples.put("seed-" + seed, projects.get("seed-" + seed).example());
    }
    Comparison comparison = new Comparison(examples);
    Set<String> refused = comparison.refused();
    int turn = 0;
    for (String name : projects.keySet()) {
      List<JsonNode> all = comparison.applicationsOf(name);
      // The first is the project as it stands. Of the other combinations of profiles, a sample will do.
      boolean takesAll = refused.contains(name) || turn++ % 20 == 0;
      compare(comparison, name, takesAll ? all : all.subList(0, 1), projects.get(name).variables(), refused, false);
    }
    comparison.finish("%d random projects, %d contexts, %d refused".formatted(projects.size(), started, failed));
  }

  @Test
  void fixtures() throws Exception {
    Map<String, Example> examples = new LinkedHashMap<>();
    try (Stream<Path> files = Files.list(Suite.ROOT.resolve("fixtures/spring"))) {
      for (Path file : files.sorted().toList()) {
        addStages(file, examples);
      }
    }
    Comparison comparison = new Comparison(examples);
    Set<String> refused = comparison.refused();
    for (String name : examples.keySet()) {
      List<JsonNode> undeployed = new ArrayList<>(comparison.applicationsOf(name));
      undeployed.removeIf(application -> !application.get("workload").isNull());
      undeployed.removeIf(application -> application.findValuesAsText("visibility").contains("open"));
      compare(comparison, name, undeployed, null, refused, true);
    }
    assertTrue(started > 0);
    comparison.finish("%d stages of fixtures, %d contexts, %d refused".formatted(examples.size(), started, failed));
  }

  /** The project as each command of the fixture sees it, moved to the release under test. */
  private static void addStages(Path fixture, Map<String, Example> examples) throws Exception {
    String text = Files.readString(fixture);
    if (BEYOND_BOOT.matcher(text).find()) {
      return;
    }
    Map<String, String> files = new TreeMap<>();
    String[] sections = text.split("(?m)^-- (?=.* --$)");
    for (int i = 1; i < sections.length; i++) {
      String[] parts = sections[i].split(" --\n", 2);
      if (!parts[0].matches("(findings|kafkalint)( .*)?")) {
        files.put(parts[0], parts[1]);
        continue;
      }
      Map<String, String> stage = new TreeMap<>(files);
      List<String> builds = stage.keySet().stream().filter(path -> path.endsWith("build.gradle")).toList();
      builds.forEach(stage::remove);
      builds.forEach(path -> stage.put(path.replace("build.gradle", "pom.xml"), Boot.pom()));
      stage.put("pom.xml", Boot.pom());
      if (!examples.containsValue(new Example(stage))) {
        examples.put(fixture.getFileName().toString().replace(".txtar", "-" + i), new Example(stage));
      }
    }
  }

  private void compare(
      Comparison comparison,
      String name,
      List<JsonNode> applications,
      Map<String, String> variables,
      Set<String> refused,
      boolean allowsUnknowns) {
    int failedBefore = failed;
    for (JsonNode application : applications) {
      List<String> profiles = Comparison.profilesOf(application);
      List<String> arguments = new ArrayList<>(List.of("--spring.kafka.streams.auto-startup=false"));
      boolean asItStands = variables != null && application == applications.get(0);
      if (!asItStands && !profiles.isEmpty()) {
        arguments.add("--spring.profiles.active=" + String.join(",", profiles));
      }
      Boot boot = application.get("clients").findValuesAsText("role").contains("streams") ? streams : plain;
      Path folder = comparison.folderOf(application.get("folder").asText());
      started++;
      try (var context = boot.start(folder, asItStands ? variables : Map.of(), arguments.toArray(String[]::new))) {
        List<String> active = List.of(context.getEnvironment().getActiveProfiles());
        if (!active.equals(profiles)) {
          comparison.differ(name, "profiles: real " + active + ", ours " + profiles);
        }
        for (JsonNode client : application.get("clients")) {
          if (client.get("maker").asText().equals("spring-boot")) {
            comparison.compare(name, client, realSettings(context, client.get("role").asText()), allowsUnknowns);
          }
        }
      } catch (RuntimeException refusal) {
        failed++;
        String cause = NestedExceptionUtils.getMostSpecificCause(refusal).toString();
        // A fixture may leave a variable to the deployment.
        boolean isFound = refused.contains(name) || (cause.contains("kafka.common.config.ConfigException") && comparison.hasInvalidValue(name));
        if (!isFound && !(allowsUnknowns && cause.matches("(?s).*(\\$\\{|placeholder).*"))) {
          comparison.differ(name, "only Boot refuses it: " + cause);
        }
        comparison.noteRefused(name);
        break;
      }
    }
    if (refused.contains(name) && failed == failedBefore) {
      comparison.differ(name, "only kafkalint refuses it");
    }
  }

  private static Map<?, ?> realSettings(ConfigurableApplicationContext context, String role) {
    return switch (role) {
      case "producer" -> context.getBean(ProducerFactory.class).getConfigurationProperties();
      case "consumer" -> context.getBean(ConsumerFactory.class).getConfigurationProperties();
      case "admin" -> context.getBean(KafkaAdmin.class).getConfigurationProperties();
      default -> context.getBean(KafkaStreamsConfiguration.class).asProperties();
    };
  }
}
