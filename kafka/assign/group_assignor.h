#pragma once

#include <optional>
#include <vector>

#include "kafka/assign/assignor.h"
#include "model/system.h"

// Which assignor a project's consumers offer, and which one their group ends up with.
namespace kafkalint {

struct AssignorList {
  /// The preferred one first. Under `group.protocol=consumer`, one of the broker's.
  std::vector<Assignor> assignors;
  /// The line that says so; not in source for a default.
  Span span;
  bool is_default = false;
};

/// Whether it surely has `group.protocol=consumer`, in a release that knows that protocol.
bool UsesConsumerProtocol(const Client& client);

/// Absent where the list is unknown, or holds an assignor that is not one of Kafka's.
std::optional<AssignorList> AssignorsOf(const Client& client);
/// The same for the list of the classic protocol, whichever protocol the client is on.
std::optional<AssignorList> ClassicAssignors(const Client& client);

/// What a member with this list sends to the coordinator.
AssignorOffer OfferOf(const AssignorList& list, int64_t members);

struct GroupAssignor {
  Assignor assignor = Assignor::kRange;
  Span span;
  bool is_default = false;
  /// Every member gives up all its partitions on each rebalance. One eager assignor in its list is enough for that.
  bool eager = true;
};

/// The stated strategy, else the coordinator's choice. Absent where that cannot be told, or the members share none.
std::optional<GroupAssignor> AssignorOf(const Group& group);

}  // namespace kafkalint
