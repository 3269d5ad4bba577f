#include "resolve/evidence/members.h"

#include <algorithm>

#include "resolve/evidence/words.h"

namespace kafkalint {
namespace {

/// One module kept twice, as a course keeps its solution: the same name, and a listener of the same name.
bool AreCopies(const Membership& a, const Membership& b) {
  return std::ranges::any_of(a.members, [&](const MemberSet& ours) {
    return std::ranges::any_of(b.members, [&](const MemberSet& theirs) {
      return ours.application->framework_facts && ours.application->name == theirs.application->name &&
             ours.listener->name == theirs.listener->name;
    });
  });
}

}  // namespace

bool AreDeployedTogether(const Membership& a, const Membership& b) {
  return a.workload != nullptr && b.workload != nullptr && a.workload->environment == b.workload->environment;
}

Evidence JudgeMembers(const Membership& a, const Membership& b) {
  const Comparison clusters = Compare(a.site, b.site);
  if (clusters.relation < Relation::kUnknown) return clusters.evidence;
  if (AreDeployedTogether(a, b)) return Evidence::kSameEnvironment;
  if (a.workload != nullptr && b.workload != nullptr && (a.workload->wiring || b.workload->wiring))
    return Evidence::kOtherDeployment;
  if (a.is_inferred || b.is_inferred) return Evidence::kInferred;
  if (const Evidence samples = AsSamples(a.site, b.site); samples != Evidence::kNone) return samples;
  if (AreCopies(a, b)) return Evidence::kCopy;
  if (IsStockGroupId(a.id.text)) return Evidence::kStockName;
  return clusters.relation == Relation::kSame ? clusters.evidence : Evidence::kSameName;
}

}  // namespace kafkalint
