#include "resolve/resolve.h"

#include <algorithm>
#include <map>

#include "model/language.h"
#include "resolve/build/modules.h"
#include "resolve/build/package_name.h"
#include "resolve/change/upgrade.h"
#include "resolve/coverage/gaps.h"
#include "resolve/coverage/hidden_keys.h"
#include "resolve/exported/programs.h"
#include "resolve/ids.h"
#include "resolve/link/link.h"
#include "resolve/module_applications.h"
#include "resolve/plain/flat_settings.h"
#include "resolve/plain/plain_files.h"
#include "resolve/platform/platform.h"
#include "resolve/settings/unread_mounts.h"
#include "resolve/units/programs.h"

namespace kafkalint {

void Resolve(Loader& loader, const ResolveOptions& options, System& system) {
  std::deque<Module> modules = FindModules(loader, options.stated);
  TakenFiles taken = ReadPlatform(loader, modules, options, system);
  std::map<std::string_view, std::vector<const Workload*>> workloads;
  std::vector<const Workload*> all_workloads;
  for (const Workload& workload : system.workloads) {
    all_workloads.push_back(&workload);
    if (workload.module) workloads[*workload.module].push_back(&workload);
  }
  for (Module& module : modules) module.all_workloads = all_workloads;
  std::vector<ModuleApplications> resolved(modules.size());
  loader.ForEach(modules.size(), [&](std::size_t i) {
    const auto own = workloads.find(modules[i].folder);
    const ModuleInputs inputs = {loader, modules[i],
                                 own != workloads.end() ? own->second : std::span<const Workload* const>(),
                                 options.profiles};
    for (const Language* language : Languages()) {
      if (language->resolve_module != nullptr) language->resolve_module(inputs, resolved[i]);
    }
    std::ranges::for_each(resolved[i].applications, DoubtWhatMountsReplace);
    Seal(resolved[i].applications);
  });
  for (ModuleApplications& module : resolved) {
    std::ranges::move(module.applications, std::back_inserter(system.applications));
    taken.whole.insert(taken.whole.end(), module.loaded_files.begin(), module.loaded_files.end());
  }
  const std::size_t first_imported = system.applications.size();
  ResolveImportedPrograms(loader, modules, options.stated, system);
  for (std::size_t i = first_imported; i < system.applications.size(); ++i) {
    if (const auto& facts = system.applications[i].framework_facts) {
      for (const auto& line : facts->properties) taken.whole.push_back(line.key_span.file);
    }
  }
  std::ranges::sort(taken.whole);
  std::ranges::sort(taken.topic_lists);
  ReadPlainFiles(loader, modules, options, taken, system);
  std::map<std::string_view, std::string> names;
  for (const Module& module : modules)
    names.emplace(module.folder, module.name.empty() ? PackageNameOf(loader, "") : module.name);
  for (Application& application : system.applications) {
    if (const auto name = names.find(application.folder); name != names.end()) application.module_name = name->second;
  }
  if (options.exported != nullptr) AddExportedPrograms(*options.exported, system);
  RaiseVersions(options.stated, system);
  system.policy = options.stated.policy;
  Link(loader, options.stated, system);
  if (!options.find_gaps) return;
  ReportHiddenKeys(loader, system);
  system.gaps = FindGaps(loader, modules, system);
}

void ResolveAlone(Loader& loader, Role role, const Library& library, System& system) {
  for (const SourceFile& file : loader.Below("")) {
    const Document& document = ReadSettingsFile(loader, file.id);
    if (document.problem) {
      loader.Report(*document.problem);
      continue;
    }
    if (document.roots.size() > 1 || (!document.roots.empty() && !document.roots[0].IsMap())) {
      loader.Report({FileProblem::Kind::kSyntax, "--role needs a file that is one map of settings", {file.id}});
      continue;
    }
    Settings settings = document.roots.empty() ? Settings() : FlatSettings(document.roots[0]);
    MarkBlanks(settings);
    const Span span = settings.empty() ? Span{file.id} : settings.begin()->key_span;
    AddPlainOwner(file.path, "", span, role, library, std::move(settings), system);
  }
}

}  // namespace kafkalint
