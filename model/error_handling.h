#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/infrastructure.h"
#include "model/span.h"
#include "model/value.h"

namespace kafkalint {

/// One mechanism that tries a failed record again. Times are in milliseconds, and what is absent is unknown.
struct Retry {
  static constexpr std::int64_t kEndless = INT64_MAX;

  /// The class, annotation or call that waits.
  std::string name;
  /// Its back-off. Not in source for the framework's default.
  Span span;
  /// Where its numbers are written.
  std::vector<Span> via;
  /// With the first one.
  std::optional<std::int64_t> attempts;
  std::optional<std::int64_t> longest_wait;
  /// The consumer goes at least this long without a poll. Zero where it pauses and polls on.
  std::int64_t time_without_poll = 0;
  /// No poll comes between the attempts, so that time is the sum of the waits.
  bool waits_add_up = false;
  /// How to wait and still poll, in the framework's version. Empty where there is no way.
  std::string_view polling_remedy;
};

/// Where the failed records of one of a listener's topics are written.
struct DeadLetters {
  enum class Writer : std::uint8_t { kRecoverer, kRetryTopics, kChannel };
  enum class Partition : std::uint8_t {
    kUnknown,
    kAny,    ///< The producer chooses, at least where the topic lacks the one that is asked for.
    kSame,   ///< That of the failed record.
    kFixed,  ///< `fixed_partition`.
  };

  Writer writer = Writer::kRecoverer;
  Span span;
  /// Index into the listener's topics.
  std::size_t source = 0;
  TopicRef topic;
  /// Index into the application's clients, where a recoverer has one producer for all records.
  std::optional<std::size_t> client;
  bool has_default_name = false;
  Partition partition = Partition::kUnknown;
  Value fixed_partition;
  /// The writer creates a missing topic with so many partitions.
  std::optional<Value> creates_partitions;
  /// A record that cannot be written there is skipped. Otherwise it is tried again.
  bool skips_on_failure = false;
};

/// What a framework's container does when its listener throws.
struct ErrorHandling {
  /// What becomes of a record that fails every time.
  enum class Outcome : std::uint8_t {
    kUnknown,
    kSkipped,  ///< It is logged at most, and a commit passes it.
    kKept,     ///< It is tried for ever, or written to another topic, or the container stops.
  };
  /// What follows the last attempt.
  enum class Recovery : std::uint8_t { kUnknown, kLog, kDeadLetters, kRetryTopics, kStop, kNever };

  /// Sets `outcome` too.
  void RecoverBy(Recovery chosen) {
    recovery = chosen;
    outcome = chosen == Recovery::kUnknown ? Outcome::kUnknown
              : chosen == Recovery::kLog   ? Outcome::kSkipped
                                           : Outcome::kKept;
  }

  Outcome outcome = Outcome::kUnknown;
  /// The handler that decides it. Not in source for the framework's default.
  Span span;
  /// Its class. Empty where it is unknown.
  std::string handler;
  Recovery recovery = Recovery::kUnknown;
  /// The innermost first.
  std::vector<Retry> retries;
  std::vector<DeadLetters> dead_letters;
  /// Where a poll throws, as it does on a record that cannot be deserialized, the container only polls again.
  bool repeats_failed_poll = false;
  /// It cannot tell which record of a batch failed, so `recovery` applies to them all.
  bool recovers_whole_batch = false;
  /// A call or a throw in a batch listener's loop, whose failure leaves the listener. Nowhere if none is seen.
  /// Where the container calls the listener record by record and gives the batch up, the loop is its own.
  Span fails_in_loop;
  /// In the framework's own words: how to keep the rest of a batch, and how to keep a record that fails.
  std::string_view batch_remedy;
  std::string_view record_remedy;
};

}  // namespace kafkalint
