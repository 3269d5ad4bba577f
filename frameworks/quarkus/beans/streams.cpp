#include "frameworks/quarkus/beans/streams.h"

#include <algorithm>

#include "frameworks/quarkus/channels/clients.h"
#include "frameworks/quarkus/framework.h"
#include "frameworks/quarkus/settings/naming.h"
#include "kafka/catalog/other_keys.h"
#include "libraries/java/streams/start.h"
#include "model/text.h"

namespace kafkalint::quarkus {
namespace {

constexpr std::string_view kExtensionPrefix = "quarkus.kafka-streams.";

/// The key of Kafka's that one of the extension's own properties sets. Empty for any other line.
std::string KeySetBy(std::string_view property) {
  std::string dotted = AsVariableSeesIt(property);
  if (IsAmong(dotted, "application.id application.server bootstrap.servers schema.registry.url security.protocol"))
    return dotted;
  if (!dotted.starts_with("sasl.") && !dotted.starts_with("ssl.")) return "";
  return IsKafkaKey(dotted) && !dotted.ends_with(".seconds") ? dotted : "";
}

bool IsOnlyForExtension(std::string_view property) {
  const std::string dotted = AsVariableSeesIt(property);
  return IsAmong(dotted.substr(0, dotted.find('.')), "topics health devservices sasl ssl") ||
         IsAmong(dotted, "topic.patterns schema.registry.key");
}

Settings StreamsSettings(Config& config) {
  Settings settings;
  for (const Setting& line : SharedSettings(config)) {
    if (line.key != "group.id" && (IsKafkaKey(line.key) || IsPluginKey(Role::kStreams, line.key))) settings.Set(line);
  }
  Settings own;
  for (const std::string_view prefix : {kExtensionPrefix, kStreamsPrefix}) {
    for (Setting line : config.Below(prefix)) {
      if (line.value.Is("")) continue;
      const std::string key = prefix == kExtensionPrefix ? KeySetBy(line.key) : "";
      // The extension puts these two last, whether or not they are set.
      const bool is_replaced = line.key == "application.id" || line.key == "bootstrap.servers";
      if (!key.empty() && (!is_replaced || config.Find(std::string(prefix) + ReplaceAll(key, ".", "-")))) {
        line.key = key;
        line.route = Route::kConverted;
        own.Set(std::move(line));
      } else if (!is_replaced && (prefix == kStreamsPrefix || !IsOnlyForExtension(line.key))) {
        settings.Set(std::move(line));
      }
    }
  }
  settings.Overlay(own);
  if (const std::optional<Value>& gap = config.resolver().gap) settings.Open(gap->cause, gap->span);
  if (config.MayBeCompleted()) settings.MarkPartial();
  if (settings.Find("application.id") == nullptr && config.Gap() == nullptr)
    settings.Set({.key = "application.id",
                  .value = *config.resolver().Get("quarkus.application.name", {}),
                  .route = Route::kImplied});
  if (settings.Find("bootstrap.servers") == nullptr)
    settings.Set({.key = "bootstrap.servers",
                  .value = Value::Unknown({Cause::kFrameworkDefault, "Quarkus"}),
                  .route = Route::kImplied});
  return settings;
}

}  // namespace

void AddStreams(CdiContainer& container) {
  const std::vector<const jvm::BeanDefinition*> topologies = container.BeansOf("Topology");
  const Module& module = container.program().module();
  if (topologies.empty() ||
      (module.dependencies_complete && FindDependency(module, "quarkus-kafka-streams") == nullptr))
    return;
  std::vector<Client>& clients = container.recorder().application().clients;
  const auto is_made_by_code = [](const Client& client) { return client.role == Role::kStreams; };
  if (FindDependency(module, "quarkus-kafka-streams") == nullptr && std::ranges::any_of(clients, is_made_by_code))
    return;
  const jvm::BeanDefinition& bean = *topologies[0];
  const bool is_certain = topologies.size() == 1 && !bean.is_doubtful;
  const Datum topology = topologies.size() == 1 ? container.Instance(bean) : Datum();
  clients.push_back({.role = Role::kStreams,
                     .library = {.version = module.kafka_version},
                     .maker = &kStreamsMaker,
                     .name = bean.name,
                     .span = bean.span(),
                     .settings = StreamsSettings(container.config()),
                     .usage = is_certain ? Usage::kUsed : Usage::kUnknown});
  java_client::streams::AddTopology(container.run(), topology,
                                    {.name = std::string(bean.owner.SimpleName()),
                                     .client = clients.size() - 1,
                                     .from = is_certain ? std::optional(Span()) : std::nullopt});
}

}  // namespace kafkalint::quarkus
