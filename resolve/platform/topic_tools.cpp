#include "resolve/platform/topic_tools.h"

#include <algorithm>

#include "resolve/platform/access/julie_ops.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

Topic TopicctlTopic(const Node& root) {
  const Node& spec = root["spec"];
  Topic topic = {.name = Filled(root["meta"]["name"]),
                 .span = root["meta"]["name"].span,
                 .partitions = FilledIfGiven(spec["partitions"]),
                 .replication_factor = FilledIfGiven(spec["replicationFactor"]),
                 .settings = SettingsOf(spec["settings"])};
  if (root["meta"]["environment"]) topic.environment = "#" + root["meta"]["environment"].text;
  if (root["meta"]["cluster"]) topic.environment += "#" + root["meta"]["cluster"].text;
  const Node& minutes = spec["retentionMinutes"];
  if (const auto count = minutes.ToValue().AsInteger(); count > 0 && count < (1LL << 40)) {
    topic.settings.Set({.key = "retention.ms",
                        .key_span = minutes.key_span,
                        .value = Value::Number(*count * 60'000, minutes.span),
                        .route = Route::kConverted});
  }
  return topic;
}

std::optional<Value> TakeOut(Settings& settings, std::string_view key) {
  const Setting* setting = settings.Find(key);
  std::optional<Value> value = setting == nullptr ? std::nullopt : std::optional(setting->value);
  settings.Remove(key);
  return value;
}

void AddJulieTopics(const Node& root, std::vector<Topic>& topics) {
  for (const Node& project : root["projects"].children) {
    for (const Node& entry : project["topics"].children) {
      Topic& topic = topics.emplace_back(Topic{.name = JulieName(root, project, entry),
                                               .span = entry["name"].span,
                                               .settings = SettingsOf(entry["config"])});
      topic.partitions = TakeOut(topic.settings, "num.partitions");
      topic.replication_factor = TakeOut(topic.settings, "replication.factor");
      if (!entry["plan"]) continue;
      const Value planned = Value::Unknown({Cause::kSuppliedBy, "the plan"}, entry["plan"].span);
      topic.partitions = topic.replication_factor = planned;
      topic.settings.Open(planned.cause, planned.span);
    }
  }
}

void AddGitopsTopics(const Node& root, std::vector<Topic>& topics) {
  const Node& usual_replication = root["settings"]["topics"]["defaults"]["replication"];
  for (const Node& entry : root["topics"].children) {
    topics.push_back(
        {.name = Value::Known(entry.key, entry.key_span),
         .span = entry.key_span,
         .partitions = FilledIfGiven(entry["partitions"]),
         .replication_factor = FilledIfGiven(entry["replication"] ? entry["replication"] : usual_replication),
         .settings = SettingsOf(entry["configs"])});
  }
}

bool IsGitopsState(const Node& root) {
  const auto is_gitops = [&](const Node& entry) {
    return entry["partitions"] && (entry["replication"] || root["settings"]["topics"]["defaults"]) && !entry["name"] &&
           !entry["config"];
  };
  return root["topics"].IsMap() && !root["topics"].children.empty() &&
         std::ranges::all_of(root["topics"].children, is_gitops);
}

}  // namespace

std::vector<Topic> ReadTopicToolFile(const Node& root) {
  std::vector<Topic> topics;
  if (root["meta"]["name"] && root["spec"]["partitions"]) topics.push_back(TopicctlTopic(root));
  if (root["context"].IsScalar() && root["projects"].IsList()) AddJulieTopics(root, topics);
  if (IsGitopsState(root)) AddGitopsTopics(root, topics);
  return topics;
}

}  // namespace kafkalint
