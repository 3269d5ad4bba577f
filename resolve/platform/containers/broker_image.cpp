#include "resolve/platform/containers/broker_image.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>

#include "kafka/catalog/catalog.h"
#include "model/text.h"
#include "resolve/platform/containers/ignored_variables.h"
#include "resolve/platform/containers/image_variables.h"
#include "resolve/platform/nodes.h"
#include "resolve/platform/scripts/read_variables.h"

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

void Imply(Settings& settings, Defaults defaults) {
  for (const auto& [key, text] : defaults) {
    if (settings.Find(key) != nullptr) continue;
    settings.Set({.key = std::string(key), .value = Value::Known(std::string(text)), .route = Route::kImplied});
  }
}

void ImplyUnknown(Settings& settings, std::initializer_list<std::string_view> keys, const Cause& cause) {
  for (const std::string_view key : keys) {
    if (settings.Find(key) != nullptr) continue;
    settings.Set({.key = std::string(key), .value = Value::Unknown(cause), .route = Route::kImplied});
  }
}

/// Whether a variable that no broker knows may be for something else.
bool MayHaveOtherReader(Loader& loader, const ContainerSpec& container, const BrokerLaunch& launch,
                        const Setting& variable) {
  const ImageFamily family = launch.image.family;
  if (family == ImageFamily::kOther || family == ImageFamily::kStrimzi || launch.kind >= BrokerLaunch::Kind::kDirect)
    return true;
  // Bitnami's image writes these into the files of its own console tools.
  if (variable.key == "KAFKA_CFG_MAX_REQUEST_SIZE" || variable.key == "KAFKA_CFG_MAX_PARTITION_FETCH_BYTES")
    return family == ImageFamily::kBitnami;
  // Its older scripts read these.
  if (variable.key.starts_with("KAFKA_CFG_TLS_")) return family == ImageFamily::kBitnami;
  if (!variable.key.starts_with("KAFKA_CFG_") && container.shared_env_files.contains(variable.key_span.file))
    return true;
  return loader.Shared<ReadVariables>().Has(variable.key);
}

Settings FromVariables(Loader& loader, const ContainerSpec& container, const BrokerLaunch& launch,
                       const Settings& variables) {
  Settings settings;
  for (const Setting& variable : variables) {
    std::optional<std::string> key = BrokerKeyOf(launch.image, variable.key);
    if (!key || IsForScripts(variable.key)) continue;
    if (!KeyLifetime(Role::kBroker, *key) && MayHaveOtherReader(loader, container, launch, variable)) continue;
    Setting setting = variable;
    setting.key = std::move(*key);
    settings.Set(std::move(setting));
  }
  if (variables.visibility() == Visibility::kOpen) settings.Open(variables.gap().cause, variables.gap().span);
  return settings;
}

/// A single variable that Apache's script writes, even one that is no setting, takes the place of its whole file of
/// defaults. Of several, one that is certain to be set is preferred to one that compose only passes on.
const Setting* ReplacerOfDefaults(const BrokerLaunch& launch) {
  const Setting* found = nullptr;
  for (const Setting& variable : launch.variables) {
    if (!BrokerKeyOf(launch.image, variable.key)) continue;
    if (variable.value.certainty != Certainty::kUnknown) return &variable;
    found = &variable;
  }
  return found;
}

void ImplyApacheDefaults(const BrokerLaunch& launch, Settings& settings) {
  const Setting* replacer = ReplacerOfDefaults(launch);
  if (replacer == nullptr) {
    Imply(settings, kApacheSingleNode);
    Imply(settings, kSampleFile);
  } else if (replacer->value.certainty == Certainty::kUnknown && replacer->value.cause.kind == Cause::kVariable) {
    settings.Open({Cause::kUnknownDefault, "the image"}, replacer->key_span);
  }
}

void ImplyBitnamiDefaults(const TagReleases& releases, Settings& settings) {
  Imply(settings, kSampleFile);
  if (!releases.AllBefore({4, 0}))
    ImplyUnknown(settings, {"controller.quorum.bootstrap.servers"}, {Cause::kChangedBy, "the image"});
  if (releases.AllFrom({3, 6})) return;
  // Older images filled these in, each in its own way, and a tag such as "3.4" was rebuilt with several of those ways.
  if (!releases.AllBefore({3, 6}) && settings.Find("process.roles") != nullptr) return;
  ImplyUnknown(settings,
               {"listeners", "advertised.listeners", "listener.security.protocol.map", "node.id",
                "inter.broker.listener.name", "process.roles", "controller.listener.names", "controller.quorum.voters"},
               {Cause::kVersionedDefault, "the image"});
}

