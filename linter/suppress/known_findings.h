#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "linter/report/report.h"

namespace kafkalint {

/// One entry for each finding that this one speaks for, so that a line which comes to harm one more is reported again.
std::vector<KnownFinding> EntriesFor(const Diagnostic& finding, const std::string& file);

/// Pairs what a run found with what was known, each at most once, from the closest likeness to the loosest.
class KnownMatcher {
 public:
  struct Entry : KnownFinding {
    /// For one that was found, the number of its finding.
    std::size_t origin = 0;
    bool spans_files = false;
    /// A baseline has neither.
    std::string line;
    std::vector<std::string> profiles;
  };
  using IsWorse = bool (*)(const Entry& found, const Entry& known);

  /// `follows_moves` also pairs a finding with one that was in another file.
  KnownMatcher(std::vector<Entry> known, std::vector<Entry> found, IsWorse is_worse, bool follows_moves);

  /// Whether all the entries of that finding were known, and none has become worse.
  bool IsKnown(std::size_t origin) const;
  std::vector<KnownFinding> Unused() const;
  const std::vector<Entry>& found() const { return found_; }

 private:
  using Key = std::array<std::string_view, 5>;

  void Pair(const std::function<Key(const Entry&)>& key_of, bool only_across_files = false);

  std::vector<Entry> known_;
  std::vector<Entry> found_;
  IsWorse is_worse_;
  std::vector<bool> used_;
  std::vector<bool> paired_;
  /// For each finding, how many of its entries are new or worse.
  std::vector<std::size_t> open_;
};

}  // namespace kafkalint
