#include "linter/report/guarantee_wording.h"

#include <array>

namespace kafkalint {

std::string_view LevelName(Guarantee::Level level) {
  static constexpr std::array kNames = {"unknown", "at-most-once", "at-least-once", "exactly-once"};
  return kNames.at(static_cast<std::size_t>(level));
}

std::string_view Explain(Guarantee::Ground ground) {
  using enum Guarantee::Ground;
  switch (ground) {
    case kPolls:
      return "records are polled";
    case kHandles:
      return "a record is handled";
    case kCommitsAfter:
      return "its offset is committed after that";
    case kCommitsBefore:
      return "the offset is committed before the work";
    case kCommitsOnNextPoll:
      return "auto commit takes only the records of earlier polls";
    case kCommitsOnlyByCall:
      return "only what the code commits or stores is committed";
    case kContainerCommits:
      return "the container commits after the method returns";
    case kCommitsInTransaction:
      return "offsets are committed in the transaction that holds the output";
    case kReadsCommitted:
      return "only committed records are read";
    case kProcessingGuarantee:
      return "processing.guarantee says so";
    case kNotInView:
      return "the code that handles and commits is not all in view";
    case kNoGroup:
      return "it has no group, so it commits no offsets";
    case kUnknownSetting:
      return "a setting that decides it is unknown";
    case kHandsOff:
      return "a record is handed off, and may be worked on later";
    case kCommitsOnTimer:
      return "a timer commits all that was polled, so a crash can lose records or repeat them";
    case kCommitsOnFailure:
      return "offsets are also committed after a failure, which can pass records that were not handled";
    case kCommitsElsewhere:
      return "the code works out its own offsets, or commits from another thread";
    case kNeverCommits:
      return "nothing commits";
    case kSeeks:
      return "the code moves its own position";
    case kPollsDiffer:
      return "another poll is committed in another way";
  }
  return "";
}

}  // namespace kafkalint
