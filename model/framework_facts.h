#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/client.h"
#include "model/span.h"
#include "model/unwired_channel.h"
#include "model/value.h"
#include "model/version.h"

namespace kafkalint {

struct Framework;

/// One line of an application's layered settings that bears on Kafka, and who reads it.
struct FrameworkProperty {
  /// As it is written, with nested YAML keys joined by dots.
  std::string key;
  Span key_span;
  Value value;
  /// It is an environment variable, whose name is split at underscores.
  bool is_variable = false;
  /// A profile or a source of higher precedence replaces it.
  bool shadowed = false;
  /// The framework itself has a property of this name.
  bool bound = false;
  /// The placeholders, fields and calls that read it.
  std::vector<Span> readers;
};

/// A property that the framework accepts or that code reads, and that still never reaches a client.
struct DroppedProperty {
  enum class Kind : std::uint8_t {
    kOverwrittenByDefault,   ///< By `value`, the default of the property `name`.
    kOverwrittenByProperty,  ///< By the property `name`.
    kOverwrittenByCode,      ///< In the bean `name`.
    kNotCopied,              ///< The bean `name` builds its settings itself.
    kNotConfigured,          ///< The code's own container factory never gets the framework's settings.
    kUnusedField,
    kFileNotLoaded,      ///< `name` is the file.
    kFilteredOut,        ///< The map below `name` passes on only Kafka's own keys.
    kChannelHasNoGroup,  ///< The binding or channel `name` ignores this group, and has none of its own.
    kGroupInSharedMap,   ///< The binding or channel `name` takes no group from a map of Kafka's keys.
  };

  Kind kind = Kind::kUnusedField;
  std::string key;
  Span key_span;
  /// What drops it.
  Span cause;
  std::string name;
  Role role = Role::kProducer;
  std::string value;
  /// It stands in a map of Kafka's keys, and would take effect as the property `name`.
  bool belongs_in_property = false;
  /// The client gets the same value all the same.
  bool harmless = false;
};

/// A property that the framework refuses, so that the application or a part of it does not start.
struct RefusedProperty {
  enum class Kind : std::uint8_t {
    kWrongValue,       ///< `value` is not what `name` describes, such as "a whole number".
    kEmptySection,     ///< It has no keys under it.
    kValueForSection,  ///< It has a value where keys belong.
    kExclusive,        ///< The property `name` is set too.
    kInSharedMap,      ///< The map below `name` must not have it.
    kOnChannel,        ///< The binding or channel `name` must not have it.
  };

  Kind kind = Kind::kWrongValue;
  std::string key;
  Span span;
  std::string name;
  /// Where the value is bound, or where the other property is set.
  Span other;
  std::string value;
};

/// A line that is meant for Kafka, and that neither the framework nor the code reads.
struct UnreadProperty {
  std::string key;
  Span key_span;
  /// The key that was most likely meant, as it would be written in that place. May be empty.
  std::string intended;
  /// Follows the key in a sentence, as in "names no channel". Empty where the framework just lacks the property.
  std::string reason;
  /// Where no key was meant. Empty for "remove it".
  std::string remedy;
  /// The clients get the same values without it.
  bool harmless = false;
};

/// A placeholder that matters to Kafka and that gets no value.
struct UnresolvedPlaceholder {
  enum class Kind : std::uint8_t { kUndefined, kCircular, kLostDollar };

  Kind kind = Kind::kUndefined;
  std::string name;
  /// The text that holds it.
  Span span;
  /// Code asks for it, and so the start fails. The framework's own binding passes the text on as it stands instead.
  bool in_code = false;
  /// The defined key that was probably meant, if any.
  std::string nearest;
  Span nearest_span;
};

struct FrameworkFacts {
  /// For LinesAt, once `properties` is complete.
  void IndexLines();
  /// The properties whose key stands here. The items of a list, and the copies that a YAML alias makes, share one.
  std::vector<const FrameworkProperty*> LinesAt(Span key) const;

  const Framework* framework = nullptr;
  std::optional<Version> version;
  std::vector<FrameworkProperty> properties;
  /// Positions in `properties`, in the order of their keys' places.
  std::vector<std::uint32_t> by_place;
  std::vector<DroppedProperty> dropped;
  std::vector<UnreadProperty> unread;
  std::vector<RefusedProperty> refused;
  std::vector<UnresolvedPlaceholder> placeholders;
  std::vector<UnwiredChannel> unwired;
  /// The dependency on a Kafka library, where the framework's own Kafka module is certainly not beside it.
  std::optional<Span> missing_integration;
  /// The module's code was read, so a property without readers has none.
  bool sources_at_hand = false;
  /// Where the code asks for something that only that module supplies.
  std::vector<Use> needs_integration;
  /// The code turns listeners on itself, which that module otherwise does.
  bool enables_listeners = false;
};

}  // namespace kafkalint