/// It listens on the container's own address, and picks a sample file by its mode and its release.
void ImplyDebeziumDefaults(Settings& settings) {
  Imply(settings, kSampleFile);
  const Cause cause = {Cause::kVersionedDefault, "the image"};
  ImplyUnknown(settings, {"listeners", "advertised.listeners", "listener.security.protocol.map"}, cause);
  if (settings.Find("zookeeper.connect") != nullptr) return;
  ImplyUnknown(settings,
               {"inter.broker.listener.name", "process.roles", "controller.listener.names", "controller.quorum.voters"},
               cause);
}

/// An image of another owner may hold a fork of Kafka, which has keys of its own.
Settings OverridesOf(const BrokerLaunch& launch) {
  Settings overrides = launch.overrides;
  if (launch.image.family != ImageFamily::kOther) return overrides;
  for (const Setting& setting : launch.overrides) {
    if (!KeyLifetime(Role::kBroker, setting.key)) overrides.Remove(setting.key);
  }
  return overrides;
}

/// Adds what the file holds that the image's script starts from.
void ImplyImageDefaults(const BrokerLaunch& launch, Settings& settings) {
  const ImageFamily family = launch.image.family;
  const Span span = settings.empty() ? Span{} : settings.begin()->key_span;
  if (family == ImageFamily::kOther) settings.Open({Cause::kUnknownDefault, "the image"}, span);
  if (const Setting* script = launch.variables.Find("CUSTOM_INIT_SCRIPT"))
    settings.Open({Cause::kChangedBy, script->key}, script->key_span);
  if (settings.visibility() == Visibility::kOpen) return;
  if (family == ImageFamily::kApache) ImplyApacheDefaults(launch, settings);
  if (family == ImageFamily::kBitnami) ImplyBitnamiDefaults(launch.image.releases, settings);
  if (family == ImageFamily::kDebezium) ImplyDebeziumDefaults(settings);
  if (family == ImageFamily::kWurstmeister) Imply(settings, kSampleFile);
}

bool CommandMentions(const ContainerSpec& container, std::string_view text) {
  return std::ranges::any_of(container.command, [text](const Node& word) { return Contains(word.text, text); });
}

bool ConfiguresListeners(const Settings& settings) {
  return settings.Find("listeners") != nullptr || settings.Find("advertised.listeners") != nullptr ||
         settings.Find("process.roles") != nullptr || settings.Find("advertised.host.name") != nullptr;
}

/// Some give a tool's container a dummy broker id and ZooKeeper, and some copy all the broker's variables to it.
bool RunsBroker(const ContainerSpec& container, const BrokerLaunch& launch, const Settings& settings) {
  const ImageFamily family = launch.image.family;
  if (family == ImageFamily::kConfluentConnect || family == ImageFamily::kDebeziumConnect) return false;
  if (Contains(launch.script, "kafka-server-start")) return true;
  const bool is_for_brokers = family != ImageFamily::kOther && family != ImageFamily::kStrimzi;
  const bool starts_image = launch.kind == BrokerLaunch::Kind::kImage || container.command.empty() ||
                            CommandMentions(container, "docker/run") || CommandMentions(container, "run.sh") ||
                            CommandMentions(container, "start-kafka");
  if (starts_image) return is_for_brokers || ConfiguresListeners(settings);
  const auto is_dummy = [](const Setting& setting) { return setting.value.Is("ignored"); };
  const bool runs_tool = CommandMentions(container, "kafka-topics") || CommandMentions(container, "kafka-console-") ||
                         CommandMentions(container, "cub ") || std::ranges::any_of(settings, is_dummy);
  return !runs_tool && ConfiguresListeners(settings);
}

