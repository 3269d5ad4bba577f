#include "resolve/link/twins.h"

#include <algorithm>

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

}  // namespace kafkalint
