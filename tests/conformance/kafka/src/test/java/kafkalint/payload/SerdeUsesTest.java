package kafkalint.payload;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import kafkalint.harness.Example;
import kafkalint.harness.Kafkalint;
import kafkalint.harness.Kafkalint.Finding;
import kafkalint.harness.Refusals;
import kafkalint.harness.Suite;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.junit.jupiter.api.Test;

/** Streams runs each topology on records. kafkalint must have a finding in exactly those that throw. */
class SerdeUsesTest {
  /** Their default serdes are for strings. `a` and `b` are streams of strings, and `t` is a table of them. */
  private static final String WITH_DEFAULTS =
      """
      a.to("out");
      a.mapValues(v -> v.length()).to("out");
      a.mapValues(String::length).to("out", Produced.valueSerde(Serdes.Integer()));
      a.mapValues(v -> v.length()).mapValues(v -> "" + v).to("out");
      a.map((k, v) -> KeyValue.pair(1L, v)).to("out");
      a.flatMapValues(v -> List.of(1.5)).to("out");
      a.flatMapValues(v -> Arrays.asList(v.split(" "))).to("out");
      a.mapValues(v -> new Total()).filter((k, v) -> true).to("out");
      a.mapValues(v -> 1L).repartition().foreach((k, v) -> {});
      a.selectKey((k, v) -> 1L).repartition(Repartitioned.with(LONG, null)).to("out");
      a.selectKey((k, v) -> 1L).repartition(Repartitioned.with(LONG, null)).repartition().foreach((k, v) -> {});
      a.selectKey((k, v) -> 1L).groupByKey().count();
      a.groupBy((k, v) -> 1L, Grouped.with(LONG, null)).count().toStream().to("out");
      a.groupByKey().count().toStream().to("out");
      a.groupByKey().count().mapValues(n -> n + 1).toStream().to("out");
      a.groupByKey().count().toStream().selectKey((k, v) -> "x").groupByKey().reduce(Long::sum);
      a.groupByKey().count().toStream().groupByKey(Grouped.as("g")).reduce(Long::sum);
      a.groupByKey().count().toStream().merge(b.groupByKey().count().toStream()).to("out");
      a.groupByKey().aggregate(() -> 0L, (k, v, n) -> n + 1);
      a.groupByKey().aggregate(Total::new, (k, v, n) -> n, Materialized.as("totals"));
      a.groupByKey().aggregate(() -> 0L, (k, v, n) -> n + 1, Materialized.with(null, LONG)).toStream().to("out");
      a.groupByKey().aggregate(() -> "", (k, v, n) -> n + v);
      a.mapValues(v -> 1L).groupByKey().reduce(Long::sum);
      a.groupByKey().cogroup((String k, String v, Long n) -> n + 1).aggregate(() -> 0L);
      a.groupByKey().windowedBy(WINDOWS).count().toStream().to("out");
      a.groupByKey().windowedBy(WINDOWS).count().toStream((k, v) -> k.key()).to("out");
      a.groupByKey(Grouped.with(TEXT, TEXT)).windowedBy(WINDOWS).count().toStream().to("out");
      a.groupByKey().windowedBy(WINDOWS).count().suppress(Suppressed.untilWindowCloses(Suppressed.BufferConfig.unbounded()));
      a.groupByKey(Grouped.with(TEXT, TEXT)).windowedBy(WINDOWS).count().suppress(Suppressed.untilWindowCloses(Suppressed.BufferConfig.unbounded()));
      a.mapValues(v -> 1L).toTable().toStream().foreach((k, v) -> {});
      a.mapValues(v -> 1L).toTable(Materialized.as("latest"));
      a.groupByKey().count().toStream().toTable(Materialized.as("latest"));
      b.join(a.mapValues(v -> 1L).toTable(), (x, y) -> x);
      t.mapValues(v -> 1L).toStream().foreach((k, v) -> {});
      t.mapValues(v -> 1L, Materialized.as("ones"));
      a.groupByKey().count().filter((k, v) -> true, Materialized.as("kept"));
      t.groupBy((k, v) -> KeyValue.pair(v, 1L)).count();
      t.groupBy((k, v) -> KeyValue.pair(v, 1L), Grouped.with(TEXT, LONG)).count();
      t.join(t, (x, y) -> 1L, Materialized.as("joined"));
      a.join(t, (x, y) -> x.length()).to("out");
      a.map((k, v) -> KeyValue.pair(k, 1L)).join(t, (x, y) -> y);
      a.map((k, v) -> KeyValue.pair(k, 1L)).join(t, (x, y) -> y, Joined.with(TEXT, LONG, TEXT));
      a.join(b.groupByKey().count().toStream(), (x, y) -> x, JOIN);
      a.join(b.mapValues(v -> 1L), (x, y) -> x, JOIN, StreamJoined.with(TEXT, TEXT, LONG));
      KStream<String, Total> totals = builder.stream("c"); totals.foreach((k, v) -> {});
      KStream<String, Total> totals = builder.stream("c"); totals.to("out");
      """;
  /** They have no default serdes, and their sources state theirs. */
  private static final String WITHOUT_DEFAULTS =
      """
      a.to("out");
      builder.stream("c").to("out");
      a.mapValues(v -> v).to("out");
      a.groupByKey().count().toStream().to("out");
      a.groupBy((k, v) -> v).count();
      a.groupByKey().aggregate(() -> "", (k, v, n) -> v);
      a.groupByKey().reduce((x, y) -> y);
      a.groupByKey().windowedBy(WINDOWS).count().toStream().to("out");
      a.repartition().to("out");
      a.toTable(Materialized.as("latest"));
      b.join(a.toTable(), (x, y) -> x);
      a.join(b, (x, y) -> x, JOIN);
      a.join(t, (x, y) -> x).foreach((k, v) -> {});
      t.filter((k, v) -> true, Materialized.as("kept"));
      t.mapValues(v -> v, Materialized.<String, String, KeyValueStore<Bytes, byte[]>>as("same").withValueSerde(TEXT));
      t.join(t, (x, y) -> x, Materialized.<String, String, KeyValueStore<Bytes, byte[]>>as("both").withValueSerde(TEXT));
      """;
  private static final String PROGRAM =
      """
      import java.time.Duration;
      import java.util.*;
      import org.apache.kafka.common.serialization.*;
      import org.apache.kafka.common.utils.Bytes;
      import org.apache.kafka.streams.*;
      import org.apache.kafka.streams.kstream.*;
      import org.apache.kafka.streams.state.KeyValueStore;

      public class NAME {
        static final Serde<String> TEXT = Serdes.String();
        static final Serde<Long> LONG = Serdes.Long();
        static final TimeWindows WINDOWS = TimeWindows.ofSizeWithNoGrace(Duration.ofDays(1));
        static final JoinWindows JOIN = JoinWindows.ofTimeDifferenceWithNoGrace(Duration.ofDays(1));
        static class Total {}

        public static Properties settings() {
          Properties settings = new Properties();
          settings.put("application.id", "NAME");
          settings.put("bootstrap.servers", "localhost:9092");
          DEFAULTS
          return settings;
        }

        public static Topology topology() {
          StreamsBuilder builder = new StreamsBuilder();
          KStream<String, String> a = builder.stream("a" CONSUMED);
          KStream<String, String> b = builder.stream("b" CONSUMED);
          KTable<String, String> t = builder.table("t" CONSUMED);
          BODY
          return builder.build();
        }

        public static void main(String[] args) {
          new KafkaStreams(topology(), settings()).start();
        }
      }
      """;
  private static final String DEFAULTS =
      "settings.put(\"default.key.serde\", Serdes.StringSerde.class); settings.put(\"default.value.serde\", Serdes.StringSerde.class);";

