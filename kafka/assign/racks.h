#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kafka/assign/assign.h"

namespace kafkalint {

/// Which members are in a rack that holds a replica of a partition. Only the racks of members have numbers.
class Racks {
 public:
  /// One bit for each such rack.
  using Set = std::uint64_t;
  static constexpr int kNone = -1;

  explicit Racks(const GroupSpec& group);

  /// Whether any member has a rack. Ask nothing else where none has.
  bool Any() const { return count_ > 0; }
  int Count() const { return count_; }
  int Of(int member) const { return of_member_[member]; }
  Set Of(TopicPartition at) const { return sets_[at.topic][at.partition % sets_[at.topic].size()]; }
  static bool Has(Set set, int rack) { return rack != kNone && (set >> static_cast<unsigned>(rack) & 1U) != 0; }
  /// A member without a rack suits any partition.
  bool Suits(int member, TopicPartition at) const { return Of(member) == kNone || Has(Of(at), Of(member)); }

  /// Kafka goes by racks only where one of the members is near a replica, and the partitions differ in their racks.
  bool Matter(std::span<const int> topics, std::span<const int> members) const;

 private:
  const GroupSpec* group_;
  int count_ = 0;
  std::vector<int> of_member_;
  std::vector<std::vector<Set>> sets_;
};

}  // namespace kafkalint
