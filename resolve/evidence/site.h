#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kafka/broker/address.h"
#include "model/evidence.h"
#include "model/infrastructure.h"
#include "resolve/evidence/words.h"

namespace kafkalint {

/// All the evidence on where a client, a declaration or a group is.
struct Site {
  /// A program's folder, or the path of what declares it.
  std::string_view path;
  std::string_view environment;
  Stage stage = Stage::kAny;
  /// A profile or the name of a settings file gives the stage, and not a folder.
  bool is_stage_of_profile = false;
  /// Those whose hosts are known, with every name of this machine as "localhost".
  std::vector<Address> addresses;
  /// The cluster resource that it names, by a label or in its address.
  std::string cluster_name;
  /// A declaration's address is set outside the repository.
  bool has_hidden_address = false;
  /// Why it is a program that is only ever run alone; kNone for any other.
  Evidence sample = Evidence::kNone;
  const Cluster* cluster = nullptr;
  Evidence cluster_evidence = Evidence::kNone;
};

Site SiteAt(std::string_view path, std::string_view environment, const Value& bootstrap);

/// Without its variant.
std::string_view PathOfEnvironment(std::string_view environment);

/// A compose file's cluster, or one on this machine.
bool IsLocal(const Cluster& cluster);
/// Whether its address or its cluster is on this machine or in a compose network.
bool IsLocal(const Site& site);

enum class Relation : std::uint8_t {
  kDifferent,
  kLocalAndRemote,  ///< A program's address for a developer's machine, which a deployment elsewhere may replace.
  kUnknown,
  kSame,
};

struct Comparison {
  Relation relation = Relation::kUnknown;
  Evidence evidence = Evidence::kNone;
};

/// Whether the two are on one cluster.
Comparison Compare(const Site& a, const Site& b);

/// Whether one environment deploys both.
bool RunTogether(const Site& a, const Site& b);

/// Whether their stages differ, and no shared deployment or public address says otherwise.
bool AreInOtherStages(const Site& a, const Site& b);

/// Whether their folders make them separate samples, and no shared deployment or address says otherwise.
bool AreSeparateSamples(const Site& a, const Site& b);

/// Why two programs are samples that never run at the same time; kNone where they are not.
Evidence AsSamples(const Site& a, const Site& b);

}  // namespace kafkalint
