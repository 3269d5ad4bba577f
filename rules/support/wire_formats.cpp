#include "rules/support/wire_formats.h"

#include <fmt/core.h>

#include <algorithm>

#include "kafka/catalog/serializations.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// Nothing is written where the serializer throws.
bool CanWrite(const Writer& writer, RecordPart part) {
  const Serialization* known = FindSerialization(writer.producer.Get(SerializerKey(part)).value);
  return known == nullptr || known->type.empty() ||
         std::ranges::none_of(writer.send->payloads,
                              [&](const Payload& each) { return each.part == part && each.type.name != known->type; });
}

}  // namespace

std::string DeserializerKey(const Settings& consumer, RecordPart part) {
  const std::string key = fmt::format("{}.deserializer", PartName(part));
  const Setting* outer = consumer.Find(key);
  const bool is_wrapped =
      outer != nullptr && AfterLast(outer->value.text, '.').starts_with("ErrorHandlingDeserializer");
  return is_wrapped ? fmt::format("spring.deserializer.{}.delegate.class", PartName(part)) : key;
}

std::string SerializerKey(RecordPart part) { return fmt::format("{}.serializer", PartName(part)); }

std::string_view WireFormat(const Value& class_name) {
  const Serialization* known = FindSerialization(class_name);
  return known != nullptr ? known->format : "";
}

bool Sends(const Send& send, RecordPart part) {
  return part == RecordPart::kValue || send.key_kind == KeyKind::kConstant || send.key_kind == KeyKind::kVarying;
}

bool FormatsDisagree(const Flow& flow, RecordPart part) {
  const std::string_view read = WireFormat(flow.consumer.Get(DeserializerKey(*flow.consumer.settings, part)).value);
  // Streams goes by its serdes, whatever serializers its settings name.
  const auto disagrees = [&](const Writer& writer) {
    const std::string_view written = WireFormat(writer.producer.Get(SerializerKey(part)).value);
    return writer.producer.role != Role::kStreams && Sends(*writer.send, part) && !written.empty() && written != read &&
           CanWrite(writer, part);
  };
  return flow.consumer.role != Role::kStreams && !read.empty() && std::ranges::all_of(flow.writers, disagrees);
}

}  // namespace kafkalint
