#include <fmt/core.h>

#include "kafka/library/client_library.h"
#include "rules/delivery/payload/checks.h"

// The bytes that a topic is written in against those that its reader takes.
namespace kafkalint::payload_type_mismatch {
namespace {

bool ReadsNothing(const Serialization& reader) { return reader.type == "Void"; }

bool Misreads(const Serialization& reader, const Serialization& writer, RecordPart part) {
  if (ReadsNothing(reader)) return !ReadsNothing(writer);
  // A consumer that has no use for the keys takes any as text.
  if (part == RecordPart::kKey && reader.type == "String") return false;
  return !reader.format.empty() && !writer.format.empty() && reader.format != writer.format;
}

bool ThrowsOn(const Serialization& reader, const Serialization& writer) {
  return reader.width != 0 ? reader.width != writer.width : reader.type != "String";
}

}  // namespace

std::optional<Diagnostic> CheckFormat(const Programs& programs, const FedTopic& topic, RecordPart part) {
  const TopicEncoding reader = ReadingEnd(programs, topic, part);
  if (reader.serialization == nullptr) return std::nullopt;
  const std::optional<FaultyFeed> faulty = FindFaultyFeed(topic, [&](const Feed& feed) {
    const Serialization* written = WritingEnd(programs, feed, part).serialization;
    return written != nullptr && Misreads(*reader.serialization, *written, part);
  });
  if (!faulty) return std::nullopt;
  const TopicEncoding writer = WritingEnd(programs, *faulty->feed, part);
  const Serialization& read = *reader.serialization;
  const Serialization& written = *writer.serialization;
  const bool throws = ThrowsOn(read, written);
  Diagnostic finding = AtEnds(topic, reader, *faulty->feed, writer, part);
  // Only Java's serializers have been run.
  const bool is_proved =
      ConsumerOf(topic)->library->uses_config_def && ProducerOf(*faulty->feed)->library->uses_config_def;
  finding.severity = ErrorIf(is_proved && faulty->is_certain && throws && (read.width != 0 || ReadsNothing(read)) &&
                             !written.has_schema_id);
  finding.message =
      fmt::format("the {}s of {} are written as {} and read by {}, so {} {}", PartName(part), TopicTitle(*topic.topic),
                  written.format.empty() ? "bytes" : written.format, ClassTitle(*reader.class_name),
                  topic.listener->name, throws ? "fails on those records" : "gets garbled values");
  finding.label = ReadsNothing(read) ? "takes only null" : fmt::format("reads {}", read.format);
  finding.help =
      fmt::format("read them with what goes with {}; a change at the writer would leave the topic with two formats",
                  ShortName(writer.class_name->text));
  return finding;
}

}  // namespace kafkalint::payload_type_mismatch
