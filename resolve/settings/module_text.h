#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/loader.h"
#include "model/module.h"

namespace kafkalint {

/// Searches the code of a JVM module and of its libraries as text.
class ModuleText {
 public:
  ModuleText(Loader& loader, const Module& module) : loader_(&loader), module_(&module) {}

  Loader& loader() const { return *loader_; }
  const Module& module() const { return *module_; }
  /// The files that hold a word. One search serves all profiles and workloads.
  const std::vector<FileId>& CodeWith(std::string_view word) const;

 private:
  Loader* loader_;
  const Module* module_;
  mutable std::map<std::string, std::vector<FileId>> code_with_;
};

/// Whether a file can name a property as code does. That includes XML.
bool MayNameProperties(std::string_view path);
/// The module's dependency whose artifact has this in its name, its libraries' included.
const Dependency* FindDependency(const Module& module, std::string_view part_of_name);

}  // namespace kafkalint
