#pragma once

#include <string>
#include <vector>

#include "linter/report/report.h"

// What was checked and what was not, in the same words for every format.
namespace kafkalint {

/// Whether no file gave anything to check.
bool CheckedNothing(const Summary& summary);
/// "2 clients, 1 topic and 1 group from 3 files".
std::string CheckedParts(const Summary& summary);
/// A sentence for each kind of thing that was not checked.
std::vector<std::string> UncheckedLines(const Summary& summary);
/// A sentence on what was checked, and then those.
std::vector<std::string> CoverageLines(const Summary& summary);
/// The same with the counts of findings, and how many were left out. It holds no text of the repository.
std::vector<std::string> SummaryLines(const Report& report, bool color);

}  // namespace kafkalint
