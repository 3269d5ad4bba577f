#include "rules/rule.h"

namespace kafkalint::unused_suppression {

// It has no check: only the runner sees comments, and what the other rules found.
extern const Rule kRule = {
    .id = "unused-suppression",
    .severity = Severity::kInfo,
    .summary = "A `kafkalint: ignore` comment suppresses nothing.",
    .why = R"(A comment that has outlived its finding would hide the next one on that line. One that is misspelled, or
that names no rule, never did what its writer meant.

A comment for a rule that is off counts as used where the rule would find something. With `--profile`, only misspelled
comments are reported, since another profile may need the rest.)",
    .bad = R"(-- producer.properties --
# kafkalint: ignore[invalid-value] converted at start-up
batch.size=16384
)",
    .good = R"(-- producer.properties --
batch.size=16384
)",
};

}  // namespace kafkalint::unused_suppression
