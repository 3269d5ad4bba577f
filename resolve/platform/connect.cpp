#include "resolve/platform/connect.h"

#include <algorithm>
#include <utility>

#include "model/path.h"
#include "model/text.h"
#include "resolve/build/nearest.h"
#include "resolve/evidence/words.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

std::string_view PathOf(const EnvironmentName& environment) {
  return std::string_view(environment).substr(0, environment.find('#'));
}

/// The nearest ones; several where the repository has alternatives.
std::vector<const ConnectWorker*> WorkersOf(const DeclaredConnector& declared,
                                            const std::vector<ConnectWorker>& workers) {
  std::vector<const ConnectWorker*> nearest;
  std::size_t depth = 0;
  for (const ConnectWorker& worker : workers) {
    if (!declared.worker.empty() && declared.worker != worker.name) continue;
    if (StagesClash(StageOf(declared.environment), StageOf(worker.environment))) continue;
    const std::size_t shared = CommonFolder(declared.environment, worker.environment).size();
    if (shared > depth) nearest.clear();
    if (shared >= depth) nearest.push_back(&worker);
    depth = std::max(depth, shared);
  }
  return nearest;
}

void CopyWithout(std::string_view prefix, const Settings& from, Settings& to) {
  for (Setting setting : from) {
    if (!setting.key.starts_with(prefix)) continue;
    setting.key.erase(0, prefix.size());
    to.Set(std::move(setting));
  }
  if (from.visibility() == Visibility::kOpen) to.Open(from.gap().cause, from.gap().span);
}

Client ClientOf(const Connector& connector, const ConnectWorker* worker) {
  const Role role = connector.is_sink ? Role::kConsumer : Role::kProducer;
  Client client = {.role = role, .maker = &kConnectMaker, .name = connector.name, .span = connector.span};
  const auto imply = [&](std::string key, Value value) {
    client.settings.Set({.key = std::move(key), .value = std::move(value), .route = Route::kImplied});
  };
  if (connector.is_sink) {
    const Value name = connector.name.empty() ? Value::Unknown({Cause::kSuppliedBy, "the request"})
                                              : Value::Known(connector.name, connector.span);
    imply("group.id", Concatenate(Value::Known("connect-"), name, connector.span));
    imply("enable.auto.commit", Value::Known("false"));
    imply("auto.offset.reset", Value::Known("earliest"));
  } else {
    imply("enable.idempotence", Value::Known("false"));
    imply("delivery.timeout.ms", Value::Known("2147483647"));
  }
  client.settings.MarkPartial();
  const std::string prefix = std::string(RoleName(role)) + ".";
  if (worker == nullptr) {
    client.settings.Open({Cause::kNotFound, "the worker's configuration"}, connector.span);
  } else {
    client.library.version = worker->version;
    if (const Setting* brokers = worker->settings.Find("bootstrap.servers")) client.settings.Set(*brokers);
    CopyWithout(prefix, worker->settings, client.settings);
  }
  CopyWithout(prefix + "override.", connector.settings, client.settings);
  return client;
}

Listener TasksOf(const Connector& sink, const Client& consumer) {
  Listener listener = {
      .name = sink.name, .span = sink.span, .client = 0, .group = consumer.settings.Find("group.id")->value};
  if (const Setting* tasks = sink.settings.Find("tasks.max")) listener.threads = tasks->value;
  const Setting* topics = sink.settings.Find("topics");
  const Setting* pattern = sink.settings.Find("topics.regex");
  if (topics != nullptr && !topics->value.Is("")) {
    listener.topics_span = topics->value.span;
    for (Value& name : topics->value.AsList()) listener.topics.push_back({.name = std::move(name)});
  } else if (pattern != nullptr) {
    listener.topics_span = pattern->value.span;
    listener.pattern = pattern->value;
  }
  return listener;
}

/// A source connector may create its topics, under names that only its class knows.
void AddCreatedTopics(const DeclaredConnector& declared, System& system) {
  const Setting* partitions = declared.connector.settings.Find("topic.creation.default.partitions");
  if (partitions == nullptr) return;
  system.topics.push_back({.name = Value::Unknown({Cause::kSuppliedBy, "the connector"}, partitions->key_span),
                           .span = partitions->key_span,
                           .partitions = partitions->value,
                           .replication_factor = Value::Unknown({Cause::kSuppliedBy, "a topic group of the connector"}),
                           .environment = declared.environment});
}

