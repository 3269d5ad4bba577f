#include "resolve/link/twins.h"

#include <algorithm>
#include <string>

#include "model/text.h"

namespace kafkalint {
namespace {

/// Only so many neighbours are compared, which keeps a name that every sample has linear.
constexpr std::size_t kMostNeighbours = 64;

void NoteListing(const Declaration& listing, const Declaration& declared) {
  if (!IsListingOf(listing, declared)) return;
  std::optional<Value>& earlier = declared.topic->earlier_partitions;
  const bool differ = earlier && earlier->text != listing.topic->partitions->text;
  earlier = differ ? Value::Unknown({Cause::kDeclarationsDiffer}) : listing.topic->partitions;
  declared.topic->earlier_source = "on the cluster";
}

}  // namespace

void FindTwins(DeclarationList same_name) {
  std::ranges::stable_sort(same_name, {}, [](const Declaration* one) { return one->topic->span; });
  for (std::size_t later = 1; later < same_name.size(); ++later) {
    const Declaration& b = *same_name[later];
    for (std::size_t earlier = later - std::min(later, kMostNeighbours); earlier < later; ++earlier) {
      const Declaration& a = *same_name[earlier];
      if (a.topic->observed != b.topic->observed) a.topic->observed ? NoteListing(a, b) : NoteListing(b, a);
      if (!a.topic->observed && !b.topic->observed && AreTwins(a, b)) b.topic->twins.push_back(a.topic);
    }
  }
}

void FindCollisions(const std::map<std::string_view, DeclarationList>& by_name) {
  std::map<std::string, std::vector<const DeclarationList*>> by_metric_name;
  for (const auto& [name, same_name] : by_name) {
    if (name.find_first_of("._") != std::string_view::npos)
      by_metric_name[ReplaceAll(name, ".", "_")].push_back(&same_name);
  }
  for (const auto& [metric_name, spellings] : by_metric_name) {
    if (spellings.size() < 2) continue;
    DeclarationList alike;
    for (const DeclarationList* same_name : spellings) alike.insert(alike.end(), same_name->begin(), same_name->end());
    // What a listing shows exists already, so it comes first.
    std::ranges::stable_sort(alike, {},
                             [](const Declaration* one) { return std::pair(!one->topic->observed, one->topic->span); });
    for (std::size_t later = 1; later < alike.size(); ++later) {
      const Declaration& b = *alike[later];
      for (std::size_t earlier = later - std::min(later, kMostNeighbours); earlier < later; ++earlier) {
        const Declaration& a = *alike[earlier];
        if (b.topic->collides_with == nullptr && a.topic->name.text != b.topic->name.text && AreOnOneCluster(a, b))
          b.topic->collides_with = a.topic;
      }
    }
  }
}

}  // namespace kafkalint
