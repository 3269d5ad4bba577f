#include "resolve/platform/kubernetes/scalers.h"

#include <optional>

#include "model/text.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

/// `partitionLimitation` is a list such as "0,4-7". False where it cannot be read.
bool ReadRanges(const Value& limitation, PartitionCap& cap) {
  for (const Value& item : limitation.AsList()) {
    const std::string_view text = item.text;
    const std::optional<std::int64_t> first = ParseInteger(Trim(text.substr(0, text.find('-'))));
    const std::optional<std::int64_t> last = ParseInteger(Trim(AfterLast(text, '-')));
    if (!first || !last) return false;
    cap.ranges.emplace_back(*first, *last);
  }
  return true;
}

/// KEDA's scalers `kafka` and `apache-kafka` cut the lag that they report at one threshold for each partition.
std::optional<PartitionCap> ApplyKafkaTrigger(const Node& trigger, const Manifest& scaler, Workload& workload) {
  const Node& metadata = trigger["metadata"];
  const auto given = [&](const std::string& key) {
    const Setting* variable = workload.variables.Find(metadata[key + "FromEnv"].text);
    return !metadata[key] && variable != nullptr ? variable->value : scaler.ValueOf(metadata[key]);
  };
  const Subscription& subscription = workload.subscriptions.emplace_back(Subscription{
      .group = given("consumerGroup"), .topics = given("topic").AsList(), .bootstrap = given("bootstrapServers")});
  const auto is_on = [&](std::string_view key) {
    const std::string text = Lower(metadata[key].text);
    return text == "true" || text == "t" || text == "1";
  };
  const bool is_cut =
      !is_on("allowIdleConsumers") || is_on("limitToPartitionsWithLag") || is_on("ensureEvenDistributionOfPartitions");
  // With `metricType: Value`, the autoscaler multiplies the pods that run by the lag's share of the threshold.
  if (!is_cut || trigger["metricType"].text == "Value") return std::nullopt;
  PartitionCap cap = {.group = subscription.group};
  if (metadata["topic"] || metadata["topicFromEnv"]) cap.topics = subscription.topics;
  const Node& limitation = metadata["partitionLimitation"];
  const bool has_ranges = !cap.topics.empty() && limitation;
  const Node& allows_idle = metadata["allowIdleConsumers"];
  if ((has_ranges && !ReadRanges(scaler.ValueOf(limitation), cap)) || (allows_idle && !Filled(allows_idle).IsKnown()))
    cap.copies = scaler.Gap();
  return cap;
}

/// The autoscaler follows the trigger that asks for the most, so one without a cap lifts the others'.
void ApplyTriggers(const Manifest& scaler, Workload& workload) {
  bool is_capped = !scaler.Spec()["advanced"]["scalingModifiers"];
  for (const Node& trigger : scaler.Spec()["triggers"].children) {
    const std::string& type = trigger["type"].text;
    std::optional<PartitionCap> cap;
    if (type == "kafka" || type == "apache-kafka") cap = ApplyKafkaTrigger(trigger, scaler, workload);
    if (type == "cron") cap = {.copies = scaler.ValueOf(trigger["metadata"]["desiredReplicas"])};
    if (type.empty() || HasHole(type)) cap = {.copies = scaler.Gap()};
    is_capped = is_capped && cap;
    if (cap) workload.replicas.caps.push_back(std::move(*cap));
  }
  if (!is_capped) workload.replicas.caps.clear();
}

}  // namespace

bool IsScaler(const Manifest& manifest) {
  return manifest.Kind() == "HorizontalPodAutoscaler" || manifest.Kind() == "ScaledObject";
}

void ApplyScaler(const Manifest& scaler, Workload& workload) {
  constexpr std::int64_t kKedaCeiling = 100;
  const bool is_keda = scaler.Kind() == "ScaledObject";
  const Node& spec = scaler.Spec();
  const auto bound = [&](std::string_view key, std::int64_t usual) {
    if (spec[key]) return scaler.ValueOf(spec[key]);
    return !scaler.doubt.empty() || HasUnknownEntry(spec) ? scaler.Gap() : Value::Number(usual);
  };
  Replicas& replicas = workload.replicas;
  replicas.count = bound(is_keda ? "minReplicaCount" : "minReplicas", 1);
  replicas.ceiling = bound(is_keda ? "maxReplicaCount" : "maxReplicas", kKedaCeiling);
  ApplyTriggers(scaler, workload);
  const Node& annotations = (*scaler.root)["metadata"]["annotations"];
  const Node& paused = annotations["autoscaling.keda.sh/paused"];
  if (const Node& count = annotations["autoscaling.keda.sh/paused-replicas"]; is_keda && count) {
    replicas = {.count = scaler.ValueOf(count), .noun = replicas.noun};
  } else if (is_keda && paused && paused.text != "false") {
    replicas = {.count = Value::Unknown({Cause::kSuppliedBy, "the paused autoscaler"}, paused.span),
                .noun = replicas.noun};
  }
}

}  // namespace kafkalint
