#include "resolve/link/twins.h"

#include <algorithm>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// Only so many neighbours are compared, which keeps a name that every sample has linear.
constexpr std::size_t kMostNeighbours = 64;

/// Compose files, overlays, values and variable files each describe a whole deployment.
bool IsWholeDeployment(std::string_view environment) {
  const std::string_view name = FileName(PathOfEnvironment(environment));
  return Contains(name, "compose") || Contains(name, "values") || name.starts_with("kustomization") ||
         name.ends_with(".tfvars");
}

bool AreAlternatives(const Site& a, const Site& b) {
  if (a.environment.empty() || b.environment.empty() || a.environment == b.environment) return false;
  if (PathOfEnvironment(a.environment) == PathOfEnvironment(b.environment))
    return Contains(a.environment, "#") && Contains(b.environment, "#");
  const bool are_parallel = FileName(a.path) == FileName(b.path) && (a.cluster == nullptr || a.cluster != b.cluster);
  return (are_parallel && a.addresses.empty()) ||
         (IsWholeDeployment(a.environment) && IsWholeDeployment(b.environment));
}

/// A Spring module with several main classes is packaged as one of them.
bool AreSiblings(const Application* a, const Application* b) {
  return a != nullptr && b != nullptr && a->framework_facts && b->framework_facts && a->folder == b->folder;
}

bool IsInReach(const Declaration& a, const Declaration& b) {
  const bool is_near = IsInside(a.site.path, b.home) || IsInside(b.site.path, a.home);
  return is_near ? !AreSeparateSamples(a.site.path, b.site.path) : ReachesAcross(a, b.site);
}

bool SaysNothing(const Site& site) {
  return site.cluster == nullptr && site.addresses.empty() && site.cluster_name.empty();
}

bool AreTwins(const Declaration& a, const Declaration& b) {
  if (a.topic->if_absent || b.topic->if_absent || a.topic->span == b.topic->span) return false;
  if (IsSameProgram(a.application, b.application)) return a.application == b.application;
  if ((a.site.is_sample || b.site.is_sample) && a.application != nullptr && b.application != nullptr) return false;
  if (AreSiblings(a.application, b.application) || AreAlternatives(a.site, b.site) || !IsInReach(a, b)) return false;
  const Relation relation = Compare(a.site, b.site);
  // A file that names no cluster is for the one that the program beside it uses.
  const bool is_the_only_link = (a.application == nullptr) != (b.application == nullptr) &&
                                a.site.stage == b.site.stage && SaysNothing((a.application == nullptr ? a : b).site) &&
                                !IsLocal((a.application == nullptr ? b : a).site);
  return relation == Relation::kSame || (relation == Relation::kUnknown && is_the_only_link);
}

void NoteListing(const Declaration& listing, const Declaration& declared) {
  const Relation relation = Compare(listing.site, declared.site);
  if (declared.topic->if_absent || !IsInReach(listing, declared) || relation < Relation::kUnknown) return;
  // A listing that names no cluster is of a real one, and not of a developer's own.
  if (relation == Relation::kUnknown &&
      (IsLocal(declared.site) || (declared.site.stage != Stage::kAny && declared.site.stage != Stage::kProduction &&
                                  listing.site.stage == Stage::kAny)))
    return;
  std::optional<Value>& earlier = declared.topic->earlier_partitions;
  const bool differ = earlier && earlier->text != listing.topic->partitions->text;
  earlier = differ ? Value::Unknown({Cause::kDeclarationsDiffer}) : listing.topic->partitions;
  declared.topic->earlier_source = "on the cluster";
}

}  // namespace

void FindTwins(Declarations::Namesakes namesakes) {
  std::ranges::stable_sort(namesakes, {}, [](const Declaration* one) { return one->topic->span; });
  for (std::size_t later = 1; later < namesakes.size(); ++later) {
    const Declaration& b = *namesakes[later];
    for (std::size_t earlier = later - std::min(later, kMostNeighbours); earlier < later; ++earlier) {
      const Declaration& a = *namesakes[earlier];
      if (a.topic->observed != b.topic->observed) a.topic->observed ? NoteListing(a, b) : NoteListing(b, a);
      if (!a.topic->observed && !b.topic->observed && AreTwins(a, b)) b.topic->twins.push_back(a.topic);
    }
  }
}

}  // namespace kafkalint
