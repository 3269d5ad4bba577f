#include "linter/analysis.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "kafka/library/client_library.h"
#include "linter/command_line.h"
#include "linter/context/context_config.h"
#include "linter/context/contexts.h"
#include "linter/files/discovery.h"
#include "linter/files/ignore_list.h"
#include "linter/files/kafka_mention.h"
#include "linter/files/project_loader.h"
#include "linter/files/workspace.h"
#include "linter/progress.h"
#include "linter/secrets/secret_values.h"
#include "linter/since/file_moves.h"
#include "linter/since/gaps.h"
#include "linter/since/past.h"
#include "model/context.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/change/transition.h"
#include "resolve/resolve.h"
#include "resolve/reuse/digest.h"

namespace kafkalint {
namespace fs = std::filesystem;
namespace {

/// What the command line asks of one root.
struct Request {
  bool whole = false;
  /// Relative to the root.
  std::set<std::string> files;
  /// The root is only the folder of files that belong to no project, such as /tmp. Nothing else in it is read.
  bool has_loose_files = false;
};

fs::path ExistingPath(const std::string& argument, const Overlays& overlays) {
  if (overlays.contains(PhysicalPath(argument))) return PhysicalPath(argument);
  std::error_code error;
  fs::path target = fs::canonical(argument, error);
  if (error) throw UsageError(fmt::format("{}: {}", argument, Lower(error.message())));
  if (fs::is_directory(target)) return target;
  if (!fs::is_regular_file(target)) throw UsageError(argument + ": neither a file nor a folder");
  return PhysicalPath(argument);
}

std::map<std::string, Request> GroupByRoot(const AnalysisOptions& options) {
  std::map<std::string, Request> requests;
  for (const std::string& argument : options.paths.empty() ? std::vector<std::string>{"."} : options.paths) {
    const fs::path path = ExistingPath(argument, options.overlays);
    if (fs::is_directory(path)) {
      requests[path].whole = true;
    } else {
      const std::optional<std::string> project = ProjectRootOf(path);
      const std::string root = project.value_or(path.parent_path());
      requests[root].has_loose_files = !project && !IsInside(path.string(), fs::current_path().string());
      requests[root].files.insert(path.lexically_relative(root).generic_string());
    }
  }
  return requests;
}

void ApplyLibrary(const Library& library, StatedFacts& stated) {
  if (library.version && !library->example_version.empty())
    stated.versions[std::string(library->Core())] = *library.version;
}

struct Scope {
  Project* project = nullptr;
  std::vector<FileId> files;
  IgnoreList excluded;
};

Scope& ScopeOf(std::string_view path, std::map<std::string_view, Scope>& scopes) {
  while (scopes.size() > 1 && !path.empty() && !scopes.contains(path)) path = Folder(path);
  return scopes.at(scopes.size() > 1 ? path : "");
}

/// One scope for the root and one for each kafkalint.toml below it that is not excluded, by folder.
std::map<std::string_view, Scope> SplitIntoScopes(const std::shared_ptr<Workspace>& workspace,
                                                  std::span<const FileId> files, std::deque<Project>& projects) {
  std::map<std::string_view, FileId> config_files;
  for (const FileId file : files) {
    const std::string_view path = workspace->Path(file);
    if (path.ends_with(kProjectFile) && FileName(path) == kProjectFile) config_files[Folder(path)] = file;
  }
  std::map<std::string_view, Scope> scopes;
  const auto open = [&](std::string_view folder) -> Scope& {
    Scope& scope = scopes[folder];
    if (scope.project == nullptr) scope.project = &projects.emplace_back();
    scope.project->workspace = workspace;
    return scope;
  };
  open("");
  for (const auto& [folder, file] : config_files) {
    if (ScopeOf(folder, scopes).excluded.Hides(workspace->Path(file))) continue;
    Scope& scope = open(folder);
    scope.project->config = ReadProjectConfig(*workspace, file);
    scope.excluded.Add(folder, Join(scope.project->config.exclude, "\n"));
  }
  for (const FileId file : files) {
    Scope& scope = ScopeOf(workspace->Path(file), scopes);
    if (!scope.excluded.Hides(workspace->Path(file))) scope.files.push_back(file);
  }
  return scopes;
}

void NoteFiles(ProjectLoader& loader, Project& project) {
  project.system.problems = loader.TakeProblems();
  // A file's own problem says better why it gave nothing.
  std::erase_if(project.system.gaps, [&](const Gap& gap) {
    return gap.places.size() == 1 && std::ranges::binary_search(project.system.problems, gap.places[0].file, {},
                                                                [](const FileProblem& each) { return each.span.file; });
  });
  for (const SourceFile& file : loader.Below("")) {
    if (file.mentions_kafka && !IsContext(file.path)) project.kafka_files.push_back(file.id);
  }
}

/// They are no findings, and the summary still says that the files were not read.
void LeaveOutContextProblems(const std::vector<FileId>& broken_configs, Project& project) {
  const Workspace& workspace = *project.workspace;
  const auto is_foreign = [&](Span span) { return IsContext(workspace.Path(span.file)); };
  std::set<FileId> unread(broken_configs.begin(), broken_configs.end());
  for (const FileProblem& problem : project.system.problems) {
    if (is_foreign(problem.span)) unread.insert(problem.span.file);
  }
  std::erase_if(project.system.problems, [&](const FileProblem& problem) { return is_foreign(problem.span); });
  std::erase_if(project.system.gaps, [&](const Gap& gap) {
    if (is_foreign(gap.places[0])) unread.insert(gap.places[0].file);
    return is_foreign(gap.places[0]);
  });
  for (const FileId file : unread) project.unread_context_files.push_back(workspace.ShownPath(workspace.Path(file)));
}

/// Resolves the projects of one workspace, each with all the contexts.
class ProjectResolver {
 public:
  ProjectResolver(Workspace& workspace, const std::vector<FileId>& context_files, const AnalysisOptions& options,
                  Progress& progress)
      : context_(workspace, context_files), contexts_(workspace.contexts()), options_(options), progress_(progress) {
    if (contexts_ != nullptr && !context_.stated.everywhere.topics.empty())
      std::ranges::copy(context_.stated.everywhere.topics,
                        std::back_inserter(extended_.emplace(contexts_->exported).topics));
  }

