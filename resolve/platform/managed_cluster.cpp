#include "resolve/platform/managed_cluster.h"

#include <utility>

namespace kafkalint {

Cluster ManagedCluster(const std::string& name, Span span, EnvironmentName environment, Settings settings) {
  settings.MarkPartial();
  // An operator can be told to run a fork in place of Kafka, which only the fork's own keys then show.
  if (const Setting* fork = settings.Find("elasticstream.enable"))
    settings.Open({Cause::kUnknownDefault, "AutoMQ"}, fork->key_span);
  return {.name = name,
          .span = span,
          .environment = std::move(environment),
          .brokers = {{.name = name, .span = span, .settings = std::move(settings)}},
          .managed = true};
}

void LeaveReplicationToOperator(Settings& settings) {
  for (const std::string_view key :
       {"default.replication.factor", "min.insync.replicas", "offsets.topic.replication.factor",
        "transaction.state.log.replication.factor", "transaction.state.log.min.isr", "unclean.leader.election.enable",
        "auto.create.topics.enable"}) {
    if (settings.Find(key) != nullptr) continue;
    settings.Set({.key = std::string(key),
                  .value = Value::Unknown({Cause::kSuppliedBy, "the managed service"}),
                  .route = Route::kImplied});
  }
}

}  // namespace kafkalint