  @Test
  void findingsAreWhereStreamsThrows() throws Exception {
    Map<String, String> bodies = new TreeMap<>();
    Map<String, String> files = new TreeMap<>();
    for (boolean hasDefaults : List.of(true, false)) {
      for (String body : (hasDefaults ? WITH_DEFAULTS : WITHOUT_DEFAULTS).lines().toList()) {
        String name = "Case" + bodies.size();
        bodies.put(name, body);
        files.put(
            "src/main/java/" + name + ".java",
            PROGRAM
                .replace("NAME", name)
                .replace("DEFAULTS", hasDefaults ? DEFAULTS : "")
                .replace("CONSUMED", hasDefaults ? "" : ", Consumed.with(TEXT, TEXT)")
                .replace("BODY", body));
      }
    }
    Example example = new Example(files).with("kafkalint.toml", "[versions]\njava = \"" + Suite.minorRelease() + "\"\n");
    List<Finding> findings = Kafkalint.check(example.write(), "--select", "payload-type-mismatch");
    List<String> differences = new ArrayList<>();
    try (URLClassLoader classes = example.compile()) {
      for (String name : bodies.keySet()) {
        String failure = failureOf(classes.loadClass(name));
        List<Finding> own = findings.stream().filter(found -> found.file().endsWith("/" + name + ".java")).toList();
        if (own.isEmpty() != failure.isEmpty()) {
          differences.add(bodies.get(name) + "\n  Streams: " + failure + "\n  kafkalint: " + own);
        }
      }
    }
    assertEquals("", String.join("\n", differences));
    Refusals.note(findings);
  }

  private static String failureOf(Class<?> program) throws Exception {
    Properties settings = (Properties) program.getMethod("settings").invoke(null);
    settings.put("state.dir", Suite.newFolder().toString());
    settings.put("dsl.store.suppliers.class", "org.apache.kafka.streams.state.BuiltInDslStoreSuppliers$InMemoryDslStoreSuppliers");
    Topology topology = (Topology) program.getMethod("topology").invoke(null);
    try (var driver = new TopologyTestDriver(topology, settings)) {
      for (String topic : List.of("t", "a", "b", "c")) {
        if (topology.describe().toString().contains("[" + topic + "]")) {
          driver.createInputTopic(topic, new StringSerializer(), new StringSerializer()).pipeInput("key", "some text");
        }
      }
      return "";
    } catch (RuntimeException thrown) {
      Throwable cause = thrown;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      if (cause instanceof ClassCastException || cause.toString().contains("Please specify a")) {
        return cause.toString();
      }
      throw thrown;
    }
  }
}
