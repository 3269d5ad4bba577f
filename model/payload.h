#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/span.h"
#include "model/value.h"

namespace kafkalint {

enum class RecordPart : std::uint8_t { kKey, kValue };

constexpr std::string_view PartName(RecordPart part) { return part == RecordPart::kKey ? "key" : "value"; }

/// The class of the keys or the values at one place in the code.
struct PayloadType {
  enum class Kind : std::uint8_t {
    kUnknown,  ///< Also a type variable, or a type such as Object that many classes are.
    kBasic,    ///< Text, bytes, a number and the like: what a client library has serializers for.
    kLibrary,  ///< Any other class that the repository does not declare.
    kOwn,
  };

  Kind kind = Kind::kUnknown;
  /// "Long", "byte[]" or "dict"; for the project's class, its binary name.
  std::string name;
  /// Where it is made or declared.
  Span span;
  /// No subclass stands in for it.
  bool is_exact = false;
  /// The code does not show that there ever is one. A key as it was read may well be null.
  bool may_be_absent = false;
  /// It is text that already holds JSON.
  bool is_json = false;
  /// Of the project's class, direct or not.
  std::vector<std::string> supertypes;

  explicit operator bool() const { return kind != Kind::kUnknown; }
};

/// A key or a value on its way into a producer.
struct Payload {
  /// What stands between it and the bytes of the record.
  enum class Route : std::uint8_t {
    kSerializerClass,  ///< The one that the producer's settings name.
    kBytesOnly,        ///< Nothing, and the library takes only bytes.
    kBytesOrText,      ///< Nothing, and the library encodes text itself.
    kEncodesText,      ///< A function that encodes a text.
    kEncodesJson,      ///< A function that makes JSON of it, and encodes that.
    kReturnsText,      ///< A function whose result is text.
  };

  RecordPart part = RecordPart::kValue;
  PayloadType type;
  Route route = Route::kSerializerClass;
  /// The function.
  Span route_span;
  /// Set for a framework's channel: the property with which the framework leaves the conversion to the serializer.
  std::string native_property;
  /// The framework has made bytes of what the code sends.
  bool is_converted = false;
};

/// What a listener's code declares the values of its records to be.
struct ExpectedPayload {
  PayloadType type;
  /// A value of another class fails before the code runs. Otherwise it fails where the code uses it.
  bool is_checked = false;
  /// The framework may make one from a value of another class.
  bool may_be_converted = true;
  /// As in Payload.
  std::string native_property;
};

/// A place in a Streams topology that needs a serde for its keys or its values.
struct SerdeUse {
  enum class Site : std::uint8_t {
    kSource,
    kFunction,  ///< The code's own function gets what a source has read, as `type`.
    kRepartition,
    kStore,
    kAggregate,  ///< A store that is read back for each record.
    kSink,
  };

  Site site = Site::kSource;
  RecordPart part = RecordPart::kValue;
  /// The operator, and the class of options with which it takes serdes.
  std::string method;
  std::string_view options;
  Span span;
  PayloadType type;
  /// A class name. Absent where the default applies and there is none.
  std::optional<Value> serde;
  bool is_default = false;
};

/// What a program's lists of dependencies say of the packages that its client library may need.
struct OptionalPackages {
  /// The line that lists the library.
  Span span;
  /// The list also has all that its packages depend on.
  bool is_locked = false;
  /// The codecs for which a package may be installed.
  std::vector<std::string> codecs;
};

}  // namespace kafkalint
