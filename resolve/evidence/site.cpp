#include "resolve/evidence/site.h"

#include <algorithm>

#include "model/text.h"

namespace kafkalint {
namespace {

/// A name without a dot is a container's or a service's, which says little outside its own network.
bool IsRemote(const Address& address) { return Contains(address.host, "."); }

bool Overlap(const Cluster& a, const Cluster& b) {
  const auto holds = [](const Cluster& choice, const Cluster* one) {
    return &choice == one || std::ranges::find(choice.alternatives, one) != choice.alternatives.end();
  };
  return holds(a, &b) || holds(b, &a) ||
         std::ranges::any_of(a.alternatives, [&](const Cluster* one) { return holds(b, one); });
}

bool ShareHost(const Site& a, const Site& b) {
  return std::ranges::any_of(a.addresses, [&](const Address& ours) {
    return std::ranges::any_of(b.addresses, [&](const Address& theirs) {
      return ours.host == theirs.host && (!ours.IsLoopback() || ours.port == theirs.port);
    });
  });
}

/// Whether they run together, or share a host and port that `counts`. All samples share localhost and the stock
/// cluster.
bool OutranksWords(const Site& a, const Site& b, bool (*counts)(const Address&)) {
  const auto is_shared = [&](const Address& ours) {
    return !ours.IsLoopback() && counts(ours) && std::ranges::any_of(b.addresses, [&](const Address& theirs) {
      return ours.host == theirs.host && ours.port == theirs.port;
    });
  };
  return RunTogether(a, b) || (!IsStockClusterName(a.cluster_name) && std::ranges::any_of(a.addresses, is_shared));
}

bool HasRemoteAddress(const Site& site) { return std::ranges::any_of(site.addresses, IsRemote); }

bool IsElsewhere(const Site& site) {
  return site.cluster != nullptr ? !IsLocal(*site.cluster) : HasRemoteAddress(site) || !site.cluster_name.empty();
}

}  // namespace

Site SiteAt(std::string_view path, std::string_view environment, const Value& bootstrap) {
  Site site = {.path = path, .environment = environment, .stage = StageOf(environment)};
  for (Address& address : ParseAddresses(bootstrap)) {
    if (address.IsLoopback() || address.host == "host.docker.internal" || address.host == "0.0.0.0")
      address.host = "localhost";
    const std::size_t service = std::min(address.host.find("-kafka-bootstrap"), address.host.find("-kafka-brokers"));
    if (!address.HasKnownHost()) continue;
    if (service != std::string::npos)
      site.cluster_name = AfterLast(std::string_view(address.host).substr(0, service), '.');
    site.addresses.push_back(std::move(address));
  }
  return site;
}

std::string_view PathOfEnvironment(std::string_view environment) {
  return environment.substr(0, environment.find('#'));
}

bool IsLocal(const Cluster& cluster) {
  if (!cluster.alternatives.empty())
    return std::ranges::all_of(cluster.alternatives, [](const Cluster* one) { return IsLocal(*one); });
  return (!cluster.brokers.empty() && cluster.brokers[0].wiring) ||
         (!cluster.addresses.empty() && cluster.addresses[0].starts_with("localhost:"));
}

bool IsLocal(const Site& site) {
  return site.cluster != nullptr ? IsLocal(*site.cluster) : !site.addresses.empty() && site.addresses[0].IsLoopback();
}

Comparison Compare(const Site& a, const Site& b) {
  using enum Relation;
  if (AreInOtherStages(a, b)) return {kDifferent, Evidence::kOtherStage};
  if ((IsLocal(a) && IsElsewhere(b)) || (IsLocal(b) && IsElsewhere(a)))
    return {kLocalAndRemote, Evidence::kLocalAndRemote};
  if (a.cluster != nullptr && b.cluster != nullptr) {
    return Overlap(*a.cluster, *b.cluster) ? Comparison{kSame, Evidence::kSameCluster}
                                           : Comparison{kDifferent, Evidence::kOtherCluster};
  }
  if (!a.cluster_name.empty() && !b.cluster_name.empty()) {
    return a.cluster_name == b.cluster_name ? Comparison{kSame, Evidence::kClusterName}
                                            : Comparison{kDifferent, Evidence::kOtherCluster};
  }
  if (ShareHost(a, b)) return {kSame, Evidence::kSameAddress};
  if (HasRemoteAddress(a) && HasRemoteAddress(b)) return {kDifferent, Evidence::kOtherAddress};
  return RunTogether(a, b) ? Comparison{kSame, Evidence::kSameEnvironment} : Comparison{kUnknown, Evidence::kNone};
}

bool RunTogether(const Site& a, const Site& b) { return !a.environment.empty() && a.environment == b.environment; }

bool AreInOtherStages(const Site& a, const Site& b) {
  if (!StagesClash(a.stage, b.stage)) return false;
  if (a.is_stage_of_profile && b.is_stage_of_profile) return !RunTogether(a, b);
  // Each stage has its own `kafka.kafka.svc`, but a public host is the same for all.
  return !OutranksWords(a, b, [](const Address& address) { return IsPublicHost(address.host); });
}

bool AreSeparateSamples(const Site& a, const Site& b) {
  return AreSampleFolders(a.path, b.path) && !OutranksWords(a, b, IsRemote);
}

Evidence AsSamples(const Site& a, const Site& b) {
  for (const Evidence sample : {a.sample, b.sample}) {
    if (sample == Evidence::kSampleName && OutranksWords(a, b, [](const Address&) { return true; })) continue;
    if (sample != Evidence::kNone) return sample;
  }
  return AreSeparateSamples(a, b) ? Evidence::kSeparateSamples : Evidence::kNone;
}

}  // namespace kafkalint
