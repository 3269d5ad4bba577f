#include "resolve/platform/containers/compose.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/containers/container.h"
#include "resolve/platform/containers/interpolation.h"
#include "resolve/platform/nodes.h"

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

class ServiceReader {
 public:
  ServiceReader(Loader& loader, const ComposeProject& project) : loader_(loader), project_(project) {
    if (const SourceFile* file = loader.Find(JoinPath(project.folder, ".env").value_or(""))) {
      ReadEnvFile(loader, file->id, {}, dot_env_);
    }
    std::map<FileId, std::string> first_images;
    for (const Node& service : project.services.children) {
      const std::string image = Text(service["image"]);
      for (const Node* item : ItemsOf(service["env_file"])) {
        const SourceFile* file = EnvFile(*item);
        if (file != nullptr && first_images.emplace(file->id, image).first->second != image) {
          shared_env_files_.insert(file->id);
        }
      }
    }
  }

  ContainerSpec Read(const Node& service, std::string environment) {
    ContainerSpec container = {.outer_variables = &dot_env_,
                               .mounted_settings = MountedSettings(service),
                               .shared_env_files = shared_env_files_};
    Deployed& deployed = container.deployed;
    deployed.workload = {.name = service.key,
                         .span = service.key_span,
                         .environment = std::move(environment),
                         .replicas = {.noun = "container"},
                         .variables = Variables(service),
                         .wiring = WiringOf(service)};
    const Node& replicas = service["deploy"]["replicas"] ? service["deploy"]["replicas"] : service["scale"];
    if (replicas) deployed.workload.replicas.count = Interpolate(replicas, dot_env_);
    container.is_in_fragment = std::ranges::any_of(service["depends_on"].children, [&](const Node& other) {
      return project_.services.Find(service["depends_on"].IsMap() ? other.key : other.text) == nullptr;
    });
    deployed.file = service.key_span.file;
    deployed.image = Text(service["image"]);
    if (service["container_name"]) deployed.aliases.push_back(Text(service["container_name"]));
    ReadBuild(service["build"], deployed);
    for (const std::string_view key : {"entrypoint", "command"}) AddCommand(service[key], container);
    return container;
  }

 private:
  std::string Text(const Node& node) const {
    if (!node) return "";
    const Value value = Interpolate(node, dot_env_);
    return value.certainty == Certainty::kUnknown ? std::string(1, kHole) : value.text;
  }

  /// Relative to the file that writes it.
  std::optional<std::string> PathOf(const Node& node, std::string_view text) const {
    return JoinPath(node.span.InSource() ? Folder(loader_.Path(node.span.file)) : project_.folder, text);
  }

  static const Node* EnvFilePath(const Node* item) { return item->IsMap() ? &(*item)["path"] : item; }

  const SourceFile* EnvFile(const Node& item) const {
    const Node& path = *EnvFilePath(&item);
    return loader_.Find(PathOf(path, Text(path)).value_or(""));
  }

  Settings Variables(const Node& service) {
    Settings variables;
    for (const Node* item : ItemsOf(service["env_file"])) {
      if (const SourceFile* file = EnvFile(*item)) {
        ReadEnvFile(loader_, file->id, dot_env_, variables);
      } else {
        variables.Open({Cause::kNotFound, "the env_file"}, EnvFilePath(item)->span);
      }
    }
    for (const Node& entry : service["environment"].children) {
      const Setting* passed = entry ? nullptr : dot_env_.Find(entry.key);
      Value value = entry ? Interpolate(entry, dot_env_) : Value::Unknown({Cause::kVariable}, entry.key_span);
      variables.Set({.key = entry.key, .key_span = entry.key_span, .value = passed != nullptr ? passed->value : value});
    }
    if (service["extends"]) variables.Open({Cause::kNotFound, "the extended service"}, service["extends"].span);
    if (!service["image"] && !service["build"])
      variables.Open({Cause::kNotFound, "the base service"}, service.key_span);
    return variables;
  }

