package kafkalint.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import kafkalint.harness.Kafkalint.Finding;

/** A project at a git ref, and as it is after a change. */
public record Change(Example before, Example after) {
  public static Change of(String path, String before, String after) {
    return new Change(Example.of(path, before), Example.of(path, after));
  }

  /** The findings of one rule under `--since`. */
  public List<Finding> findings(String rule) throws IOException, InterruptedException {
    Path past = before.write();
    for (String command : List.of("init -q", "add .", "commit -qm before")) {
      String line = "git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false " + command;
      Suite.Outcome outcome = Suite.execute(past, List.of(line.split(" ")));
      if (outcome.status() != 0) {
        throw new AssertionError(line + ": " + outcome.err());
      }
    }
    Path today = after.write();
    Files.move(past.resolve(".git"), today.resolve(".git"));
    return Kafkalint.check(today, "--since", "HEAD", "--select", rule);
  }
}
