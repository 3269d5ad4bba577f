#include "resolve/reuse/module_cache.h"

#include "resolve/reuse/digest.h"
#include "resolve/reuse/read_log.h"

namespace kafkalint {

ModuleCache::Results ModuleCache::Of(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  const auto found = results_.find(name);
  return found != results_.end() ? found->second : Results();
}

void ModuleCache::NoteUse(const std::string& name, const std::shared_ptr<const Result>& result) {
  // Before and after an edit, each in the whole repository and in a part of it.
  constexpr std::size_t kMostKept = 4;
  const std::lock_guard lock(mutex_);
  Results& results = results_[name];
  std::erase(results, result);
  results.insert(results.begin(), result);
  if (results.size() > kMostKept) results.pop_back();
}

CachedRun::CachedRun(ModuleCache& cache, Loader& loader, std::uint64_t stated,
                     std::span<const Workload* const> all_workloads)
    : cache_(cache),
      run_(std::make_unique<LoggedRun>(loader)),
      stated_(stated),
      all_workloads_(DigestOf(all_workloads)) {}

CachedRun::~CachedRun() {
  for (const auto& [name, result] : made_) cache_.NoteUse(name, result);
  cache_.made_ += made_.size();
}

ModuleApplications CachedRun::Resolve(const std::string& name, std::uint64_t inputs,
                                      const std::atomic<bool>& saw_all_workloads,
                                      const std::function<ModuleApplications(Loader&)>& resolve) {
  inputs = DigestOf(inputs, stated_);
  for (const auto& earlier : cache_.Of(name)) {
    if (earlier->inputs != inputs || earlier->all_workloads.value_or(all_workloads_) != all_workloads_ ||
        !run_->Replay(*earlier->log))
      continue;
    cache_.NoteUse(name, earlier);
    return earlier->applications;
  }
  const auto result = std::make_shared<ModuleCache::Result>(ModuleCache::Result{inputs});
  result->log = run_->Log([&](Loader& loader) { result->applications = resolve(loader); });
  if (saw_all_workloads) result->all_workloads = all_workloads_;
  {
    const std::lock_guard lock(mutex_);
    made_.emplace_back(name, result);
  }
  return result->applications;
}

}  // namespace kafkalint
