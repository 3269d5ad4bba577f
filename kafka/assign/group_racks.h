#pragma once

#include <span>

#include "kafka/assign/group_plan.h"

namespace kafkalint {

/// Gives the members and the topics of a planned group their racks, where all of them are known. The replicas of
/// each topic are laid on the racks in turn, from the first.
void AddRacks(std::span<const Headcount> counts, GroupSpec& spec);

/// The group as it is, and as it would be had its topics started on other racks, which Kafka chooses at random.
std::vector<GroupSpec> PlacementsOf(const GroupSpec& spec);

}  // namespace kafkalint
