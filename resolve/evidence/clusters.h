#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "model/evidence.h"
#include "model/system.h"
#include "resolve/evidence/scopes.h"
#include "resolve/evidence/site.h"

namespace kafkalint {

struct ClusterMatch {
  /// One of the system's choices where several fit alike; null where none does.
  const Cluster* cluster = nullptr;
  /// Where there is none, what speaks against the nearest candidate.
  Evidence evidence = Evidence::kNone;
};

/// Finds a site's cluster: in its own environment, else among those meant for its folder, by name or by address, or as
/// the only candidate where it gives neither.
class ClusterFinder {
 public:
  ClusterFinder(const Scopes& scopes, System& system);

  ClusterMatch Find(const Site& site);

 private:
  using Clusters = std::vector<const Cluster*>;

  Evidence Judge(const Site& site, const Cluster& cluster) const;
  Clusters Best(const Site& site, const Clusters& candidates, Evidence& against) const;
  ClusterMatch Choose(const Clusters& clusters, Evidence evidence);

  const Scopes& scopes_;
  System& system_;
  std::map<std::string_view, Clusters> by_environment_;
  std::map<std::string_view, Clusters> by_scope_;
  Clusters remote_;
  /// Whether an environment's containers are compose's or Kubernetes's.
  std::map<std::string_view, bool> is_compose_;
  std::map<Clusters, const Cluster*> choices_;
};

}  // namespace kafkalint
