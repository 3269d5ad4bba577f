#include "resolve/plain/topic_list.h"

#include <algorithm>
#include <initializer_list>
#include <map>

#include "kafka/catalog/catalog.h"
#include "model/text.h"
#include "resolve/plain/flat_settings.h"

namespace kafkalint {
namespace {

using Spellings = std::initializer_list<std::string_view>;

/// `num_partitions`, `numPartitions` and `num.partitions` are all one word.
std::string Letters(std::string_view key) {
  std::string letters = Lower(key);
  std::erase_if(letters, [](char c) { return c == '_' || c == '-' || c == '.'; });
  return letters;
}

const Node* FindSpelled(const Node& map, Spellings spellings) {
  if (!map.IsMap()) return nullptr;
  const auto found = std::find_if(map.children.rbegin(), map.children.rend(), [&](const Node& entry) {
    return std::ranges::find(spellings, Letters(entry.key)) != spellings.end();
  });
  return found == map.children.rend() ? nullptr : &*found;
}

Value Filled(const Node& node) {
  if (Contains(node.text, "${")) return Value::Unknown({Cause::kFilledLater}, node.span);
  return node.ToValue();
}

std::optional<Value> Count(const Node& entry, Spellings spellings) {
  const Node* count = FindSpelled(entry, spellings);
  return count != nullptr && count->IsScalar() ? std::optional(Filled(*count)) : std::nullopt;
}

Settings TopicSettings(const Node& entry) {
  Settings settings;
  for (const Setting& setting : FlatSettings(entry)) {
    if (KeyLifetime(Role::kTopic, setting.key)) settings.Set(setting);
  }
  if (const Node* config =
          FindSpelled(entry, {"config", "configs", "configuration", "configentries", "settings", "properties"})) {
    const Settings given = FlatSettings(*config);
    // Keys without dots are some tool's own spelling, which that tool translates.
    for (const Setting& setting : given) {
      if (Contains(setting.key, ".") || KeyLifetime(Role::kTopic, setting.key)) settings.Set(setting);
    }
    if (given.visibility() == Visibility::kOpen) settings.Open(given.gap().cause, given.gap().span);
    if (!config->IsMap() || !std::ranges::all_of(given, [&](auto& s) { return settings.Find(s.key) != nullptr; })) {
      settings.Open({Cause::kUnsupportedForm, "the configuration"}, config->span);
    }
  }
  MarkBlanks(settings);
  return settings;
}

bool AddTopic(const Node& entry, bool key_names_it, std::vector<Topic>& topics) {
  Topic topic{.partitions = Count(entry, {"partitions", "partition", "numpartitions", "partitioncount",
                                          "partitionscount", "numberofpartitions", "partitionnum"}),
              .replication_factor = Count(entry, {"replicationfactor", "replication", "replicas", "replicacount",
                                                  "numreplicas", "replicationcount", "rf"})};
  const Node* name = FindSpelled(entry, {"topicname", "topic"});
  if (name == nullptr) name = FindSpelled(entry, {"name"});
  const bool is_named = name != nullptr && name->IsScalar();
  if ((!topic.partitions && !topic.replication_factor) || (!is_named && !key_names_it)) return false;
  topic.name = is_named ? Filled(*name) : Value::Known(entry.key, entry.key_span);
  topic.span = topic.name.span;
  topic.settings = TopicSettings(entry);
  topics.push_back(std::move(topic));
  return true;
}

void AddTopics(const Node& list, std::vector<Topic>& topics) {
  if (AddTopic(list, false, topics)) return;
  for (const Node& entry : list.children) AddTopic(entry, list.IsMap(), topics);
}

void Search(const Node& map, int depth, std::vector<Topic>& topics) {
  if (!map.IsMap() || depth == 0) return;
  for (const Node& entry : map.children) {
    if (const std::string key = Letters(entry.key); key.ends_with("topics") || key == "topic") {
      AddTopics(entry, topics);
    } else {
      Search(entry, depth - 1, topics);
    }
  }
}

/// `topics.orders.partitions=6` and `topics[0].name=orders`, as the tree that other syntaxes would give.
void AddFlatTopics(const Node& root, std::vector<Topic>& topics) {
  std::map<std::string, Node> entries;
  for (const Node& line : root.children) {
    const std::size_t list = std::min(line.key.find("topics."), line.key.find("topics["));
    if (!line.IsScalar() || list == std::string::npos) continue;
    const std::string_view rest = std::string_view(line.key).substr(list + 6);
    const std::size_t config = rest.find(".config.");
    const std::size_t split = config != std::string_view::npos ? config + 7
                              : rest.ends_with(".replication.factor") || rest.ends_with(".num.partitions")
                                  ? rest.rfind('.', rest.rfind('.') - 1)
                                  : rest.rfind('.');
    if (split == 0 || split == std::string_view::npos || config == 0) continue;
    const std::string name(rest.substr(1, std::min(config, split) - 1));
    Node& entry =
        entries.try_emplace(name, Node{.kind = Node::Kind::kMap, .key = name, .key_span = line.key_span}).first->second;
    entry.children.push_back(line);
    entry.children.back().key = rest.substr(split + 1);
  }
  for (const auto& [name, entry] : entries) AddTopic(entry, !name.ends_with(']'), topics);
}

}  // namespace

std::vector<Topic> ReadTopicList(const Node& root, bool file_names_topics) {
  std::vector<Topic> topics;
  Search(root, 3, topics);
  if (topics.empty()) AddFlatTopics(root, topics);
  if (topics.empty() && file_names_topics) AddTopics(root, topics);
  return topics;
}

}  // namespace kafkalint
