#include "resolve/evidence/clusters.h"

#include <algorithm>

#include "model/context.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/build/nearest.h"

namespace kafkalint {
namespace {

/// More candidates than this are samples rather than alternatives.
constexpr std::size_t kMostAlternatives = 12;
constexpr std::size_t kMostRemoteClusters = 64;

bool Answers(const Cluster& cluster, const Address& address) {
  return std::ranges::any_of(cluster.addresses, [&](const std::string& own) {
    if (Contains(own, "*")) return MatchesGlob(own, address.host);
    return own == address.Text() || (!address.IsLoopback() && own.substr(0, own.find(':')) == address.host);
  });
}

bool SaysWhere(const Site& site) { return !site.addresses.empty() || !site.cluster_name.empty(); }

/// A list of local ports describes a cluster's whole shape, so each must be there.
bool Fits(const Site& site, const Cluster& cluster) {
  const auto answers = [&](const Address& address) { return Answers(cluster, address); };
  if (!site.cluster_name.empty()) return cluster.managed && cluster.name == site.cluster_name;
  return site.addresses[0].IsLoopback() ? std::ranges::all_of(site.addresses, answers)
                                        : std::ranges::any_of(site.addresses, answers);
}

/// Why a cluster that nothing speaks against is the site's.
Evidence EvidenceOfFit(const Site& site) {
  if (!site.cluster_name.empty()) return Evidence::kClusterName;
  return site.addresses.empty() ? Evidence::kNearest : Evidence::kSameAddress;
}

/// The cluster as a place that gives the site's own address, where that address is one of the cluster's.
Site SiteOf(const Cluster& cluster, const Site& client) {
  Site site = {.path = PathOfEnvironment(cluster.environment), .stage = StageOf(cluster.environment)};
  if (SaysWhere(client) && !IsLocal(cluster) && Fits(client, cluster)) {
    site.addresses = client.addresses;
    site.cluster_name = client.cluster_name;
  }
  return site;
}

bool IsInCompose(const Cluster& cluster) { return !cluster.brokers.empty() && cluster.brokers[0].wiring; }

}  // namespace

ClusterFinder::ClusterFinder(const Scopes& scopes, System& system) : scopes_(scopes), system_(system) {
  for (const Cluster& cluster : system.clusters) {
    by_environment_[cluster.environment].push_back(&cluster);
    const std::string_view path = PathOfEnvironment(cluster.environment);
    // Or the clients of a thousand repositories would each look at every other's compose file.
    const bool is_private = scopes.Of(path).empty() && IsLocal(cluster) && scopes.HasPrograms(path);
    by_scope_[is_private ? RepositoryOf(path) : scopes.Of(path)].push_back(&cluster);
    if (!IsLocal(cluster)) remote_.push_back(&cluster);
  }
  for (const Workload& workload : system.workloads) is_compose_[workload.environment] = workload.wiring.has_value();
  if (remote_.size() > kMostRemoteClusters) remote_.clear();
}

Evidence ClusterFinder::Judge(const Site& site, const Cluster& cluster) const {
  const Site theirs = SiteOf(cluster, site);
  if (RepositoryOf(site.path) != RepositoryOf(theirs.path) && IsLocal(cluster) && scopes_.HasPrograms(theirs.path))
    return Evidence::kOtherDeployment;
  if (AreInOtherStages(site, theirs)) return Evidence::kOtherStage;
  if (AreSeparateSamples(site, theirs)) return Evidence::kSeparateSamples;
  if (SaysWhere(site) && !Fits(site, cluster)) return Evidence::kOtherAddress;
  if (const auto platform = is_compose_.find(site.environment); platform != is_compose_.end()) {
    if (platform->second ? !IsInCompose(cluster) && !SaysWhere(site) : IsLocal(cluster))
      return Evidence::kOtherDeployment;
    if (platform->second && IsInCompose(cluster) && by_environment_.contains(site.environment))
      return Evidence::kOtherDeployment;
  }
  if (SaysWhere(site)) return EvidenceOfFit(site);
  const bool is_remote = site.has_hidden_address || site.stage >= Stage::kStaging;
  return IsLocal(cluster) && is_remote ? Evidence::kLocalAndRemote : Evidence::kNearest;
}

/// Those of the site's own stage, and of them the nearest.
ClusterFinder::Clusters ClusterFinder::Best(const Site& site, const Clusters& candidates, Evidence& against) const {
  Clusters best;
  std::pair<bool, std::size_t> top;
  for (const Cluster* cluster : candidates) {
    if (const Evidence evidence = Judge(site, *cluster); !IsFor(evidence)) {
      if (against == Evidence::kNone) against = evidence;
      continue;
    }
    const std::pair rank(site.stage != Stage::kAny && StageOf(cluster->environment) == site.stage,
                         CommonFolder(site.path, PathOfEnvironment(cluster->environment)).size());
    if (rank > top) best.clear();
    if (rank >= top) best.push_back(cluster);
    top = std::max(top, rank);
  }
  return best;
}

ClusterMatch ClusterFinder::Find(const Site& site) {
  for (std::string_view environment = site.environment; !environment.empty();) {
    if (const auto own = by_environment_.find(environment); own != by_environment_.end()) {
      Clusters fitting = own->second;
      // A container that dials itself by mistake still means its neighbour.
      const bool tells = SaysWhere(site) && !(IsLocal(site) && is_compose_.contains(environment));
      std::erase_if(fitting, [&](const Cluster* cluster) { return tells && !Fits(site, *cluster); });
      if (!fitting.empty()) return Choose(fitting, Evidence::kSameEnvironment);
    }
    environment = Contains(environment, "#") ? environment.substr(0, environment.rfind('#')) : "";
  }
  Evidence against = Evidence::kNone;
  for (std::string_view folder = site.path;; folder = Folder(folder)) {
    const auto level = by_scope_.find(folder);
    const Clusters best = level == by_scope_.end() ? Clusters() : Best(site, level->second, against);
    if (!best.empty()) return Choose(best, EvidenceOfFit(site));
    if (folder.empty()) break;
  }
  // Another program's folder may hold the cluster, but only a name of its own can show that.
  const bool is_named =
      !site.cluster_name.empty() || (!site.addresses.empty() && Contains(site.addresses[0].host, "."));
  const Clusters named = is_named && !IsStockClusterName(site.cluster_name) ? Best(site, remote_, against) : Clusters();
  if (named.size() == 1) return {named[0], EvidenceOfFit(site)};
  return {nullptr, named.empty() ? against : Evidence::kSeveralCandidates};
}

ClusterMatch ClusterFinder::Choose(const Clusters& clusters, Evidence evidence) {
  if (clusters.size() == 1) return {clusters[0], evidence};
  if (clusters.size() > kMostAlternatives) return {nullptr, Evidence::kSeveralCandidates};
  const auto [known, is_new] = choices_.try_emplace(clusters);
  if (!is_new) return {known->second, evidence};
  Cluster& choice = system_.cluster_choices.emplace_back(*clusters[0]);
  choice.alternatives = clusters;
  for (const Cluster* other : std::span(clusters).subspan(1)) {
    if (other->version != choice.version) choice.version.reset();
    if (other->broker_count.AsInteger() != choice.broker_count.AsInteger()) {
      choice.broker_count = Value::Unknown({Cause::kSeveralClusters});
    }
    choice.brokers.insert(choice.brokers.end(), other->brokers.begin(), other->brokers.end());
  }
  if (std::ranges::any_of(clusters, [](const Cluster* one) { return one->brokers.empty(); })) choice.brokers.clear();
  known->second = &choice;
  return {&choice, evidence};
}

}  // namespace kafkalint
