#include "kafka/catalog/serializations.h"

#include <algorithm>
#include <span>
#include <utility>

#include "model/text.h"

namespace kafkalint {
namespace {

constexpr auto kOneClass = Serialization::Takes::kOneClass;
constexpr auto kAnything = Serialization::Takes::kAnything;
constexpr auto kGeneratedClass = Serialization::Takes::kGeneratedClass;

constexpr Serialization kKafkasSerializations[] = {
    {"String", kOneClass, "String", "text"},
    {"UUID", kOneClass, "UUID", "text"},
    {"Boolean", kOneClass, "Boolean", "a boolean", 1},
    {"Short", kOneClass, "Short", "a short", 2},
    {"Integer", kOneClass, "Integer", "an integer", 4},
    {"Long", kOneClass, "Long", "a long", 8},
    {"Float", kOneClass, "Float", "a float", 4},
    {"Double", kOneClass, "Double", "a double", 8},
    {"ByteArray", kOneClass, "byte[]"},
    {"ByteBuffer", kOneClass, "ByteBuffer"},
    {"Bytes", kOneClass, "Bytes"},
    {"Void", kOneClass, "Void"},
};

constexpr Serialization kSpringsSerializations[] = {
    {.stem = "Json", .takes = kAnything, .format = "text", .names_class = true},
    {.stem = "JacksonJson", .takes = kAnything, .format = "text", .names_class = true},
};

constexpr Serialization kConfluentsSerializations[] = {
    {.stem = "KafkaJson", .takes = kAnything, .format = "text"},
    {.stem = "KafkaJsonSchema", .takes = kAnything, .format = "JSON with a schema id", .has_schema_id = true},
    {.stem = "KafkaAvro", .takes = Serialization::Takes::kAvro, .format = "Avro", .has_schema_id = true},
    {.stem = "SpecificAvro", .takes = kGeneratedClass, .format = "Avro", .has_schema_id = true},
    {.stem = "GenericAvro", .takes = kGeneratedClass, .format = "Avro", .has_schema_id = true},
    {.stem = "KafkaProtobuf", .takes = kGeneratedClass, .format = "Protobuf", .has_schema_id = true},
};

/// Those that Confluent.Kafka picks by a builder's type arguments. They write what Java's do.
constexpr Serialization kDotnetSerializations[] = {
    {"Utf8", kOneClass, "String", "text"},          {"Int32", kOneClass, "Integer", "an integer", 4},
    {"Int64", kOneClass, "Long", "a long", 8},      {"Single", kOneClass, "Float", "a float", 4},
    {"Double", kOneClass, "Double", "a double", 8}, {"Null", kOneClass, "Void"},
};

constexpr Serialization kConnectsConverters[] = {
    {.stem = "JsonConverter", .takes = kAnything, .format = "text"},
    {"StringConverter", kAnything, "String", "text"},
};

constexpr Serialization kConfluentsConverters[] = {
    {.stem = "JsonSchemaConverter", .takes = kAnything, .format = "JSON with a schema id", .has_schema_id = true},
    {.stem = "AvroConverter", .takes = kAnything, .format = "Avro", .has_schema_id = true},
    {.stem = "ProtobufConverter", .takes = kAnything, .format = "Protobuf", .has_schema_id = true},
};

constexpr std::pair<std::string_view, std::span<const Serialization>> kSerializationsByPackage[] = {
    {"org.apache.kafka.common.serialization.", kKafkasSerializations},
    {"org.springframework.kafka.support.serializer.", kSpringsSerializations},
    {"io.confluent.kafka.", kConfluentsSerializations},
    {"org.apache.kafka.connect.", kConnectsConverters},
    {"io.confluent.connect.", kConfluentsConverters},
    {"Confluent.Kafka.", kDotnetSerializations},
};

}  // namespace

const Serialization* FindSerialization(const Value& class_name) {
  const std::string_view name = class_name.IsKnown() ? Trim(class_name.text) : "";
  std::string_view stem = AfterLast(AfterLast(name, '.'), '$');
  for (const std::string_view suffix : {"Deserializer", "Serializer", "Serde"}) {
    if (stem.ends_with(suffix)) stem.remove_suffix(suffix.size());
  }
  for (const auto& [package, rows] : kSerializationsByPackage) {
    const auto found = std::ranges::find(rows, stem, &Serialization::stem);
    if (name.starts_with(package) && found != rows.end()) return &*found;
  }
  return nullptr;
}

const Serialization* SerializationFor(std::string_view type) {
  const auto* found = std::ranges::find(kKafkasSerializations, type, &Serialization::type);
  return found != std::end(kKafkasSerializations) ? found : nullptr;
}

}  // namespace kafkalint
