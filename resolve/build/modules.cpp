#include "resolve/build/modules.h"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "kafka/library/client_library.h"
#include "model/code.h"
#include "model/context.h"
#include "model/framework.h"
#include "model/language.h"
#include "model/path.h"
#include "resolve/build/bazel.h"
#include "resolve/build/gradle.h"
#include "resolve/build/kafka_version.h"
#include "resolve/build/maven.h"
#include "resolve/build/msbuild.h"
#include "resolve/build/packaging.h"

namespace kafkalint {
namespace {

/// It keeps a long chain of modules linear.
constexpr std::size_t kMostLibraries = 256;

using BuildFiles = std::map<std::string_view, std::optional<FileId>>;
using ModuleIndex = std::unordered_map<std::string_view, std::size_t>;

/// The folder that holds the `src/main` in this path.
std::optional<std::string_view> SourceRoot(std::string_view path) {
  if (path.starts_with("src/main/")) return "";
  const std::size_t found = path.find("/src/main/");
  return found == std::string_view::npos ? std::nullopt : std::optional(path.substr(0, found));
}

bool HasFolderAbove(const BuildFiles& folders, std::string_view folder) {
  while (folder != RepositoryOf(folder) && !folders.contains(folder)) folder = Folder(folder);
  return folders.contains(folder);
}

/// Kafka code outside the JVM belongs to the nearest folder that is built or installed on its own.
void AddOtherLanguages(const Loader& loader, BuildFiles& folders) {
  std::vector<std::string_view> marks;
  for (const Language* language : Languages())
    marks.insert(marks.end(), language->project_files.begin(), language->project_files.end());
  std::optional<std::string_view> last;
  for (const SourceFile& file : loader.Below("")) {
    if (!file.mentions_kafka || !IsImportedCode(file.path)) continue;
    std::string_view folder = Folder(file.path);
    if (std::exchange(last, folder) == folder || SourceRoot(file.path)) continue;
    const auto is_here = [&](std::string_view name) {
      // CMake has a file in each folder that it builds.
      if (name == "CMakeLists.txt" && FileName(folder) == "src") return false;
      return loader.Find(std::string(folder).append("/").append(name)) != nullptr;
    };
    for (; !folder.empty() && !folders.contains(folder); folder = Folder(folder)) {
      if (std::ranges::any_of(marks, is_here)) folders.try_emplace(folder);
    }
  }
}

BuildFiles FindFolders(std::span<const SourceFile> files) {
  BuildFiles folders;
  std::vector<std::string_view> property_folders;
  std::optional<std::string_view> last_root;
  for (const SourceFile& file : files) {
    const std::string_view name = FileName(file.path);
    if (const std::optional<std::string_view> root = SourceRoot(file.path)) {
      if (std::exchange(last_root, root) != root) folders.try_emplace(*root);
    } else if (name == "pom.xml" || name == "build.gradle" || name == "build.gradle.kts") {
      folders[Folder(file.path)] = file.id;
    } else if (IsFrameworkFile(file.path)) {
      // A framework also looks in a `config` folder, so that is part of the program above it.
      const std::string_view folder = Folder(file.path);
      property_folders.push_back(FileName(folder) == "config" ? Folder(folder) : folder);
    }
  }
  std::erase_if(property_folders, [&](std::string_view folder) { return HasFolderAbove(folders, folder); });
  for (const std::string_view folder : property_folders) folders.try_emplace(folder);
  // No file of a context belongs to the module at the project's root.
  for (const SourceFile& file : files) {
    if (IsContext(file.path)) folders.try_emplace(RepositoryOf(file.path));
  }
  return folders;
}

void DealOutFiles(std::span<const SourceFile> files, const ModuleIndex& index, std::deque<Module>& modules) {
  Module rest;
  Module* owner = nullptr;
  std::string_view last_folder;
  for (const SourceFile& file : files) {
    if (std::string_view folder = Folder(file.path); owner == nullptr || folder != last_folder) {
      last_folder = folder;
      while (!folder.empty() && !index.contains(folder)) folder = Folder(folder);
      owner = index.contains(folder) ? &modules[index.at(folder)] : &rest;
    }
    owner->files.push_back(&file);
  }
  if (!rest.files.empty()) modules.push_back(std::move(rest));
}

std::vector<BuildFacts> ReadBuilds(Loader& loader, const std::deque<Module>& modules, const ModuleIndex& index) {
  std::vector<FileId> poms;
  std::vector<std::string_view> others;
  for (const Module& module : modules) {
    if (module.build_file && loader.Path(*module.build_file).ends_with(".xml")) {
      poms.push_back(*module.build_file);
    } else {
      others.emplace_back(module.folder);
    }
  }
  std::ranges::sort(poms);
  std::vector<BuildFacts> maven = ReadMavenBuilds(loader, poms);
  std::vector<BuildFacts> gradle = ReadGradleBuilds(loader, others);
  std::vector<BuildFacts> builds(modules.size());
  for (std::size_t i = 0; i < poms.size(); ++i) builds[index.at(Folder(loader.Path(poms[i])))] = std::move(maven[i]);
  for (std::size_t i = 0; i < others.size(); ++i) {
    BuildFacts& build = builds[index.at(others[i])] = std::move(gradle[i]);
    if (build.siblings.empty() && !modules[index.at(others[i])].build_file)
      build.siblings = BazelDependencies(loader, others[i]);
  }
  // The code is then judged with the dependencies that it is really built with.
  for (const BuildFacts& build : std::vector(builds)) {
    const auto holder = build.sources_of ? index.find(*build.sources_of) : index.end();
    if (holder != index.end()) builds[holder->second] = build;
  }
  return builds;
}

/// A dependency that another repository builds is on the class path, as a sibling module is.
void AddLibrariesOfContexts(const std::deque<Module>& modules, std::vector<BuildFacts>& builds) {
  if (std::ranges::none_of(modules, IsContext, &Module::folder)) return;
  std::multimap<std::string_view, std::string_view> by_artifact;
  for (std::size_t i = 0; i < builds.size(); ++i) {
    if (modules[i].build_file)
      by_artifact.emplace(builds[i].name.empty() ? FileName(modules[i].folder) : builds[i].name, modules[i].folder);
  }
  for (std::size_t i = 0; i < builds.size(); ++i) {
    for (const Dependency& dependency : builds[i].dependencies) {
      if (by_artifact.count(dependency.artifact) != 1) continue;
      const std::string_view folder = by_artifact.find(dependency.artifact)->second;
      if (RepositoryOf(folder) != RepositoryOf(modules[i].folder)) builds[i].siblings.emplace_back(folder);
    }
  }
}

void FindLibraries(std::size_t first, const std::vector<BuildFacts>& builds, const ModuleIndex& index,
                   std::deque<Module>& modules) {
  std::vector<std::size_t> queue = {first};
  std::unordered_set<std::size_t> seen = {first};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (queue.size() > kMostLibraries) {
      modules[first].dependencies_complete = false;
      return;
    }
    for (const std::string& folder : builds[queue[next]].siblings) {
      const auto library = index.find(folder);
      if (library == index.end() || !seen.insert(library->second).second) continue;
      queue.push_back(library->second);
      modules[first].libraries.push_back(&modules[library->second]);
    }
  }
}

void InheritVersions(Module& module, const BuildFacts& build) {
  for (const Module* library : module.libraries) {
    if (!module.kafka_version && !build.stated_kafka && !build.framework_manages)
      module.kafka_version = library->kafka_version;
    if (module.framework_version || build.framework_manages) continue;
    if (module.framework != nullptr && library->framework != module.framework) continue;
    if (library->framework != nullptr) module.framework = library->framework;
    module.framework_version = library->framework_version;
    module.is_upgraded = library->is_upgraded;
    module.framework_version_span = library->framework_version_span;
  }
}

void TakeProjects(const MsBuildProjects& projects, const ModuleIndex& index, std::vector<BuildFacts>& builds) {
  for (const auto& [folder, project] : projects.by_folder()) {
    BuildFacts& build = builds[index.at(folder)];
    if (build.name.empty()) build.name = project.name;
    for (const std::string& reference : project.references) {
      // A program stays one where a test or a benchmark references it.
      const auto other = projects.by_folder().find(reference);
      if (other != projects.by_folder().end() && !other->second.is_program) build.siblings.push_back(reference);
    }
  }
}

/// Where no build names a framework, its files of settings show it.
void Upgrade(const Upgrades& upgrades, BuildFacts& build, Module& module) {
  if (upgrades.targets.empty()) return;
  const Framework* framework = build.framework;
  for (auto file = module.files.begin(); framework == nullptr && file != module.files.end(); ++file)
    framework = FrameworkLoading((*file)->path);
  if (framework == nullptr) return;
  const std::optional<Version> raised = upgrades.Raised(framework->name, build.framework_version);
  module.is_upgraded = std::exchange(build.framework_version, raised) != raised;
  if (module.is_upgraded) build.framework = framework;
}

void TakeFacts(BuildFacts& build, const StatedFacts& stated, Module& module) {
  for (const Framework* framework : Frameworks()) {
    const auto version = stated.versions.find(framework->name);
    if (version == stated.versions.end() || (build.framework != nullptr && build.framework != framework)) continue;
    build.framework = framework;
    build.framework_version = version->second;
    build.framework_version_span = {};
  }
  Upgrade(stated.upgrades, build, module);
  module.name = build.name.empty() ? std::string(FileName(module.folder)) : build.name;
  module.framework = build.framework;
  module.framework_version = build.framework_version;
  module.framework_version_span = build.framework_version_span;
  module.kafka_version = StatedVersion(stated, DefaultLibrary());
  if (!module.kafka_version) module.kafka_version = KafkaClientsVersion(build);
  if (module.kafka_version) module.kafka_version = stated.upgrades.Raised(DefaultLibrary().name, module.kafka_version);
  module.dependencies = std::move(build.dependencies);
  module.dependencies_complete = build.complete;
}

}  // namespace

