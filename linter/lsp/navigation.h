#pragma once

#include "linter/lsp/snapshot.h"

namespace kafkalint {

/// For a placeholder, the lines that give its value. For a topic's name, its declarations.
LspJson DefinitionsAt(const Snapshot& snapshot, Span cursor);
/// The sends and subscriptions of the topic at the cursor.
LspJson ReferencesAt(const Snapshot& snapshot, Span cursor, bool with_declarations);

}  // namespace kafkalint
