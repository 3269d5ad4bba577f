#include <fmt/core.h>

#include "rules/delivery/payload/checks.h"

// By default Connect's JsonConverter wants each record in an envelope that holds its schema.
namespace kafkalint::payload_type_mismatch {
namespace {

/// Absent where it is no JsonConverter, or that is not known.
std::optional<bool> HasEnvelope(const TopicEncoding& end, RecordPart part) {
  if (end.serialization == nullptr || end.serialization->stem != "JsonConverter") return std::nullopt;
  const std::string prefix = fmt::format("{}.converter.", PartName(part));
  if (end.settings->Find(prefix + "schema.content") != nullptr) return false;
  if (const Setting* enabled = end.settings->Find(prefix + "schemas.enable")) return enabled->value.AsBool();
  return end.settings->visibility() == Visibility::kOpen ? std::nullopt : std::optional(true);
}

}  // namespace

std::optional<Diagnostic> CheckEnvelope(const Programs& programs, const FedTopic& topic, RecordPart part) {
  const TopicEncoding reader = ReadingEnd(programs, topic, part);
  if (HasEnvelope(reader, part) != true) return std::nullopt;
  const std::optional<FaultyFeed> faulty = FindFaultyFeed(topic, [&](const Feed& feed) {
    const TopicEncoding writer = WritingEnd(programs, feed, part);
    if (writer.serialization == nullptr) return false;
    // Code may build the envelope in a text, but hardly in a key.
    const bool is_plain_json = writer.serialization->stem.ends_with("Json");
    return is_plain_json || HasEnvelope(writer, part) == false ||
           (part == RecordPart::kKey && writer.serialization->format == "text");
  });
  if (!faulty) return std::nullopt;
  const TopicEncoding writer = WritingEnd(programs, *faulty->feed, part);
  Diagnostic finding = AtEnds(topic, reader, *faulty->feed, writer, part);
  finding.message = fmt::format(
      "the {}s of {} are written without a schema, which JsonConverter demands, so sink \"{}\" fails on them",
      PartName(part), TopicTitle(*topic.topic), topic.listener->name);
  finding.label = R"(wants {"schema": ..., "payload": ...})";
  finding.help = writer.serialization->type == "String"
                     ? "set key.converter to org.apache.kafka.connect.storage.StringConverter in the connector"
                     : fmt::format("set both {0}.converter and {0}.converter.schemas.enable=false in the connector",
                                   PartName(part));
  return finding;
}

}  // namespace kafkalint::payload_type_mismatch
