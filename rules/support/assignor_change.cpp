#include "rules/support/assignor_change.h"

#include <fmt/core.h>

#include <algorithm>

#include "kafka/catalog/classes.h"
#include "kafka/catalog/effective.h"
#include "kafka/library/advice.h"
#include "kafka/library/client_library.h"
#include "model/text.h"
#include "rules/support/fixes.h"
#include "rules/support/group_load.h"
#include "rules/support/group_wording.h"

namespace kafkalint {
namespace {

using MemberSets = std::vector<const MemberSet*>;

constexpr std::string_view kStrategyKey = "partition.assignment.strategy";

Library LibraryOf(const MemberSet* set) { return set->client != nullptr ? set->client->library : Library(); }

std::string StrategyKeyOf(const MemberSet* set) {
  return fmt::format("{}{}", set->client != nullptr ? set->client->maker->consumer_key_prefix : "", kStrategyKey);
}

/// Empty where the set's release lacks the assignor.
std::string_view NameIn(const MemberSet* set, Assignor assignor) {
  const NamedAssignor* row = LibraryOf(set)->groups.Find(assignor, LibraryOf(set).version);
  return row != nullptr ? row->name : "";
}

bool TakesOneAssignor(const MemberSet* set) {
  return Predates(LibraryOf(set), LibraryOf(set)->groups.lists_assignors_since);
}

std::string_view ShortNameIn(const MemberSet* set, Assignor assignor) {
  const std::string_view name = NameIn(set, assignor);
  return name.empty() ? NameOf(assignor) : AfterLast(name, '.');
}

bool ListsBothKinds(const MemberSet* set) {
  return CanCooperate(set) && !LibraryOf(set)->groups.refuses_mixed_protocols;
}

bool OffersCooperation(const MemberSet* set) {
  const std::optional<AssignorList> list = set->client != nullptr ? AssignorsOf(*set->client) : std::nullopt;
  return list && std::ranges::any_of(list->assignors, IsCooperative);
}

/// One that balances as well as a sticky assignor, and that every member can list beside its present ones.
std::optional<Assignor> AssignorToAdd(const MemberSets& sets, Assignor present) {
  if (std::ranges::all_of(sets, ListsBothKinds)) return Assignor::kCooperativeSticky;
  // Each library writes what a member owned in a form of its own.
  const auto shares_sticky = [&](const MemberSet* set) {
    return LibraryOf(set)->Core() == LibraryOf(sets.front())->Core() && !NameIn(set, Assignor::kSticky).empty();
  };
  if (std::ranges::all_of(sets, shares_sticky)) return Assignor::kSticky;
  const auto deals_evenly = [&](const MemberSet* set) {
    return !LibraryOf(set)->groups.has_own_round_robin && TopicNamesOf(*set) == TopicNamesOf(*sets.front());
  };
  if (present == Assignor::kRange && std::ranges::all_of(sets, deals_evenly)) return Assignor::kRoundRobin;
  return std::nullopt;
}

/// The set's list with `added` in front.
std::string ListWith(const MemberSet* set, Assignor added, Assignor present) {
  const std::optional<AssignorList> list = set->client != nullptr ? ClassicAssignors(*set->client) : std::nullopt;
  std::string text(NameIn(set, added));
  for (const Assignor kept : list ? list->assignors : std::vector{present}) {
    if (kept != added) text += fmt::format(",{}", NameIn(set, kept));
  }
  return text;
}

std::string FirstStep(const MemberSet* set, Assignor added, Assignor present) {
  const GroupBehaviour& groups = LibraryOf(set)->groups;
  if (!groups.assignors_are_code) return fmt::format("set {} to {}", StrategyKeyOf(set), ListWith(set, added, present));
  const NamedAssignor* row = groups.Find(added, LibraryOf(set).version);
  const std::string_view single = groups.single_assignor_option;
  const bool is_overridden = !single.empty() && set->client->settings.Find(single) != nullptr;
  return fmt::format("{}list {}{} before {} in {}", is_overridden ? fmt::format("remove {}, and ", single) : "",
                     ShortNameIn(set, added), row != nullptr ? ReleaseNote(LibraryOf(set), row->since) : "",
                     ShortNameIn(set, present), groups.assignors_option);
}

/// For a group in which this set cannot list two assignors.
std::string StopAndReplace(const MemberSet* set, Assignor added) {
  const GroupBehaviour& groups = LibraryOf(set)->groups;
  return fmt::format(
      "stop the whole group, then start it with {} in {} ({} before {} takes only one, so a rolling restart fails)",
      ShortNameIn(set, added), groups.single_assignor_option, LibraryOf(set)->Core(),
      MinorRelease(groups.lists_assignors_since));
}

/// For a group in which some member cannot list an eager assignor beside a cooperative one.
std::string StopAndSwitch(const MemberSets& sets) {
  const MemberSet* strict = *std::ranges::find_if_not(sets, ListsBothKinds);
  return fmt::format(
      "stop the whole group, then start it with {} alone ({} cannot list it beside an eager assignor, so a rolling "
      "restart fails)",
      ShortNameIn(strict, Assignor::kCooperativeSticky), LibraryOf(strict)->Core());
}

std::optional<Change> AddConsumerSetting(const System& system, const MemberSet& set, std::string_view key,
                                         std::string value) {
  const Client& client = *set.client;
  for (const std::string_view name :
       {"value.deserializer", "key.deserializer", "auto.offset.reset", "group.id", "bootstrap.servers"}) {
    const Setting* line = client.settings.Find(name);
    if (line == nullptr || !line->key_span.InSource() || line->shared) continue;
    if (line->route == Route::kCode || (line->route == Route::kVerbatim && AdviceForOwn(client) == nullptr)) {
      return Change{Change::Kind::kAdd, line->key_span, line->key, std::string(key), std::move(value)};
    }
  }
  const Framework* framework = client.maker->framework;
  if (framework == nullptr || framework->advice.add_consumer_setting == nullptr) return std::nullopt;
  return framework->advice.add_consumer_setting(system, *set.application, client, key, std::move(value));
}

std::optional<Change> Prefer(const System& system, const MemberSet& set, Assignor added, Assignor present) {
  if (set.client == nullptr || set.application == nullptr || set.client->maker == &kConnectMaker) return std::nullopt;
  if (set.client->library->groups.assignors_are_code) return std::nullopt;
  const std::string_view key = RunsOnBroker(added) ? "group.remote.assignor" : kStrategyKey;
  std::string value = RunsOnBroker(added) ? std::string(NameOf(added)) : ListWith(&set, added, present);
  const Setting* line = FindSetting(*set.client, key);
  if (line == nullptr) return AddConsumerSetting(system, set, key, std::move(value));
  // Only a text takes a comma between two names.
  if (line->value.type != ValueType::kText) return std::nullopt;
  return Change{Change::Kind::kSetValue, line->value.span, std::string(Trim(line->value.text)), std::move(value)};
}

std::optional<Fix> PreferFix(const System& system, const Group& group, Assignor added, Assignor present) {
  if (group.strategy) return std::nullopt;
  Fix fix = {.title = RunsOnBroker(added) ? fmt::format("switch to the {} assignor", NameOf(added))
                                          : fmt::format("list the {} assignor first", NameOf(added))};
  for (const MemberSet& set : group.members) {
    const std::optional<Change> change = Prefer(system, set, added, present);
    if (!change) return std::nullopt;
    if (change->from != change->to && std::ranges::count(fix.changes, change->span, &Change::span) == 0) {
      fix.changes.push_back(*change);
    }
  }
  return fix;
}

}  // namespace

std::string BalanceRemedy(const Group& group, Assignor present) {
  if (RunsOnBroker(present)) return "set group.remote.assignor to uniform";
  const MemberSets sets = ConsumerSetsOf(group);
  if (const std::optional<Assignor> added = AssignorToAdd(sets, present)) {
    if (const auto old = std::ranges::find_if(sets, TakesOneAssignor); old != sets.end())
      return StopAndReplace(*old, *added);
    return fmt::format("{} (keep {} until every member runs with this list)", FirstStep(sets.front(), *added, present),
                       ShortNameIn(sets.front(), present));
  }
  if (std::ranges::all_of(sets, CanCooperate)) return StopAndSwitch(sets);
  return fmt::format("give each topic a group of its own {}", kNewGroupCaution);
}

std::optional<Fix> BalanceFix(const System& system, const Group& group, Assignor present) {
  const std::optional<Assignor> added =
      RunsOnBroker(present) ? Assignor::kUniform : AssignorToAdd(ConsumerSetsOf(group), present);
  return added ? PreferFix(system, group, *added, present) : std::nullopt;
}

bool CanCooperate(const MemberSet* set) {
  const Library library = LibraryOf(set);
  const std::string_view name = NameIn(set, Assignor::kCooperativeSticky);
  const BuiltInClass* java_class = FindBuiltInClass(name);
  return library->groups.can_cooperate && !name.empty() &&
         (java_class == nullptr || !library.version || java_class->releases.Has(*library.version));
}

std::string CooperationRemedy(const Group& group, Assignor present) {
  const MemberSets sets = ConsumerSetsOf(group);
  if (std::ranges::all_of(sets, OffersCooperation)) {
    const MemberSet* set = *std::ranges::max_element(sets, {}, ListsBothKinds);
    const GroupBehaviour& groups = LibraryOf(set)->groups;
    const std::string name(NameIn(set, Assignor::kCooperativeSticky));
    return fmt::format("once every running member lists {}{}, leave only {} in {}", AfterLast(name, '.'),
                       FindSetting(*set->client, kStrategyKey) == nullptr ? ", as the default does from Kafka 3.0" : "",
                       Contains(name, ".") ? name : "it",
                       groups.assignors_are_code ? std::string(groups.assignors_option) : StrategyKeyOf(set));
  }
  if (!std::ranges::all_of(sets, ListsBothKinds)) return StopAndSwitch(sets);
  return fmt::format("first {}; once every member runs with this list, leave only {}",
                     FirstStep(sets.front(), Assignor::kCooperativeSticky, present),
                     ShortNameIn(sets.front(), Assignor::kCooperativeSticky));
}

std::optional<Fix> CooperationFix(const System& system, const Group& group, Assignor present) {
  const MemberSets sets = ConsumerSetsOf(group);
  if (std::ranges::all_of(sets, OffersCooperation) || !std::ranges::all_of(sets, ListsBothKinds)) return std::nullopt;
  return PreferFix(system, group, Assignor::kCooperativeSticky, present);
}

}  // namespace kafkalint
