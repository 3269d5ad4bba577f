#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "kafka/library/library_keys.h"
#include "linter/lsp/cursor.h"
#include "linter/lsp/snapshot.h"

namespace kafkalint {

/// Where a topic's name is being typed, how many of its bytes are there. `line` ends at the cursor.
std::optional<std::size_t> TopicTypedAt(const Snapshot& snapshot, Span cursor, std::string_view line,
                                        const std::optional<Cursor>& typing);

/// The names that the repository declares or uses, but for the half of one that is being typed in the file at `path`.
std::vector<KnownKey> TopicNames(const Snapshot& whole, std::string_view path, std::string_view typed);

}  // namespace kafkalint
