#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/infrastructure.h"
#include "model/payload.h"
#include "model/span.h"
#include "model/value.h"

namespace kafkalint {

/// A topic as one Kafka Streams topology uses it.
struct StreamsTopic {
  enum class Kind : std::uint8_t { kSource, kGlobal, kSink, kRepartition, kChangelog };

  Kind kind = Kind::kSource;
  /// An internal topic has its full name. Linking gives it the partitions that Streams would.
  TopicRef topic;
  /// The name is a regular expression.
  bool is_pattern = false;
  /// The code itself sets the partitions of this repartition topic.
  bool has_stated_partitions = false;
  Span span;
  /// Class names: the one that is stated, else the one from upstream, else the default. Absent for an internal topic,
  /// and where there is no default.
  std::optional<Value> key_serde;
  std::optional<Value> value_serde;
  /// Where a source's value serde is an object, what the code has told it, as the settings that would do the same.
  std::optional<Settings> value_serde_settings;

  bool IsInternal() const { return kind >= Kind::kRepartition; }
};

/// A part of a topology that only topics connect to the rest. It runs as one task for each partition.
struct SubTopology {
  /// Indexes into the topology's topics. It writes its sinks, repartition topics and changelogs.
  std::vector<std::size_t> reads;
  std::vector<std::size_t> writes;
  /// Set by linking.
  Value tasks;
};

struct StreamsTopology {
  /// Index into the application's clients. Absent where its settings were not found.
  std::optional<std::size_t> client;
  Span span;
  std::vector<StreamsTopic> topics;
  /// Why the code may build another topology than this one. There are then no sub-topologies.
  std::optional<Value> gap;
  std::vector<SubTopology> sub_topologies;
  /// Each lists topics that a join needs to have the same partitions.
  std::vector<std::vector<std::size_t>> copartitioned;
  std::vector<SerdeUse> serde_uses;
  /// The function from which the program is sure to start it; nowhere for its own start. Absent under a condition.
  std::optional<Span> started_from;
  /// How many topologies the program had started when it closed this one, or took another branch.
  std::size_t closed_after = SIZE_MAX;
  /// Set by linking.
  Value tasks;
};

}  // namespace kafkalint
