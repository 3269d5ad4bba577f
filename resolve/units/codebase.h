#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "model/loader.h"
#include "model/stated_facts.h"
#include "resolve/code/program.h"
#include "resolve/units/units.h"

namespace kafkalint {

/// Where a program begins: a Python script, or a `main`.
struct Start {
  FileId file = kNoFile;
  ClassRef unit;
  /// Null for a script.
  const Function* main = nullptr;
  /// The modules with Kafka code that a script imports, directly or not.
  std::vector<ClassRef> imported;
  /// Its named sets of settings. Each that no workload chooses gets a run of its own.
  std::vector<std::string> profiles;
  /// The one that it runs with in a workload, or in none. Set where there are profiles.
  std::function<std::string(const Workload* workload)> profile_in;
};

/// All the Kafka code of one language in a repository, and the code that leads to it.
struct Codebase {
  /// Whether the functions that no program calls belong together by their folder, and not by their file.
  bool units_are_folders = false;
  std::vector<Start> starts;
  std::vector<ClassRef> units;
  std::set<FileId> files;
  /// Names for one run of the evaluator, in a program that begins in the file at this path.
  std::function<std::unique_ptr<Units>(const Module& module, std::string_view start)> new_units;
};

}  // namespace kafkalint
