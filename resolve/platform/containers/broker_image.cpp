#include "resolve/platform/containers/broker_image.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "kafka/broker/address.h"
#include "kafka/catalog/catalog.h"
#include "model/text.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

using Defaults = std::span<const std::pair<std::string_view, std::string_view>>;
using Default = Defaults::value_type;

/// What the server.properties that ships with Kafka changes, of the keys that rules read.
constexpr auto kSampleFile = std::to_array<Default>({{"offsets.topic.replication.factor", "1"},
                                                     {"transaction.state.log.replication.factor", "1"},
                                                     {"transaction.state.log.min.isr", "1"}});
constexpr auto kApacheSingleNode = std::to_array<Default>({{"process.roles", "broker,controller"},
                                                           {"node.id", "1"},
                                                           {"controller.quorum.voters", "1@localhost:9093"},
                                                           {"controller.listener.names", "CONTROLLER"},
                                                           {"listeners", "PLAINTEXT://:9092,CONTROLLER://:9093"},
                                                           {"advertised.listeners", "PLAINTEXT://localhost:9092"}});
constexpr auto kConfluentLocal = std::to_array<Default>(
    {{"process.roles", "broker,controller"},
     {"node.id", "1"},
     {"controller.quorum.voters", "1@localhost:29093"},
     {"controller.listener.names", "CONTROLLER"},
     {"inter.broker.listener.name", "PLAINTEXT"},
     {"listener.security.protocol.map", "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,PLAINTEXT_HOST:PLAINTEXT"},
     {"listeners", "PLAINTEXT://localhost:29092,CONTROLLER://localhost:29093,PLAINTEXT_HOST://0.0.0.0:9092"},
     {"advertised.listeners", "PLAINTEXT://localhost:29092,PLAINTEXT_HOST://localhost:9092"}});

/// Bitnami also takes these without its `CFG_`.
constexpr auto kBitnamiAliases = std::to_array<std::string_view>(
    {"advertised.listeners", "broker.id", "node.id", "controller.quorum.voters", "process.roles",
     "default.replication.factor", "inter.broker.listener.name", "listeners", "listener.security.protocol.map",
     "log.retention.bytes", "log.retention.hours", "log.segment.bytes", "message.max.bytes", "num.partitions",
     "offsets.topic.replication.factor", "transaction.state.log.min.isr", "transaction.state.log.replication.factor",
     "zookeeper.connect"});

/// Variables that Kafka's or an image's own scripts read, after "KAFKA_".
constexpr auto kScriptPrefixes = std::to_array<std::string_view>(
    {"JMX_", "LOG4J", "TOOLS_", "KRAFT_", "CREATE_TOPICS", "REST_", "ZOOKEEPER_CLIENT_CNXN", "HEAP_", "GC_", "JVM_"});
constexpr auto kScriptEndings = std::to_array<std::string_view>(
    {"OPTS", "_CREDENTIALS", "_FILENAME", "_COMMAND", "CLUSTER_ID", "_HOME", "_DEBUG", "KAFKA_VERSION", "KAFKA_PORT"});

bool IsForScripts(std::string_view name) {
  return std::ranges::any_of(kScriptPrefixes, [name](std::string_view p) { return name.substr(6).starts_with(p); }) ||
         std::ranges::any_of(kScriptEndings, [name](std::string_view ending) { return name.ends_with(ending); });
}

void Imply(Settings& settings, Defaults defaults) {
  for (const auto& [key, text] : defaults) {
    if (settings.Find(key) != nullptr) continue;
    settings.Set({.key = std::string(key), .value = Value::Known(std::string(text)), .route = Route::kImplied});
  }
}

void ImplyUnknown(Settings& settings, std::string_view key, Cause cause) {
  if (settings.Find(key) != nullptr) return;
  settings.Set({.key = std::string(key), .value = Value::Unknown(std::move(cause)), .route = Route::kImplied});
}

/// Wurstmeister's script puts the output of a command in place of `_{NAME_COMMAND}`.
Value WithCommandsAsHoles(Value value) {
  for (const std::string_view command : {"_{HOSTNAME_COMMAND}", "_{PORT_COMMAND}"}) {
    if (!Contains(value.text, command)) continue;
    value.text = ReplaceAll(value.text, command, std::string(1, kHole));
    value.certainty = Certainty::kHoles;
    value.cause = {Cause::kSuppliedBy, "a command"};
  }
  return value;
}

