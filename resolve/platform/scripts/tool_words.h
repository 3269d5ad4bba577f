#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/value.h"

// The arguments of Kafka's command-line tools.
namespace kafkalint {

using ToolWords = std::span<const Value>;

/// Whether the word names the tool, in any folder and with or without `.sh`.
bool Runs(const Value& word, std::string_view tool);
/// What follows a flag, as `--flag value` or `--flag=value`.
std::vector<Value> ValuesOf(ToolWords words, std::string_view flag);
/// Unknown where the flag is given twice.
std::optional<Value> FlagValue(ToolWords words, std::string_view flag);
bool Has(ToolWords words, std::string_view flag);
/// A word that is not known, where no flag waits for a value, may hold any flags.
const Value* UnknownFlags(ToolWords arguments);

}  // namespace kafkalint
