#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/application.h"
#include "model/loader.h"
#include "model/module.h"

// Files that give a program its variables or its settings, most likely. Nothing shows that it runs with them.
namespace kafkalint {

/// The entries of one file, or of one container where a file has several.
struct LikelyFile {
  FileId file = kNoFile;
  Settings entries;
};

struct FileSearch {
  /// A file is read only if it has one of them.
  std::vector<std::string_view> words;
  std::function<bool(std::string_view path)> may_hold;
  std::function<std::vector<Settings>(const SourceFile&)> read;
  std::function<bool(std::string_view key)> is_wanted;
  std::size_t most = 0;
  /// A file far from the module counts too, if no other module has the words.
  bool goes_far = false;
  /// So do the variables of the workloads that run no other module.
  bool takes_workloads = false;
};

/// The few nearest to the program that give a wanted key a value. No two give the same values.
std::vector<LikelyFile> FindLikelyFiles(Loader& loader, const Module& module, const Application& application,
                                        const FileSearch& search);

using VariableNames = std::set<std::string, std::less<>>;

// likely_variables.cpp
std::vector<LikelyFile> FindLikelyVariables(Loader& loader, const Module& module, const Application& application,
                                            const VariableNames& awaited);
// likely_settings.cpp
/// Files that name a topic or a group, or have one of the awaited keys. Nested keys are joined by dots.
std::vector<LikelyFile> FindLikelySettings(Loader& loader, const Module& module, const Application& application,
                                           const VariableNames& awaited);

}  // namespace kafkalint
