#include "resolve/link/declarations.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "kafka/broker/cluster_settings.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// A name with more declarations than this is only looked for in the user's own folders.
constexpr std::size_t kMostOfOneName = 64;

/// The user's own declaration counts beside the best of the others, as the cluster sees both.
DeclarationList Best(const DeclarationList& candidates, const TopicUser& user, Evidence& against) {
  DeclarationList own;
  DeclarationList others;
  DeclarationMatch top;
  for (const Declaration* candidate : candidates) {
    const DeclarationMatch match = JudgeDeclaration(*candidate, user.site, user.application);
    if (match.evidence == Evidence::kSameProgram) {
      own.push_back(candidate);
    } else if (!IsFor(match.evidence)) {
      against = match.evidence;
    } else if (match.rank >= top.rank) {
      if (match.rank > top.rank) others.clear();
      others.push_back(candidate);
      top = match;
    }
  }
  if (own.empty() || std::get<Relation>(top.rank) >= Relation::kUnknown)
    own.insert(own.end(), others.begin(), others.end());
  return own;
}

/// Drops those that only apply where nothing else does: a saved listing, and after it a binding's own provisioning.
void KeepStrongest(DeclarationList& candidates) {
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

/// The count once each maker that adds partitions has run.
Value Grown(Value count, const DeclarationList& declarations) {
  for (const Declaration* one : declarations) {
    const std::optional<Value>& raised = one->topic->grows_to;
    if (raised && count.IsKnown() && (!raised->IsKnown() || raised->AsInteger() > count.AsInteger())) count = *raised;
  }
  return count;
}

bool MayBeNamed(const Value& declared, std::string_view name) {
  return declared.certainty == Certainty::kUnknown ||
         MatchesGlob(ReplaceAll(declared.text, std::string(1, kHole), "*"), name);
}

}  // namespace

void Declarations::Add(Declaration declaration) {
  const std::string_view name = declaration.topic->name.IsKnown() ? std::string_view(declaration.topic->name.text) : "";
  DeclarationList& in_scope = by_scope_[{name, declaration.scope}];
  if (in_scope.size() > kMostInOneScope) return;
  const Declaration& added = all_.emplace_back(std::move(declaration));
  in_scope.push_back(&added);
  by_name_[name].push_back(&added);
}

DeclarationList Declarations::PastLimit() const {
  DeclarationList past;
  for (const auto& [name_and_scope, in_scope] : by_scope_) {
    if (in_scope.size() > kMostInOneScope && !name_and_scope.first.empty()) past.push_back(in_scope.back());
  }
  return past;
}

std::optional<DeclarationList> Declarations::InReach(std::string_view name, const TopicUser& user,
                                                     Evidence& against) const {
  DeclarationList found;
  const auto all = by_name_.find(name);
  if (all == by_name_.end()) return found;
  const auto consider = [&](const Declaration* one, std::size_t rivals) {
    const Evidence evidence = JudgeDistance(*one, user.site, rivals);
    if (evidence == Evidence::kNone) {
      found.push_back(one);
    } else {
      against = evidence;
    }
  };
  for (std::string_view folder = user.site.path;; folder = Folder(folder)) {
    if (const auto level = by_scope_.find({name, folder}); level != by_scope_.end()) {
      if (level->second.size() > kMostInOneScope) return std::nullopt;
      for (const Declaration* one : level->second) consider(one, level->second.size());
    }
    if (folder.empty()) break;
  }
  if (all->second.size() > kMostOfOneName) {
    against = Evidence::kCommonName;
    return found;
  }
  for (const Declaration* one : all->second) {
    if (!IsInside(user.site.path, one->scope)) consider(one, 0);
  }
  return found;
}

