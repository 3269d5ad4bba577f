#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/span.h"

namespace kafkalint {

/// Something around the code that runs, across calls: a thread, a loop, a handler.
struct Frame {
  enum class Kind : std::uint8_t {
    // Where a thread or task starts.
    kMain,
    kEntry,   ///< A function whose caller is unknown.
    kThread,  ///< A thread of its own.
    kPool,    ///< An executor, a goroutine or a coroutine. Two of these may be one thread.
    kTask,    ///< A task on the same event loop.

    // What repeats.
    kItems,    ///< A loop over a collection, or a counting one.
    kStream,   ///< A loop that reads its input to the end.
    kService,  ///< A loop that goes on until it is told to stop.
    kRecords,  ///< A loop over what a poll returned.
    kRequest,  ///< A server runs it for each request.
    kRecord,   ///< A framework runs it for each record, or for each batch.

    kTry,
    kCatch,
    kFinally,

    kBranch,
    kCallback,     ///< Unseen code may run it at any time, on any thread.
    kBody,         ///< The function that the thread or server before it is given.
    kEventLoop,    ///< A framework runs it on its event loop.
    kManaged,      ///< A method of a framework's object, which gets its input from a caller that is not in view.
    kClosing,      ///< A function that ends a part of the program, by its name.
    kForked,       ///< A process that is a copy of this one, without its threads.
    kWorker,       ///< A task of a job queue, whose workers are usually forked.
    kTransaction,  ///< A transaction is open, or may be.
  };

  /// What becomes of any exception that gets this far.
  enum class Failure : std::uint8_t { kPassesOn, kSeen, kHidden };

  Kind kind = Kind::kBranch;
  Span span;
  /// How often a loop runs; 0 where that is unknown.
  std::uint32_t rounds = 0;
  /// Which of the branches that have this span it is.
  std::uint32_t branch = 0;
  Failure failure = Failure::kPassesOn;

  bool StartsThread() const { return kind <= Kind::kTask; }
  bool IsSpawned() const { return kind >= Kind::kThread && kind <= Kind::kTask; }
  bool Repeats() const { return kind >= Kind::kItems && kind <= Kind::kRecord; }
  bool IsLoop() const { return kind >= Kind::kItems && kind <= Kind::kRecords; }
  bool IsClause() const { return kind >= Kind::kTry && kind <= Kind::kFinally; }
  bool operator==(const Frame& other) const {
    return kind == other.kind && span == other.span && branch == other.branch;
  }
};

/// Outermost first. It is empty at a script's top level and in an initialiser.
using FramePath = std::span<const Frame>;

/// The innermost frame that passes the test, if any.
const Frame* Innermost(FramePath path, bool (Frame::*test)() const);
const Frame* Innermost(FramePath path, Frame::Kind kind);
/// Where the innermost thread or task starts. Not in source for a script's top level and for initialisers.
Span ThreadOf(FramePath path);
/// The frames after the start of the innermost thread.
FramePath InOwnThread(FramePath path);
bool StartsWith(FramePath path, FramePath start);
/// Whether they part into two branches of one condition.
bool AreExclusive(FramePath one, FramePath other);

/// One thing that the code does. Rules on delivery read these, and never the code.
struct Effect {
  enum class Kind : std::uint8_t {
    // With a client.
    kMade,
    kSubscribed,  ///< Or it assigns itself partitions.
    kPolled,      ///< A consumer asks for records, or a producer serves its delivery reports.
    kHandled,     ///< What a poll returned is passed to a function.
    kStored,      ///< An offset is marked for a later commit.
    kCommitted,
    kSent,
    kFlushed,
    kClosed,
    kHandedOn,  ///< Code that cannot be followed gets the client, and may do any of the above.
    kSought,
    kPaused,      ///< Or it resumes.
    kAsked,       ///< Any other call that only the polling thread may make.
    kQueued,      ///< A record is put in a queue or a channel.
    kGathered,    ///< A record is added to a collection.
    kKept,        ///< It is made in a round of a loop or handler, and stays for the next.
    kEnlisted,    ///< Its offsets are committed in a producer's transaction.
    kErrorsRead,  ///< A producer's failures are read, apart from its other reports.
    kBegun,       ///< A transaction starts.
    kJoined,      ///< It is a member until the next rebalance, and then returns.
    kDropped,     ///< Nothing refers to it when the function that made it returns.

    // With no client.
    kSlept,
    kWaited,    ///< For a thread, a future, a signal or input.
    kBlocked,   ///< On the network or another process.
    kLingered,  ///< It starts something that may keep the program running.
    kForgiven,  ///< A failure is at most logged.
    kGivenUp,   ///< After a full queue it waits, and does not send again.
    kStopped,   ///< A loop is left for any error that a poll returns.
    kEnded,     ///< The `main` or the script is at its end, or a loop is left for what a poll returned.
  };

  Kind kind = Kind::kMade;
  Span span;
  std::vector<Frame> path;
  /// Order the effects of one application: when it first happens, and when it last does.
  std::uint32_t step = 0;
  std::uint32_t last_step = 0;
  /// The call blocks until it is done, or the code waits for its result.
  bool awaited = true;
  /// It does so before the loop around the call goes on.
  bool awaited_at_once = true;
  /// False for a coroutine that nothing runs.
  bool is_started = true;
  /// A send's result or a callback tells the program of a failure.
  bool is_checked = false;
  /// A send takes several records.
  bool is_batch = false;
  /// The function that handles a record is one of a library, and does more than to read or print it.
  bool is_work = false;
  /// Its file uses locks.
  bool may_be_locked = false;
  /// A commit is given offsets that the program has worked out, and not the record that it has just polled.
  bool names_offsets = false;
  /// Where a record's own offset is read, which this commit or store is given.
  Span own_offset;
  /// It is read right where it is passed on, and is a number.
  bool is_offset_in_place = false;
  /// How long it sleeps, or how long a poll waits at most.
  std::optional<std::int64_t> millis;

  Span thread() const { return ThreadOf(path); }
  /// The innermost loop, if any.
  Span loop() const;
  /// The innermost part of a `try` or a `defer` in its own thread, if any.
  const Frame* clause() const { return Innermost(InOwnThread(path), &Frame::IsClause); }
  bool IsIn(Frame::Kind frame) const { return Innermost(path, frame) != nullptr; }
};

}  // namespace kafkalint
