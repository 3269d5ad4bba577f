#include "resolve/platform/connect.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "kafka/connect/connector_keys.h"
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
std::vector<std::size_t> WorkersOf(const Connector& declared, const std::vector<ConnectWorker>& workers) {
  constexpr std::size_t kMostWorkers = 4;
  std::vector<std::size_t> nearest;
  std::size_t depth = 0;
  for (std::size_t i = 0; i < workers.size(); ++i) {
    const ConnectWorker& worker = workers[i];
    if (!declared.worker.empty() && declared.worker != worker.name) continue;
    if (StagesClash(StageOf(declared.environment), StageOf(worker.environment))) continue;
    const std::size_t shared = declared.environment == worker.environment
                                   ? SIZE_MAX
                                   : CommonFolder(declared.environment, worker.environment).size();
    if (shared > depth) nearest.clear();
    if (shared >= depth) nearest.push_back(i);
    depth = std::max(depth, shared);
  }
  return nearest.size() > kMostWorkers ? std::vector<std::size_t>() : nearest;
}

void CopyWithout(std::string_view prefix, const Settings& from, Settings& to) {
  for (Setting setting : from) {
    if (!setting.key.starts_with(prefix)) continue;
    setting.key.erase(0, prefix.size());
    to.Set(std::move(setting));
  }
  if (from.visibility() == Visibility::kOpen) to.Open(from.gap().cause, from.gap().span);
}

/// A converter takes all its settings from where its class is named.
Settings ConvertersOf(const Connector& connector, const ConnectWorker* worker) {
  Settings converters;
  for (const std::string_view key : {"key.converter", "value.converter"}) {
    const bool is_own = connector.settings.Find(key) != nullptr || connector.settings.visibility() == Visibility::kOpen;
    if (!is_own && worker == nullptr) continue;
    const Settings& owner = is_own ? connector.settings : worker->settings;
    for (const Setting& setting : owner) {
      if (setting.key.starts_with(key)) converters.Set(setting);
    }
    if (owner.visibility() == Visibility::kOpen) converters.Open(owner.gap().cause, owner.gap().span);
  }
  return converters;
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
  client.converters = ConvertersOf(connector, worker);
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

/// The topics of a source, where its settings name them and no transform may send records elsewhere.
std::vector<Send> SendsOf(const Connector& source) {
  static const RE2 kTable(R"(\w+\\?\.\w+)");
  const auto may_route = [](const Setting& setting) {
    return setting.key == "topic.naming.strategy" || setting.key == "topic.delimiter" ||
           (setting.key.starts_with("transforms.") && setting.key.ends_with(".type") &&
            !setting.value.text.ends_with(".ExtractNewRecordState")) ||
           setting.key.ends_with(".route.by.field");
  };
  if (source.settings.visibility() == Visibility::kOpen || std::ranges::any_of(source.settings, may_route)) return {};
  const std::optional<Database> database = DatabaseOf(source);
  std::vector<Send> sends;
  const Value type = ConnectorValue(source, "connector.class");
  const Value single = ConnectorValue(source, Contains(type.text, "FileStreamSource")   ? "topic"
                                              : Contains(type.text, "DatagenConnector") ? "kafka.topic"
                                                                                        : "");
  if (single.IsKnown()) sends.push_back({.span = single.span, .client = 0, .topic = {.name = single}});
  // SQL Server's names have the database too, and Oracle's are in upper case.
  if (!database || database == Database::kSqlServer || database == Database::kOracle) return sends;
  const Value prefix = ConnectorValue(source, "topic.prefix");
  for (Value& table :
       ConnectorValue(source, database == Database::kMongoDb ? "collection.include.list" : "table.include.list")
           .AsList()) {
    if (!prefix.IsKnown() || !table.IsKnown()) return {};
    table.text = RE2::FullMatch(table.text, kTable) ? "." + ReplaceAll(table.text, "\\", "") : std::string(".") + kHole;
    if (HasHole(table.text)) table.certainty = Certainty::kHoles;
    sends.push_back({.span = table.span, .client = 0, .topic = {.name = Concatenate(prefix, table, table.span)}});
  }
  return sends;
}

/// A source connector may create its topics, under names that only its class knows.
void AddCreatedTopics(const Connector& declared, System& system) {
  const Setting* partitions = declared.settings.Find("topic.creation.default.partitions");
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

Connector MakeConnector(std::string name, Span span, Settings settings, EnvironmentName environment) {
  const Setting* type = settings.Find("connector.class");
  const std::string_view simple = type == nullptr ? "" : AfterLast(type->value.text, '.');
  const bool lists_topics = settings.Find("topics") != nullptr || settings.Find("topics.regex") != nullptr;
  const bool is_source = Contains(simple, "Source") || simple.starts_with("Mirror");
  const bool is_sink = Contains(simple, "Sink") || (lists_topics && !is_source);
  return {.name = std::move(name),
          .span = span,
          .settings = std::move(settings),
          .is_sink = is_sink,
          .environment = std::move(environment)};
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
  inventory.connectors.push_back(MakeConnector(name.IsKnown() ? name.text : std::string(Stem(path)),
                                               name.span.Or(config["connector.class"].span), SettingsOf(config),
                                               std::string(path)));
  return true;
}

void AddConnectors(Inventory& inventory, System& system) {
  system.workers = std::move(inventory.workers);
  for (Connector& connector : inventory.connectors) {
    const std::string_view folder = Folder(PathOf(connector.environment));
    connector.workers = WorkersOf(connector, system.workers);
    // The files of one folder are posted together, unless their names tell stages apart.
    connector.company = connector.is_applied ? connector.environment
                                             : fmt::format("{}#files of stage {}", folder,
                                                           static_cast<int>(StageOf(connector.environment)));
    for (std::size_t i = 0; i < std::max<std::size_t>(connector.workers.size(), 1); ++i) {
      const std::optional<std::size_t> worker =
          connector.workers.empty() ? std::nullopt : std::optional(connector.workers[i]);
      Application& application = system.applications.emplace_back(
          Application{.name = connector.name,
                      .folder = std::string(folder),
                      .clients = {ClientOf(connector, worker ? &system.workers[*worker] : nullptr)},
                      .connector = system.connectors.size(),
                      .worker = worker});
      if (connector.is_sink) application.listeners.push_back(TasksOf(connector, application.clients[0]));
      if (!connector.is_sink) application.sends = SendsOf(connector);
    }
    AddCreatedTopics(connector, system);
    system.connectors.push_back(std::move(connector));
  }
}

}  // namespace kafkalint
