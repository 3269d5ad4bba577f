#pragma once

#include <map>
#include <span>
#include <vector>

#include "linter/files/workspace.h"
#include "linter/fix/draft.h"
#include "model/diagnostic.h"
#include "model/system.h"

namespace kafkalint {

using Drafts = std::map<FileId, Draft>;

/// Makes planned fixes in `drafts`, which starts empty, and tells which. One is left out where it would break its file
/// or repeat a key beside the others, or where an earlier one has touched its place.
std::vector<bool> ApplyFixes(Workspace& workspace, std::span<const Fix* const> fixes, Drafts& drafts);

/// Works out the edits of each fix, as if it were the only one, and drops those that cannot be written or that
/// would change more than they name.
void PlanFixes(Workspace& workspace, const System& system, std::span<Diagnostic> findings);

}  // namespace kafkalint
