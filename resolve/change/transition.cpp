#include "resolve/change/transition.h"

#include <set>

#include "model/text.h"
#include "resolve/change/pairing.h"
#include "resolve/change/programs.h"
#include "resolve/change/topics.h"

namespace kafkalint {
namespace {

/// A name for each program and listener that is the same in both states.
class SharedNames {
 public:
  explicit SharedNames(const std::vector<ProgramTransition>& programs) {
    for (const ProgramTransition& program : programs) {
      Add(program);
      for (const Counterparts<Listener>& listener : program.listeners) Add(listener);
    }
  }

  /// For the members' programs, or their listeners.
  template <typename Part>
  std::string Of(const Group& group, const Part* MemberSet::* part) const {
    std::set<std::string> names;
    for (const MemberSet& set : group.members) {
      if (const auto number = numbers_.find(set.*part); number != numbers_.end())
        names.insert(std::to_string(number->second));
    }
    return Join(std::vector(names.begin(), names.end()), ",");
  }

 private:
  template <typename Thing>
  void Add(const Counterparts<Thing>& pair) {
    const std::size_t number = numbers_.size();
    for (const Thing* side : {pair.before, pair.after}) {
      if (side != nullptr) numbers_.emplace(side, number);
    }
  }

  std::map<const void*, std::size_t> numbers_;
};

void PairGroups(const std::vector<Group>& before, const std::vector<Group>& after, const SharedNames& names,
                Transition& transition) {
  const auto id = [](const Group& one) { return "=" + one.id.text; };
  const auto profiles = [](const Group& one) { return Join(one.profiles, ","); };
  Pairing<Group> pairing(before, after);
  pairing.By(
      [&](const Group& one, bool) { return KeyOf(id(one), names.Of(one, &MemberSet::application), profiles(one)); });
  pairing.RequireUnique();
  pairing.By([&](const Group& one, bool) { return KeyOf(names.Of(one, &MemberSet::application), id(one)); });
  pairing.By([&](const Group& one, bool) { return KeyOf(id(one), profiles(one)); });
  pairing.By([&](const Group& one, bool) { return names.Of(one, &MemberSet::listener); });
  pairing.By([&](const Group& one, bool) { return id(one); });
  std::ranges::copy(std::move(pairing).Finish(), std::back_inserter(transition.groups));
}

/// Clusters and connectors.
template <typename Thing, typename List>
std::vector<Counterparts<Thing>> PairNamed(const List& before, const List& after, const KeyParts& parts) {
  Pairing<Thing> pairing(before, after);
  pairing.By(
      [&](const Thing& one, bool old) { return KeyOf("=" + one.name, parts.Environment(one.environment, old)); });
  pairing.RequireUnique();
  pairing.By([&](const Thing& one, bool old) {
    return KeyOf(parts.Line(one.span, old), parts.Environment(one.environment, old));
  });
  return std::move(pairing).Finish();
}

}  // namespace

void LinkTransition(System& system, Transition& transition) {
  const System& earlier = *transition.earlier;
  const KeyParts parts(*transition.moves);
  transition.programs = PairPrograms(earlier, system, *transition.moves);
  PairTopics(system, transition);
  transition.clusters = PairNamed<Cluster>(earlier.clusters, system.clusters, parts);
  transition.connectors = PairNamed<Connector>(earlier.connectors, system.connectors, parts);
  const SharedNames names(transition.programs);
  PairGroups(earlier.groups, system.groups, names, transition);
  PairGroups(earlier.share_groups, system.share_groups, names, transition);
  system.transition = &transition;
}

}  // namespace kafkalint
