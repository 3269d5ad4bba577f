#include <fmt/core.h>

#include "rules/support/owner.h"

namespace kafkalint::unclean_leader_election {
namespace {

void CheckSettings(const Owner& owner, Findings& findings) {
  const Effective unclean = owner.Get("unclean.leader.election.enable");
  if (owner.client != nullptr || !IsStated(unclean) || !unclean.Is("true")) return;
  findings.push_back(
      AtValue(*unclean.setting, Severity::kWarning,
              fmt::format("{} lets a replica that is behind become the leader, which drops acknowledged records",
                          Describe(unclean)),
              "set it to false, or remove it"));
}

void Check(const System& system, Findings& findings) { CheckOwners(system, CheckSettings, findings); }

}  // namespace

extern const Rule kRule = {
    .id = "unclean-leader-election",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "A replica that is behind may become the leader.",
    .why = R"(When no replica in sync is left, the partition goes on from one that lacks the latest records. Those
are gone for good, even if they were written with `acks=all`. That suits data for which availability matters more
than completeness.)",
    .bad = R"(-- topics.yaml --
topics:
  - name: orders
    partitions: 6
    config:
      unclean.leader.election.enable: true
)",
    .good = R"(-- topics.yaml --
topics:
  - name: orders
    partitions: 6
    config:
      unclean.leader.election.enable: false
)",
    .check = Check,
};

}  // namespace kafkalint::unclean_leader_election
