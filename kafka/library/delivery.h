#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kafka/catalog/effective.h"
#include "model/client.h"

// How a library flushes, reports and commits. The rules on delivery read this beside the effect trace.
namespace kafkalint {

/// What a consumer commits without a call from the program.
struct AutoCommit {
  enum class Kind : std::uint8_t {
    kUnknown,
    kNothing,
    kStored,        ///< On a timer, the offsets that the program has stored.
    kPreviousPoll,  ///< What the polls before the last one returned.
    kPolled,        ///< On a timer, all that was polled.
  };

  Kind kind = Kind::kUnknown;
  /// The setting that decides it. It has no key where the library has none.
  Effective setting;
};

/// What a producer queues until the program takes it.
struct Reports {
  Effect::Kind taken_by = Effect::Kind::kPolled;
  /// Where they are turned on, if a line does so.
  Span span;
  /// How many sends the program can make without taking any.
  std::optional<std::int64_t> capacity;
  /// "delivery reports"
  std::string_view name;
  /// "every send fails with Queue full"
  std::string_view consequence;
  std::string_view remedy;
  /// A flush takes them too. Otherwise they are in a channel, which a thread of its own reads.
  bool are_taken_by_flush = false;
  /// A send that is given a channel or a callback of its own adds none.
  bool are_for_unchecked_sends = false;
};

/// How long a lone record waits for its batch to fill.
struct BatchTimer {
  Effective setting;
  std::optional<std::int64_t> millis;
  /// A value at which it hardly waits.
  std::string_view short_value;
};

struct SendingBehaviour {
  /// As in "call flush()". Empty where nothing is known of how it ends.
  std::string_view flush_call;
  bool closing_flushes = false;
  /// As in "pass a callback to send".
  std::string_view check_remedy;
  std::vector<Reports> (*reports)(const Client& producer) = nullptr;
  BatchTimer (*batch_timer)(const Client& producer) = nullptr;
  /// One that is not closed keeps its threads and sockets when nothing refers to it any more.
  bool outlives_its_variable = false;
  /// As in "call beginTransaction()". Empty where a send outside a transaction is not judged.
  std::string_view begin_call;
  /// It is destroyed, without a flush, when nothing refers to it any more.
  bool drops_with_its_variable = false;
  /// What a send raises when the queue is full. Empty where it waits, or returns an error.
  std::string_view full_queue_error;
  /// What a send does after the producer is closed. Empty where that is not judged.
  std::string_view after_close;
  /// From this release on it flushes when the program ends.
  std::optional<Version> flushes_at_exit_since;
};

struct ReadingBehaviour {
  AutoCommit (*auto_commit)(const Client& consumer) = nullptr;
  /// As in "call commitSync()".
  std::string_view commit_call;
  /// The same where it commits what is stored.
  std::string_view store_call;
  /// How to stop it from committing by itself: "set enable.auto.commit to false".
  std::string_view manual_remedy;
  /// With auto commit, closing commits all that was polled.
  bool closing_commits = false;
  /// What a call from a second thread does during a poll. Empty where it is safe.
  std::string_view on_second_thread;
  /// How another thread stops it.
  std::string_view stop_remedy;
  /// It leaves its group when it is not polled within this setting's time.
  std::string_view poll_interval_key;
  /// How many records one poll returns at most.
  std::string_view poll_size_key;
  /// With this setting, a loop over the consumer ends when no more records come.
  std::string_view idle_limit_key;
  /// Its heartbeats run on the program's event loop, and this setting is the time that they may stay out.
  std::string_view event_loop_session_key;
  /// What it calls the values of `auto.offset.reset`.
  std::string_view earliest = "earliest";
  std::string_view latest = "latest";
};

/// For a library with Java's switch. `when_on` is what its timer commits.
AutoCommit AutoCommitBySwitch(const Client& consumer, AutoCommit::Kind when_on);
/// For a library with Java's `linger.ms`.
BatchTimer LingerOf(const Client& producer);

}  // namespace kafkalint
