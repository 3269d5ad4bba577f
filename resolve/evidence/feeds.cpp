#include "resolve/evidence/feeds.h"

#include <algorithm>

#include "model/text.h"
#include "resolve/evidence/words.h"

namespace kafkalint {

Evidence JudgeFeed(const TopicEnd& writer, const TopicEnd& reader, std::string_view topic) {
  const Application& one = *writer.application;
  const Application& other = *reader.application;
  const Comparison clusters = Compare(*writer.site, *reader.site);
  if (clusters.relation < Relation::kUnknown) return clusters.evidence;
  if (&one == &other) return Evidence::kSameProgram;
  if (RunTogether(*writer.site, *reader.site)) return Evidence::kSameEnvironment;
  // Another way to run the same program, or a copy of its module.
  if (one.name == other.name && (one.folder == other.folder || one.framework_facts)) return Evidence::kCopy;
  if (one.workload != nullptr && other.workload != nullptr && (one.workload->wiring || other.workload->wiring))
    return Evidence::kOtherDeployment;
  if (const Evidence samples = AsSamples(*writer.site, *reader.site); samples != Evidence::kNone) return samples;
  if (IsStockName(topic) && !IsFirmLink(*writer.site, *reader.site)) return Evidence::kStockName;
  return clusters.relation == Relation::kSame ? clusters.evidence : Evidence::kSameName;
}

bool IsFirmLink(const Site& a, const Site& b) {
  const auto is_remote = [](const Address& address) { return Contains(address.host, "."); };
  return RunTogether(a, b) ||
         (Compare(a, b).relation == Relation::kSame && std::ranges::any_of(a.addresses, is_remote) &&
          std::ranges::any_of(b.addresses, is_remote));
}

}  // namespace kafkalint
