#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/stated_facts.h"
#include "model/system.h"
#include "resolve/evidence/words.h"

namespace kafkalint {

/// The facts of kafkalint.toml, as they hold under some profiles.
class StatedLinks {
 public:
  using Profiles = std::vector<std::string>;

  /// Lays the stated cluster over those that the repository declares.
  StatedLinks(const StatedFacts& stated, System& system);
  /// Adds the stated clusters and topics themselves, which are never found by evidence.
  void AddToSystem(System& system);

  /// That of an environment, which wins over all evidence.
  const Cluster* EnvironmentCluster(const Profiles& profiles) const;
  const Cluster* EnvironmentCluster(Stage stage) const;
  /// For whatever is on no other cluster.
  const Cluster* FallbackCluster() const { return layers_.back().cluster; }

  /// The most specific first.
  std::vector<const Topic*> Topics(std::string_view name, const Profiles& profiles) const;
  std::set<std::string_view> TopicNames() const;
  std::optional<StatedGroup> Group(std::string_view id, const Profiles& profiles) const;
  std::optional<Value> ReplicasOf(const Application& application) const;

 private:
  struct Layer {
    const StatedEnvironment* facts = nullptr;
    const Cluster* cluster = nullptr;
    std::map<std::string_view, const Topic*> topics;
  };

  std::vector<const Layer*> LayersFor(const Profiles& profiles) const;

  const StatedFacts& stated_;
  /// The environments, then the top of the file.
  std::vector<Layer> layers_;
};

}  // namespace kafkalint