  void Fill(Project& project, std::vector<FileId> files, bool find_gaps, const Moves* moves = nullptr) const {
    if (options_.library) ApplyLibrary(*options_.library, project.config.stated);
    context_.AddTo(project.config.stated);
    const auto first_added = files.insert(files.end(), context_.files.begin(), context_.files.end());
    std::ranges::inplace_merge(files, first_added);
    ProjectLoader loader(*project.workspace, files, progress_);
    loader.FollowMoves(moves);
    loader.NoteWrappers(project.config.stated.wrappers);
    ResolveOptions resolve = {project.config.stated, options_.profiles, options_.library, find_gaps};
    if (contexts_ != nullptr) {
      resolve.exported = extended_ ? &*extended_ : &contexts_->exported;
      resolve.repository = contexts_->repository;
    }
    resolve.cache = options_.cache;
    if (resolve.cache != nullptr) resolve.stated_digest = DigestOf(project.config.digest, context_.digest);
    Resolve(loader, resolve, project.system);
    MarkSecretValues(project);
    NoteFiles(loader, project);
    LeaveOutContextProblems(context_.broken, project);
  }

 private:
  ContextFiles context_;
  const Contexts* contexts_;
  /// The facts are copied only where there is something to add.
  std::optional<Exported> extended_;
  const AnalysisOptions& options_;
  Progress& progress_;
};

void Attach(const std::shared_ptr<EarlierState>& earlier, std::string when, bool is_upgrade, Project& project) {
  earlier->transition = {&earlier->project.system, earlier->moves.get(), std::move(when), is_upgrade};
  LinkTransition(project.system, earlier->transition);
  project.earlier = earlier;
}

void ResolveUpgraded(const ProjectResolver& resolver, const Scope& scope, const Upgrades& upgrades) {
  Project& project = *scope.project;
  const auto earlier = std::make_shared<EarlierState>();
  earlier->moves = std::make_shared<FileMoves>(project.workspace, project.workspace);
  earlier->project.workspace = project.workspace;
  earlier->project.config = project.config;
  resolver.Fill(earlier->project, scope.files, true);
  project.config.stated.upgrades = upgrades;
  resolver.Fill(project, scope.files, true);
  Attach(earlier, "today", true, project);
}

/// The ref's own kafkalint.toml holds there. One that is new states what was true before, too.
std::shared_ptr<EarlierState> ResolvePast(const ProjectResolver& resolver, const Past& past, std::string_view folder,
                                          std::map<std::string_view, Scope>& scopes, bool find_gaps) {
  auto earlier = std::make_shared<EarlierState>();
  earlier->moves = past.moves();
  Project& project = earlier->project;
  project.workspace = past.workspace();
  std::optional<FileProblem> broken;
  if (const std::optional<FileId> file = project.workspace->Find(*JoinPath(folder, kProjectFile))) {
    try {
      project.config = ReadProjectConfig(*project.workspace, *file);
    } catch (const ConfigError& error) {
      broken = {FileProblem::Kind::kSyntax, error.problem, {*file}};
    }
  }
  const Scope& own = scopes.at(folder);
  std::vector<FileId> files;
  std::ranges::copy_if(past.files(), std::back_inserter(files), [&](FileId file) {
    const std::string_view path = project.workspace->Path(file);
    return &ScopeOf(path, scopes) == &own && !own.excluded.Hides(path);
  });
  resolver.Fill(project, std::move(files), find_gaps, past.moves().get());
  if (broken) project.system.problems.push_back(std::move(*broken));
  return earlier;
}

/// `past` may be null.
void AnalyseScopes(const std::shared_ptr<Workspace>& workspace, std::span<const FileId> files, const Past* past,
                   const Request& request, const AnalysisOptions& options, Progress& progress,
                   std::deque<Project>& projects) {
  std::vector<FileId> own;
  std::vector<FileId> others;
  for (const FileId file : files) (IsContext(workspace->Path(file)) ? others : own).push_back(file);
  const ProjectResolver resolver(*workspace, others, options, progress);
  std::optional<ProjectResolver> past_resolver;
  if (past != nullptr) past_resolver.emplace(*past->workspace(), others, options, progress);
  std::map<std::string_view, Scope> scopes = SplitIntoScopes(workspace, own, projects);
  for (auto& [folder, scope] : scopes) {
    Project& project = *scope.project;
    if (!request.whole) {
      project.named_files.emplace();
      std::ranges::copy_if(scope.files, std::back_inserter(*project.named_files),
                           [&](FileId file) { return request.files.contains(std::string(workspace->Path(file))); });
      if (project.named_files->empty()) continue;
    }
    if (!options.upgrades.targets.empty()) {
      ResolveUpgraded(resolver, scope, options.upgrades);
      continue;
    }
    resolver.Fill(project, scope.files, true);
    if (past == nullptr) continue;
    Attach(ResolvePast(*past_resolver, *past, folder, scopes, options.judges_past), "at " + options.since, false,
           project);
    NoteGapsOfPast(*past, folder, project);
  }
}

/// Tells the root's first project which named files mention Kafka and are in none of its projects.
void NoteSkippedFiles(const Request& request, std::deque<Project>& projects, std::size_t first) {
  const Workspace& workspace = *projects[first].workspace;
  for (const std::string& path : request.files) {
    const std::optional<FileId> file = workspace.Find(path);
    const auto has_it = [&](const Project& project) { return std::ranges::binary_search(*project.named_files, *file); };
    if (file && std::any_of(projects.begin() + static_cast<std::ptrdiff_t>(first), projects.end(), has_it)) continue;
    const FileKind kind = KindOfFile(path);
    if (kind != FileKind::kOther && MentionsKafka(path, ReadFile(workspace.AbsolutePath(path)).text, kind))
      projects[first].skipped_files.push_back({workspace.ShownPath(path), file.has_value()});
  }
}

void AnalyseRoot(const std::string& root, const Request& request, const AnalysisOptions& options, Progress& progress,
                 std::deque<Project>& projects) {
  progress.Begin("listing files");
  const std::vector<std::string> named(request.files.begin(), request.files.end());
  std::vector<std::string> paths =
      request.has_loose_files && !request.whole ? named : ListFiles(root, options.overlays, options.jobs, named);
  std::optional<Past> past;
  if (!options.since.empty()) past.emplace(root, options.since, paths);
  const auto workspace = OpenWorkspace(root, std::move(paths), options.contexts, options.overlays, options.jobs);
  if (past) past->Open(workspace);
  for (const auto& [path, text] : options.overlays) {
    if (const std::optional<FileId> file = workspace->Find(path)) workspace->Supply(*file, text);
  }
  std::vector<FileId> files(workspace->listed().begin(), workspace->listed().end());
  if (past) std::erase_if(files, [&](FileId file) { return past->IsGone(file); });
  const std::size_t first = projects.size();
  AnalyseScopes(workspace, files, past ? &*past : nullptr, request, options, progress, projects);
  if (!request.whole) NoteSkippedFiles(request, projects, first);
}

void AnalyseAlone(const AnalysisOptions& options, Role role, Progress& progress, Project& project) {
  std::set<std::string> paths;
  for (const std::string& argument : options.paths) {
    const fs::path path = ExistingPath(argument, options.overlays);
    if (fs::is_directory(path)) throw UsageError(fmt::format("--role takes files, and {} is a folder", argument));
    paths.insert(path);
  }
  if (paths.empty()) throw UsageError("--role needs the files that it describes");
  project.workspace = std::make_shared<Workspace>(fs::current_path(), std::vector<std::string>(), options.jobs);
  std::vector<FileId> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) {
    files.push_back(project.workspace->Add(path));
    if (options.overlays.contains(path)) project.workspace->Supply(files.back(), options.overlays.at(path));
  }
  ProjectLoader loader(*project.workspace, files, progress);
  ResolveAlone(loader, role, options.library.value_or(Library{}), project.system);
  MarkSecretValues(project);
  NoteFiles(loader, project);
}

}  // namespace

