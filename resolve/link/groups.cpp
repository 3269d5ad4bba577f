#include "resolve/link/groups.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace kafkalint {
namespace {

using Memberships = std::vector<const Membership*>;

/// How well `other` goes with `seed`; higher is better.
auto Affinity(const Membership& seed, const Membership& other) {
  return std::tuple(AreDeployedTogether(seed, other), other.workload != nullptr && seed.workload != nullptr,
                    seed.profiles == other.profiles, seed.site.stage == other.site.stage, other.workload != nullptr,
                    other.profiles.empty());
}

/// The memberships of one group id.
class SameIdGroups {
 public:
  explicit SameIdGroups(const Memberships& all) {
    for (const Membership* membership : all) {
      by_program_[membership->program].push_back(membership);
      if (membership->workload != nullptr) by_environment_[membership->workload->environment].push_back(membership);
    }
  }

  /// Everything that runs when `seed` does: at most one membership for each workload, and one environment of each
  /// program.
  Memberships RunningWith(const Membership& seed) const {
    std::map<std::pair<std::string_view, const Workload*>, const Membership*> chosen = {
        {{seed.program, seed.workload}, &seed}};
    std::set<std::string_view> programs = {seed.program};
    if (seed.workload != nullptr) {
      for (const Membership* other : by_environment_.at(seed.workload->environment)) {
        if (!IsFor(JudgeMembers(seed, *other))) continue;
        const Membership*& slot = chosen[{other->program, other->workload}];
        if (slot == nullptr || (slot != &seed && Affinity(seed, *other) > Affinity(seed, *slot))) slot = other;
        programs.insert(other->program);
      }
    }
    Memberships together;
    for (const auto& [slot, membership] : chosen) together.push_back(membership);
    if (by_program_.size() <= kMostProgramsByName) AddByName(seed, programs, together);
    std::ranges::sort(together);
    return together;
  }

  /// The other programs with this id, each with the reason why it is not among these.
  std::vector<DeclinedMembers> DeclinedBy(const Memberships& together) const {
    std::set<std::string_view> present;
    for (const Membership* member : together) present.insert(member->program);
    if (present.size() == by_program_.size()) return {};
    if (by_program_.size() > kMostProgramsByName)
      return {{.span = together[0]->id.span, .evidence = Evidence::kCommonName}};
    std::vector<DeclinedMembers> declined;
    for (const auto& [program, ways] : by_program_) {
      if (present.contains(program)) continue;
      const Membership& way =
          *std::ranges::max(ways, {}, [&](const Membership* each) { return Affinity(*together[0], *each); });
      Evidence against = Evidence::kNone;
      for (const Membership* member : together) against = std::max(against, JudgeMembers(*member, way));
      declined.push_back({way.members[0].application, way.members[0].span, against});
    }
    return declined;
  }

 private:
  void AddByName(const Membership& seed, const std::set<std::string_view>& present, Memberships& together) const {
    for (const auto& [program, ways] : by_program_) {
      if (present.contains(program)) continue;
      const Membership* best = nullptr;
      for (const Membership* way : ways) {
        const auto meets = [&](const Membership* member) { return IsFor(JudgeMembers(*member, *way)); };
        if (std::ranges::all_of(together, meets) && (best == nullptr || Affinity(seed, *way) > Affinity(seed, *best)))
          best = way;
      }
      if (best != nullptr) together.push_back(best);
    }
  }

  std::map<std::string_view, Memberships> by_program_;
  std::map<std::string_view, Memberships> by_environment_;
};

/// Programs that meet in any alternative share an identity, which is the first of them.
std::map<std::string_view, std::string_view> Identities(const std::vector<Memberships>& alternatives) {
  std::map<std::string_view, std::string_view> leaders;
  const auto leader_of = [&](std::string_view program) {
    while (leaders.try_emplace(program, program).first->second != program) program = leaders[program];
    return program;
  };
  for (const Memberships& together : alternatives) {
    for (const Membership* member : together) {
      const std::string_view ours = leader_of(together[0]->program);
      const std::string_view theirs = leader_of(member->program);
      leaders[std::max(ours, theirs)] = std::min(ours, theirs);
    }
  }
  for (auto& [program, leader] : leaders) leader = leader_of(program);
  return leaders;
}

Group GroupOf(const Memberships& together, std::string_view leader) {
  Group group = {.id = together[0]->id, .identity = std::string(leader) + ":" + together[0]->id.text};
  std::set<std::string> profiles;
  for (const Membership* membership : together) {
    profiles.insert(membership->profiles.begin(), membership->profiles.end());
    const bool is_first_program = membership->program == together[0]->program;
    const Evidence evidence = is_first_program ? Evidence::kNone : JudgeMembers(*together[0], *membership);
    for (const MemberSet& members : membership->members) group.members.emplace_back(members).evidence = evidence;
    if (group.cluster == nullptr) group.cluster = membership->site.cluster;
  }
  group.profiles.assign(profiles.begin(), profiles.end());
  return group;
}

}  // namespace

std::vector<Group> FormGroups(const std::vector<Membership>& memberships) {
  std::map<std::string_view, Memberships> by_id;
  for (const Membership& membership : memberships) by_id[membership.id.text].push_back(&membership);
  std::vector<Group> groups;
  for (const auto& [id, all] : by_id) {
    const SameIdGroups same_id(all);
    std::vector<Memberships> alternatives;
    std::set<const Membership*> placed;
    for (const Membership* seed : all) {
      if (placed.contains(seed)) continue;
      const Memberships& together = alternatives.emplace_back(same_id.RunningWith(*seed));
      placed.insert(together.begin(), together.end());
    }
    const std::map<std::string_view, std::string_view> leaders = Identities(alternatives);
    for (const Memberships& together : alternatives) {
      groups.push_back(GroupOf(together, leaders.at(together[0]->program)));
      groups.back().declined = same_id.DeclinedBy(together);
    }
  }
  return groups;
}

}  // namespace kafkalint
