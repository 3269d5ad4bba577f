#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/loader.h"
#include "model/memo.h"

namespace kafkalint {

/// What some work asked of a loader, with a digest of each answer.
struct ReadLog {
  std::unordered_map<FileId, std::uint64_t> stamps;
  /// By the argument of Below, and of Find.
  std::map<std::string, std::uint64_t, std::less<>> folders;
  std::map<std::string, std::uint64_t, std::less<>> paths;
  /// What is read from the disk itself has no stamp, and is asked again.
  std::vector<std::function<bool(Loader&)>> repeats;
  /// Those of the indexes that it used. They grow until their run ends, as an index may read when it is asked.
  std::map<Indexes::Builder, std::shared_ptr<const ReadLog>> indexes;
  std::vector<FileProblem> problems;
};

/// One run's loader, for work that is logged or that an earlier log stands in for. Any thread may use it.
class LoggedRun {
 public:
  explicit LoggedRun(Loader& loader);
  ~LoggedRun();

  /// Runs `work` with a loader that logs what it is asked.
  std::shared_ptr<const ReadLog> Log(const std::function<void(Loader&)>& work);
  /// Whether this run's loader gives the same answers. If so, the log's problems are reported again.
  bool Replay(const ReadLog& log);

 private:
  class LoggingLoader;
  struct LoggedIndex;

  bool Holds(const ReadLog& log);
  std::uint64_t DigestOfFolder(std::string_view folder) const;
  const LoggedIndex& IndexOf(Indexes::Builder build);

  Loader& loader_;
  Memo<std::string, std::uint64_t> folders_;
  /// Whether the log of an earlier run's index still holds.
  Memo<std::shared_ptr<const ReadLog>, bool> earlier_indexes_;
  std::mutex mutex_;
  std::map<Indexes::Builder, std::unique_ptr<LoggedIndex>> indexes_;
};

}  // namespace kafkalint
