#pragma once

#include <cstdint>
#include <vector>

#include "model/system.h"

namespace kafkalint {

/// How often a consumer's handler gets each record, where the process may stop at any time.
struct Guarantee {
  enum class Level : std::uint8_t { kUnknown, kAtMostOnce, kAtLeastOnce, kExactlyOnce };

  /// A fact that decides it, or that leaves it unknown.
  enum class Ground : std::uint8_t {
    kPolls,
    kHandles,
    kCommitsAfter,
    kCommitsBefore,
    kCommitsOnNextPoll,
    kCommitsOnlyByCall,
    kContainerCommits,
    kCommitsInTransaction,
    kReadsCommitted,
    kProcessingGuarantee,

    kNotInView,
    kNoGroup,
    kUnknownSetting,
    kHandsOff,
    kCommitsOnTimer,
    kCommitsOnFailure,
    kCommitsElsewhere,
    kNeverCommits,
    kSeeks,
    kPollsDiffer,
  };

  struct Line {
    Ground ground = Ground::kNotInView;
    /// Not in source for a default.
    Span span;
  };

  Level level = Level::kUnknown;
  std::vector<Line> lines;
};

Guarantee GuaranteeOf(const System& system, const Application& application, const Listener& listener);

}  // namespace kafkalint
