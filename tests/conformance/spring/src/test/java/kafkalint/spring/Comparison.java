package kafkalint.spring;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Refusals;
import kafkalint.harness.Suite;

/** Sets what `kafkalint config` says of many projects against the real maps, and collects the differences. */
final class Comparison {
  private final Map<String, Example> projects;
  private final Path root;
  private final List<Kafkalint.Finding> errors;
  private final Map<String, List<JsonNode>> applications = new LinkedHashMap<>();
  private final Map<String, String> differences = new LinkedHashMap<>();
  private int values;

  /** Writes each project to a folder of its name, and runs kafkalint once over them all. */
  Comparison(Map<String, Example> projects) throws Exception {
    this(projects, "invalid-value,syntax-error");
  }

  /** `rules` are those whose findings the test asks about. */
  Comparison(Map<String, Example> projects, String rules) throws Exception {
    this.projects = projects;
    Map<String, String> files = new LinkedHashMap<>();
    projects.forEach(
        (name, project) -> {
          applications.put(name, new ArrayList<>());
          files.put(name + "/kafkalint.toml", "");
          project.files().forEach((path, text) -> files.put(name + "/" + path, text));
        });
    root = new Example(files).write();
    errors = Kafkalint.check(root, "--select", rules);
    for (JsonNode application : Kafkalint.json(root, "config").get("applications")) {
      if (application.get("guessed").asBoolean()) continue;
      applications.get(application.get("folder").asText().split("/")[0]).add(application);
    }
  }

  Path folderOf(String project) {
    return root.resolve(project);
  }

  List<JsonNode> applicationsOf(String project) {
    return applications.get(project);
  }

  /** Where Boot builds a topology, Kafka itself judges the Streams settings at the start. */
  boolean hasInvalidValue(String project) {
    return errors.stream().anyMatch(found -> found.file().startsWith(project + "/"));
  }

  boolean hasError(String project, String messagePattern) {
    return errors.stream()
        .anyMatch(found -> found.isError() && found.file().startsWith(project + "/") && found.message().matches(messagePattern));
  }

  /** For a project that the real software has refused. */
  void noteRefused(String project) {
    try {
      Refusals.note(errors.stream().filter(found -> found.file().startsWith(project + "/")).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The projects of which kafkalint says that Spring will not start them. */
  Set<String> refused() {
    return errors.stream()
        .filter(found -> found.rule().equals("syntax-error") || found.message().matches(".*((does not|never) start|no binding starts).*"))
        .map(found -> found.file().split("/")[0])
        .collect(Collectors.toSet());
  }

  static List<String> profilesOf(JsonNode application) {
    List<String> profiles = new ArrayList<>();
    application.get("profiles").forEach(profile -> profiles.add(profile.asText()));
    return profiles;
  }

  /** Ours must have the same keys, and the same value for each but a masked or, if allowed, an unknown one. */
  void compare(String project, JsonNode client, Map<?, ?> real, boolean allowsUnknowns) {
    JsonNode ours = client.get("settings");
    Set<String> keys = new TreeSet<>();
    real.keySet().forEach(key -> keys.add(key.toString()));
    ours.fieldNames().forEachRemaining(keys::add);
    for (String key : keys) {
      JsonNode setting = ours.path(key);
      String value = setting.path("value").asText(null);
      boolean isUnknown = setting.path("certainty").asText().matches("unknown|holes");
      // What only other profiles set is left unknown rather than missing, and has no line.
      if (isUnknown && (allowsUnknowns || setting.get("location").isNull())) {
        continue;
      }
      values++;
      String expected = real.containsKey(key) ? text(real.get(key)) : null;
      if (value == null || expected == null || !(value.equals(expected) || value.matches("\\*+|<.*>"))) {
        differ(project, "%s %s: real %s, ours %s".formatted(client.get("name"), key, expected, value));
      }
    }
  }

  void differ(String project, String difference) {
    differences.putIfAbsent(project, difference);
  }

  /** As finish, for a test that has compared this many values itself. */
  void finish(String counts, int compared) {
    values += compared;
    finish(counts);
  }

  /** Prints the counts, and fails with the first difference of each project and the files of the first. */
  void finish(String counts) {
    System.out.printf("Spring Boot %s: %s, %d values compared%n", Suite.RELEASE, counts, values);
    if (!differences.isEmpty()) {
      StringBuilder report = new StringBuilder(differences.size() + " projects differ\n");
      differences.forEach(
          (project, difference) -> report.append(project + ": " + difference + "\n"));
      Example first = projects.get(differences.keySet().iterator().next());
      first.files().forEach((path, text) -> report.append("-- " + path + " --\n" + text));
      throw new AssertionError(report);
    }
  }

  static String text(Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().map(Comparison::text).collect(Collectors.joining(","));
    }
    return value instanceof Class<?> type ? type.getName() : value.toString();
  }
}