  Wiring WiringOf(const Node& service) const {
    Wiring wiring = {.hosts = {Lower(service.key)}, .isolated = !service["network_mode"] && !service["extra_hosts"]};
    for (const std::string_view key : {"container_name", "hostname"}) {
      if (service[key]) wiring.hosts.push_back(Lower(Text(service[key])));
    }
    for (const Node& network : service["networks"].children) {
      wiring.networks.push_back(service["networks"].IsMap() ? network.key : network.text);
      for (const Node& alias : network["aliases"].children) wiring.hosts.push_back(Lower(Text(alias)));
    }
    if (wiring.networks.empty()) wiring.networks.emplace_back("default");
    for (const Node* port : ItemsOf(service["ports"])) {
      AddPorts(port->IsMap() ? Text((*port)["published"]) + ":" + Text((*port)["target"]) : Text(*port), wiring.ports);
    }
    return wiring;
  }

  std::optional<FileId> MountedSettings(const Node& service) const {
    for (const std::string_view key : {"volumes", "configs"}) {
      for (const Node* mount : ItemsOf(service[key])) {
        const std::string text =
            mount->IsMap() ? Text((*mount)["source"]) + ":" + Text((*mount)["target"]) : Text(*mount);
        const std::vector<std::string_view> parts = Split(text, ':');
        if (parts.size() < 2 || !HoldsBrokerSettings(parts[1])) continue;
        const std::string source = PathOf(*mount, parts[0]).value_or("/");
        const SourceFile* file =
            loader_.Find(parts[1].ends_with(".properties") ? source : source + "/server.properties");
        return file != nullptr ? file->id : kNoFile;
      }
    }
    return std::nullopt;
  }

  void ReadBuild(const Node& build, Deployed& deployed) const {
    if (!build) return;
    deployed.build_context = PathOf(build, Text(build.IsMap() ? build["context"] : build)).value_or("/");
    const std::string name = build["dockerfile"] ? Text(build["dockerfile"]) : "Dockerfile";
    deployed.dockerfile = JoinPath(*deployed.build_context, name).value_or("");
  }

  void AddCommand(const Node& command, ContainerSpec& container) const {
    for (const Node* item : ItemsOf(command)) {
      container.command.push_back(*item);
      AddWords(Interpolate(*item, dot_env_), container.deployed.workload.command);
    }
  }

  Loader& loader_;
  const ComposeProject& project_;
  Settings dot_env_;
  std::set<FileId> shared_env_files_;
};

bool RunsUnder(const Node& service, std::string_view profile) {
  const std::vector<Node>& own = service["profiles"].children;
  return own.empty() || std::ranges::find(own, profile, &Node::text) != own.end();
}

/// Profiles are alternatives where they put one image or one build context in several services, as a single broker
/// beside a cluster does. Otherwise they only switch services on, and all of them may run.
std::set<std::string> AlternativeProfiles(const Node& services) {
  std::set<std::string> profiles;
  std::set<std::string> programs;
  bool repeats = false;
  for (const Node& service : services.children) {
    if (service["profiles"].children.empty()) continue;
    for (const Node& profile : service["profiles"].children) profiles.insert(profile.text);
    const std::string program = service["image"].text + service["build"].text + service["build"]["context"].text +
                                service["build"]["dockerfile"].text;
    repeats = !programs.insert(program).second || repeats;
  }
  return repeats && profiles.size() > 1 ? profiles : std::set<std::string>{""};
}

}  // namespace

void ReadCompose(Loader& loader, const ComposeProject& project, Inventory& inventory) {
  ServiceReader reader(loader, project);
  for (const std::string& profile : AlternativeProfiles(project.services)) {
    std::vector<ContainerSpec> containers;
    for (const Node& service : project.services.children) {
      if (!profile.empty() && !RunsUnder(service, profile)) continue;
      containers.push_back(reader.Read(service, project.environment + (profile.empty() ? "" : "#" + profile)));
    }
    ReadContainers(loader, std::move(containers), inventory);
  }
}

}  // namespace kafkalint
