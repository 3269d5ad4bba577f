#include "resolve/link/declarations.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "kafka/broker/cluster_settings.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/build/nearest.h"

namespace kafkalint {
namespace {

using Namesakes = Declarations::Namesakes;

/// A name with more declarations than this is only looked for in the user's own folders.
constexpr std::size_t kMostNamesakes = 64;

/// Higher is better; nothing where something speaks against the link.
std::optional<std::tuple<int, bool, std::size_t>> RankOf(const Declaration& declaration, const TopicUser& user) {
  if (IsSameProgram(declaration.application, user.application)) return std::nullopt;
  const Relation relation = Compare(declaration.site, user.site);
  const bool may_move = IsLocal(user.site) && user.site.environment.empty();
  if (relation == Relation::kDifferent || (relation == Relation::kLocalAndRemote && !may_move)) return std::nullopt;
  const bool shares_stage = user.site.stage != Stage::kAny && declaration.site.stage == user.site.stage;
  const bool run_together = !user.site.environment.empty() && declaration.site.environment == user.site.environment;
  return std::tuple(static_cast<int>(relation), shares_stage || run_together,
                    CommonFolder(user.site.path, declaration.site.path).size());
}

/// The user's own declaration counts beside the best of the others, as the cluster sees both.
Namesakes Best(const Namesakes& candidates, const TopicUser& user) {
  Namesakes own;
  Namesakes others;
  std::tuple<int, bool, std::size_t> top;
  for (const Declaration* candidate : candidates) {
    const auto rank = RankOf(*candidate, user);
    if (candidate->application != nullptr && candidate->application == user.application) {
      own.push_back(candidate);
    } else if (rank && *rank >= top) {
      if (*rank > top) others.clear();
      others.push_back(candidate);
      top = *rank;
    }
  }
  if (own.empty() || std::get<0>(top) >= static_cast<int>(Relation::kUnknown))
    own.insert(own.end(), others.begin(), others.end());
  return own;
}

/// Drops those that only apply where nothing else does: a saved listing, and after it a binding's own provisioning.
void KeepStrongest(Namesakes& candidates) {
  const auto weakness = [](const Declaration* one) { return one->topic->if_absent ? 2 : one->topic->observed ? 1 : 0; };
  const int least = weakness(*std::ranges::min_element(candidates, {}, weakness));
  std::erase_if(candidates, [&](const Declaration* one) { return weakness(one) > least; });
}

Value CountOf(const Declaration& declaration, const TopicUser& user) {
  const Topic& topic = *declaration.topic;
  Value count = PartitionCount(topic, topic.cluster != nullptr ? topic.cluster : user.site.cluster);
  if (!count.span.InSource()) count.span = topic.span;
  return topic.earlier_partitions && count.IsKnown() && topic.earlier_partitions->AsInteger() > count.AsInteger()
             ? *topic.earlier_partitions
             : count;
}

bool MayBeNamed(const Value& declared, std::string_view name) {
  return declared.certainty == Certainty::kUnknown ||
         MatchesGlob(ReplaceAll(declared.text, std::string(1, kHole), "*"), name);
}

}  // namespace

bool IsSameProgram(const Application* a, const Application* b) {
  return a != nullptr && b != nullptr && a->folder == b->folder && a->name == b->name;
}

bool ReachesAcross(const Declaration& declaration, const Site& site) {
  if (!site.environment.empty() && declaration.site.environment == site.environment) return true;
  return !IsStockName(declaration.topic->name.text) && !AreSeparateSamples(declaration.site.path, site.path);
}

void Declarations::Add(Declaration declaration) {
  const std::string_view name = declaration.topic->name.IsKnown() ? std::string_view(declaration.topic->name.text) : "";
  Namesakes& at_home = by_home_[{name, declaration.home}];
  if (at_home.size() > kMostInOneHome) return;
  const Declaration& added = all_.emplace_back(std::move(declaration));
  at_home.push_back(&added);
  by_name_[name].push_back(&added);
}

Namesakes Declarations::PastLimit() const {
  Namesakes past;
  for (const auto& [name_and_home, at_home] : by_home_) {
    if (at_home.size() > kMostInOneHome && !name_and_home.first.empty()) past.push_back(at_home.back());
  }
  return past;
}

std::optional<Namesakes> Declarations::InReach(std::string_view name, const TopicUser& user) const {
  Namesakes found;
  const auto all = by_name_.find(name);
  if (all == by_name_.end()) return found;
  for (std::string_view folder = user.site.path;; folder = Folder(folder)) {
    if (const auto level = by_home_.find({name, folder}); level != by_home_.end()) {
      if (level->second.size() > kMostInOneHome) return std::nullopt;
      // Where no program marks out the samples, a stock name is only looked for close by.
      const bool is_crowded = level->second.size() > 2 && IsStockName(name) && !name.empty();
      std::ranges::copy_if(level->second, std::back_inserter(found), [&](const Declaration* one) {
        const bool is_close = folder == user.site.path ||
                              CommonFolder(user.site.path, one->site.path).size() > folder.size() ||
                              Compare(one->site, user.site) == Relation::kSame;
        return (is_close || !is_crowded) && !AreSeparateSamples(one->site.path, user.site.path);
      });
    }
    if (folder.empty()) break;
  }
  if (all->second.size() > kMostNamesakes) return found;
  std::ranges::copy_if(all->second, std::back_inserter(found), [&](const Declaration* one) {
    return !IsInside(user.site.path, one->home) && (name.empty() || ReachesAcross(*one, user.site));
  });
  return found;
}

bool Declarations::IsAutoCreated(std::string_view name, const TopicUser& user) const {
  const Cluster* cluster = user.site.cluster;
  const Effective enabled = ClusterValue(cluster, "auto.create.topics.enable");
  const Effective partitions = ClusterValue(cluster, "num.partitions");
  if (!partitions.AsInteger() || !enabled.AsBool().value_or(enabled.setting == nullptr)) return false;
  const auto may_be_it = [&](const Declaration* one) {
    return MayBeNamed(one->topic->name, name) && Compare(one->site, user.site) != Relation::kDifferent;
  };
  const auto all = by_name_.find(name);
  const auto is_there = [&](const Declaration* one) { return one->site.cluster == cluster; };
  if (all != by_name_.end() && std::ranges::any_of(all->second, is_there)) return false;
  const std::optional<Namesakes> unnamed = InReach("", user);
  return unnamed && std::ranges::none_of(*unnamed, may_be_it) &&
         std::ranges::none_of(unread_, [name](std::string_view text) { return ContainsIgnoreCase(text, name); });
}

void Declarations::FillFromRepository(TopicRef& use, const TopicUser& user) const {
  const std::optional<Namesakes> candidates = InReach(use.name.text, user);
  if (!candidates) {
    use.partitions = Value::Unknown({Cause::kLimit, "the number of its declarations"});
    return;
  }
  Namesakes best = Best(*candidates, user);
  if (best.empty()) {
    use.partitions =
        Value::Unknown(candidates->empty() ? Cause{Cause::kNotDeclared} : Cause{Cause::kDeclaredElsewhere});
    use.auto_created = candidates->empty() && IsAutoCreated(use.name.text, user);
    if (!use.auto_created) return;
    use.partitions = ClusterValue(user.site.cluster, "num.partitions").value;
    if (!use.partitions.span.InSource()) use.partitions.span = user.site.cluster->span;
    return;
  }
  KeepStrongest(best);
  const auto count = [&](const Declaration* one) { return CountOf(*one, user).AsInteger(); };
  const Declaration* largest = *std::ranges::max_element(best, {}, count);
  if (!largest->topic->if_absent && count(*std::ranges::min_element(best, {}, count)) != count(largest)) {
    use.partitions = Value::Unknown({Cause::kDeclarationsDiffer}, largest->topic->span);
    return;
  }
  use.declaration = largest->topic;
  use.partitions = CountOf(*largest, user);
}

void Declarations::Fill(TopicRef& use, const TopicUser& user) const {
  use.partitions = Value::Unknown({Cause::kUnknownName});
  if (!use.name.IsKnown() || use.name.text.empty()) return;
  const std::vector<const Topic*> stated = stated_.Topics(use.name.text, user.profiles);
  FillFromRepository(use, user);
  if (!stated.empty() && use.auto_created) use = {.name = use.name, .partitions = *stated[0]->partitions};
  for (auto topic = stated.rbegin(); topic != stated.rend(); ++topic) {
    if ((*topic)->partitions->IsKnown()) use.partitions = *(*topic)->partitions;
    if (use.declaration == nullptr || !(*topic)->settings.empty()) use.declaration = *topic;
  }
}

std::vector<TopicRef> Declarations::Matching(const Value& pattern, const TopicUser& user) const {
  std::vector<TopicRef> topics;
  const RE2 expression(pattern.text, RE2::Quiet);
  if (!pattern.IsKnown() || !expression.ok()) return topics;
  std::set<std::string_view> names = stated_.TopicNames();
  for (const auto& [name, namesakes] : by_name_) names.insert(name);
  for (const std::string_view name : names) {
    if (name.empty() || !RE2::FullMatch(name, expression)) continue;
    TopicRef use = {.name = Value::Known(std::string(name), pattern.span)};
    Fill(use, user);
    if (use.declaration != nullptr || (use.partitions.span.InSource() && !use.auto_created))
      topics.push_back(std::move(use));
  }
  return topics;
}

}  // namespace kafkalint
