#pragma once

#include "languages/jvm/failure_search.h"

namespace kafkalint {

using jvm::OnlyLogs;

/// Whether the code may tell an error handler which record of a batch failed.
bool NamesFailedRecord(jvm::ClassPath& program);

}  // namespace kafkalint
