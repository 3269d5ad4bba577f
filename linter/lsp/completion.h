#pragma once

#include "linter/lsp/snapshot.h"

namespace kafkalint {

/// The keys, the values, the topics or, in a suppression comment, the rules that can stand at the cursor. The names of
/// topics come from `whole`, which may be an older run.
LspJson CompletionsAt(const Snapshot& snapshot, const Snapshot& whole, Span cursor);

}  // namespace kafkalint
