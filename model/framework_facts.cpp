#include "model/framework_facts.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace kafkalint {

void FrameworkFacts::IndexLines() {
  by_place.resize(properties.size());
  std::iota(by_place.begin(), by_place.end(), 0);
  std::ranges::sort(by_place, {}, [this](std::uint32_t at) { return std::pair(properties[at].key_span, at); });
}

std::vector<const FrameworkProperty*> FrameworkFacts::LinesAt(Span key) const {
  const auto place = [this](std::uint32_t at) { return properties[at].key_span; };
  std::vector<const FrameworkProperty*> lines;
  for (const std::uint32_t at : std::ranges::equal_range(by_place, key, {}, place)) lines.push_back(&properties[at]);
  return lines;
}

}  // namespace kafkalint
