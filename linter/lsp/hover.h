#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "linter/lsp/pointer.h"
#include "linter/lsp/snapshot.h"

namespace kafkalint {

enum class Markup : std::uint8_t { kMarkdown, kPlainText };

/// What Kafka makes of the setting or topic at the cursor, and the assignments of the groups that it bears on.
LspJson HoverAt(const Snapshot& snapshot, Span cursor, Markup markup);

/// Markdown, a section for each key, topic and group.
std::vector<std::string> DescribeSettings(const Snapshot& snapshot, const Pointer& pointer);
std::vector<std::string> DescribeTopics(const Snapshot& snapshot, const Pointer& pointer);
std::vector<std::string> DescribeGroups(const Snapshot& snapshot, const Pointer& pointer);

}  // namespace kafkalint