Settings FromVariables(const ContainerSpec& container, ImageFamily family) {
  const Settings& variables = container.deployed.workload.variables;
  Settings settings;
  Settings aliased;
  for (Setting variable : variables) {
    const bool has_cfg = variable.key.starts_with("KAFKA_CFG_");
    if (!variable.key.starts_with("KAFKA_") || IsForScripts(variable.key)) continue;
    const bool drops_cfg = has_cfg && (family == ImageFamily::kBitnami || family == ImageFamily::kOther);
    variable.key = KeyOfVariable(std::string_view(variable.key).substr(drops_cfg ? 10 : 6));
    // In a file that other programs read too, what no broker knows is theirs.
    const bool is_shared = !has_cfg && container.shared_env_files.contains(variable.key_span.file);
    if (is_shared && !KeyLifetime(Role::kBroker, variable.key)) continue;
    variable.value = WithCommandsAsHoles(std::move(variable.value));
    if (family == ImageFamily::kBitnami && !has_cfg) {
      if (std::ranges::find(kBitnamiAliases, variable.key) != kBitnamiAliases.end()) aliased.Set(std::move(variable));
    } else if (family == ImageFamily::kBitnami &&
               (variable.key == "max.request.size" || variable.key == "max.partition.fetch.bytes")) {
      continue;  // The image writes these into the files of its own console tools.
    } else if (family != ImageFamily::kOther || !KeyHistory(variable.key).empty()) {
      settings.Set(std::move(variable));
    }
  }
  settings.Overlay(aliased);
  if (variables.visibility() == Visibility::kOpen) settings.Open(variables.gap().cause, variables.gap().span);
  return settings;
}

/// Apache's and Confluent's scripts bind each advertised listener on all interfaces.
void ImplyListeners(Settings& settings) {
  const Setting* advertised = settings.Find("advertised.listeners");
  if (advertised == nullptr || settings.Find("listeners") != nullptr) return;
  std::vector<std::string> entries;
  for (const Address& address : ParseAddresses(advertised->value)) {
    if (address.port) entries.push_back(address.listener + "://0.0.0.0:" + std::to_string(*address.port));
  }
  Value listeners = Value::Known(Join(entries, ","), advertised->value.span);
  if (entries.size() != advertised->value.AsList().size())
    listeners = Value::Unknown({Cause::kSuppliedBy, "advertised.listeners"});
  settings.Set({.key = "listeners", .value = std::move(listeners), .route = Route::kImplied});
}

void ApplyBitnami(const Settings& variables, const Image& image, Settings& settings) {
  Imply(settings, kSampleFile);
  for (const std::string_view key : {"node.id", "broker.id", "controller.quorum.voters"}) {
    const std::string command = "KAFKA_" + Upper(ReplaceAll(key, ".", "_")) + "_COMMAND";
    if (variables.Find(command) != nullptr) ImplyUnknown(settings, key, {Cause::kSuppliedBy, "a command"});
  }
  if (!image.kafka_version || image.kafka_version->major >= 4) {
    ImplyUnknown(settings, "controller.quorum.bootstrap.servers", {Cause::kChangedBy, "the image"});
  }
  if (image.kafka_version && *image.kafka_version >= Version{3, 6}) return;
  // Older images filled these in, each in its own way, and a tag such as "3.4" was rebuilt with several of those ways.
  if (!image.kafka_version && settings.Find("process.roles") != nullptr) return;
  for (const std::string_view key :
       {"listeners", "advertised.listeners", "listener.security.protocol.map", "node.id", "inter.broker.listener.name",
        "process.roles", "controller.listener.names", "controller.quorum.voters"}) {
    ImplyUnknown(settings, key, {Cause::kVersionedDefault, "the image"});
  }
}

void ApplyImage(const Settings& variables, const Image& image, Settings& settings) {
  const Span span = settings.empty() ? Span{} : settings.begin()->key_span;
  if (image.family == ImageFamily::kOther) settings.Open({Cause::kUnknownDefault, "the image"}, span);
  if (settings.visibility() == Visibility::kOpen) return;
  if (image.family == ImageFamily::kBitnami) return ApplyBitnami(variables, image, settings);
  if (image.family == ImageFamily::kWurstmeister) return Imply(settings, kSampleFile);
  // A single variable makes Apache's image drop its whole file of defaults.
  if (image.family == ImageFamily::kConfluentLocal || (image.family == ImageFamily::kApache && settings.empty())) {
    Imply(settings, image.family == ImageFamily::kApache ? Defaults(kApacheSingleNode) : Defaults(kConfluentLocal));
    Imply(settings, kSampleFile);
  }
  ImplyListeners(settings);
}

