#include "resolve/platform/containers/compose.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "model/language.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/containers/container.h"
#include "resolve/platform/containers/interpolation.h"

namespace kafkalint {
namespace {

constexpr int kWidestPortRange = 64;

int PortNumber(std::string_view text) {
  return static_cast<int>(std::clamp<std::int64_t>(ParseInteger(text).value_or(0), 0, 65535));
}

/// "9092", "19092:9092", "127.0.0.1:9092-9094:9092-9094/tcp".
void AddPorts(std::string_view text, std::vector<Wiring::Port>& ports) {
  const std::vector<std::string_view> parts = Split(text.substr(0, text.find('/')), ':');
  const std::vector<std::string_view> targets = Split(parts.back(), '-');
  const int published = parts.size() > 1 ? PortNumber(Split(parts[parts.size() - 2], '-')[0]) : 0;
  const int first = PortNumber(targets[0]);
  for (int step = 0; step <= std::min(PortNumber(targets.back()) - first, kWidestPortRange); ++step) {
    ports.push_back({.published = published == 0 ? 0 : published + step, .target = first + step});
  }
}

bool HoldsBrokerSettings(std::string_view target) {
  while (target.ends_with('/')) target.remove_suffix(1);
  return target.ends_with("server.properties") || target.ends_with("/kafka.properties") ||
         target.ends_with("kafka/config") || target == "/mnt/shared/config" ||
         target.starts_with("/etc/confluent/docker");
}

/// Why a part of the service may have entries that are not seen.
std::optional<Value> GapIn(const ComposeNode& service, std::string_view part) {
  if (service[part].gap) return service[part].gap;
  if (service.gap || service["image"] || service["build"]) return service.gap;
  return Value::Unknown({Cause::kNotFound, "the base service"}, service.key_span);
}

Value ReplicasOf(const ComposeNode& service) {
  const ComposeNode& deploy = service["deploy"];
  if (deploy["replicas"] || service["scale"]) return (deploy["replicas"] ? deploy["replicas"] : service["scale"]).value;
  if (deploy["mode"].value.Is("global")) return Value::Unknown({Cause::kEveryNode}, deploy["mode"].value.span);
  return GapIn(service, "deploy").value_or(Value::Number(1));
}

Wiring WiringOf(const ComposeNode& service) {
  Wiring wiring = {.hosts = {Lower(service.key)},
                   .isolated = !service["network_mode"] && !service["extra_hosts"] && !GapIn(service, "networks")};
  for (const std::string_view key : {"container_name", "hostname"}) {
    if (service[key]) wiring.hosts.push_back(Lower(service[key].Text()));
  }
  for (const ComposeNode& network : service["networks"].children) {
    wiring.networks.push_back(network.key);
    for (const ComposeNode& alias : network["aliases"].children) wiring.hosts.push_back(Lower(alias.key));
  }
  if (wiring.networks.empty() && !GapIn(service, "networks")) wiring.networks.emplace_back("default");
  for (const ComposeNode& port : service["ports"].children) AddPorts(port.key, wiring.ports);
  return wiring;
}

void AddCommand(const ComposeNode& command, ContainerSpec& container) {
  std::vector<Value>& words = container.deployed.workload.command;
  if (command && !command.value.IsKnown()) words.push_back(command.value);
  for (const ComposeNode& item : command.children) {
    AddWords(item.value, words);
    Node& written = container.command.emplace_back(*item.written);
    container.outer_variables = item.variables.get();
    // A script is followed as it is written, so that its words keep their places.
    if (Trim(written.text).find_first_of(" \n") == std::string::npos) written.text = item.Text();
  }
}

class ServiceReader {
 public:
  ServiceReader(Loader& loader, const ComposeProject& project)
      : loader_(loader), project_(project), services_(project.model["services"]) {
    std::map<FileId, std::string> first_images;
    for (const ComposeNode& service : services_.children) {
      const std::string image = service["image"].Text();
      for (const ComposeNode& item : service["env_file"].children) {
        const SourceFile* file = FileAt(item.value);
        if (file != nullptr && first_images.emplace(file->id, image).first->second != image) {
          shared_env_files_.insert(file->id);
        }
      }
    }
  }

