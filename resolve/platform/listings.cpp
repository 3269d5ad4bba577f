#include "resolve/platform/listings.h"

#include <algorithm>

#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

/// The word after a label. Releases differ in the space after the colon, and terminals turn tabs into spaces.
Node FieldOf(const Node& line, std::string_view label) {
  const std::size_t found = line.text.find(label);
  if (found == std::string::npos) return {};
  const std::size_t begin = std::min(line.text.find_first_not_of(' ', found + label.size()), line.text.size());
  return Substring(line, begin, line.text.find_first_of(" \t\r", begin) - begin);
}

/// A comma also separates the items of one value, as in `cleanup.policy=compact,delete`.
Settings ConfigsOf(const Node& list) {
  Settings settings;
  std::size_t begin = 0;
  while (begin < list.text.size()) {
    const std::size_t next_equals = list.text.find('=', std::min(list.text.find(',', begin), list.text.size()));
    const std::size_t end = next_equals == std::string::npos ? list.text.size() : list.text.rfind(',', next_equals);
    const Node entry = EntryOf(Substring(list, begin, end - begin));
    if (entry)
      settings.Set({.key = entry.key, .key_span = entry.key_span, .value = entry.ToValue(), .route = Route::kImplied});
    begin = end + 1;
  }
  return settings;
}

}  // namespace

std::vector<Topic> ReadDescribeOutput(std::string_view text, FileId file) {
  std::vector<Topic> topics;
  for (const std::string_view written : Split(text, '\n')) {
    if (!Contains(written, "PartitionCount:")) continue;
    const auto begin = static_cast<std::uint32_t>(written.data() - text.data());
    const Node line = {.text = std::string(written),
                       .span = {file, begin, begin + static_cast<std::uint32_t>(written.size())}};
    const Node name = FieldOf(line, "Topic:");
    const Value partitions = FieldOf(line, "PartitionCount:").ToValue();
    if (name.text.empty() || name.text.starts_with("__") || !partitions.AsInteger()) continue;
    topics.push_back({.name = name.ToValue(),
                      .span = name.span,
                      .partitions = partitions,
                      .replication_factor = FieldOf(line, "ReplicationFactor:").ToValue(),
                      .settings = ConfigsOf(FieldOf(line, "Configs:")),
                      .observed = true});
  }
  return topics;
}

bool ReadKcatOutput(std::string_view path, const Node& root, Inventory& inventory) {
  if (!root["originating_broker"] || !root["brokers"].IsList()) return false;
  Cluster cluster = {.name = std::string(FileName(path)),
                     .span = root["brokers"].key_span,
                     .environment = std::string(path),
                     .broker_count = Value::Number(std::ssize(root["brokers"].children), root["brokers"].key_span),
                     .managed = true};
  for (const Node& broker : root["brokers"].children)
    cluster.addresses.push_back(ReplaceAll(Lower(broker["name"].text), "127.0.0.1:", "localhost:"));
  inventory.clusters.push_back(std::move(cluster));
  for (const Node& entry : root["topics"].children) {
    const std::vector<Node>& partitions = entry["partitions"].children;
    if (partitions.empty() || entry["topic"].text.starts_with("__")) continue;
    Topic& topic = inventory.topics.emplace_back(
        Topic{.name = entry["topic"].ToValue(),
              .span = entry["topic"].span,
              .partitions = Value::Number(std::ssize(partitions), entry["partitions"].key_span),
              .replication_factor =
                  Value::Number(std::ssize(partitions[0]["replicas"].children), partitions[0]["replicas"].span),
              .environment = std::string(path),
              .observed = true});
    topic.settings.Open({Cause::kNotListed, "kcat"}, topic.span);
  }
  return true;
}

}  // namespace kafkalint
