#include "kafka/assign/group_assignor.h"

#include <algorithm>
#include <utility>

#include "kafka/assign/group_plan.h"
#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "model/text.h"

namespace kafkalint {
namespace {

bool IsOpen(const Settings& settings) { return settings.visibility() == Visibility::kOpen; }

bool LacksConsumerProtocol(const Library& library) {
  return library.version && *library.version < library->groups.consumer_protocol_since;
}

std::optional<Assignor> ClientAssignor(const GroupBehaviour& groups, std::string_view text) {
  const auto found = std::ranges::find(groups.assignors, groups.assignors_are_code ? AfterLast(text, '.') : text,
                                       &NamedAssignor::name);
  return found == groups.assignors.end() ? std::nullopt : std::optional(found->assignor);
}

// The first of the client's choice, else of the broker's list.
std::optional<AssignorList> BrokerAssignor(const Client& client) {
  const Setting* setting = FindSetting(client, "group.remote.assignor");
  if (setting == nullptr && IsOpen(client.settings)) return std::nullopt;
  if (setting == nullptr && client.cluster != nullptr && !client.cluster->brokers.empty()) {
    setting = client.cluster->brokers.front().settings.Find("group.consumer.assignors");
  }
  if (setting == nullptr) return AssignorList{.assignors = {Assignor::kUniform}, .is_default = true};
  const std::vector<Value> names = setting->value.AsList();
  if (names.empty() || !names.front().IsKnown()) return std::nullopt;
  const auto assignor = names.front().Is("range") ? Assignor::kServerRange : FindAssignor(names.front().text);
  if (!assignor || !RunsOnBroker(*assignor)) return std::nullopt;
  return AssignorList{.assignors = {*assignor}, .span = setting->value.span};
}

struct Voter {
  AssignorList list;
  int64_t members = 0;
};

std::optional<std::vector<Voter>> VotersOf(const Group& group) {
  std::vector<Voter> voters;
  for (const MemberSet& set : group.members) {
    const int64_t members = std::min(CountAt(set, Scale::kFloor).Consumers(), kMaxGroupMembers);
    if (members == 0) continue;
    std::optional<AssignorList> list = set.client != nullptr ? AssignorsOf(*set.client) : std::nullopt;
    if (!list) return std::nullopt;
    voters.push_back({std::move(*list), members});
  }
  // One member of the new protocol converts the group, and then only such members have a say.
  const auto is_classic = [](const Voter& voter) { return !RunsOnBroker(voter.list.assignors.front()); };
  if (!std::ranges::all_of(voters, is_classic)) {
    std::erase_if(voters, is_classic);
    const auto abstains = [](const Voter& voter) { return voter.list.is_default; };
    if (!std::ranges::all_of(voters, abstains)) std::erase_if(voters, abstains);
    for (Voter& voter : voters)
      voter.list.assignors.insert(voter.list.assignors.end(), {Assignor::kUniform, Assignor::kServerRange});
  }
  return voters;
}

}  // namespace

std::optional<AssignorList> ClassicAssignors(const Client& client) {
  const GroupBehaviour& groups = client.library->groups;
  const Effective strategy = EffectiveValue(client, "partition.assignment.strategy");
  AssignorList list{.span = strategy.value.span, .is_default = strategy.setting == nullptr};
  if (list.is_default && !IsOpen(client.settings) && !groups.default_assignors.empty()) {
    list.assignors.assign(groups.default_assignors.begin(), groups.default_assignors.end());
    return list;
  }
  for (const Value& item : strategy.value.AsList()) {
    if (item.Is("") && groups.skips_empty_names) continue;
    const auto assignor = item.IsKnown() ? ClientAssignor(groups, item.text) : std::nullopt;
    if (!assignor) return std::nullopt;
    list.assignors.push_back(*assignor);
  }
  return list.assignors.empty() ? std::nullopt : std::optional(list);
}

bool UsesConsumerProtocol(const Client& client) {
  const Setting* protocol = FindSetting(client, "group.protocol");
  return protocol != nullptr && !LacksConsumerProtocol(client.library) && protocol->value.IsKnown() &&
         EqualsIgnoreCase(Trim(protocol->value.text), "consumer");
}

std::optional<AssignorList> AssignorsOf(const Client& client) {
  if (client.role == Role::kStreams) return std::nullopt;
  if (UsesConsumerProtocol(client)) return BrokerAssignor(client);
  const Setting* protocol = FindSetting(client, "group.protocol");
  const bool is_unknown = protocol != nullptr && !LacksConsumerProtocol(client.library) && !protocol->value.IsKnown();
  return is_unknown ? std::nullopt : ClassicAssignors(client);
}

AssignorOffer OfferOf(const AssignorList& list, int64_t members) {
  AssignorOffer offer{.members = members};
  for (const Assignor assignor : list.assignors) offer.names.emplace_back(NameOf(assignor));
  return offer;
}

std::optional<GroupAssignor> AssignorOf(const Group& group) {
  const auto shares = [](const MemberSet& set) { return set.listener != nullptr && set.listener->shares_partitions; };
  if (std::ranges::any_of(group.members, shares)) return GroupAssignor{.assignor = Assignor::kShare};
  if (group.strategy) {
    const std::optional<Assignor> stated = FindAssignor(group.strategy->text);
    if (!stated) return std::nullopt;
    return GroupAssignor{.assignor = *stated, .span = group.strategy->span, .eager = !IsCooperative(*stated)};
  }
  const std::optional<std::vector<Voter>> voters = VotersOf(group);
  if (!voters) return std::nullopt;
  std::vector<AssignorOffer> offers;
  for (const Voter& voter : *voters) offers.push_back(OfferOf(voter.list, voter.members));
  const std::optional<std::string> elected = ElectAssignor(offers);
  const auto has_own_round_robin = [](const MemberSet& set) {
    return set.client != nullptr && set.client->library->groups.has_own_round_robin;
  };
  if (!elected || (elected == NameOf(Assignor::kRoundRobin) && std::ranges::any_of(group.members, has_own_round_robin)))
    return std::nullopt;

  GroupAssignor chosen{.assignor = *FindAssignor(*elected), .is_default = true};
  for (const Voter& voter : *voters) {
    chosen.is_default &= voter.list.is_default;
    chosen.eager &= !std::ranges::all_of(voter.list.assignors, IsCooperative);
    if (!chosen.span.InSource()) chosen.span = voter.list.span;
  }
  return chosen;
}

}  // namespace kafkalint