  ContainerSpec Read(const ComposeNode& service, std::string environment) {
    ContainerSpec container = {.mounted_settings = MountedSettings(service), .shared_env_files = shared_env_files_};
    Deployed& deployed = container.deployed;
    deployed.workload = {.name = service.key,
                         .span = service.key_span,
                         .environment = std::move(environment),
                         .replicas = {.count = ReplicasOf(service), .noun = "container"},
                         .variables = Variables(service),
                         .wiring = WiringOf(service)};
    const auto is_missing = [&](const ComposeNode& other) { return !services_[other.key]; };
    container.is_in_fragment = project_.is_partial || std::ranges::any_of(service["depends_on"].children, is_missing);
    deployed.file = service.key_span.file;
    deployed.workload.image = service["image"].Text();
    if (service["container_name"]) deployed.workload.aliases.push_back(service["container_name"].Text());
    deployed.workload.files = MountedFiles(service);
    ReadBuild(service["build"], deployed);
    for (const std::string_view key : {"entrypoint", "command"}) AddCommand(service[key], container);
    return container;
  }

 private:
  const SourceFile* FileAt(const Value& path) const { return path.IsKnown() ? loader_.Find(path.text) : nullptr; }

  /// `environment` outranks each `env_file`, and a later file an earlier one.
  Settings Variables(const ComposeNode& service) {
    Settings stated;
    Settings visible;
    for (const ComposeNode& entry : service["environment"].children) {
      const Setting* passed = entry.is_passed ? project_.variables->Find(entry.key) : nullptr;
      const Setting variable = {.key = entry.key,
                                .key_span = entry.key_span,
                                .value = passed != nullptr ? passed->value : entry.value,
                                .overrode = entry.overrode};
      stated.Set(variable);
      if (service["env_file"] && (!entry.is_passed || passed != nullptr)) visible.Set(variable);
    }
    if (service["env_file"]) visible.Overlay(*project_.variables);
    Settings variables;
    const std::optional<Value> gap = GapIn(service, "environment");
    if (gap) visible.Open({Cause::kUnreadable, "the service"}, gap->span);
    for (const ComposeNode& file : service["env_file"].children) AddEnvFile(file, visible, variables);
    for (const std::optional<Value>& unseen : {gap, service["env_file"].gap}) {
      if (unseen) DoubtVariables(variables, unseen->cause, unseen->span);
    }
    variables.Overlay(stated);
    return variables;
  }

  void AddEnvFile(const ComposeNode& entry, const Settings& visible, Settings& variables) {
    const SourceFile* file = FileAt(entry.value);
    if (file != nullptr && !entry["format"]) return ReadEnvFile(loader_, file->id, visible, variables);
    if (file != nullptr && entry["format"].value.Is("raw"))
      return ReadRawEnvFile(loader_, file->id, visible, variables);
    const Cause cause = {Cause::kNotFound, "the env_file"};
    if (file != nullptr || !entry.value.IsKnown() || entry["required"].value.AsBool() != false)
      return DoubtVariables(variables, cause, entry.value.span);
    // The project runs without it, and whoever adds it may replace anything.
    for (Setting& variable : variables)
      variable.value.certainty = std::max(variable.value.certainty, Certainty::kReplaceable);
    variables.Open(cause, entry.value.span);
  }

  /// Those that may hold settings.
  std::vector<MountedFile> MountedFiles(const ComposeNode& service) const {
    constexpr std::size_t kMostFiles = 200;
    std::vector<MountedFile> files;
    for (const std::string_view key : {"volumes", "configs", "secrets"}) {
      for (const ComposeNode& mount : service[key].children) {
        const Value source = key == "volumes" ? mount.value : project_.model[key][mount.Text()]["file"].value;
        const SourceFile* file = FileAt(source);
        const auto below = source.IsKnown() ? loader_.Below(source.text) : std::span<const SourceFile>();
        if (below.empty()) files.push_back({mount.key, file != nullptr ? file->id : kNoFile});
        for (const SourceFile& each : below) {
          if (LanguageOf(each.path) != nullptr || files.size() > kMostFiles) continue;
          const std::string_view rest = each.path.substr(source.text.empty() ? 0 : source.text.size() + 1);
          files.push_back({mount.key + (mount.key.ends_with('/') ? "" : "/") + std::string(rest), each.id});
        }
      }
    }
    return files;
  }

