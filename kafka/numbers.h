#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "kafka/catalog/catalog.h"
#include "kafka/refusal.h"

namespace kafkalint {

/// What "16KB" or "30s" comes to in the key's own unit. Nothing where it is ambiguous: "1M" may be a month.
std::optional<std::int64_t> WithoutUnit(std::string_view key, std::string_view text);

/// Why a numeric key refuses this trimmed text: it is no number of the key's type, or is out of bounds.
/// The text may have holes, and is then refused only if no filling would do.
std::optional<Refusal> CheckNumber(const KeyDef& key, std::string_view text);

}  // namespace kafkalint