std::string PhysicalPath(const std::string& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  const fs::path folder = fs::weakly_canonical(absolute.parent_path(), error);
  return error ? absolute : folder / absolute.filename();
}

std::vector<std::string> ListFiles(const std::string& root, const Overlays& overlays, std::size_t jobs,
                                   const std::vector<std::string>& named) {
  std::error_code ignored;
  std::vector<std::string> paths =
      fs::exists(root, ignored) ? DiscoverFiles(root, jobs, named) : std::vector<std::string>();
  for (const auto& [path, text] : overlays) {
    if (!IsInside(path, root) || fs::exists(path, ignored)) continue;
    const std::string unsaved = fs::path(path).lexically_relative(root);
    paths.insert(std::ranges::lower_bound(paths, unsaved), unsaved);
  }
  return paths;
}

std::deque<Project> AnalyseFiles(const std::shared_ptr<Workspace>& workspace, std::span<const FileId> files,
                                 ModuleCache* cache) {
  std::deque<Project> projects;
  Progress unseen(nullptr);
  AnalyseScopes(workspace, files, nullptr, {.whole = true}, {.cache = cache}, unseen, projects);
  return projects;
}

std::deque<Project> Analyse(AnalysisOptions options, Progress& progress) {
  for (auto& [path, text] : std::exchange(options.overlays, {})) options.overlays[PhysicalPath(path)] = std::move(text);
  std::deque<Project> projects;
  if (options.role && !options.contexts.empty())
    throw UsageError("--role judges each file alone, so it takes no --context");
  if (options.role && !options.upgrades.targets.empty())
    throw UsageError("--role takes no --upgrade-to; name the release with --client");
  if (options.role) {
    AnalyseAlone(options, *options.role, progress, projects.emplace_back());
    return projects;
  }
  for (const auto& [root, request] : GroupByRoot(options)) AnalyseRoot(root, request, options, progress, projects);
  return projects;
}

std::deque<Project> Analyse(AnalysisOptions options, std::ostream* terminal) {
  Progress progress(terminal);
  return Analyse(std::move(options), progress);
}

}  // namespace kafkalint
