#include "rules/rule.h"
#include "rules/support/file_problems.h"

namespace kafkalint::unreadable_file {
namespace {

void Check(const System& system, Findings& findings) {
  ReportFileProblems(system, FileProblem::Kind::kUnreadable, Severity::kWarning,
                     "mend its permissions, or exclude it in kafkalint.toml", findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "unreadable-file",
    .severity = Severity::kWarning,
    .summary = "A file or folder that may configure Kafka cannot be read.",
    .why = R"(Its settings are not checked, and silence about them should not be taken for a pass. The other files
are still checked.)",
    .check = Check,
};

}  // namespace kafkalint::unreadable_file
