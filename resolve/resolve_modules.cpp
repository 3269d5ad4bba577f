#include "resolve/resolve_modules.h"

#include <algorithm>
#include <atomic>
#include <map>

#include "model/language.h"
#include "resolve/ids.h"
#include "resolve/module_applications.h"
#include "resolve/reuse/digest.h"
#include "resolve/reuse/module_cache.h"
#include "resolve/settings/unread_mounts.h"
#include "resolve/units/programs.h"

namespace kafkalint {
namespace {

ModuleApplications ResolveBuildModule(const ModuleInputs& inputs) {
  ModuleApplications result;
  for (const Language* language : Languages()) {
    if (language->resolve_module != nullptr) language->resolve_module(inputs, result);
  }
  std::ranges::for_each(result.applications, DoubtWhatMountsReplace);
  Seal(result.applications);
  return result;
}

}  // namespace

std::vector<FileId> ResolveModules(Loader& loader, std::deque<Module>& modules, const ResolveOptions& options,
                                   System& system) {
  std::map<std::string_view, std::vector<const Workload*>> workloads;
  std::vector<const Workload*> all_workloads;
  for (const Workload& workload : system.workloads) {
    all_workloads.push_back(&workload);
    if (workload.module) workloads[*workload.module].push_back(&workload);
  }
  std::vector<std::atomic<bool>> saw_all(modules.size());
  for (std::size_t i = 0; i < modules.size(); ++i) {
    modules[i].all_workloads = [&, i]() -> std::span<const Workload* const> {
      saw_all[i] = true;
      return all_workloads;
    };
  }
  std::optional<CachedRun> cached;
  if (options.cache != nullptr) cached.emplace(*options.cache, loader, options.stated_digest, all_workloads);

  std::vector<ModuleApplications> resolved(modules.size());
  loader.ForEach(modules.size(), [&](std::size_t i) {
    const auto found = workloads.find(modules[i].folder);
    const auto own = found != workloads.end() ? found->second : std::span<const Workload* const>();
    const auto resolve = [&](Loader& files) { return ResolveBuildModule({files, modules[i], own, options.profiles}); };
    resolved[i] =
        cached ? cached->Resolve(modules[i].folder, DigestOf(modules[i], own), saw_all[i], resolve) : resolve(loader);
  });
  const auto resolve = [&](Loader& files) {
    return ResolveImportedPrograms(files, modules, options.stated, all_workloads);
  };
  const ModuleApplications& imported =
      resolved.emplace_back(cached ? cached->Resolve("/imports", DigestOf(modules), true, resolve) : resolve(loader));
  for (std::size_t i = 0; i < imported.program_evidence.size(); ++i)
    system.workloads[i].program_evidence = imported.program_evidence[i];

  std::vector<FileId> loaded_files;
  for (ModuleApplications& module : resolved) {
    std::ranges::move(module.applications, std::back_inserter(system.applications));
    std::ranges::copy(module.loaded_files, std::back_inserter(loaded_files));
  }
  for (Module& module : modules) module.all_workloads = Module().all_workloads;
  return loaded_files;
}

}  // namespace kafkalint
