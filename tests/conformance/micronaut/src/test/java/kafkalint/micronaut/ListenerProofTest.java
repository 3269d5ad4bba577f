package kafkalint.micronaut;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.micronaut.context.ApplicationContext;
import java.util.List;
import java.util.Map;
import kafkalint.harness.Example;
import kafkalint.harness.Refusals;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Micronaut's listeners skip, commit and refuse on a real broker. */
class ListenerProofTest {
  /** The property `variant` picks one of its listeners. */
  private static final String CODE =
      """
      package app;
      import io.micronaut.configuration.kafka.annotation.*;
      import io.micronaut.context.annotation.Requires;
      import io.micronaut.messaging.Acknowledgement;
      import kafkalint.micronaut.Run;

      public class Listeners {
        static void handle(String record) {
          if (record.equals("bad")) throw new IllegalArgumentException(record);
          Run.HANDLED.add(record);
        }

        @Requires(property = "variant", value = "default") @KafkaListener("${name}")
        public static class Default {
          @Topic("${name}") public void on(String record) { handle(record); }
        }

        @Requires(property = "variant", value = "resumes")
        @KafkaListener(groupId = "${name}", errorStrategy = @ErrorStrategy(ErrorStrategyValue.RESUME_AT_NEXT_RECORD))
        public static class Resumes {
          @Topic("${name}") public void on(String record) { handle(record); }
        }

        @Requires(property = "variant", value = "forgets")
        @KafkaListener(groupId = "${name}", offsetStrategy = OffsetStrategy.DISABLED)
        public static class Forgets {
          @Topic("${name}") public void on(String record, Acknowledgement done) { handle(record); }
        }

        @Requires(property = "variant", value = "acknowledges")
        @KafkaListener(groupId = "${name}", offsetStrategy = OffsetStrategy.DISABLED)
        public static class Acknowledges {
          @Topic("${name}") public void on(String record, Acknowledgement done) { handle(record); done.ack(); }
        }

        @KafkaClient
        public interface Sender {
          @Topic("${name}") void send(String record);
        }

        @jakarta.inject.Singleton
        public static class User {
          @jakarta.inject.Inject Sender sender;
          public void use() { sender.send("text"); }
        }
      }
      """;

  private static Example example(Run run, String variant, String line) {
    return Example.of("pom.xml", App.POM)
        .with("src/main/java/app/Listeners.java", CODE)
        .with(
            "src/main/resources/application.yml",
            """
            name: %s
            variant: %s
            kafka.bootstrap.servers: %s
            kafka.auto.offset.reset: earliest
            kafka.auto.commit.interval.ms: 1
            %s
            """
                .formatted(run.name, variant, run.brokers, line));
  }

  @ParameterizedTest
  @CsvSource({"default, true", "resumes, false"})
  void oneFailureSkipsTheRestOfThePoll(String variant, boolean skips) throws Exception {
    Run run = new Run("first", "bad", "behind");
    Example example = example(run, variant, "");
    try (ApplicationContext context = App.start(example, Map.of())) {
      Run.await(() -> Run.HANDLED.contains("first"));
      run.write("later");
      Run.await(() -> Run.HANDLED.contains("later"));
    }
    assertEquals(skips ? List.of("first", "later") : List.of("first", "behind", "later"), Run.HANDLED);
    assertEquals(skips, Run.reports(example, "error-skips-good-records"));
  }

  @ParameterizedTest
  @CsvSource({
    "forgets, '', false",
    "acknowledges, '', true",
    "default, '', true",
    "default, 'kafka.consumers.default.enable.auto.commit: false', false"
  })
  void commitsWhileItRuns(String variant, String line, boolean commits) throws Exception {
    Run run = new Run("first");
    Example example = example(run, variant, line);
    try (ApplicationContext context = App.start(example, Map.of())) {
      Run.await(() -> Run.HANDLED.contains("first"));
      run.write("later");
      Run.await(() -> Run.HANDLED.contains("later") && (!commits || run.hasCommitted()));
      assertEquals(commits, run.hasCommitted());
    }
    assertEquals(!commits, Run.reports(example, "offset-never-committed"));
  }

  @Test
  void oneDeserializerAloneIsRefused() throws Exception {
    String line = "kafka.value.deserializer: org.apache.kafka.common.serialization.StringDeserializer";
    Refusals.prove(
        example(new Run(), "default", line), "must be set when setting either", bad -> App.start(bad, Map.of()).close());
  }

  @ParameterizedTest
  @CsvSource({
    "kafka.producers.default.acks: 1, Expected value to be a string",
    "kafka.value.serializer: org.apache.kafka.common.serialization.StringSerializer, must be set when setting either"
  })
  void theFirstSendIsRefused(String line, String failure) throws Exception {
    Refusals.prove(
        example(new Run(), "none", line),
        failure,
        bad -> {
          try (ApplicationContext context = App.start(bad, Map.of())) {
            Class<?> user = context.getClassLoader().loadClass("app.Listeners$User");
            user.getMethod("use").invoke(context.getBean(user));
          }
        });
  }
}
