package kafkalint.harness;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A rule's page, as `kafkalint rules` gives it. */
public record Rule(String id, String severity, String exception, Example earlier, Example bad, Example good) {
  /** Hands an example to the real software, and throws what that throws. */
  public interface Scenario {
    void run(Example example) throws Exception;
  }

  public static List<Rule> all() throws IOException, InterruptedException {
    JsonNode listing = Kafkalint.json(Suite.ROOT, "rules");
    List<Rule> rules = new ArrayList<>();
    for (JsonNode page : listing) {
      rules.add(
          new Rule(
              page.get("id").asText(),
              page.get("severity").asText(),
              page.path("exception").asText(),
              example(page.get("earlier")),
              example(page.get("bad")),
              example(page.get("good"))));
    }
    return rules;
  }

  public static Rule named(String id) throws IOException, InterruptedException {
    return all().stream()
        .filter(rule -> rule.id.equals(id))
        .findFirst()
        .orElseThrow(() -> new AssertionError("kafkalint has no rule " + id));
  }

  /** The bad example must fail as the page says, and the good one must work. */
  public void prove(Scenario scenario) throws Exception {
    assertQuoted(Refusals.failureOf(bad, scenario));
    scenario.run(good);
    Refusals.note(bad, "--select", id);
  }

  /** Every line that the page quotes must be in `failure`; "..." in a quote stands for any text. */
  public void assertQuoted(String failure) {
    if (exception.isBlank()) {
      throw new AssertionError("the page of " + id + " quotes no failure; the real one is:\n" + failure);
    }
    for (String part : exception.split("\n|" + Pattern.quote("..."))) {
      if (!squeeze(failure).contains(squeeze(part))) {
        throw new AssertionError("the page of " + id + " quotes\n" + part + "\nbut the failure is\n" + failure);
      }
    }
  }

  private static String squeeze(String text) {
    return text.strip().replaceAll("\\s+", " ");
  }

  private static Example example(JsonNode files) {
    return new Example(Kafkalint.JSON.convertValue(files, new TypeReference<TreeMap<String, String>>() {}));
  }
}
