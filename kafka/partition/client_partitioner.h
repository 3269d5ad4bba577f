#pragma once

#include <cstdint>
#include <string_view>

#include "kafka/catalog/effective.h"
#include "model/client.h"
#include "model/value.h"

namespace kafkalint {

/// How a producer of any library chooses the partition of a record that has a key.
struct Partitioning {
  enum class Kind : std::uint8_t { kUnknown, kHashesKey, kIgnoresKey };

  Kind kind = Kind::kUnknown;
  /// Producers agree on every key's partition exactly where this is the same: "murmur2", "CRC32".
  std::string_view hash;
  /// The setting that chooses the partitioner.
  Effective chosen_by;
};

inline constexpr std::string_view kMurmur2 = "murmur2";
inline constexpr std::string_view kCrc32 = "CRC32";
inline constexpr std::string_view kFnv1a = "FNV-1a";
/// It clears the hash's sign bit where the other takes its absolute value.
inline constexpr std::string_view kMaskedFnv1a = "masked FNV-1a";
/// It rounds its products, and so agrees with no other.
inline constexpr std::string_view kLegacyMurmur2 = "its legacy hash";

/// A library may have a partitioner for each `topic`.
Partitioning PartitioningOf(const Client& producer, const Value& topic);

}  // namespace kafkalint
