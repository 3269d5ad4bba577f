package kafkalint.quarkus;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What real Quarkus gives the clients of each channel, against what kafkalint works out. */
class EffectiveSettingsTest {
  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 6));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void clientsGetTheSame(long seed) throws Exception {
    Deployment deployment = new RandomDeployment(seed).make();
    Map<String, String> real = factsOfQuarkus(deployment.start());
    Map<String, String> told = factsOfKafkalint(deployment.analyse());
    Map<String, String> differences = new TreeMap<>();
    for (Map<String, String> facts : List.of(real, told)) {
      for (String key : facts.keySet()) {
        if (!String.valueOf(real.get(key)).equals(told.get(key))) {
          differences.put(key, real.get(key) + " but kafkalint has " + told.get(key));
        }
      }
    }
    assertEquals(Map.of(), differences, "seed " + seed);
  }

  /** The copies of a channel with concurrency are called `name$1` and so on. */
  private static Map<String, String> factsOfQuarkus(JsonNode channels) {
    Map<String, String> facts = new TreeMap<>();
    for (Map.Entry<String, JsonNode> channel : channels.properties()) {
      String name = channel.getKey().replaceAll("\\$\\d+$", "");
      JsonNode got = channel.getValue();
      got.get("settings").properties().forEach(each -> facts.put(name + " " + each.getKey(), each.getValue().asText()));
      // kafkalint lists neither the id that the connector makes up, nor the attributes that it leaves among the keys.
      List.of("client.id", "close-timeout", "graceful-shutdown").forEach(key -> facts.remove(name + " " + key));
      if (got.has("topics")) {
        // A copy without a topic takes its own name, which no topic can have. kafkalint reports that, and has none.
        String topic = got.get("topics").get(0).asText();
        facts.put(name + " topic", topic.contains("$") ? "null" : topic);
        facts.merge(name + " consumers", got.get("clients").asText(), EffectiveSettingsTest::sum);
      }
    }
    return facts;
  }

  private static Map<String, String> factsOfKafkalint(JsonNode application) {
    Map<String, String> facts = new TreeMap<>();
    for (JsonNode client : application.get("clients")) {
      for (Map.Entry<String, JsonNode> each : client.get("settings").properties()) {
        facts.put(client.get("name").asText() + " " + each.getKey(), each.getValue().get("value").asText());
      }
    }
    for (JsonNode listener : application.get("listeners")) {
      String name = application.get("clients").get(listener.get("client").asInt()).get("name").asText();
      facts.put(name + " topic", listener.at("/topics/0/name").asText());
      facts.put(name + " consumers", listener.get("threads").asText());
    }
    return facts;
  }

  private static String sum(String one, String other) {
    return String.valueOf(Integer.parseInt(one) + Integer.parseInt(other));
  }
}
