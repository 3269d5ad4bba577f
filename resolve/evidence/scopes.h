#pragma once

#include <set>
#include <string_view>

#include "model/loader.h"
#include "model/system.h"

namespace kafkalint {

/// Tells which programs a file is meant for. Its scope is the nearest folder above it that holds any program.
class Scopes {
 public:
  Scopes(const Loader& loader, const System& system);

  std::string_view Of(std::string_view path) const;

 private:
  void Add(std::string_view folder);

  std::set<std::string_view> folders_;
};

}  // namespace kafkalint