bool CommandMentions(const ContainerSpec& container, std::string_view text) {
  return std::ranges::any_of(container.command, [text](const Node& word) { return Contains(word.text, text); });
}

bool ConfiguresListeners(const Settings& settings) {
  return settings.Find("listeners") != nullptr || settings.Find("advertised.listeners") != nullptr ||
         settings.Find("process.roles") != nullptr || settings.Find("advertised.host.name") != nullptr;
}

/// Some give a tool's container a dummy broker id and ZooKeeper, and some copy all the broker's variables to it.
bool RunsBroker(const ContainerSpec& container, const Image& image, const Settings& settings) {
  if (container.command.empty()) return image.family != ImageFamily::kOther || ConfiguresListeners(settings);
  if (CommandMentions(container, "kafka-server-start")) return true;
  const auto is_dummy = [](const Setting& setting) { return setting.value.Is("ignored"); };
  const bool runs_tool = CommandMentions(container, "kafka-topics") || CommandMentions(container, "kafka-console-") ||
                         CommandMentions(container, "cub ") || std::ranges::any_of(settings, is_dummy);
  const bool starts_image = CommandMentions(container, "docker/run") || CommandMentions(container, "run.sh") ||
                            CommandMentions(container, "start-kafka");
  return starts_image ? image.family != ImageFamily::kOther || ConfiguresListeners(settings)
                      : !runs_tool && ConfiguresListeners(settings);
}

Settings MountedSettings(Loader& loader, FileId file, Span where) {
  const Document* document = file == kNoFile ? nullptr : &loader.ReadDocument(file, Syntax::kProperties);
  if (document != nullptr && !document->roots.empty()) return SettingsOf(document->roots[0]);
  Settings settings;
  settings.Open({Cause::kAddedBy, "a mounted file"}, where);
  return settings;
}

}  // namespace

std::string KeyOfVariable(std::string_view name) {
  return ReplaceAll(ReplaceAll(ReplaceAll(Lower(name), "_", "."), "...", "-"), "..", "_");
}

std::optional<Broker> BrokerIn(Loader& loader, const ContainerSpec& container, const Image& image) {
  const Workload& workload = container.deployed.workload;
  Settings settings = FromVariables(container, image.family);
  if (!RunsBroker(container, image, settings)) return std::nullopt;
  if (container.mounted_settings) {
    Settings mounted = MountedSettings(loader, *container.mounted_settings, workload.span);
    if (image.family != ImageFamily::kBitnami) mounted.Overlay(settings);
    settings = std::move(mounted);
    if (image.family != ImageFamily::kApache && image.family != ImageFamily::kBitnami) {
      settings.Open({Cause::kChangedBy, "the image's script"}, workload.span);
    }
  }
  if (!container.command.empty())
    settings.Open({Cause::kChangedBy, "the container's command"}, container.command[0].span);
  if (!container.mounted_settings) ApplyImage(workload.variables, image, settings);
  return Broker{
      .name = workload.name, .span = workload.span, .settings = std::move(settings), .wiring = workload.wiring};
}

std::vector<Topic> TopicsCreatedAtStart(const Settings& variables) {
  std::vector<Topic> topics;
  const Setting* list = variables.Find("KAFKA_CREATE_TOPICS");
  if (list == nullptr) return topics;
  if (!list->value.IsKnown())
    return {{.name = Value::Unknown(list->value.cause, list->value.span), .span = list->value.span}};
  const Node whole = {.kind = Node::Kind::kScalar, .text = list->value.text, .span = list->value.span};
  const Setting* separator = variables.Find("KAFKA_CREATE_TOPICS_SEPARATOR");
  const char between = separator == nullptr ? ',' : separator->value.text.size() == 1 ? separator->value.text[0] : '\n';
  for (const std::string_view entry : Split(whole.text, between)) {
    std::vector<Value> parts;
    for (const std::string_view part : Split(Trim(entry), ':')) {
      parts.push_back(
          Substring(whole, static_cast<std::size_t>(part.data() - whole.text.data()), part.size()).ToValue());
    }
    if (parts.size() < 3) continue;
    Topic& topic = topics.emplace_back(
        Topic{.name = parts[0], .span = parts[0].span, .partitions = parts[1], .replication_factor = parts[2]});
    if (parts.size() > 3) topic.settings.Set({.key = "cleanup.policy", .key_span = parts[3].span, .value = parts[3]});
  }
  return topics;
}

}  // namespace kafkalint
