package kafkalint.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the program under test: $KAFKALINT, else build/kafkalint. */
public final class Kafkalint {
  public static final ObjectMapper JSON = new ObjectMapper();

  private static final Path PROGRAM =
      Suite.ROOT.resolve(System.getenv().getOrDefault("KAFKALINT", "build/kafkalint"));

  private Kafkalint() {}

  /** A diagnostic of `kafkalint check`. */
  public record Finding(String rule, String severity, String message, String file, int line) {
    public boolean isError() {
      return severity.equals("error");
    }
  }

  /** Standard output of a run in `folder`. Fails unless the run could be done (status 0 or 1). */
  public static String run(Path folder, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(PROGRAM.toString()));
    command.addAll(List.of(arguments));
    Suite.Outcome outcome = Suite.execute(folder, command);
    if (outcome.status() > 1) {
      throw new AssertionError("kafkalint ended with status " + outcome.status() + ": " + outcome.err());
    }
    return outcome.out();
  }

  /** Each JSON value that the command prints under `--format json`. */
  public static List<JsonNode> jsonLines(Path folder, String... arguments)
      throws IOException, InterruptedException {
    List<String> all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("--format", "json"));
    String output = run(folder, all.toArray(String[]::new));
    return JSON.readerFor(JsonNode.class).<JsonNode>readValues(JSON.createParser(output)).readAll();
  }

  /** The one JSON value that the command prints under `--format json`. */
  public static JsonNode json(Path folder, String... arguments) throws IOException, InterruptedException {
    return jsonLines(folder, arguments).get(0);
  }

  /** The findings of `kafkalint check ARGUMENTS` in `folder`. */
  public static List<Finding> check(Path folder, String... arguments) throws IOException, InterruptedException {
    List<String> all = new ArrayList<>(List.of("check"));
    all.addAll(List.of(arguments));
    List<Finding> findings = new ArrayList<>();
    for (JsonNode found : json(folder, all.toArray(String[]::new)).get("diagnostics")) {
      findings.add(
          new Finding(
              found.get("rule").asText(),
              found.get("severity").asText(),
              found.get("message").asText(),
              found.at("/location/file").asText(),
              found.at("/location/line").asInt()));
    }
    return findings;
  }

  public static List<Finding> errors(Example example, String... arguments) throws IOException, InterruptedException {
    return check(example.write(), arguments).stream().filter(Finding::isError).toList();
  }
}
