#include "resolve/settings/module_text.h"

#include <algorithm>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {

const std::vector<FileId>& ModuleText::CodeWith(std::string_view word) const {
  const auto [entry, is_new] = code_with_.try_emplace(std::string(word));
  if (!is_new || word.empty()) return entry->second;
  std::vector<const Module*> modules = module_->libraries;
  modules.push_back(module_);
  for (const Module* module : modules) {
    for (const SourceFile* file : module->files) {
      if (MayNameProperties(file->path) && loader_->Mentions(file->id, {&word, 1})) entry->second.push_back(file->id);
    }
  }
  return entry->second;
}

bool MayNameProperties(std::string_view path) {
  constexpr std::string_view kExtensions[] = {"java", "kt", "groovy", "scala", "xml"};
  return std::ranges::find(kExtensions, Extension(path)) != std::end(kExtensions);
}

const Dependency* FindDependency(const Module& module, std::string_view part_of_name) {
  std::vector<const Module*> modules = {&module};
  modules.insert(modules.end(), module.libraries.begin(), module.libraries.end());
  for (const Module* each : modules) {
    for (const Dependency& dependency : each->dependencies) {
      if (Contains(dependency.artifact, part_of_name)) return &dependency;
    }
  }
  return nullptr;
}

}  // namespace kafkalint
