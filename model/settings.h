#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/span.h"
#include "model/value.h"

namespace kafkalint {

/// How a setting reached its owner.
enum class Route : std::uint8_t {
  kVerbatim,   ///< The user wrote Kafka's own key in a file, and it is passed on as it is.
  kCode,       ///< The user's code put it there.
  kConverted,  ///< A framework made it from a property of its own, such as `spring.kafka.producer.batch-size`.
  kImplied,    ///< A framework or an image supplies it, and no line states it.
};

struct Setting {
  /// As Kafka gets it.
  std::string key;
  Span key_span;
  Value value;
  Route route = Route::kVerbatim;
  /// The same line also feeds clients of other roles, so it is no fault that this one has no use for it.
  bool shared = false;
  /// The keys of the lines that this one replaced.
  std::vector<Span> overrode;
  /// Those of them that stand in the same map or document: duplicates rather than layers.
  std::vector<Span> duplicates;
  /// How many of the last duplicates have this very value.
  std::uint16_t repeats = 0;
  /// Nothing looks at the result of the call that sets it, so the program runs on where librdkafka rejects it.
  bool result_dropped = false;
  /// It is set on a librdkafka topic conf, which takes only keys of topic scope.
  bool on_topic_conf = false;
};

/// How much of an owner's configuration is known.
enum class Visibility : std::uint8_t {
  kClosed,   ///< All of it: defaults hold, and what is absent is missing.
  kPartial,  ///< A plain file: defaults hold, but code may complete it, so nothing is missing.
  kOpen,     ///< An unknown source adds to it: an absent key is unknown.
};

/// The effective settings of a client, topic or broker, in the order in which they were first set.
class Settings {
 public:
  const Setting* Find(std::string_view key) const;
  /// Replaces any earlier value, which is remembered as overridden.
  void Set(Setting setting);
  /// As Set, for the next line of one map or document: an earlier value is also a duplicate.
  void SetAgain(Setting setting);
  void Remove(std::string_view key);
  /// Lays `other` over these settings, with its openness.
  void Overlay(const Settings& other);

  /// Records that something unseen adds settings; the first cause is kept.
  void Open(Cause cause, Span where);
  void MarkPartial();
  Visibility visibility() const { return visibility_; }
  /// Why the settings are open, as an unknown value.
  const Value& gap() const { return gap_; }

  bool empty() const { return entries_.empty(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }

 private:
  std::vector<Setting> entries_;
  Visibility visibility_ = Visibility::kClosed;
  Value gap_;
};

/// Whether values of this key must never be shown: passwords, JAAS lines, private keys, tokens.
bool IsSecretKey(std::string_view key);
/// As Display, but masked for a secret.
std::string Display(const Setting& setting);

}  // namespace kafkalint
