#pragma once

#include "rules/rule.h"

namespace kafkalint::policy_violation {

/// Holds everything that a `[[policy.rules]]` table applies to against it.
void CheckPolicyRule(const System& system, const PolicyRule& rule, Findings& findings);

/// Whether two texts are the same value of the key to Kafka.
bool IsSameValue(std::string_view key, std::string_view one, std::string_view other);

}  // namespace kafkalint::policy_violation
