#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>

#include "linter/lsp/connection.h"
#include "linter/lsp/runs.h"

namespace kafkalint {

/// How much of the root the current run of a request must hold.
enum class Sight : std::uint8_t { kNeighbourhood, kWhole };

/// The runs from which a request about one file is answered.
struct Views {
  /// It has seen every edit, and speaks for the file.
  std::shared_ptr<const Snapshot> current;
  /// The last whole run, which may be older.
  std::shared_ptr<const Snapshot> whole;
};

/// Keeps the editor's diagnostics for one root current. An edit is answered from the file's neighbourhood where that
/// can be done, and a whole run on a thread of its own has the last word, unless the next edit cancels it.
/// All its public methods are called on one thread.
class LiveRoot {
 public:
  /// It publishes only for the absolute paths that it `owns`, as roots may overlap.
  LiveRoot(RunInputs inputs, std::function<bool(const std::string&)> owns, Sender& sender);
  LiveRoot(const LiveRoot&) = delete;
  LiveRoot& operator=(const LiveRoot&) = delete;
  ~LiveRoot();

  /// `file` is null for one that was closed.
  void Edit(const std::string& path, std::shared_ptr<const OpenFile> file);
  void NoteDiskChange();
  /// `open` are the open files of the root and of these contexts.
  void SetContexts(std::vector<std::string> contexts, OpenFiles open);
  /// Publishes what can be told at once about the edits so far.
  void AnswerEdits();
  /// Waits until a whole run has seen every change.
  void Settle();
  /// Both are null where the analysis failed.
  Views Current(const std::string& path, Sight sight);
  /// Takes back all that it has published.
  void Withdraw();

 private:
  using Clock = std::chrono::steady_clock;

  struct Published {
    std::string uri;
    std::string diagnostics;
  };

  void Work();
  void RunWhole(std::unique_lock<std::mutex>& lock);
  /// False where there is no such run. It is made without the lock.
  bool RenewNear(const std::string& path, std::unique_lock<std::mutex>& lock);
  void Schedule(Clock::duration delay);
  void Publish(const std::string& path, const std::string& uri, LspJson diagnostics);
  void PublishAll(const Snapshot& whole);

  std::function<bool(const std::string&)> owns_;
  Sender& sender_;

  std::mutex mutex_;
  std::condition_variable changed_;
  RunInputs inputs_;
  /// Counts changes; `settled_` is the count that the last whole run had seen.
  std::uint64_t revision_ = 1;
  std::uint64_t settled_ = 0;
  bool rescan_ = true;
  bool stopping_ = false;
  Clock::time_point due_;
  /// How long a whole run waits for further edits: as long as the last one took, up to a limit.
  Clock::duration pause_ = {};
  std::shared_ptr<const WholeRun> whole_;
  /// The last one since the last edit.
  std::optional<NearRun> near_;
  /// The last near run since the last whole one.
  std::shared_ptr<const Snapshot> draft_;
  /// Somebody waits for the next whole run.
  bool is_awaited_ = true;
  /// That of the whole run in progress.
  std::shared_ptr<std::atomic<bool>> is_cancelled_ = std::make_shared<std::atomic<bool>>();
  /// The files whose edits are yet to be answered.
  std::set<std::string> unanswered_;
  std::map<std::string, Published> published_;
  std::thread worker_;
};

}  // namespace kafkalint
