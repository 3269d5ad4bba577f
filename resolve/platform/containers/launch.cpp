#include "resolve/platform/containers/launch.h"

#include <algorithm>
#include <array>
#include <span>

#include "model/text.h"
#include "resolve/platform/containers/dockerfile.h"
#include "resolve/platform/scripts/kafka_tools.h"

namespace kafkalint {
namespace {

/// A command that is one of these is the image's own.
constexpr auto kImageCommands =
    std::to_array<std::string_view>({"/etc/confluent/docker/run", "/etc/kafka/docker/run", "start-kafka.sh"});
/// Parts of the paths of the images' scripts that make settings of variables.
constexpr auto kImageScripts = std::to_array<std::string_view>(
    {"/etc/confluent/docker", "/etc/kafka/docker", "/opt/bitnami/scripts", "/entrypoint.sh", "/docker-entrypoint.sh",
     "start-kafka.sh", "KafkaDockerWrapper"});

bool NamesImageScript(std::string_view text) {
  return std::ranges::any_of(kImageScripts, [text](std::string_view script) { return Contains(text, script); });
}

bool IsImageCommand(std::span<const Node> command, ImageFamily family) {
  if (command.size() != 1) return command.empty();
  const bool is_debezium = family == ImageFamily::kDebezium || family == ImageFamily::kDebeziumConnect;
  return is_debezium ? command[0].text == "start"
                     : family != ImageFamily::kOther &&
                           std::ranges::find(kImageCommands, command[0].text) != kImageCommands.end();
}

void ReadImage(Loader& loader, const Deployed& deployed, BrokerLaunch& launch) {
  launch.image = ParseImage(deployed.workload.image);
  std::optional<BaseImage> base = deployed.build_context ? UnchangedBaseOf(loader, deployed) : std::nullopt;
  if (base && ParseImage(base->reference).family != ImageFamily::kOther) {
    launch.image = ParseImage(base->reference);
    launch.variables = std::move(base->variables);
  } else if (deployed.build_context) {
    launch.image.is_original = false;
  }
  launch.variables.Overlay(deployed.workload.variables);
}

void ReadOwnScripts(Loader& loader, const ContainerSpec& container, BrokerLaunch& launch) {
  for (const Node& word : container.command) launch.script.append(word.text).append(" ");
  const std::string command = launch.script;
  std::vector<Settings> starts;
  if (Contains(command, "kafka-server-start"))
    starts = ReadContainerCommand(loader, container.command, launch.variables, container.outer_variables).server_starts;
  for (const Mount& mount : container.mounts) {
    if (mount.file == kNoFile || SyntaxOf(loader.Path(mount.file)) != Syntax::kShell) continue;
    if (!Contains(command, mount.target) && !NamesImageScript(mount.target)) continue;
    const std::string_view text = loader.Text(mount.file);
    launch.script.append(text).append("\n");
    if (Contains(text, "kafka-server-start"))
      std::ranges::move(ReadScript(loader, mount.file, launch.variables).server_starts, std::back_inserter(starts));
  }
  if (starts.size() == 1) launch.overrides = std::move(starts[0]);
}

void DoubtChangedVariables(BrokerLaunch& launch) {
  for (Setting& variable : launch.variables) {
    if (Contains(launch.script, variable.key + "=") || Contains(launch.script, "unset " + variable.key))
      variable.value = Value::Unknown({Cause::kChangedBy, "the container's command"}, variable.value.span);
  }
}

}  // namespace

BrokerLaunch LaunchOf(Loader& loader, const ContainerSpec& container) {
  const Workload& workload = container.deployed.workload;
  BrokerLaunch launch = {.span = container.command.empty() ? workload.span : container.command[0].span};
  ReadImage(loader, container.deployed, launch);
  const bool replaces_script = std::ranges::any_of(container.mounts, NamesImageScript, &Mount::target);
  // A command that is not known at all has no words as written.
  const bool keeps_command = IsImageCommand(container.command, launch.image.family) &&
                             (!container.command.empty() || workload.command.empty());
  if (keeps_command && !replaces_script) return launch;
  ReadOwnScripts(loader, container, launch);
  DoubtChangedVariables(launch);
  launch.kind = keeps_command || NamesImageScript(launch.script) ? BrokerLaunch::Kind::kWrapped
                : Contains(launch.script, "kafka-server-start")  ? BrokerLaunch::Kind::kDirect
                                                                 : BrokerLaunch::Kind::kUnknown;
  return launch;
}

std::optional<ImageStart> ImageStartOf(const ContainerSpec& container, const BrokerLaunch& launch) {
  const Image& image = launch.image;
  // A service without variables is there for `docker compose run`, with a tool's command.
  if (launch.kind != BrokerLaunch::Kind::kImage || !image.is_original || container.is_in_fragment ||
      launch.variables.empty())
    return std::nullopt;
  ImageStart start = {.family = image.family,
                      .name = image.name,
                      .tag = image.tag,
                      .releases = image.releases,
                      .variables = launch.variables};
  if (container.kafka_service.InSource() && start.Omits("KAFKA_PORT")) {
    start.variables.Set({.key = "KAFKA_PORT",
                         .key_span = container.kafka_service,
                         .value = Concatenate(Value::Known("tcp://"), Value(), container.kafka_service),
                         .route = Route::kImplied});
  }
  return start;
}

}  // namespace kafkalint
