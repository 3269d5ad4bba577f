package kafkalint.micronaut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.Disposable;

/** What a receiver of Reactor Kafka is given and what it commits, on a real broker. */
class ReactorProofTest {
  private static final String CODE =
      """
      import java.time.Duration;
      import java.util.*;
      import kafkalint.micronaut.Run;
      import org.apache.kafka.common.serialization.StringDeserializer;
      import reactor.kafka.receiver.*;

      public class Reader {
        public static reactor.core.Disposable start() {
          Map<String, Object> settings = new HashMap<>();
          settings.put("bootstrap.servers", "%s");
          settings.put("group.id", "%s");
          settings.put("auto.offset.reset", "latest");
          settings.put("enable.auto.commit", true);
          settings.put("auto.commit.interval.ms", 1);
          settings.put("metric.reporters", "kafkalint.micronaut.Spy");
          ReceiverOptions<String, String> base = ReceiverOptions.create(settings);
          ReceiverOptions<String, String> unused = base.consumerProperty("group.id", "another");
          ReceiverOptions<String, String> options = base.consumerProperty("auto.offset.reset", "earliest")%s
              .withKeyDeserializer(new StringDeserializer())
              .withValueDeserializer(new StringDeserializer())
              .commitInterval(Duration.ofMillis(1))
              .subscription(List.of("%2$s"));
          return KafkaReceiver.create(options).%s;
        }
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|receive().subscribe(r -> Run.HANDLED.add(r.value()))|false",
        "''|receive().subscribe(r -> { Run.HANDLED.add(r.value()); r.receiverOffset().acknowledge(); })|true",
        "''|receiveAutoAck().concatMap(batch -> batch).subscribe(r -> Run.HANDLED.add(r.value()))|true",
        "''|receiveAtmostOnce().subscribe(r -> Run.HANDLED.add(r.value()))|true",
        ".consumerProperty(\"enable.auto.commit\", true)|receive().subscribe(r -> Run.HANDLED.add(r.value()))|true"
      })
  void commitsOnlyWhatIsAcknowledged(String option, String pipeline, boolean commits) throws Exception {
    Run run = new Run("first");
    Example example = Example.of("src/main/java/Reader.java", CODE.formatted(run.brokers, run.name, option, pipeline));
    Spy.SEEN.clear();
    try (URLClassLoader loader = example.compile()) {
      Disposable reader = (Disposable) loader.loadClass("Reader").getMethod("start").invoke(null);
      try {
        Run.await(() -> Run.HANDLED.contains("first"));
        run.write("later");
        Run.await(() -> Run.HANDLED.contains("later") && (!commits || run.hasCommitted()));
        assertEquals(commits, run.hasCommitted());
      } finally {
        reader.dispose();
      }
    }
    assertEquals(!commits, Run.reports(example, "offset-never-committed"));
    JsonNode ours = Kafkalint.json(example.write(), "config").at("/applications/0/clients/0/settings");
    for (Map.Entry<String, String> real : Spy.SEEN.get(0).entrySet()) {
      if (!real.getKey().equals("client.id")) {
        assertEquals(real.getValue(), ours.path(real.getKey()).path("value").asText(), real.getKey());
      }
    }
  }

  @Test
  void theFirstFailureEndsTheSubscription() throws Exception {
    Run run = new Run("bad", "2");
    String pipeline = "receiveAutoAck().concatMap(b -> b).subscribe(r -> Run.HANDLED.add(\"\" + Long.parseLong(r.value())))";
    Example example = Example.of("src/main/java/Reader.java", CODE.formatted(run.brokers, run.name, "", pipeline));
    try (URLClassLoader loader = example.compile()) {
      Disposable reader = (Disposable) loader.loadClass("Reader").getMethod("start").invoke(null);
      Run.await(reader::isDisposed);
    }
    assertEquals(List.of(), Run.HANDLED);
    assertTrue(Run.reports(example, "consumer-stops-unnoticed"));
  }
}
