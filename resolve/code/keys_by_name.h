#pragma once

#include <string_view>

#include "resolve/code/evaluator.h"

// For a guess only. A library that is not known may fill `config.kafka.topic` from a file. The key that is spelled
// like the access is then most likely its value.
namespace kafkalint {

/// Whether the end of a dotted key says that its value is the name of a topic or a group.
bool NamesTopicOrGroup(std::string_view key);

/// Gives the result of an access, which is unknown, the value of the one key that fits it best.
void FillByName(Evaluator& run, const Expr& access, Scope& scope, const Settings& keys, Datum& result);

}  // namespace kafkalint
