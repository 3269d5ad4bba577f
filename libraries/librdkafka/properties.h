#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kafka/library/client_library.h"
#include "kafka/library/releases.h"
#include "model/version.h"

// The properties that librdkafka defines, by release. scripts/refresh-catalog generates the table.
namespace kafkalint::librdkafka {

struct Property {
  enum class Scope : std::uint8_t { kGlobal, kTopic };
  /// Which kind of client reads it. The other kind takes it, and logs that it is ignored.
  enum class Side : std::uint8_t { kBoth, kProducer, kConsumer };
  enum class Type : std::uint8_t { kString, kInteger, kFloat, kBoolean, kWord, kFlags, kPointer };
  enum Trait : std::uint8_t { kDeprecated = 1, kHidden = 2 };

  std::string_view name;
  Scope scope = Scope::kGlobal;
  Stretch releases;
  /// Its own name, or the one that it is an alias for.
  std::string_view canonical;
  Side side = Side::kBoth;
  Type type = Type::kString;
  std::uint8_t traits = 0;
  std::string_view default_text;
  /// The allowed words between commas. For an integer, a word that stands for a number: "all=-1".
  std::string_view words;
  double min = 0;
  double max = 0;

  bool Is(Trait trait) const { return (traits & trait) != 0; }
  bool IsSameAs(const Property& other) const { return canonical == other.canonical && scope == other.scope; }
};

/// Oldest first.
std::span<const Version> Releases();

/// Sorted by name.
std::span<const Property> AllProperties();

/// What a conf of that scope takes the key for. A global conf hands a key that it lacks on to its default topic conf,
/// and a topic conf takes its keys behind "topic." too.
const Property* FindProperty(std::string_view key, Version release, Property::Scope conf = Property::Scope::kGlobal);
/// In the newest release, which has lost no key since the oldest.
const Property* FindProperty(std::string_view key);

/// Whether only a share consumer reads it. Any other client takes it without a word.
bool IsForShareConsumers(const Property& property);

}  // namespace kafkalint::librdkafka
