#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kafka/catalog/effective.h"
#include "kafka/refusal.h"
#include "model/application.h"

// What a library finds wrong with settings. These are facts; the rules make findings of them.
namespace kafkalint {

enum class Consequence : std::uint8_t {
  kHarmless,
  kHarmful,  ///< The program runs, but not as it is written.
  kRefused,
};

/// What a line that nothing reads was meant to set.
struct Aim {
  /// Empty where it cannot be told.
  std::string key;
  /// Who takes that key, the likeliest first. Empty for the line's own client, topic or broker.
  std::vector<Role> roles;
};

/// A line whose key the library does not take, or does not act on.
struct KeyFault {
  const Setting* line = nullptr;
  Consequence consequence = Consequence::kHarmful;
  /// Follows the key in a sentence: "is not a setting of the producer".
  std::string problem;
  /// What comes of it, if that needs saying: "it is ignored".
  std::string outcome;
  std::string remedy;
  /// The key that was meant, where it takes the same value.
  std::string intended;
  /// The role that takes the key as it stands.
  std::optional<Role> belongs_to;
  std::vector<Place> related;
  /// For a line that is ignored.
  Aim aim;
};

/// A line whose value the library refuses or misreads.
struct ValueFault {
  const Setting* line = nullptr;
  Consequence consequence = Consequence::kRefused;
  Refusal refusal;
  std::string outcome;
  /// What the program calls the setting, where that is not its key.
  std::string_view name;
};

/// What the library demands of settings together.
struct Constraint {
  enum class Kind : std::uint8_t {
    kAbove,      ///< The first number must be above the second.
    kAtLeast,    ///< The first number must be at least the second plus `margin`.
    kExclusive,  ///< Both are set, and only one may be.
    kHeartbeat,  ///< The first is a heartbeat interval that should be below the second, the session timeout.
    kViolated,   ///< Any other demand, which the library found broken. `problem` says how.
  };

  Kind kind = Kind::kViolated;
  std::vector<Effective> settings;
  std::string problem;
  std::string remedy;
  Consequence consequence = Consequence::kRefused;
  /// What comes of it, where the settings are not refused.
  std::string outcome;
  int margin = 0;
};

/// A setting that does not go with idempotence.
struct IdempotenceObstacle {
  Effective obstacle;
  /// The setting or the default that asks for idempotence, or for transactions.
  Effective cause;
  std::string remedy;
  /// Harmless where idempotence is only a default, and gives way.
  Consequence consequence = Consequence::kRefused;
  /// Where transactions are turned on, if `cause` is not that line.
  std::optional<Place> transactions;
  /// The library does not log that idempotence gave way.
  bool is_silent = false;
  /// What comes of it, where the producer itself can be created.
  std::string_view outcome;
};

struct MissingKey {
  std::string key;
  std::string remedy;
  /// The setting that needs it. Absent where every such client does.
  std::optional<Effective> needed_by;
  Consequence consequence = Consequence::kRefused;
  /// Follows "so it", where there is no `needed_by`.
  std::string_view outcome = "cannot be created";
  /// The subscription that fails for lack of a group, where others of the client may have one.
  const Listener* listener = nullptr;
  /// It is needed to log in or for TLS.
  bool is_security = false;
  /// The keys of lines that were probably meant to set it.
  std::vector<Span> misspelt;
  std::vector<Place> related;
};

/// One setting turns off what some others would tune.
struct Cancellation {
  std::vector<std::string_view> keys;
  Effective cause;
  /// Follows the cause in a sentence: "turns those commits off".
  std::string outcome;
  std::string remedy;
  Consequence consequence = Consequence::kHarmful;
};

struct IdleSettings {
  std::vector<Cancellation> cancellations;
  /// The key of a first wait, and that of the maximum which caps it.
  std::vector<std::pair<std::string_view, std::string_view>> backoffs;
  /// Lines that do nothing for a reason of the library's own.
  std::vector<KeyFault> lines;
};

inline constexpr std::int64_t kMostInFlightWhenIdempotent = 5;

MissingKey NeededBy(const Effective& missing, const Effective& cause, bool is_security = false);
/// A setting of the classic group protocol beside `group.protocol=consumer`. `refused_from` names the release.
Constraint ClassicKeyConflict(const Effective& classic, const Effective& protocol, bool is_refused,
                              std::string_view refused_from);

}  // namespace kafkalint
