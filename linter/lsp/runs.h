#pragma once

#include <atomic>
#include <ctime>
#include <memory>
#include <optional>
#include <vector>

#include "linter/lsp/neighbourhoods.h"
#include "linter/lsp/snapshot.h"

// The two ways to bring findings up to date. Both parse only the files that changed, and resolve only the modules
// that read one.
namespace kafkalint {

struct WholeRun;

/// How a whole run starts from earlier ones.
struct WholeRunPlan {
  /// Null for the first run.
  const WholeRun* previous = nullptr;
  /// The disk is looked at again.
  bool rescan = true;
  /// A near run since `previous`, whose parses of the edited files are of use. May be null.
  const Snapshot* draft = nullptr;
  /// Zero for all cores.
  std::size_t jobs = 0;
  /// Once this is set, the run throws Cancelled. May be null.
  std::shared_ptr<const std::atomic<bool>> is_cancelled;
};

/// A run over every file of a root, which gives what `kafkalint check` would.
struct WholeRun {
  explicit WholeRun(const RunInputs& inputs, const WholeRunPlan& plan = {});

  /// When the folders were last listed.
  std::time_t scanned_at;
  Snapshot snapshot;
  Neighbourhoods neighbourhoods;
};

/// A run over the neighbourhood of one file, in a time that does not grow with the number of programs.
struct NearRun {
  std::shared_ptr<const Snapshot> snapshot;
  /// The files for which it speaks, sorted.
  std::vector<FileId> judged;
};

/// Absent where the neighbourhood is too large, or fails to reproduce what `whole` found in the file.
/// `draft` is an earlier near run since `whole`, or null.
std::optional<NearRun> RunNear(const RunInputs& inputs, const WholeRun& whole, const std::string& path,
                               const Snapshot* draft = nullptr);

}  // namespace kafkalint
