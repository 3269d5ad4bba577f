package kafkalint.settings;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Kafkalint.Finding;
import kafkalint.harness.Refusals;
import kafkalint.harness.Suite;

/** What the real software made of some configurations, to be compared with kafkalint's errors. */
final class Verdicts {
  private record Verdict(Map<String, String> settings, Optional<Throwable> refusal) {}

  private final List<Verdict> verdicts = new ArrayList<>();

  void add(Map<String, String> settings, Optional<Throwable> refusal) {
    verdicts.add(new Verdict(settings, refusal));
  }

  /** Lints them all in one run, and describes each on which kafkalint differs. */
  List<String> disagreements(String role, String release) throws Exception {
    Path folder = Suite.newFolder();
    // That rule's error comes with the first send, after the constructor.
    List<String> arguments =
        new ArrayList<>(List.of("--role", role, "--client", "java-" + release, "--ignore", "buffer-memory-below-batch-size"));
    for (int i = 0; i < verdicts.size(); i++) {
      Kafkalint.JSON.writeValue(folder.resolve(i + ".json").toFile(), verdicts.get(i).settings);
      arguments.add(i + ".json");
    }
    Map<String, List<Finding>> errors = new HashMap<>();
    for (Finding finding : Kafkalint.check(folder, arguments.toArray(String[]::new))) {
      if (finding.isError()) {
        errors.computeIfAbsent(finding.file(), file -> new ArrayList<>()).add(finding);
      }
    }
    List<String> disagreements = new ArrayList<>();
    for (int i = 0; i < verdicts.size(); i++) {
      Verdict verdict = verdicts.get(i);
      List<Finding> found = errors.getOrDefault(i + ".json", List.of());
      String error = found.isEmpty() ? null : found.get(0).message();
      // Of several errors, any one may be the cause.
      if (verdict.refusal.isPresent() && found.size() == 1) {
        Refusals.note(found);
      }
      if (verdict.refusal.isPresent() != (error != null)) {
        disagreements.add(
            "%s %s: %s: %s".formatted(release, role, error != null ? "false error: " + error : "missed: " + verdict.refusal.get(),
                Kafkalint.JSON.writeValueAsString(verdict.settings)));
      }
    }
    long refused = verdicts.stream().filter(verdict -> verdict.refusal.isPresent()).count();
    System.out.printf("%s %s: %d configurations, %d refused, %d disagreements%n", release, role, verdicts.size(), refused, disagreements.size());
    assertTrue(refused > verdicts.size() / 5 && refused < verdicts.size() * 4 / 5, "both verdicts should be common");
    return disagreements;
  }

  static void assertNone(List<String> disagreements) {
    assertTrue(disagreements.isEmpty(), () -> disagreements.size() + " disagreements\n" + String.join("\n", disagreements));
  }
}
