#pragma once

#include <cstddef>
#include <deque>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "linter/project_config.h"
#include "model/client.h"
#include "model/system.h"
#include "model/transition.h"

namespace kafkalint {

struct EarlierState;
class ModuleCache;
class Progress;
class Workspace;

/// By absolute path, texts that stand in for files, which need not be on disk.
using Overlays = std::map<std::string, std::string>;

struct AnalysisOptions {
  /// Folders and files as the user gave them; the working folder where there are none.
  std::vector<std::string> paths;
  /// Folders and facts files that are linked with each project.
  std::vector<std::string> contexts;
  /// Each named file is the whole configuration of one such thing.
  std::optional<Role> role;
  std::optional<Library> library;
  std::vector<std::string> profiles;
  /// A git ref to compare with.
  std::string since;
  /// The rules will run on the ref's system too.
  bool judges_past = false;
  /// Where there are any, the system is analysed as it would be after them, and compared with today's.
  Upgrades upgrades;
  /// Zero for all cores.
  std::size_t jobs = 0;
  Overlays overlays;
  /// Keeps the results of modules for later runs with the same options. May be null.
  ModuleCache* cache = nullptr;
};

/// A file that was named and mentions Kafka, but is not read.
struct SkippedFile {
  std::string shown_path;
  /// By kafkalint.toml. Otherwise discovery leaves it out.
  bool is_excluded = false;
};

/// The files under one kafkalint.toml, resolved and linked.
struct Project {
  /// Shared by the projects under one root.
  std::shared_ptr<Workspace> workspace;
  ProjectConfig config;
  System system;
  /// Those of its files that mention Kafka, sorted.
  std::vector<FileId> kafka_files;
  /// Where files were named, only findings that touch one of them are wanted.
  std::optional<std::vector<FileId>> named_files;
  std::vector<SkippedFile> skipped_files;
  /// The files of contexts that could not be read or used, as they are shown.
  std::vector<std::string> unread_context_files;
  /// Null unless it is compared with a git ref, or is upgraded.
  std::shared_ptr<const EarlierState> earlier;
};

struct EarlierState {
  Project project;
  std::shared_ptr<const Moves> moves;
  Transition transition;
};

/// Discovers, parses, resolves and links. Throws UsageError for a missing path or a bad kafkalint.toml.
std::deque<Project> Analyse(AnalysisOptions options, Progress& progress);
/// The same, with progress on `terminal` unless that is null.
std::deque<Project> Analyse(AnalysisOptions options, std::ostream* terminal = nullptr);

/// Analyses some of a workspace's listed files, in the order of their ids, as if there were no others.
std::deque<Project> AnalyseFiles(const std::shared_ptr<Workspace>& workspace, std::span<const FileId> files,
                                 ModuleCache* cache = nullptr);

/// An absolute path without links in its folders. A link to a file keeps its own name, which findings then show.
std::string PhysicalPath(const std::string& path);

/// What a workspace at `root` lists: the files that discovery finds, and those that exist only as overlays, whose
/// paths must be physical.
std::vector<std::string> ListFiles(const std::string& root, const Overlays& overlays, std::size_t jobs,
                                   const std::vector<std::string>& named = {});

}  // namespace kafkalint
