#include "resolve/resolve.h"

#include <algorithm>
#include <map>

#include "resolve/build/modules.h"
#include "resolve/build/package_name.h"
#include "resolve/change/upgrade.h"
#include "resolve/coverage/gaps.h"
#include "resolve/coverage/hidden_keys.h"
#include "resolve/exported/programs.h"
#include "resolve/link/link.h"
#include "resolve/plain/flat_settings.h"
#include "resolve/plain/plain_files.h"
#include "resolve/platform/platform.h"
#include "resolve/resolve_modules.h"

namespace kafkalint {

void Resolve(Loader& loader, const ResolveOptions& options, System& system) {
  std::deque<Module> modules = FindModules(loader, options.stated);
  TakenFiles taken = ReadPlatform(loader, modules, options, system);
  std::ranges::copy(ResolveModules(loader, modules, options, system), std::back_inserter(taken.whole));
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
