#include "linter/context/contexts.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "linter/command_line.h"
#include "linter/context/facts_files.h"
#include "linter/files/git.h"
#include "linter/files/workspace.h"
#include "model/context.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

namespace fs = std::filesystem;

/// Each source of a facts file stands in memory as so many empty lines.
constexpr std::size_t kMostLinesOfFacts = std::size_t{32} << 20U;

struct NamedContexts {
  std::set<std::string> folders;
  std::vector<std::string> facts_files;
};

NamedContexts Classify(const std::vector<std::string>& arguments, const std::string& root) {
  NamedContexts named;
  for (const std::string& argument : arguments) {
    std::error_code error;
    const fs::file_status status = fs::status(argument, error);
    if (error) throw UsageError(fmt::format("--context {}: {}", argument, Lower(error.message())));
    if (fs::is_regular_file(status)) {
      named.facts_files.push_back(argument);
    } else if (!fs::is_directory(status)) {
      throw UsageError(fmt::format("--context {}: neither a file nor a folder", argument));
    } else if (const std::vector<std::string> files = FactsFilesIn(argument); !files.empty()) {
      named.facts_files.insert(named.facts_files.end(), files.begin(), files.end());
    } else {
      named.folders.insert(fs::canonical(argument));
    }
  }
  named.folders.erase(root);
  return named;
}

/// Its root among the workspace's paths.
std::string Mount(std::string name, const std::string& folder, Contexts& contexts) {
  std::ranges::replace_if(name, [](char c) { return c == '/' || c == '#' || c == '\0'; }, '_');
  if (name.find_first_not_of('.') == std::string::npos) name = "context";
  std::string unique = name;
  for (int count = 2; !contexts.folders.emplace(unique, folder).second; ++count)
    unique = fmt::format("{}~{}", name, count);
  return std::string(kContextFolder) + unique;
}

/// Where one folder holds another, a file belongs to the inner one.
void DropInner(std::vector<std::string>& paths, const std::string& outer, const std::set<std::string>& folders) {
  const std::string prefix = outer == "/" ? outer : outer + "/";
  for (auto inner = folders.lower_bound(prefix); inner != folders.end() && inner->starts_with(prefix); ++inner) {
    if (*inner != outer)
      std::erase_if(paths, [&](const std::string& path) { return IsInside(path, inner->substr(prefix.size())); });
  }
}

/// Moves the folders, environments and ids of a facts file to its place among the paths.
void MoveBelow(const std::string& root, Exported& exported) {
  const auto folder = [&](std::string& path) { path = path.empty() ? root : root + "/" + path; };
  const auto environment = [&](std::string& name) {
    if (name == "." || name.starts_with(".#")) {
      name = root + name.substr(1);
    } else if (!name.empty()) {
      folder(name);
    }
  };
  for (Topic& topic : exported.topics) environment(topic.environment);
  for (Cluster& cluster : exported.clusters) environment(cluster.environment);
  for (Principal& principal : exported.principals) environment(principal.environment);
  for (auto* list : {&exported.workloads, &exported.possible_workloads}) {
    for (Workload& workload : *list) {
      folder(workload.id);
      environment(workload.environment);
      if (workload.environment.empty()) workload.environment = root;
      if (workload.module) folder(*workload.module);
    }
  }
  for (ExportedProgram& program : exported.programs) {
    Application& application = program.application;
    application.is_exported = true;
    folder(application.folder);
    if (!application.workload_id.empty()) folder(application.workload_id);
    for (Topic& topic : application.topics) environment(topic.environment);
  }
}

/// Gives the places of a facts file the workspace's ids, and adds its facts to the others.
void TakeIn(Facts& facts, const std::string& root, Workspace& workspace, Exported& all) {
  std::vector<FileId> ids;
  ids.reserve(facts.sources.size());
  for (const FactsSource& source : facts.sources) ids.push_back(*workspace.Find(root + "/" + source.path));
  std::vector<std::size_t> lines(ids.size());
  Visit(facts.exported, {.span = [&](Span& span) {
          lines[span.file] = std::max<std::size_t>(lines[span.file], span.begin + 1);
          span.file = ids[span.file];
        }});
  std::size_t total = 0;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    total += lines[i];
    if (total > kMostLinesOfFacts)
      throw UsageError(
          fmt::format("the facts of {} are from more lines than the limit of {}", facts.repository, kMostLinesOfFacts));
    workspace.Supply(ids[i], std::string(lines[i], '\n'));
  }
  MoveBelow(root, facts.exported);
  const auto append = [&](auto list) { std::ranges::move(facts.exported.*list, std::back_inserter(all.*list)); };
  append(&Exported::topics);
  append(&Exported::clusters);
  append(&Exported::workloads);
  append(&Exported::possible_workloads);
  append(&Exported::principals);
  append(&Exported::programs);
}

}  // namespace

std::string RepositoryName(const std::string& folder) {
  const std::optional<ChildResult> git =
      WorkTreeOf(folder) == folder ? RunGit(folder, {"config", "--local", "--get", "remote.origin.url"}) : std::nullopt;
  std::string_view name = git && git->ExitedWith(0) ? Trim(git->output) : "";
  if (name.ends_with('/')) name.remove_suffix(1);
  if (name.ends_with(".git")) name.remove_suffix(4);
  name = AfterLast(AfterLast(name, '/'), ':');
  return std::string(name.empty() || Contains(name, "@") ? FileName(folder) : name);
}

std::shared_ptr<Workspace> OpenWorkspace(const std::string& root, std::vector<std::string> paths,
                                         const std::vector<std::string>& contexts, const Overlays& overlays,
                                         std::size_t jobs) {
  if (contexts.empty()) return std::make_shared<Workspace>(root, std::move(paths), jobs);
  const NamedContexts named = Classify(contexts, root);
  auto opened = std::make_shared<Contexts>(Contexts{.repository = RepositoryName(root)});
  std::set<std::string> all_folders = named.folders;
  all_folders.insert(root);
  DropInner(paths, root, all_folders);
  std::vector<std::pair<std::string, std::string>> in_view = {{opened->repository, root}};
  for (const std::string& folder : named.folders) {
    const std::string mount = Mount(std::string(FileName(folder)), folder, *opened);
    std::vector<std::string> files = ListFiles(folder, overlays, jobs);
    DropInner(files, folder, all_folders);
    for (const std::string& file : files) paths.push_back(fmt::format("{}/{}", mount, file));
    in_view.emplace_back(FileName(folder), folder);
  }
  std::vector<Facts> loaded = LoadFactsFiles(named.facts_files, in_view, jobs, opened->replaced);
  std::vector<std::string> mounts;
  for (const Facts& facts : loaded) {
    mounts.push_back(Mount(facts.repository, "", *opened));
    for (const FactsSource& source : facts.sources) paths.push_back(mounts.back() + "/" + source.path);
  }
  std::ranges::sort(paths);
  auto workspace = std::make_shared<Workspace>(root, std::move(paths), jobs, opened);
  for (std::size_t i = 0; i < loaded.size(); ++i) TakeIn(loaded[i], mounts[i], *workspace, opened->exported);
  return workspace;
}

}  // namespace kafkalint
