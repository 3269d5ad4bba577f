#pragma once

#include <cstdint>
#include <string_view>

#include "model/value.h"

namespace kafkalint {

/// What the serializer, the deserializer and the serde of one name have in common.
struct Serialization {
  enum class Takes : std::uint8_t {
    kOneClass,  ///< `type`.
    kAnything,
    kAvro,  ///< Avro's records, and basic types.
    kGeneratedClass,
  };

  /// The name without "Serializer", "Deserializer" or "Serde".
  std::string_view stem;
  Takes takes = Takes::kOneClass;
  std::string_view type;
  /// For a sentence. Empty for bytes, which may hold any format.
  std::string_view format;
  /// The size of every record, where that is fixed.
  int width = 0;
  /// A record starts with the id of its schema in a registry.
  bool has_schema_id = false;
  /// It writes the class of each object into a header, and reads objects by that.
  bool names_class = false;
};

/// Null for a class that is not known, such as the project's own.
const Serialization* FindSerialization(const Value& class_name);
/// Kafka's own for a basic type; null for any other.
const Serialization* SerializationFor(std::string_view type);

}  // namespace kafkalint
