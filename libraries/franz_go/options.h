#pragma once

#include <array>

#include "kafka/library/durations.h"
#include "kafka/library/fields.h"

namespace kafkalint::franz_go {

inline constexpr Version kReleases[] = {{1, 7},  {1, 9},  {1, 10, 3}, {1, 14, 3}, {1, 15},
                                        {1, 19}, {1, 20}, {1, 20, 7}, {1, 21},    {1, 21, 4}};

/// The options that kgo.NewClient validates. One without an argument is a switch.
inline constexpr auto kOptions = [] {
  using enum Field::Kind;
  return std::to_array<Field>({
      {"kgo.BrokerMaxWriteBytes", kNumber, "104857600", 1 << 10, 1 << 30},
      {"kgo.BrokerMaxReadBytes", kNumber, "104857600", 1 << 10, 1 << 30},
      {"kgo.RequestTimeoutOverhead", kDuration},
      {"kgo.ConnIdleTimeout", kDuration},
      {"kgo.MetadataMaxAge", kDuration, "5m", INT64_MIN, kHour},
      {"kgo.MetadataMinAge", kDuration, "5s", 10 * kMillisecond},
      {"kgo.Dialer"},
      {"kgo.DialTLSConfig"},
      {"kgo.DialTLS", kSwitch},
      // Producing.
      {"kgo.RequiredAcks", kConstant, "AllISRAcks"},
      {"kgo.DisableIdempotentWrite", kSwitch},
      {"kgo.MaxProduceRequestsInflightPerBroker", kNumber, "1"},
      {"kgo.TransactionalID", kText},
      {"kgo.ProducerBatchMaxBytes", kNumber, "1000012"},
      {"kgo.ProducerBatchMaxBytesFn"},
      {"kgo.MaxBufferedRecords", kNumber, "", 1},
      {"kgo.MaxBufferedBytes", kNumber, "", 0},
      {"kgo.ProducerLinger", kDuration, "", INT64_MIN, kMinute},
      {"kgo.ProduceRequestTimeout", kDuration, "", 100 * kMillisecond},
      {"kgo.RecordDeliveryTimeout", kDuration},
      // Consuming.
      {.name = "kgo.ConsumerGroup", .kind = kText, .key = "group.id"},
      {.name = "kgo.InstanceID", .kind = kText, .key = "group.instance.id"},
      {"kgo.ConsumePartitions"},
      {"kgo.FetchIsolationLevel", kConstant, "ReadUncommitted"},
      {"kgo.FetchMaxBytes", kNumber, "52428800"},
      {"kgo.FetchMaxWait", kDuration, "", 10 * kMillisecond},
      {"kgo.MaxConcurrentFetches", kNumber},
      {"kgo.SessionTimeout", kDuration, "45s", 100 * kMillisecond},
      {"kgo.RebalanceTimeout", kDuration, "", 100 * kMillisecond},
      {"kgo.HeartbeatInterval", kDuration, "3s"},
      {"kgo.AutoCommitInterval", kDuration, "", 100 * kMillisecond},
      {"kgo.DisableAutoCommit", kSwitch},
      {"kgo.GreedyAutoCommit", kSwitch},
      {"kgo.AutoCommitMarks", kSwitch},
      {"kgo.AutoCommitCallback"},
      {"kgo.OnPartitionsAssigned"},
      {"kgo.OnPartitionsRevoked"},
      {"kgo.OnPartitionsLost"},
  });
}();

/// The first of each part of the table.
inline constexpr std::string_view kFirstProducerOption = "kgo.RequiredAcks";
inline constexpr std::string_view kFirstConsumerOption = "kgo.ConsumerGroup";

}  // namespace kafkalint::franz_go
