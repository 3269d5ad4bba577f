#include "linter/suppress/known_findings.h"

#include <map>

#include "linter/terminal.h"

namespace kafkalint {

// Printable text comes back from JSON as it went in, which a stray byte would not.
std::vector<KnownFinding> EntriesFor(const Diagnostic& finding, const std::string& file) {
  std::vector<KnownFinding> entries;
  const auto add = [&](const MergedFinding& one) {
    entries.push_back({Printable(file), std::string(finding.rule), Printable(one.subject), finding.severity,
                       Printable(one.message), one.extent});
  };
  if (finding.merged.empty()) add({finding.subject, finding.message, finding.extent});
  for (const MergedFinding& one : finding.merged) add(one);
  return entries;
}

KnownMatcher::KnownMatcher(std::vector<Entry> known, std::vector<Entry> found, IsWorse is_worse, bool follows_moves)
    : known_(std::move(known)),
      found_(std::move(found)),
      is_worse_(is_worse),
      used_(known_.size()),
      paired_(found_.size()) {
  for (const Entry& entry : found_) {
    open_.resize(std::max(open_.size(), entry.origin + 1));
    ++open_[entry.origin];
  }
  if (follows_moves) Pair([](const Entry& f) { return Key{f.rule, f.line, f.subject}; });
  Pair([](const Entry& f) { return Key{f.rule, f.file, f.subject, f.message}; });
  // Its numbers or its wording changed.
  Pair([](const Entry& f) { return Key{f.rule, f.file, f.subject}; });
  // A group's subject depends on the folder that is analysed.
  Pair([](const Entry& f) { return Key{f.rule, f.file, f.message}; });
  // A finding about a whole group points at whichever file matters most.
  Pair([](const Entry& f) { return Key{f.rule, f.subject}; }, true);
  if (!follows_moves) return;
  Pair([](const Entry& f) { return Key{f.rule, f.line}; }, true);
  Pair([](const Entry& f) { return Key{f.rule, f.message}; });
}

void KnownMatcher::Pair(const std::function<Key(const Entry&)>& key_of, bool only_across_files) {
  std::multimap<Key, std::size_t> unused;
  for (std::size_t i = 0; i < known_.size(); ++i) {
    if (!used_[i]) unused.emplace(key_of(known_[i]), i);
  }
  for (std::size_t i = 0; i < found_.size(); ++i) {
    if (paired_[i] || (only_across_files && !found_[i].spans_files)) continue;
    const Key key = key_of(found_[i]);
    const auto entry = unused.lower_bound(key);
    if (entry == unused.end() || entry->first != key) continue;
    const Entry& known = known_[entry->second];
    if (found_[i].severity < known.severity || (found_[i].severity == known.severity && !is_worse_(found_[i], known)))
      --open_[found_[i].origin];
    used_[entry->second] = paired_[i] = true;
    unused.erase(entry);
  }
}

bool KnownMatcher::IsKnown(std::size_t origin) const { return origin < open_.size() && open_[origin] == 0; }

std::vector<KnownFinding> KnownMatcher::Unused() const {
  std::vector<KnownFinding> unused;
  for (std::size_t i = 0; i < known_.size(); ++i) {
    if (!used_[i]) unused.push_back(static_cast<const KnownFinding&>(known_[i]));
  }
  return unused;
}

}  // namespace kafkalint
