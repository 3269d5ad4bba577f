#pragma once

#include <map>
#include <span>

#include "linter/files/workspace.h"
#include "linter/fix/draft.h"
#include "model/diagnostic.h"
#include "model/system.h"

namespace kafkalint {

using Drafts = std::map<FileId, Draft>;

/// Makes all of a fix's changes in the drafts, or none: where one cannot be written in its file's syntax, would break
/// the file or repeat a key, or where an earlier fix has touched its place.
bool ApplyFix(Workspace& workspace, const Fix& fix, Drafts& drafts);

/// Works out the edits of each fix, as if it were the only one, and drops those that cannot be written or that
/// would change more than they name.
void PlanFixes(Workspace& workspace, const System& system, std::span<Diagnostic> findings);

}  // namespace kafkalint
