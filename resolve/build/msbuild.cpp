#include "resolve/build/msbuild.h"

#include <algorithm>
#include <array>
#include <set>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostProjectReferences = 256;

class MsBuildReader {
 public:
  MsBuildReader(Loader& loader, const SourceFile& file) : loader_(loader) {
    project_.folder = Folder(file.path);
    for (const std::string_view name : {"Directory.Build.props", "Directory.Packages.props"}) Read(Nearest(name));
    Read(&file);
    project_.name = Expanded(properties_["assemblyname"]);
    if (project_.name.empty() || Contains(project_.name, "$(")) project_.name = Stem(file.path);
    project_.is_test |= EqualsIgnoreCase(properties_["istestproject"], "true");
    const std::string target = Expanded(properties_["targetframework"]);
    if (const std::size_t digit = target.find_first_of("123456789"); digit != std::string::npos)
      project_.dotnet_release = ParseVersion(target.substr(digit)).value_or(Version()).major;
    project_.is_program |= EqualsIgnoreCase(properties_["outputtype"], "exe");
    project_.is_program &= !EqualsIgnoreCase(properties_["outputtype"], "library");
    // The references of Aspire's host are the programs that it starts.
    const bool starts_others =
        std::ranges::count(project_.packages, "Aspire.Hosting.AppHost", &Dependency::artifact) > 0 ||
        loader.Mentions(file.id, std::array<std::string_view, 2>{"Aspire.AppHost.Sdk", "IsAspireHost"});
    if (starts_others) project_.references.clear();
  }

  MsBuildProject Finish() {
    for (Dependency& package : project_.packages) {
      // A range or a wildcard leaves the choice to the restore.
      const std::string version = Expanded(versions_[Lower(package.artifact)]);
      if (version.find_first_of("*,$") == std::string::npos)
        package.version = ParseVersion(ReplaceAll(version, "[", ""));
    }
    ReadLock();
    return std::move(project_);
  }

 private:
  const SourceFile* Beside(std::string_view folder, std::string_view name) const {
    return loader_.Find(JoinPath(folder, name).value_or(""));
  }

  const SourceFile* Nearest(std::string_view name) const {
    std::string_view folder = project_.folder;
    while (!folder.empty() && Beside(folder, name) == nullptr) folder = Folder(folder);
    return Beside(folder, name);
  }

  std::string Expanded(std::string_view text) const {
    const auto found = text.starts_with("$(") && text.ends_with(')')
                           ? properties_.find(Lower(text.substr(2, text.size() - 3)))
                           : properties_.end();
    return std::string(found != properties_.end() ? found->second : text);
  }

  void Read(const SourceFile* file) {
    if (file == nullptr) return;
    for (const Node& root : loader_.ReadDocument(file->id, Syntax::kXml).roots) {
      const Node& project = root["Project"] ? root["Project"] : root;
      project_.is_program |= project["@Sdk"].text.ends_with(".Web") || project["@Sdk"].text.ends_with(".Worker");
      for (const Node& group : project.children) {
        for (const Node& entry : group.children) {
          const bool is_conditional = group["@Condition"] || entry["@Condition"];
          if (group.key == "PropertyGroup" && !is_conditional) properties_[Lower(entry.key)] = entry.text;
          if (group.key == "ItemGroup") ReadItem(entry, is_conditional);
        }
      }
    }
  }

  void ReadItem(const Node& item, bool is_conditional) {
    const std::string& name = item["@Include"].text;
    if (item.key == "Using" && !item["@Alias"] && !item["@Static"]) project_.usings.push_back(name);
    if (item.key == "ProjectReference") {
      if (const auto path = JoinPath(project_.folder, ReplaceAll(name, "\\", "/")))
        project_.references.emplace_back(Folder(*path));
    }
    if (item.key != "PackageReference" && item.key != "PackageVersion") return;
    for (const std::string_view key : {"@Version", "Version", "@VersionOverride"}) {
      if (item[key])
        versions_[Lower(name.empty() ? item["@Update"].text : name)] = is_conditional ? "" : item[key].text;
    }
    if (item.key != "PackageReference" || name.empty()) return;
    project_.packages.push_back({.artifact = name, .span = item["@Include"].span});
    project_.is_test |= !is_conditional && name == "Microsoft.NET.Test.Sdk";
  }

  /// The lock also has the packages that others bring.
  void ReadLock() {
    const SourceFile* lock = Beside(project_.folder, "packages.lock.json");
    if (lock == nullptr || !lock->mentions_kafka) return;
    for (const Node& root : loader_.ReadDocument(lock->id, Syntax::kJson).roots) {
      for (const Node& target : root["dependencies"].children) {
        for (const Node& entry : target.children) {
          if (!ContainsIgnoreCase(entry.key, "kafka") || !entry["resolved"]) continue;
          std::erase_if(project_.packages, [&](const Dependency& each) { return each.artifact == entry.key; });
          project_.packages.push_back(
              {.artifact = entry.key, .version = ParseVersion(entry["resolved"].text), .span = entry.key_span});
        }
      }
    }
  }

  Loader& loader_;
  MsBuildProject project_;
  std::map<std::string, std::string> properties_;
  std::map<std::string, std::string> versions_;
};

}  // namespace

MsBuildProjects::MsBuildProjects(Loader& loader) {
  const std::span<const SourceFile> files = loader.Below("");
  if (std::ranges::none_of(files,
                           [](const SourceFile& file) { return file.mentions_kafka && file.path.ends_with(".cs"); }))
    return;
  for (const SourceFile& file : files) {
    if (file.path.ends_with(".csproj") && !by_folder_.contains(Folder(file.path)))
      by_folder_.emplace(Folder(file.path), MsBuildReader(loader, file).Finish());
  }
}

const MsBuildProject* MsBuildProjects::Of(std::string_view path) const {
  while (!path.empty() && !by_folder_.empty()) {
    if (const auto found = by_folder_.find(path = Folder(path)); found != by_folder_.end()) return &found->second;
  }
  return nullptr;
}

std::vector<const MsBuildProject*> MsBuildProjects::WithReferences(const MsBuildProject& project) const {
  std::vector<const MsBuildProject*> all = {&project};
  std::set<const MsBuildProject*> seen = {&project};
  for (std::size_t next = 0; next < all.size() && all.size() < kMostProjectReferences; ++next) {
    for (const std::string& folder : all[next]->references) {
      const auto found = by_folder_.find(folder);
      if (found != by_folder_.end() && seen.insert(&found->second).second) all.push_back(&found->second);
    }
  }
  return all;
}

std::optional<Version> MsBuildProjects::VersionOf(const MsBuildProject& project, std::string_view package) const {
  std::optional<Version> highest;
  bool may_be_raised = false;
  for (const MsBuildProject* each : WithReferences(project)) {
    for (const Dependency& dependency : each->packages) {
      const bool is_it = EqualsIgnoreCase(dependency.artifact, package);
      if (is_it && each == &project) return dependency.version;
      if (is_it) highest = std::max(highest, dependency.version);
      may_be_raised |= is_it ? !dependency.version : ContainsIgnoreCase(dependency.artifact, "kafka");
    }
  }
  return may_be_raised ? std::nullopt : highest;
}

}  // namespace kafkalint