/// Apache's script starts from a file in one place only, and Confluent's from none.
bool ReadsMountedSettings(const ContainerSpec& container, const BrokerLaunch& launch) {
  const ImageFamily family = launch.image.family;
  if (launch.kind != BrokerLaunch::Kind::kImage || container.mounts.empty()) return true;
  if (family == ImageFamily::kConfluent || family == ImageFamily::kConfluentLocal) return false;
  const auto is_shared = [](const Mount& mount) { return mount.target.starts_with("/mnt/shared"); };
  return family != ImageFamily::kApache || std::ranges::any_of(container.mounts, is_shared);
}

Settings WithMountedFile(Loader& loader, const ContainerSpec& container, const BrokerLaunch& launch,
                         const Settings& given) {
  const Span span = container.deployed.workload.span;
  const ImageFamily family = launch.image.family;
  const FileId file = ReadsMountedSettings(container, launch) ? *container.mounted_settings : kNoFile;
  const Document* document = file == kNoFile ? nullptr : &loader.ReadDocument(file, Syntax::kProperties);
  Settings settings;
  if (document != nullptr && !document->roots.empty()) {
    settings = SettingsOf(document->roots[0]);
  } else {
    settings.Open({Cause::kAddedBy, "a mounted file"}, span);
  }
  if (family != ImageFamily::kBitnami) settings.Overlay(given);
  if (family != ImageFamily::kApache && family != ImageFamily::kBitnami)
    settings.Open({Cause::kChangedBy, "the image's script"}, span);
  return settings;
}

std::shared_ptr<const ImageStart> BrokerStartOf(Loader& loader, const ContainerSpec& container,
                                                const BrokerLaunch& launch) {
  std::optional<ImageStart> start = ImageStartOf(container, launch);
  if (!start) return nullptr;
  start->variables = WithScriptChanges(launch.image, std::move(start->variables));
  start->has_file = container.mounted_settings.has_value();
  start->ignored = FindIgnoredVariables(loader, container, launch);
  const Setting* replacer = start->family == ImageFamily::kApache ? ReplacerOfDefaults(launch) : nullptr;
  if (replacer != nullptr && !start->has_file) start->replaces_defaults = replacer->key_span;
  return std::make_shared<const ImageStart>(std::move(*start));
}

}  // namespace

std::optional<Broker> BrokerIn(Loader& loader, const ContainerSpec& container, const BrokerLaunch& launch) {
  const Workload& workload = container.deployed.workload;
  Settings settings = FromVariables(loader, container, launch, WithScriptChanges(launch.image, launch.variables));
  if (!RunsBroker(container, launch, settings)) return std::nullopt;
  if (launch.kind == BrokerLaunch::Kind::kDirect || launch.image.family == ImageFamily::kStrimzi) settings = {};
  if (launch.kind != BrokerLaunch::Kind::kImage) {
    // The user's script may give what the image's would otherwise fill in.
    for (const Setting& setting : Settings(settings)) {
      if (setting.route == Route::kImplied) settings.Remove(setting.key);
    }
  }
  if (container.mounted_settings) settings = WithMountedFile(loader, container, launch, settings);
  if (launch.kind != BrokerLaunch::Kind::kImage || launch.image.family == ImageFamily::kStrimzi) {
    settings.Open({Cause::kChangedBy, "the container's command"}, launch.span);
    settings.Overlay(OverridesOf(launch));
  }
  if (!container.mounted_settings) ImplyImageDefaults(launch, settings);
  return Broker{.name = workload.name,
                .span = workload.span,
                .settings = std::move(settings),
                .wiring = workload.wiring,
                .start = BrokerStartOf(loader, container, launch)};
}

std::vector<Topic> TopicsCreatedAtStart(const BrokerLaunch& launch) {
  const ImageFamily family = launch.image.family;
  std::vector<Topic> topics;
  if (family != ImageFamily::kWurstmeister && family != ImageFamily::kDebezium && family != ImageFamily::kOther)
    return topics;
  const Setting* list =
      launch.variables.Find(family == ImageFamily::kDebezium ? "CREATE_TOPICS" : "KAFKA_CREATE_TOPICS");
  if (list == nullptr) return topics;
  if (!list->value.IsKnown())
    return {{.name = Value::Unknown(list->value.cause, list->value.span), .span = list->value.span}};
  const Node whole = {.kind = Node::Kind::kScalar, .text = list->value.text, .span = list->value.span};
  const Setting* separator = launch.variables.Find("KAFKA_CREATE_TOPICS_SEPARATOR");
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
