#pragma once

#include <string_view>

#include "kafka/library/owner.h"
#include "model/diagnostic.h"

// How much a line that nothing reads matters. docs/levels.md states the rule.
namespace kafkalint {

/// Whether the two surely mean the same to Kafka. A fallback equals only another, since a deployment may replace it.
bool AreSameValue(std::string_view key, const Value& wanted, const Value& effective);

/// Whether everything that the line aims at works with its value anyway. `owner` is where the line stands.
bool HoldsAnyway(const Owner& owner, const Aim& aim, const Value& value);

/// Warning where the line would have changed something that matters, else info. For an info, the label says why.
void SetLevelOfDeadLine(const Owner& owner, const Aim& aim, const Value& value, Diagnostic& finding);

inline constexpr std::string_view kSameWithoutIt = "the value is the same without it";

}  // namespace kafkalint
