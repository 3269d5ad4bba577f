package kafkalint.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import kafkalint.harness.Kafkalint.Finding;

/** Records kafkalint's errors in inputs that the real software has refused; see every_error_is_proved.py. */
public final class Refusals {
  private static final Path LOG = Suite.ROOT.resolve("build/conformance/refused.jsonl");

  private Refusals() {}

  /** The real software must fail on the example with a text that has `pattern`, and kafkalint must have an error. */
  public static void prove(Example example, String pattern, Rule.Scenario scenario) throws Exception {
    String failure = failureOf(example, scenario);
    if (!Pattern.compile(pattern).matcher(failure).find()) {
      throw new AssertionError("expected a failure with " + pattern + ", but it is\n" + failure);
    }
    note(example);
  }

  /** For an example that the test has seen fail. */
  public static void note(Example example, String... flags) throws IOException, InterruptedException {
    List<Finding> errors = Kafkalint.errors(example, flags);
    if (errors.isEmpty()) {
      throw new AssertionError("kafkalint has no error in " + example.files());
    }
    note(errors);
  }

  public static synchronized void note(Collection<Finding> findings) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Finding found : findings) {
      if (found.isError()) {
        lines.add(Kafkalint.JSON.writeValueAsString(List.of(found.rule(), found.file(), found.message())));
      }
    }
    Files.write(LOG, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  /** What the scenario throws, with its causes. */
  static String failureOf(Example example, Rule.Scenario scenario) {
    try {
      scenario.run(example);
    } catch (Exception thrown) {
      List<String> chain = new ArrayList<>();
      for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
        chain.add(cause.getClass().getName() + ": " + cause.getMessage());
      }
      return String.join("\nCaused by: ", chain);
    }
    throw new AssertionError("the bad example worked: " + example.files());
  }
}
