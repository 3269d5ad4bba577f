#include <fmt/core.h>

#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::orphan_resource {
namespace {

void Check(const System& system, Findings& findings) {
  for (const OrphanResource& orphan : system.orphans) {
    Diagnostic finding = {.span = orphan.owner.span, .subject = orphan.kind + " " + orphan.name};
    std::vector<std::string> names;
    for (const Value& owner : orphan.owners) {
      names.push_back(Display(owner));
      finding.related.push_back({owner.span, fmt::format("the {} of this namespace", orphan.owner_kind)});
    }
    const std::string fault = orphan.owner.text.empty()
                                  ? "has no strimzi.io/cluster label"
                                  : fmt::format("is labelled for {} \"{}\", which its namespace does not have",
                                                orphan.owner_kind, orphan.owner.text);
    finding.message = fmt::format("{} \"{}\" {}, so no operator acts on it", orphan.kind, orphan.name, fault);
    finding.help = "set the label strimzi.io/cluster to " + Join(names, " or ");
    findings.push_back(std::move(finding));
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "orphan-resource",
    .severity = Severity::kWarning,
    .summary =
        "A Strimzi topic, user, node pool or connector is labelled for a cluster that its namespace does not have.",
    .why = R"(Each operator takes only the resources whose `strimzi.io/cluster` label has its cluster's name. Kubernetes
accepts any other, and nothing is ever created from it.

It is reported only where the namespace is in view: a `Kafka`, or for a connector a `KafkaConnect`, is declared in it.
A cluster of that name in a namespace that is not stated, or one that watches this namespace, counts as its owner.)",
    .bad = R"(-- kafka.yaml --
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: shop, namespace: kafka}
-- orders.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: orders
  namespace: kafka
  labels: {strimzi.io/cluster: my-cluster}
spec: {partitions: 6}
)",
    .good = R"(-- orders.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: orders
  namespace: kafka
  labels: {strimzi.io/cluster: shop}
spec: {partitions: 6}
)",
    .check = Check,
};

}  // namespace kafkalint::orphan_resource
