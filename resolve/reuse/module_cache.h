#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "resolve/module_applications.h"

namespace kafkalint {

class LoggedRun;
struct ReadLog;

/// The results of modules, each with what it was made of. Runs on several threads may share it.
class ModuleCache {
 public:
  struct Result {
    /// The digests of the module with its own workloads, and of all workloads where it asked for them.
    std::uint64_t inputs = 0;
    std::optional<std::uint64_t> all_workloads;
    std::shared_ptr<const ReadLog> log;
    ModuleApplications applications;
  };
  using Results = std::vector<std::shared_ptr<const Result>>;

  /// The last used comes first.
  Results Of(const std::string& name) const;
  void NoteUse(const std::string& name, const std::shared_ptr<const Result>& result);
  /// How many results were worked out so far.
  std::size_t made() const { return made_; }

 private:
  friend class CachedRun;

  mutable std::mutex mutex_;
  std::map<std::string, Results> results_;
  std::atomic<std::size_t> made_ = 0;
};

/// One run's use of the cache.
class CachedRun {
 public:
  /// `stated` is a digest of all that kafkalint.toml and the command line say.
  CachedRun(ModuleCache& cache, Loader& loader, std::uint64_t stated, std::span<const Workload* const> all_workloads);
  CachedRun(const CachedRun&) = delete;
  CachedRun& operator=(const CachedRun&) = delete;
  /// Only now does the cache get the new results, as the logs of their indexes have stopped growing. So the work of a
  /// cancelled run is kept too.
  ~CachedRun();

  /// An earlier result that still holds, or else that of `resolve`. That sets `saw_all_workloads` where it does so.
  ModuleApplications Resolve(const std::string& name, std::uint64_t inputs, const std::atomic<bool>& saw_all_workloads,
                             const std::function<ModuleApplications(Loader&)>& resolve);

 private:
  ModuleCache& cache_;
  std::unique_ptr<LoggedRun> run_;
  std::uint64_t stated_;
  std::uint64_t all_workloads_;
  std::mutex mutex_;
  std::vector<std::pair<std::string, std::shared_ptr<const ModuleCache::Result>>> made_;
};

}  // namespace kafkalint
