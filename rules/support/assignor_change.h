#pragma once

#include <optional>
#include <string>

#include "kafka/assign/assignor.h"
#include "model/diagnostic.h"
#include "model/system.h"

// How a running group gets to another assignor. In a rolling restart old and new members meet, and the coordinator
// refuses one that shares no assignor with the others. So a first step adds an assignor and removes none.
// `present` is the assignor that the group has now.
namespace kafkalint {

/// The steps to an assignor that balances across topics.
std::string BalanceRemedy(const Group& group, Assignor present);
/// The first of those steps. Absent where there is none that a rolling restart survives.
std::optional<Fix> BalanceFix(const System& system, const Group& group, Assignor present);

/// Whether the release of the set's library has a cooperative assignor.
bool CanCooperate(const MemberSet* set);
/// The steps to cooperative rebalances, for a group whose sets all can cooperate.
std::string CooperationRemedy(const Group& group, Assignor present);
/// The first of those steps. The second has no fix, as no file shows that the first was deployed.
std::optional<Fix> CooperationFix(const System& system, const Group& group, Assignor present);

}  // namespace kafkalint
