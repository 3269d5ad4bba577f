#include "frameworks/spring/settings/config_server.h"

#include <algorithm>

#include "frameworks/spring/settings/environment.h"
#include "frameworks/spring/settings/sources.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {
namespace {

constexpr std::string_view kServerPrefix = "spring.cloud.config.server";

bool IsOff(PropertyResolver& resolver, std::string_view name) {
  const std::optional<Value> value = resolver.Get(name, {});
  return value && value->AsBool() == false;
}

// The last folder of each location or repository that a server's settings name, `{application}` aside.
void AddFolderNames(const Property& property, std::vector<std::string>& names) {
  const bool names_folder = Contains(property.uniform, "searchlocations") ||
                            Contains(property.uniform, "searchpaths") || property.uniform.ends_with("git.uri");
  if (!names_folder) return;
  for (const std::string_view location : Split(property.value.text, ',')) {
    std::string path = ReplaceAll(ReplaceAll(Trim(location), "{application}", ""), ":", "/");
    path.erase(path.find_last_not_of("/}*") + 1);
    names.emplace_back(AfterLast(path, '/'));
  }
}

/// The repository's Config Servers, and the files that they may serve.
struct Servers {
  explicit Servers(Loader& loader);
  bool Serve(std::string_view folder, std::string_view application) const;

  /// Their resource folders, which the native backend serves by default together with `config` inside them.
  std::vector<std::string> resources;
  std::vector<std::string> folder_names;
  /// Settings files in a folder that may be served, or in a folder below one.
  std::vector<std::string_view> files;
};

Servers::Servers(Loader& loader) {
  for (const SourceFile& file : loader.Below("")) {
    const std::size_t at = file.path.rfind("src/main/resources/");
    if (at == std::string_view::npos || !IsSpringPropertyFile(file.path) ||
        !ContainsIgnoreCase(file.path.substr(0, at), "config")) {
      continue;
    }
    const Syntax syntax = *SpringSyntax(Extension(file.path));
    for (const Node& root : loader.ReadDocument(file.id, syntax).roots) {
      const PropertySource source = FlattenDocument(root, syntax);
      for (const Property* property : source.Below(kServerPrefix)) AddFolderNames(*property, folder_names);
      const Property* profiles = source.Find(Want("spring.profiles.active"));
      if (profiles != nullptr && Contains(profiles->value.text, "native")) resources.emplace_back(Folder(file.path));
    }
  }
  if (resources.empty() && folder_names.empty()) return;
  for (const SourceFile& file : loader.Below("")) {
    const std::string_view folder = Folder(file.path);
    if (SpringSyntax(Extension(file.path)) && (Serve(folder, "") || Serve(folder, FileName(folder))))
      files.push_back(file.path);
  }
}

bool Servers::Serve(std::string_view folder, std::string_view application) const {
  const std::string_view named = FileName(folder) == application ? Folder(folder) : folder;
  if (std::ranges::count(folder_names, FileName(named)) > 0) return true;
  const std::string_view served = FileName(folder) == "config" ? Folder(folder) : folder;
  return folder_names.empty() && std::ranges::count(resources, served) > 0;
}

}  // namespace

bool LoadsBootstrapFiles(const Module& module, PropertyResolver& resolver) {
  if (IsOff(resolver, "spring.cloud.bootstrap.enabled")) return false;
  if (!module.dependencies_complete || !module.framework_version) return true;
  if (*module.framework_version < Version{2, 4}) return FindDependency(module, "cloud") != nullptr;
  const auto is_foreign = [](const Dependency& dependency) {
    return Contains(dependency.artifact, "cloud") && dependency.group != "org.springframework.cloud";
  };
  return FindDependency(module, "starter-bootstrap") != nullptr ||
         std::ranges::any_of(module.dependencies, is_foreign) ||
         resolver.FindForPlaceholder("spring.cloud.bootstrap.enabled") != nullptr;
}

std::optional<Span> FindConfigClient(const Module& module, PropertyResolver& resolver) {
  for (const char* artifact : {"spring-cloud-starter-config", "spring-cloud-config-client"}) {
    if (const Dependency* dependency = FindDependency(module, artifact)) return dependency->span;
  }
  const Property* address = resolver.FindForPlaceholder("spring.cloud.config.uri");
  return address == nullptr ? std::nullopt : std::optional(address->key_span);
}

bool UsesConfigServer(PropertyResolver& resolver) { return !IsOff(resolver, "spring.cloud.config.enabled"); }

std::vector<ConfigLocation> FindServedLocations(ConfigFiles& files, PropertyResolver& resolver) {
  std::vector<Value> stated = resolver.BindList("spring.cloud.config.name");
  if (stated.empty()) stated = resolver.BindList("spring.application.name");
  if (stated.empty() || !stated.back().IsKnown()) return {};
  std::vector<std::string> names = {"application"};
  for (const Value& name : stated) names.push_back(name.text);

  const auto& servers = files.loader().Shared<Servers>();
  std::vector<ConfigLocation> locations;
  for (const std::string_view path : servers.files) {
    const std::string_view stem = Stem(path);
    const std::string_view folder = Folder(path);
    if (!(stem.starts_with(names.back()) || stem.starts_with("application")) || !servers.Serve(folder, names.back()) ||
        std::ranges::count(locations, folder, &ConfigLocation::path) > 0) {
      continue;
    }
    locations.push_back({.path = std::string(folder), .names = names});
  }
  std::ranges::sort(locations, {}, &ConfigLocation::path);
  return locations;
}

std::optional<Value> RemoteConfigurationOf(ConfigFiles& files) {
  const Module& module = files.module();
  const ConfigLocation factories{
      .on_classpath = true, .path = "META-INF/spring", .extension = ".factories", .syntax = Syntax::kProperties};
  for (const ConfigFile& file : files.Find(factories, "")) {
    if (Contains(files.loader().Text(file.file->id), "EnvironmentPostProcessor")) {
      return Value::Unknown({Cause::kAddedBy, "an EnvironmentPostProcessor"}, {file.file->id});
    }
  }
  constexpr std::string_view kStores[] = {"nacos-config",
                                          "apollo-client",
                                          "consul-config",
                                          "consul-all",
                                          "zookeeper-config",
                                          "vault-config",
                                          "kubernetes-config",
                                          "fabric8-config",
                                          "kubernetes-client-config",
                                          "appconfiguration-config"};
  for (const std::string_view store : kStores) {
    if (const Dependency* dependency = FindDependency(module, store)) {
      return Value::Unknown({Cause::kAddedBy, dependency->artifact}, dependency->span);
    }
  }
  return std::nullopt;
}

}  // namespace kafkalint
