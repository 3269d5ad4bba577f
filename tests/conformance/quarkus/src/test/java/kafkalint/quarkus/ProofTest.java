package kafkalint.quarkus;

import static kafkalint.quarkus.Deployment.PROPERTIES;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import kafkalint.harness.Kafkalint;
import kafkalint.harness.Proves;
import kafkalint.harness.Refusals;
import kafkalint.harness.Rule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Quarkus does not start on what kafkalint calls an error. */
class ProofTest {
  private static void prove(Deployment deployment, String pattern) throws Exception {
    Refusals.prove(deployment.project(), pattern, project -> deployment.start());
  }

  @Proves("unwired-channel")
  void oneNameForBothDirections(Rule rule) throws Exception {
    rule.prove(example -> Deployment.plain().with(PROPERTIES, example.text(".properties")).start());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mp.messaging.incoming.ordres.topic=orders               | SRMSG00071.*`ordres`
          mp.messaging.incoming.orders.failure-strategy=dead-letter | (?i)failure strategy
          mp.messaging.incoming.orders.commit-strategy=throtled   | (?i)commit.strategy
          mp.messaging.incoming.orders.partitions=0               | `partitions` must be greater than 0
          mp.messaging.outgoing.audits.enable.idempotence=true    | Must set acks to all
          mp.messaging.outgoing.audits.buffer.memory=3221225472   | Invalid value 3.221225472E9
          """)
  void refusedLine(String line, String pattern) throws Exception {
    prove(Deployment.plain().with(PROPERTIES, line + "\n"), pattern);
  }

  @Test
  void topicBesideTopics() throws Exception {
    String lines = "mp.messaging.incoming.orders.topic=a\nmp.messaging.incoming.orders.topics=b,c\n";
    prove(Deployment.plain().with(PROPERTIES, lines), "cannot use `topics` and `topic`");
  }

  @Test
  void severalWritersWithoutMerge() throws Exception {
    prove(Deployment.plain().without(Deployment.MERGE), "TooManyUpstreamCandidates");
  }

  @Test
  void severalReadersWithoutBroadcast() throws Exception {
    prove(Deployment.plain().without(Deployment.BROADCAST), "TooManyDownstreamCandidates");
  }

  @Test
  void variableCannotSpellADash() throws Exception {
    Deployment deployment = Deployment.plain().withVariable("MP_MESSAGING_INCOMING_PRICE_CHANGES_TOPIC", "prices");
    assertTrue(assertThrows(IllegalStateException.class, deployment::start).getMessage().contains("channel `price`"));
    assertTrue(
        Kafkalint.check(deployment.project().write(), "--select", "unwired-channel").stream()
            .anyMatch(found -> found.message().contains("\"price\"")));
  }
}
