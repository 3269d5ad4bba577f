#pragma once

#include <set>
#include <string_view>

#include "model/context.h"
#include "model/loader.h"
#include "model/system.h"

namespace kafkalint {

/// Tells which programs a file is meant for. Its scope is the nearest folder above it that holds any program.
class Scopes {
 public:
  Scopes(const Loader& loader, const System& system);

  std::string_view Of(std::string_view path) const;
  /// Whether the repository that holds the path has programs. What it runs on a developer's machine is then its own.
  bool HasPrograms(std::string_view path) const { return repositories_.contains(RepositoryOf(path)); }

 private:
  void Add(std::string_view folder);

  std::set<std::string_view> folders_;
  std::set<std::string_view> repositories_;
};

}  // namespace kafkalint