bool Declarations::IsAutoCreated(std::string_view name, const TopicUser& user) const {
  const Cluster* cluster = user.site.cluster;
  const Effective enabled = ClusterValue(cluster, "auto.create.topics.enable");
  const Effective partitions = ClusterValue(cluster, "num.partitions");
  if (!partitions.AsInteger() || !enabled.AsBool().value_or(enabled.setting == nullptr)) return false;
  const auto may_be_it = [&](const Declaration* one) {
    return MayBeNamed(one->topic->name, name) && Compare(one->site, user.site).relation != Relation::kDifferent;
  };
  const auto all = by_name_.find(name);
  const auto is_there = [&](const Declaration* one) { return one->site.cluster == cluster; };
  if (all != by_name_.end() && std::ranges::any_of(all->second, is_there)) return false;
  Evidence against = Evidence::kNone;
  const std::optional<DeclarationList> unnamed = InReach("", user, against);
  return unnamed && std::ranges::none_of(*unnamed, may_be_it) &&
         std::ranges::none_of(unread_, [name](std::string_view text) { return ContainsIgnoreCase(text, name); });
}

void Declarations::FillFromRepository(TopicRef& use, const TopicUser& user) const {
  const std::optional<DeclarationList> candidates = InReach(use.name.text, user, use.evidence);
  if (!candidates) {
    use.partitions = Value::Unknown({Cause::kLimit, "the number of its declarations"});
    return;
  }
  DeclarationList best = Best(*candidates, user, use.evidence);
  if (best.empty()) {
    use.partitions =
        Value::Unknown(candidates->empty() && use.evidence == Evidence::kNone ? Cause{Cause::kNotDeclared}
                                                                              : Cause{Cause::kDeclaredElsewhere});
    use.auto_created = candidates->empty() && IsAutoCreated(use.name.text, user);
    if (!use.auto_created) return;
    use.partitions = ClusterValue(user.site.cluster, "num.partitions").value;
    if (!use.partitions.span.InSource()) use.partitions.span = user.site.cluster->span;
    return;
  }
  const DeclarationList makers = best;
  KeepStrongest(best);
  const auto count = [&](const Declaration* one) { return CountOf(*one, user).AsInteger(); };
  const Declaration* largest = *std::ranges::max_element(best, {}, count);
  if (!largest->topic->if_absent && count(*std::ranges::min_element(best, {}, count)) != count(largest)) {
    use.partitions = Value::Unknown({Cause::kDeclarationsDiffer}, largest->topic->span);
    use.evidence = Evidence::kSeveralCandidates;
    return;
  }
  use.declaration = largest->topic;
  use.evidence = JudgeDeclaration(*largest, user.site, user.application).evidence;
  if (use.evidence == Evidence::kNearest && candidates->size() == 1) use.evidence = Evidence::kOnlyCandidate;
  use.partitions = Grown(CountOf(*largest, user), makers);
}

void Declarations::Fill(TopicRef& use, const TopicUser& user) const {
  use.partitions = Value::Unknown({Cause::kUnknownName});
  if (!use.name.IsKnown() || use.name.text.empty()) return;
  const std::vector<const Topic*> stated = stated_.Topics(use.name.text, user.profiles);
  FillFromRepository(use, user);
  if (!stated.empty() && use.auto_created) use = {.name = use.name, .partitions = *stated[0]->partitions};
  for (auto topic = stated.rbegin(); topic != stated.rend(); ++topic) {
    if ((*topic)->partitions->IsKnown()) use.partitions = *(*topic)->partitions;
    use.evidence = Evidence::kStated;
    if (use.declaration == nullptr || !(*topic)->settings.empty()) use.declaration = *topic;
  }
}

void Declarations::NotePatterns(const std::set<std::string_view>& patterns) {
  if (patterns.empty()) return;
  std::set<std::string_view> names = stated_.TopicNames();
  for (const auto& [name, same_name] : by_name_) names.insert(name);
  names.erase("");
  matches_ = MatchPatterns(patterns, names);
}

std::vector<TopicRef> Declarations::Matching(const Value& pattern, const TopicUser& user) const {
  std::vector<TopicRef> topics;
  const auto names = matches_.find(pattern.text);
  if (!pattern.IsKnown() || names == matches_.end()) return topics;
  for (const std::string_view name : names->second) {
    TopicRef use = {.name = Value::Known(std::string(name), pattern.span)};
    Fill(use, user);
    if (use.declaration != nullptr || (use.partitions.span.InSource() && !use.auto_created))
      topics.push_back(std::move(use));
  }
  return topics;
}

}  // namespace kafkalint
