#include "resolve/link/patterns.h"

#include <re2/re2.h>
#include <re2/set.h>

#include <span>

namespace kafkalint {
namespace {

void MatchTogether(std::span<const std::string_view> patterns, const std::set<std::string_view>& names,
                   NamesByPattern& matches) {
  RE2::Set automaton(RE2::Quiet, RE2::ANCHOR_BOTH);
  std::vector<std::string_view> valid;
  for (const std::string_view pattern : patterns) {
    if (automaton.Add(pattern, nullptr) >= 0) valid.push_back(pattern);
  }
  if (valid.empty()) return;
  if (!automaton.Compile()) {
    // Together they are past RE2's limit of memory.
    if (valid.size() == 1) return;
    MatchTogether(std::span(valid).first(valid.size() / 2), names, matches);
    return MatchTogether(std::span(valid).subspan(valid.size() / 2), names, matches);
  }
  std::vector<int> hits;
  for (const std::string_view name : names) {
    automaton.Match(name, &hits);
    for (const int hit : hits) matches[valid[static_cast<std::size_t>(hit)]].push_back(name);
  }
}

}  // namespace

NamesByPattern MatchPatterns(const std::set<std::string_view>& patterns, const std::set<std::string_view>& names) {
  NamesByPattern matches;
  MatchTogether(std::vector(patterns.begin(), patterns.end()), names, matches);
  return matches;
}

}  // namespace kafkalint