std::deque<Module> FindModules(Loader& loader, const StatedFacts& stated) {
  const std::span<const SourceFile> files = loader.Below("");
  std::deque<Module> modules;
  ModuleIndex index;
  BuildFiles folders = FindFolders(files);
  const auto& projects = loader.Shared<MsBuildProjects>();
  for (const auto& [folder, project] : projects.by_folder()) folders.try_emplace(folder);
  AddOtherLanguages(loader, folders);
  for (const auto& [folder, build_file] : folders) {
    index.emplace(folder, modules.size());
    modules.push_back({.folder = std::string(folder), .build_file = build_file});
  }
  std::vector<BuildFacts> builds = ReadBuilds(loader, modules, index);
  TakeProjects(projects, index, builds);
  AddLibrariesOfContexts(modules, builds);
  DealOutFiles(files, index, modules);
  for (Module& module : modules) module.wrappers = &stated.wrappers;
  builds.resize(modules.size(), {.complete = false});
  for (std::size_t i = 0; i < modules.size(); ++i) TakeFacts(builds[i], stated, modules[i]);
  for (std::size_t i = 0; i < modules.size(); ++i) {
    FindLibraries(i, builds, index, modules);
    InheritVersions(modules[i], builds[i]);
  }
  SettlePrograms(loader, builds, modules);
  for (const Module& module : modules) {
    for (const Module* library : module.libraries) modules[index.at(library->folder)].is_library = true;
  }
  return modules;
}

}  // namespace kafkalint
