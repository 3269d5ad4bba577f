#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "model/diagnostic.h"
#include "model/system.h"

namespace kafkalint {

using Findings = std::vector<Diagnostic>;

/// What a run must compare the system with for a rule to find all that it can.
enum class Compared : std::uint8_t { kNothing, kRef, kUpgrade };

/// A check and its page. `rules/FAMILY/some_id.cpp` defines `some_id::kRule`, which is all it takes to add
/// one. Code that rules share lives in `rules/support/`.
struct Rule {
  std::string_view id;
  /// The highest that it reports.
  Severity severity = Severity::kWarning;
  /// Off unless this preset is chosen.
  std::string_view preset;
  Compared needs = Compared::kNothing;
  /// One sentence on what it finds.
  std::string_view summary;
  /// Markdown paragraphs: why it matters, and when it reports at a lower level or not at all.
  std::string_view why;
  /// For an error, what the real software says, as the conformance suite sees it.
  std::string_view exception;
  /// For an example of a change, the project at the ref. `bad` then holds only the files that change.
  std::string_view earlier;
  /// For an example of an upgrade, the value of --upgrade-to.
  std::string_view upgrade;
  /// Two small projects, each file under a line `-- path --`. The first gets the finding at `severity`.
  /// The second holds only the files that change, and then gets neither this finding nor any error.
  std::string_view bad;
  std::string_view good;
  void (*check)(const System& system, Findings& findings) = nullptr;
};

/// Sorted by id.
std::span<const Rule* const> AllRules();
const Rule* FindRule(std::string_view id);

}  // namespace kafkalint
