#pragma once

#include <string>

#include "linter/report/report.h"

namespace kafkalint {

/// Takes the findings that a baseline file knows out of the report, and notes the entries that are stale. Where `path`
/// is empty, each project has the file that its kafkalint.toml names. Throws UsageError where one is not a baseline.
void ApplyBaselines(const std::string& path, const AnalysisOptions& options, const RuleChoice& choice, Report& report);

/// The same for the findings of one project, and the file that it names.
void DropBaselined(const Project& project, std::vector<Diagnostic>& findings);

/// Records the report's findings. Entries that the file has for files or rules outside this run stay.
void WriteBaseline(const std::string& path, const AnalysisOptions& options, const RuleChoice& choice,
                   const Report& report);

}  // namespace kafkalint
