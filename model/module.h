#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/loader.h"
#include "model/span.h"
#include "model/version.h"

namespace kafkalint {

struct Framework;
struct StatedWrapper;
struct Workload;

struct Dependency {
  std::string group;
  std::string artifact;
  std::optional<Version> version;
  Span span;
};

/// A folder that is built into one program or library.
struct Module {
  std::string folder;
  /// The artifact's name, else the folder's.
  std::string name;
  /// Absent for a folder that only holds `src/main` or a framework's property files.
  std::optional<FileId> build_file;
  /// The files below `folder` that belong to no deeper module, sorted by path.
  std::vector<const SourceFile*> files;
  /// The framework that its build or its libraries name, if any.
  const Framework* framework = nullptr;
  std::optional<Version> framework_version;
  Span framework_version_span;
  /// `--upgrade-to` has raised that version. The modules which the new release needs are taken to be added too.
  bool is_upgraded = false;
  /// That of kafka-clients.
  std::optional<Version> kafka_version;
  /// Its own and its parents', without those for tests alone.
  std::vector<Dependency> dependencies;
  /// Nothing outside the repository, such as a company's parent or a convention plug-in, can add to `dependencies`.
  bool dependencies_complete = false;
  /// The modules of this repository on its class path, nearest first, indirect ones included.
  std::vector<const Module*> libraries;
  /// Those of the project file.
  const std::vector<StatedWrapper>* wrappers = nullptr;
  /// Gives the repository's workloads, whichever module they run. A result that asks for them depends on all.
  std::function<std::span<const Workload* const>()> all_workloads = [] { return std::span<const Workload* const>(); };
  /// Another module has this one on its class path.
  bool is_library = false;
  /// The library whose program this module packages, with settings or libraries of its own.
  const Module* packages = nullptr;
  /// The module in which its program is judged, where that is another one. What deploys this module runs that one.
  const Module* runs_as = nullptr;
};

}  // namespace kafkalint