/// `purpose` is "config", "offset" or "status".
Topic InternalTopicOf(const ConnectWorker& worker, const std::string& purpose, std::int64_t partitions) {
  const std::string prefix = purpose + ".storage.";
  const auto value = [&](const std::string& key, const Value& fallback) {
    const Setting* setting = worker.settings.Find(key);
    if (setting != nullptr) return setting->value;
    return worker.settings.visibility() == Visibility::kOpen ? worker.settings.gap() : fallback;
  };
  const Value unset = Value::Unknown({Cause::kNotSet}, worker.span);
  Topic topic = {.name = value(prefix + "topic", unset),
                 .span = worker.span,
                 .partitions = Value::Number(partitions),
                 .replication_factor = value(prefix + "replication.factor", Value::Number(3)),
                 .replication_key = prefix + "replication.factor",
                 .if_absent = true,
                 .environment = worker.environment,
                 .hint = {.bootstrap = value("bootstrap.servers", unset)},
                 .created_once = true};
  if (purpose != "config") topic.partitions = value(prefix + "partitions", *topic.partitions);
  CopyWithout(prefix, worker.settings, topic.settings);
  for (const std::string_view own : {"topic", "partitions", "replication.factor", "file.filename", "cleanup.policy"})
    topic.settings.Remove(own);
  topic.settings.Set({.key = "cleanup.policy", .value = Value::Known("compact"), .route = Route::kImplied});
  return topic;
}

}  // namespace

void AddWorker(ConnectWorker worker, std::string_view variable_prefix, Inventory& inventory) {
  for (const auto& [purpose, partitions] : {std::pair("config", 1), std::pair("offset", 25), std::pair("status", 5)}) {
    Topic topic = InternalTopicOf(worker, purpose, partitions);
    // A topic of unknown name could be any that the programs use.
    if (!topic.name.IsKnown() || topic.name.text.empty()) continue;
    if (!variable_prefix.empty())
      topic.replication_key = Upper(ReplaceAll(topic.replication_key, ".", "_")).insert(0, variable_prefix);
    inventory.topics.push_back(std::move(topic));
  }
  inventory.workers.push_back(std::move(worker));
}

Connector MakeConnector(std::string name, Span span, Settings settings) {
  const Setting* type = settings.Find("connector.class");
  const std::string_view simple = type == nullptr ? "" : AfterLast(type->value.text, '.');
  const bool lists_topics = settings.Find("topics") != nullptr || settings.Find("topics.regex") != nullptr;
  const bool is_source = Contains(simple, "Source") || simple.starts_with("Mirror");
  const bool is_sink = Contains(simple, "Sink") || (lists_topics && !is_source);
  return {.name = std::move(name), .span = span, .settings = std::move(settings), .is_sink = is_sink};
}

bool ReadConnectFile(std::string_view path, const Node& root, Inventory& inventory) {
  if (root["key.converter"] && (root["offset.storage.topic"] || root["offset.storage.file.filename"])) {
    AddWorker({.name = std::string(FileName(path)),
               .span = root.children[0].key_span,
               .settings = SettingsOf(root),
               .environment = std::string(path)},
              "", inventory);
    return true;
  }
  const Node& config = root["config"].IsMap() ? root["config"] : root;
  if (!config["connector.class"]) return false;
  const Value name = Filled(root["name"] ? root["name"] : config["name"]);
  inventory.connectors.push_back(
      {.connector =
           MakeConnector(name.IsKnown() ? name.text : std::string(Stem(path)),
                         name.span.InSource() ? name.span : config["connector.class"].span, SettingsOf(config)),
       .environment = std::string(path)});
  return true;
}

void AddConnectors(Inventory& inventory, System& system) {
  constexpr std::size_t kMostWorkers = 4;
  for (DeclaredConnector& declared : inventory.connectors) {
    std::vector<const ConnectWorker*> workers = WorkersOf(declared, inventory.workers);
    if (workers.empty() || workers.size() > kMostWorkers) workers = {nullptr};
    for (const ConnectWorker* worker : workers) {
      Application& application =
          system.applications.emplace_back(Application{.name = declared.connector.name,
                                                       .folder = std::string(Folder(PathOf(declared.environment))),
                                                       .clients = {ClientOf(declared.connector, worker)}});
      if (declared.connector.is_sink)
        application.listeners.push_back(TasksOf(declared.connector, application.clients[0]));
    }
    AddCreatedTopics(declared, system);
    system.connectors.push_back(std::move(declared.connector));
  }
}

}  // namespace kafkalint