  /// A mounted file hides the one in a mounted folder.
  std::optional<FileId> MountedSettings(const ComposeNode& service) const {
    std::optional<FileId> in_folder;
    for (const std::string_view key : {"volumes", "configs", "secrets"}) {
      if (service[key].gap) return kNoFile;
      for (const ComposeNode& mount : service[key].children) {
        if (mount.key.ends_with(kHole)) return kNoFile;
        if (!HoldsBrokerSettings(mount.key)) continue;
        Value source = key == "volumes" ? mount.value : project_.model[key][mount.Text()]["file"].value;
        const bool is_file = mount.key.ends_with(".properties");
        if (!is_file) source.text = JoinPath(source.text, "server.properties").value_or("");
        // A part of the service that was not read may mount a volume over it.
        const bool may_be_hidden = service.gap && !(is_file && key == "volumes");
        const SourceFile* file = may_be_hidden ? nullptr : FileAt(source);
        in_folder = file != nullptr ? file->id : kNoFile;
        if (is_file) return in_folder;
      }
    }
    return in_folder;
  }

  void ReadBuild(const ComposeNode& build, Deployed& deployed) const {
    if (!build) return;
    const Value context = build["context"] ? build["context"].value : build.gap.value_or(Value::Known(project_.folder));
    deployed.build_context = context.IsKnown() ? context.text : "/";
    if (build["dockerfile_inline"]) return;
    const std::string name = build["dockerfile"] ? build["dockerfile"].Text() : "Dockerfile";
    deployed.dockerfile = JoinPath(*deployed.build_context, name).value_or("");
  }

  Loader& loader_;
  const ComposeProject& project_;
  const ComposeNode& services_;
  std::set<FileId> shared_env_files_;
};

using Profiles = std::vector<std::string>;

bool RunsUnder(const ComposeNode& service, const Profiles& active) {
  const ComposeNode& own = service["profiles"];
  return active.empty() || own.children.empty() ||
         std::ranges::any_of(active, [&](const std::string& name) { return static_cast<bool>(own[name]); });
}

/// Profiles are alternatives where they put one image or one build context in several services, as a single broker
/// beside a cluster does. Those of COMPOSE_PROFILES run together. Otherwise profiles only switch services on, and all
/// of them may run, which is one empty choice.
std::vector<Profiles> AlternativeProfiles(const ComposeProject& project) {
  std::set<std::string> profiles;
  std::set<std::string> programs;
  bool repeats = false;
  for (const ComposeNode& service : project.model["services"].children) {
    if (service["profiles"].children.empty()) continue;
    for (const ComposeNode& profile : service["profiles"].children) profiles.insert(profile.key);
    const ComposeNode& build = service["build"];
    repeats = !programs.insert(service["image"].Text() + build["context"].Text() + build["dockerfile"].Text()).second ||
              repeats;
  }
  if (!repeats || profiles.size() < 2) return {Profiles()};
  Profiles usual;
  if (const Setting* stated = project.variables->Find("COMPOSE_PROFILES")) {
    for (const Value& name : stated->value.AsList()) {
      if (name.Is("*")) return {Profiles()};
      if (profiles.erase(name.text) > 0) usual.push_back(name.text);
    }
  }
  std::vector<Profiles> choices;
  if (!usual.empty()) choices.push_back(std::move(usual));
  for (const std::string& name : profiles) choices.push_back({name});
  return choices;
}

}  // namespace

void ReadCompose(Loader& loader, const ComposeProject& project, Inventory& inventory) {
  ServiceReader reader(loader, project);
  for (const Profiles& active : AlternativeProfiles(project)) {
    const std::string environment = project.environment + (active.empty() ? "" : "#" + Join(active, ","));
    std::vector<ContainerSpec> containers;
    for (const ComposeNode& service : project.model["services"].children) {
      if (RunsUnder(service, active)) containers.push_back(reader.Read(service, environment));
    }
    ReadContainers(loader, std::move(containers), inventory);
  }
}

}  // namespace kafkalint
