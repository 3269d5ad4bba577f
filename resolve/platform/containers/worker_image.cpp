#include "resolve/platform/containers/worker_image.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "model/text.h"
#include "resolve/platform/connect.h"
#include "resolve/platform/containers/image_variables.h"

namespace kafkalint {
namespace {

constexpr std::string_view kWorkerPrefix = "CONNECT_";

/// Debezium's script takes these without the prefix, and overwrites those with it.
constexpr auto kDebeziumNames =
    std::to_array<std::string_view>({"BOOTSTRAP_SERVERS", "GROUP_ID", "CONFIG_STORAGE_TOPIC", "OFFSET_STORAGE_TOPIC",
                                     "KEY_CONVERTER", "VALUE_CONVERTER", "STATUS_STORAGE_TOPIC"});

/// Its script edits Kafka's sample file, which has these.
constexpr auto kSampleWorker =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"config.storage.replication.factor", "1"},
                                                                  {"offset.storage.replication.factor", "1"},
                                                                  {"status.storage.replication.factor", "1"},
                                                                  {"status.storage.topic", "connect-status"}});

Settings WorkerSettings(const BrokerLaunch& launch) {
  const ImageFamily family = launch.image.family;
  Settings settings;
  const auto set = [&](Setting variable, std::string_view name) {
    variable.key = KeyOfVariable(family, name);
    settings.Set(std::move(variable));
  };
  for (const Setting& variable : launch.variables) {
    if (variable.key.starts_with(kWorkerPrefix))
      set(variable, std::string_view(variable.key).substr(kWorkerPrefix.size()));
  }
  for (const std::string_view name : kDebeziumNames) {
    const Setting* variable = launch.variables.Find(name);
    if (variable != nullptr && family != ImageFamily::kConfluentConnect) set(*variable, name);
    if (variable == nullptr && family == ImageFamily::kDebeziumConnect && name != "STATUS_STORAGE_TOPIC")
      settings.Remove(KeyOfVariable(family, name));
  }
  const Value& gap = launch.variables.gap();
  if (launch.variables.visibility() == Visibility::kOpen) settings.Open(gap.cause, gap.span);
  return settings;
}

/// Many commands install plug-ins, run the image's script and then post connectors.
bool LeavesSettingsAlone(const ContainerSpec& container, const BrokerLaunch& launch) {
  static constexpr auto kChanging = std::to_array<std::string_view>(
      {"export ", "source ", "eval ", "sed ", " . /", ".properties", "REPLICATION_FACTOR", "connect-standalone"});
  const auto holds_settings = [](const Mount& mount) {
    return Contains(mount.target, "kafka/config") || Contains(mount.target, "/etc/confluent/docker") ||
           Contains(mount.target, "connect-distributed.properties");
  };
  return launch.kind <= BrokerLaunch::Kind::kWrapped && std::ranges::none_of(container.mounts, holds_settings) &&
         std::ranges::none_of(kChanging, [&](std::string_view word) { return Contains(launch.script, word); });
}

}  // namespace

void AddWorkerIn(ContainerSpec& container, const BrokerLaunch& launch, Inventory& inventory) {
  Workload& workload = container.deployed.workload;
  const ImageFamily family = launch.image.family;
  const bool is_known = family == ImageFamily::kConfluentConnect || family == ImageFamily::kDebeziumConnect;
  if (std::optional<ImageStart> start = is_known ? ImageStartOf(container, launch) : std::nullopt)
    workload.start = std::make_shared<const ImageStart>(std::move(*start));
  if (launch.variables.Find("CONNECT_CONFIG_STORAGE_TOPIC") == nullptr &&
      launch.variables.Find("CONFIG_STORAGE_TOPIC") == nullptr)
    return;
  ConnectWorker worker = {.name = workload.name,
                          .span = workload.span,
                          .settings = WorkerSettings(launch),
                          .environment = workload.environment,
                          .version = launch.image.kafka_version};
  const bool knows_defaults = is_known && launch.image.is_original && LeavesSettingsAlone(container, launch);
  for (const auto& [key, text] : kSampleWorker) {
    if (worker.settings.Find(key) != nullptr || worker.settings.visibility() == Visibility::kOpen) continue;
    if (knows_defaults && family == ImageFamily::kConfluentConnect) continue;
    const Value value =
        knows_defaults ? Value::Known(std::string(text)) : Value::Unknown({Cause::kUnknownDefault, "the image"});
    worker.settings.Set({.key = std::string(key), .value = value, .route = Route::kImplied});
  }
  AddWorker(std::move(worker), kWorkerPrefix, inventory);
}

}  // namespace kafkalint
