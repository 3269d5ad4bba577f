#pragma once

#include <array>

#include "kafka/library/durations.h"
#include "kafka/library/fields.h"

namespace kafkalint::kafka_go {

inline constexpr Version kReleases[] = {{0, 3, 6}, {0, 4, 9}, {0, 4, 12}};

/// The fields of ReaderConfig, ConsumerGroupConfig, WriterConfig and Writer that it validates. A zero means "not set".
inline constexpr auto kFields = [] {
  using enum Field::Kind;
  return std::to_array<Field>({
      {.name = "Brokers", .key = "bootstrap.servers"},
      {.name = "Addr", .key = "bootstrap.servers"},
      {.name = "GroupID", .kind = kText, .key = "group.id"},
      {.name = "ID", .kind = kText, .key = "group.id"},
      {.name = "GroupBalancers", .key = "partition.assignment.strategy"},
      {.name = "Balancer", .key = "partitioner"},
      {"Topic", kText},
      {"GroupTopics"},
      {"Topics"},
      {"Partition", kNumber, "0", 0, INT32_MAX - 1},
      {"MinBytes", kNumber, "0", 0},
      {"MaxBytes", kNumber, "0", 0},
      {"ReadBackoffMin", kDuration, "100ms", 0},
      {"ReadBackoffMax", kDuration, "1s", 0},
      {"HeartbeatInterval", kDuration},
      {"SessionTimeout", kDuration},
      {"RebalanceTimeout", kDuration},
      {"JoinGroupBackoff", kDuration},
      {"PartitionWatchInterval", kDuration},
      {"BatchTimeout", kDuration, "1s"},
      {"BatchSize", kNumber, "100"},
      {"RetentionTime", kDuration},
      {.name = "StartOffset", .kind = kNumber, .constants = "FirstOffset=-2,LastOffset=-1"},
  });
}();

/// The key of a setting that holds the topic of a written message, where that does not go with the Writer's own.
inline constexpr Field kMessageTopic = {"Message.Topic", Field::Kind::kText};

}  // namespace kafkalint::kafka_go
