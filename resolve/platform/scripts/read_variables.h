#pragma once

#include <set>
#include <string>
#include <string_view>

#include "model/loader.h"

namespace kafkalint {

/// The `KAFKA_` variables that the repository's scripts read, in files or as commands and health checks in YAML.
/// For Loader::Shared.
class ReadVariables {
 public:
  explicit ReadVariables(Loader& loader);

  bool Has(std::string_view name) const { return names_.contains(name); }

 private:
  void AddLine(std::string_view line, bool is_yaml);

  std::set<std::string, std::less<>> names_;
};

}  // namespace kafkalint
