#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::join_not_copartitioned {
namespace {

/// From 3.2 on, Streams compares the counts only in a topology that has a repartition topic somewhere.
bool AlwaysCompares(const Application& application) {
  const auto streams = std::ranges::find(application.clients, Role::kStreams, &Client::role);
  return streams != application.clients.end() && streams->library.version && *streams->library.version < Version{3, 2};
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const StreamsJoin& join : application.joins) {
      const auto left = join.left.partitions.AsInteger();
      const auto right = join.right.partitions.AsInteger();
      // Something outside the repository may yet create a topic that nothing here declares.
      if (left < 1 || right < 1 || left == right || join.left.auto_created || join.right.auto_created) continue;
      const bool is_refused = AlwaysCompares(application);
      Diagnostic& finding = findings.emplace_back(Diagnostic{
          .severity = is_refused ? Severity::kError : Severity::kWarning,
          .span = join.span,
          .subject = "join",
          .message = fmt::format(
              R"("{}" has {} and "{}" has {}, so their join {})", join.left.name.text, Counted(*left, "partition"),
              join.right.name.text, *right,
              is_refused ? "stops the application at its first rebalance"
                         : "silently misses matches, or stops the application if the topology also repartitions"),
          .label = fmt::format("{} partitions against {}", *left, *right),
          .help = fmt::format(
              "repartition one side before the join, or give both topics {} partitions before they hold records",
              std::max(*left, *right)),
          .profiles = application.profiles});
      for (const TopicRef* side : {&join.left, &join.right}) {
        finding.related.push_back({side->name.span, fmt::format("reads \"{}\"", side->name.text)});
        AddPlaces(finding.related, side->partitions,
                  fmt::format("\"{}\" has {}", side->name.text, Counted(*side->partitions.AsInteger(), "partition")));
      }
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "join-not-copartitioned",
    .severity = Severity::kError,
    .summary = "A Streams join reads topics with different partition counts.",
    .why =
        R"(A join looks up a key in the partition with the same number on the other side, so both topics need the same
count. Before Kafka Streams 3.2 the topology builds and starts, and the first rebalance then shuts the application down.
Later releases compare the counts only if the topology also has a repartition topic. Otherwise they run, and join only the
keys that happen to land on the same partition number. There, and where the release is not known, it is a warning.

Joins with a global table or by a foreign key, and those with a repartitioning on the way, have no such need and are not
reported.)",
    .exception = "Topics not co-partitioned",
    .bad = R"(-- build.gradle --
dependencies { implementation 'org.apache.kafka:kafka-streams:3.1.2' }
-- create-topics.sh --
kafka-topics.sh --bootstrap-server localhost:9092 --create --topic payments --partitions 4
kafka-topics.sh --bootstrap-server localhost:9092 --create --topic merchants --partitions 2
-- src/main/java/Enricher.java --
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.state.Stores;

public class Enricher {
  public static KafkaStreams create() {
    Properties settings = new Properties();
    settings.put("application.id", "enricher");
    settings.put("bootstrap.servers", "localhost:9092");
    settings.put("default.key.serde", Serdes.StringSerde.class);
    settings.put("default.value.serde", Serdes.StringSerde.class);

    StreamsBuilder builder = new StreamsBuilder();
    KStream<String, String> payments = builder.stream("payments");
    KTable<String, String> merchants = builder.table("merchants", Materialized.as(Stores.inMemoryKeyValueStore("all")));
    payments.join(merchants, (payment, merchant) -> payment + merchant).to("enriched");
    return new KafkaStreams(builder.build(), settings);
  }
}
)",
    .good = R"(-- create-topics.sh --
kafka-topics.sh --bootstrap-server localhost:9092 --create --topic payments --partitions 4
kafka-topics.sh --bootstrap-server localhost:9092 --create --topic merchants --partitions 4
)",
    .check = Check,
};

}  // namespace kafkalint::join_not_copartitioned
