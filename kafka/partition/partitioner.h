#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace kafkalint {

enum class KeyHash : uint8_t {
  kMurmur2,          ///< the Java producer, and librdkafka's `murmur2` and `murmur2_random`
  kCrc32,            ///< librdkafka's `consistent` and its default, `consistent_random`
  kFnv1a,            ///< librdkafka's `fnv1a` and `fnv1a_random`
  kConsumerOffsets,  ///< a group id's partition of `__consumer_offsets`
  kKafkaJsLegacy,    ///< the default of KafkaJS before 2.0, and its `LegacyPartitioner` since
};

inline constexpr std::array kKeyHashes = {KeyHash::kMurmur2, KeyHash::kCrc32, KeyHash::kFnv1a,
                                          KeyHash::kConsumerOffsets, KeyHash::kKafkaJsLegacy};

/// The default of the broker's `offsets.topic.num.partitions`.
inline constexpr int kDefaultOffsetsPartitions = 50;

/// `murmur2`, `crc32`, `fnv1a`, `consumer-offsets` or `kafkajs-legacy`.
std::string_view NameOf(KeyHash hash);
std::optional<KeyHash> FindKeyHash(std::string_view name);

/// The number whose remainder by the partition count is the key's partition.
uint32_t HashKey(KeyHash hash, std::string_view key);

int PartitionOfKey(KeyHash hash, std::string_view key, int partitions);

/// The share of all possible keys, from 0 to 1, whose partition changes when a topic goes from one count to another.
double RemappedShare(int partitions_before, int partitions_after);

}  // namespace kafkalint
