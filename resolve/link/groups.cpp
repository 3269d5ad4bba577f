#include "resolve/link/groups.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace kafkalint {
namespace {

using Memberships = std::vector<const Membership*>;

/// An id that more programs than this share was copied from sample to sample, unless they are deployed together.
constexpr std::size_t kMostProgramsByName = 4;

bool AreDeployedTogether(const Membership& a, const Membership& b) {
  return a.workload != nullptr && b.workload != nullptr && a.workload->environment == b.workload->environment;
}

/// One module kept twice, as a course keeps its solution: the same name, and a listener of the same name.
bool AreCopies(const Membership& a, const Membership& b) {
  return std::ranges::any_of(a.members, [&](const MemberSet& ours) {
    return std::ranges::any_of(b.members, [&](const MemberSet& theirs) {
      return ours.application->framework_facts && ours.application->name == theirs.application->name &&
             ours.listener->name == theirs.listener->name;
    });
  });
}

/// Whether two programs that nothing deploys together still meet on the cluster.
bool MeetByName(const Membership& a, const Membership& b) {
  if (a.program == b.program || a.is_inferred || b.is_inferred || a.site.is_sample || b.site.is_sample ||
      AreSeparateSamples(a.site.path, b.site.path) || AreCopies(a, b))
    return false;
  if (a.workload != nullptr && b.workload != nullptr && (a.workload->wiring || b.workload->wiring)) return false;
  const std::vector<std::string> words = WordsOf(a.id.text);
  const bool is_for_trying = !words.empty() && (words[0] == "test" || words[0] == "demo" || words[0] == "example");
  return Compare(a.site, b.site) >= Relation::kUnknown && !IsStockName(a.id.text) && !is_for_trying;
}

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
  Memberships CompanyOf(const Membership& seed) const {
    std::map<std::pair<std::string_view, const Workload*>, const Membership*> chosen = {
        {{seed.program, seed.workload}, &seed}};
    std::set<std::string_view> programs = {seed.program};
    if (seed.workload != nullptr) {
      for (const Membership* other : by_environment_.at(seed.workload->environment)) {
        if (Compare(seed.site, other->site) < Relation::kUnknown ||
            AreSeparateSamples(seed.site.path, other->site.path))
          continue;
        const Membership*& slot = chosen[{other->program, other->workload}];
        if (slot == nullptr || (slot != &seed && Affinity(seed, *other) > Affinity(seed, *slot))) slot = other;
        programs.insert(other->program);
      }
    }
    Memberships company;
    for (const auto& [slot, membership] : chosen) company.push_back(membership);
    if (by_program_.size() <= kMostProgramsByName) AddByName(seed, programs, company);
    std::ranges::sort(company);
    return company;
  }

 private:
  void AddByName(const Membership& seed, const std::set<std::string_view>& present, Memberships& company) const {
    for (const auto& [program, ways] : by_program_) {
      if (present.contains(program)) continue;
      const Membership* best = nullptr;
      for (const Membership* way : ways) {
        const auto meets = [&](const Membership* member) {
          return AreDeployedTogether(*member, *way) || MeetByName(*member, *way);
        };
        if (std::ranges::all_of(company, meets) && (best == nullptr || Affinity(seed, *way) > Affinity(seed, *best)))
          best = way;
      }
      if (best != nullptr) company.push_back(best);
    }
  }

  std::map<std::string_view, Memberships> by_program_;
  std::map<std::string_view, Memberships> by_environment_;
};

/// Programs that meet in any company share an identity, which is the first of them.
std::map<std::string_view, std::string_view> Identities(const std::vector<Memberships>& companies) {
  std::map<std::string_view, std::string_view> leaders;
  const auto leader_of = [&](std::string_view program) {
    while (leaders.try_emplace(program, program).first->second != program) program = leaders[program];
    return program;
  };
  for (const Memberships& company : companies) {
    for (const Membership* member : company) {
      const std::string_view ours = leader_of(company[0]->program);
      const std::string_view theirs = leader_of(member->program);
      leaders[std::max(ours, theirs)] = std::min(ours, theirs);
    }
  }
  for (auto& [program, leader] : leaders) leader = leader_of(program);
  return leaders;
}

Group GroupOf(const Memberships& company, std::string_view leader) {
  Group group = {.id = company[0]->id, .identity = std::string(leader) + ":" + company[0]->id.text};
  std::set<std::string> profiles;
  for (const Membership* membership : company) {
    profiles.insert(membership->profiles.begin(), membership->profiles.end());
    group.members.insert(group.members.end(), membership->members.begin(), membership->members.end());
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
    const SameIdGroups namesakes(all);
    std::vector<Memberships> companies;
    std::set<const Membership*> placed;
    for (const Membership* seed : all) {
      if (placed.contains(seed)) continue;
      const Memberships& company = companies.emplace_back(namesakes.CompanyOf(*seed));
      placed.insert(company.begin(), company.end());
    }
    const std::map<std::string_view, std::string_view> leaders = Identities(companies);
    for (const Memberships& company : companies) groups.push_back(GroupOf(company, leaders.at(company[0]->program)));
  }
  return groups;
}

}  // namespace kafkalint
