#include "linter/fix/joint_trial.h"

#include <algorithm>

namespace kafkalint {
namespace {

/// A file's trials end when they have parsed this much, or this many times its size. The rest get no fix.
constexpr std::size_t kMostBytesTried = std::size_t{4} << 20U;
constexpr std::size_t kFewestTrials = 16;

class Trials {
 public:
  explicit Trials(const Draft& original)
      : original_(original),
        health_(FileHealth::Of(original)),
        left_(std::max(kFewestTrials, kMostBytesTried / (original.size() + 1))) {}

  void Try(std::span<Proposal*> proposals) {
    while (!proposals.empty() && left_ > 0) {
      TakenPlaces taken;
      // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): no address decides the order.
      const auto later = std::stable_partition(proposals.begin(), proposals.end(),
                                               [&](const Proposal* each) { return taken.Take(each->edits); });
      TryTogether({proposals.begin(), later}, taken);
      proposals = {later, proposals.end()};
    }
  }

 private:
  void TryTogether(std::span<Proposal*> proposals, const TakenPlaces& taken) {
    --left_;
    Draft draft = original_;
    draft.ReplaceAll(taken.Edits());
    const FileHealth health = FileHealth::Of(draft);
    FileHealth expected = health_;
    for (const Proposal* each : proposals) expected.values += each->additions;
    if (proposals.size() == 1 ? health.IsAsGoodAs(health_) : health == expected) {
      for (Proposal* each : proposals) each->is_sound = true;
    } else if (proposals.size() > 1) {
      Try(proposals.first(proposals.size() / 2));
      Try(proposals.subspan(proposals.size() / 2));
    }
  }

  const Draft& original_;
  FileHealth health_;
  std::size_t left_;
};

}  // namespace

bool TakenPlaces::Take(std::span<const Edit> edits) {
  const auto is_free = [&](const Edit& edit) {
    const Span span = edit.span;
    const auto after = edits_.upper_bound({span.file, span.end, UINT32_MAX});
    return after == edits_.begin() || std::prev(after)->first.file != span.file ||
           std::prev(after)->first.end < span.begin;
  };
  if (!std::ranges::all_of(edits, is_free)) return false;
  for (const Edit& edit : edits) edits_.emplace(edit.span, &edit);
  return true;
}

std::vector<Edit> TakenPlaces::Edits() const {
  std::vector<Edit> edits;
  edits.reserve(edits_.size());
  for (const auto& [span, edit] : edits_) edits.push_back(*edit);
  return edits;
}

void TryProposals(const Draft& original, std::span<Proposal> proposals) {
  std::vector<Proposal*> all;
  for (Proposal& proposal : proposals) {
    proposal.is_sound = original.IsCode();
    if (!proposal.is_sound) all.push_back(&proposal);
  }
  Trials(original).Try(all);
}

}  // namespace kafkalint
