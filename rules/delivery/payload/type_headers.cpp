#include <fmt/core.h>

#include <algorithm>

#include "model/framework.h"
#include "model/text.h"
#include "rules/delivery/payload/checks.h"
#include "rules/support/json_types.h"
#include "rules/support/wire_formats.h"

// The class that Spring's JSON deserializer takes from a record's header.
namespace kafkalint::payload_type_mismatch {
namespace {

constexpr std::string_view kMapping = "spring.json.type.mapping";

std::string DefaultTypeKey(RecordPart part) { return fmt::format("spring.json.{}.default.type", PartName(part)); }

bool IsObject(const FedTopic& topic, const TopicEncoding& reader) {
  return reader.class_name->type == ValueType::kObject || reader.settings != &ConsumerOf(topic)->settings;
}

bool WritesNoHeader(const Programs& programs, const Feed& feed, RecordPart part) {
  const Client* producer = ProducerOf(feed);
  if (producer == nullptr || feed.send->may_add_headers || !Sends(*feed.send, part) ||
      producer->settings.Find("interceptor.classes") != nullptr)
    return false;
  if (!producer->library->uses_config_def) return true;
  const TopicEncoding writer = WritingEnd(programs, feed, part);
  return writer.serialization != nullptr &&
         (!writer.serialization->names_class ||
          (part == RecordPart::kValue && JsonSwitch(*writer.settings, "spring.json.add.type.headers") == false));
}

std::optional<Diagnostic> CheckMissingHeader(const Programs& programs, const FedTopic& topic,
                                             const TopicEncoding& reader, RecordPart part) {
  // Of an object for keys, only the class is known.
  const bool is_told = part == RecordPart::kValue || (!IsObject(topic, reader) && !topic.listener->topology);
  if (!is_told || JsonSetting(*reader.settings, DefaultTypeKey(part)) != "") return std::nullopt;
  const auto faulty = FindFaultyFeed(topic, [&](const Feed& feed) { return WritesNoHeader(programs, feed, part); });
  if (!faulty) return std::nullopt;
  Diagnostic finding = AtEnds(topic, reader, *faulty->feed, WritingEnd(programs, *faulty->feed, part), part);
  finding.severity = ErrorIf(faulty->is_certain);
  finding.message =
      fmt::format("the {}s of {} have no type header, and {} has no default type, so {} gets none of those records",
                  PartName(part), TopicTitle(*topic.topic), ShortName(reader.class_name->text), topic.listener->name);
  finding.label = "cannot tell which class to make";
  const std::optional<ExpectedPayload>& expected = topic.listener->expects;
  const std::string type = expected && part == RecordPart::kValue ? expected->type.name : "the class to read";
  finding.help = part == RecordPart::kKey
                     ? fmt::format("read the keys with the deserializer that goes with their serializer, or set {}",
                                   DefaultTypeKey(part))
                 : IsObject(topic, reader) ? fmt::format("pass {} to its constructor", type)
                                           : fmt::format("set {} to {} for the consumer", DefaultTypeKey(part), type);
  if (const Serialization* plain = SerializationFor(type))
    finding.help = fmt::format("read them with {}Deserializer", plain->stem);
  return finding;
}

/// A header that the reader can make nothing of.
struct BadHeader {
  enum class Kind : std::uint8_t { kUnmappedId, kLackingClass, kOtherClass };

  Kind kind = Kind::kLackingClass;
  std::string id;
  const PayloadType* type = nullptr;
};

std::optional<BadHeader> JudgeHeader(const FedTopic& topic, const Feed& feed, const PayloadType& type,
                                     const std::vector<TypeMapping>& written, const std::vector<TypeMapping>& read) {
  const auto own = std::ranges::find(written, type.name, &TypeMapping::type);
  const std::string id = own != written.end() ? own->id : type.name;
  if (type.kind != PayloadType::Kind::kOwn || std::ranges::count(read, id, &TypeMapping::id) > 0) return std::nullopt;
  if (own != written.end())
    return Contains(id, ".") ? std::nullopt : std::optional(BadHeader{BadHeader::Kind::kUnmappedId, id, &type});
  // A subclass may be what is sent and mapped.
  if (!type.is_exact && (!written.empty() || !read.empty())) return std::nullopt;
  if (std::ranges::count(feed.lacking_classes, id) > 0) return BadHeader{BadHeader::Kind::kLackingClass, id, &type};
  const std::optional<ExpectedPayload>& expected = topic.listener->expects;
  if (!expected || expected->may_be_converted || expected->type.kind != PayloadType::Kind::kOwn ||
      expected->type.name == id)
    return std::nullopt;
  const bool are_related = std::ranges::count(type.supertypes, expected->type.name) > 0 ||
                           (!type.is_exact && !expected->type.supertypes.empty());
  return are_related ? std::nullopt : std::optional(BadHeader{BadHeader::Kind::kOtherClass, id, &type});
}

std::optional<BadHeader> BadHeaderOf(const Programs& programs, const FedTopic& topic, const TopicEncoding& reader,
                                     const Feed& feed) {
  const TopicEncoding writer = WritingEnd(programs, feed, RecordPart::kValue);
  if (writer.serialization == nullptr || !writer.serialization->names_class ||
      JsonSwitch(*writer.settings, "spring.json.add.type.headers") != true)
    return std::nullopt;
  const auto written = TypeMappingsOf(*writer.settings);
  const auto read = TypeMappingsOf(*reader.settings);
  std::optional<BadHeader> other_class;
  for (const Payload& payload : feed.send->payloads) {
    if (!written || !read || payload.part != RecordPart::kValue) continue;
    std::optional<BadHeader> bad = JudgeHeader(topic, feed, payload.type, *written, *read);
    if (bad && bad->kind != BadHeader::Kind::kOtherClass) return bad;
    if (!bad) return std::nullopt;
    other_class = std::move(bad);
  }
  return other_class;
}

/// Whether untrusted-json-type speaks for it.
bool IsUntrusted(const FedTopic& topic, const TopicEncoding& reader, const BadHeader& bad) {
  const std::optional<Trust> trust = TrustOf(*reader.settings);
  const std::optional<ExpectedPayload>& expected = topic.listener->expects;
  if (!trust || !expected) return false;
  const bool cannot_get_its_type = expected->type.kind != PayloadType::Kind::kBasic && !trust->has_default_type &&
                                   trust->mapped_ids.empty() && !trust->Accepts(expected->type.name);
  return cannot_get_its_type || (!trust->Accepts(bad.id) && ShortName(bad.id) == ShortName(expected->type.name));
}

void AdviseMapping(const Programs& programs, const FedTopic& topic, const TopicEncoding& reader, const BadHeader& bad,
                   Diagnostic& finding) {
  const std::optional<ExpectedPayload>& expected = topic.listener->expects;
  const std::string own = expected && expected->type.kind == PayloadType::Kind::kOwn
                              ? expected->type.name
                              : JsonSetting(*reader.settings, DefaultTypeKey(RecordPart::kValue)).value_or("");
  const std::string entry = fmt::format("{}:{}", bad.id, own.empty() ? "its own class" : own);
  if (IsObject(topic, reader)) {
    finding.help = fmt::format("make it for {}, and call ignoreTypeHeaders() on it",
                               own.empty() ? "the class to read" : ShortName(own));
    return;
  }
  finding.help = fmt::format(
      "add {} to {} for the consumer, which also reads the records that are already in the topic", entry, kMapping);
  const Client& consumer = *ConsumerOf(topic);
  const Framework* framework = consumer.role == Role::kConsumer ? consumer.maker->framework : nullptr;
  if (framework == nullptr || ShortName(own) != ShortName(bad.type->name) ||
      consumer.settings.Find(kMapping) != nullptr)
    return;
  if (const auto change =
          framework->advice.add_consumer_setting(programs.system, *topic.reader, consumer, kMapping, entry))
    finding.fix = Fix{.title = fmt::format("map it to {}", own), .changes = {*change}};
}

std::optional<Diagnostic> CheckNamedClass(const Programs& programs, const FedTopic& topic,
                                          const TopicEncoding& reader) {
  if (JsonSwitch(*reader.settings, "spring.json.use.type.headers") != true) return std::nullopt;
  const auto faulty =
      FindFaultyFeed(topic, [&](const Feed& feed) { return BadHeaderOf(programs, topic, reader, feed).has_value(); });
  if (!faulty) return std::nullopt;
  const Feed& feed = *faulty->feed;
  const BadHeader bad = *BadHeaderOf(programs, topic, reader, feed);
  const bool is_loaded = bad.kind == BadHeader::Kind::kOtherClass;
  // A listener may filter out the classes that are not for it.
  const auto is_bad = [&](const Feed& each) { return BadHeaderOf(programs, topic, reader, each).has_value(); };
  if (IsUntrusted(topic, reader, bad) || (is_loaded && !std::ranges::all_of(topic.feeds, is_bad))) return std::nullopt;
  Diagnostic finding = AtEnds(topic, reader, feed, WritingEnd(programs, feed, RecordPart::kValue), RecordPart::kValue);
  finding.severity = ErrorIf(faulty->is_certain && !is_loaded);
  const std::string why = is_loaded ? fmt::format("is no {}", topic.listener->expects->type.name)
                          : bad.kind == BadHeader::Kind::kUnmappedId
                              ? "the consumer maps to no class"
                              : fmt::format("{} does not have", topic.reader->name);
  finding.message = fmt::format("the type header of the records in {} names {}, which {}, so {} gets none of them",
                                TopicTitle(*topic.topic), bad.id, why, topic.listener->name);
  finding.label = JsonSetting(*reader.settings, DefaultTypeKey(RecordPart::kValue)).value_or("").empty()
                      ? "goes by the header"
                      : "the header outranks its default type";
  if (topic.listener->expects) finding.related.push_back({topic.listener->expects->type.span, "expected here"});
  AdviseMapping(programs, topic, reader, bad, finding);
  return finding;
}

}  // namespace

std::optional<Diagnostic> CheckTypeHeader(const Programs& programs, const FedTopic& topic, RecordPart part) {
  const TopicEncoding reader = ReadingEnd(programs, topic, part);
  if (reader.serialization == nullptr || !reader.serialization->names_class ||
      JsonSetting(*reader.settings, fmt::format("spring.json.{}.type.method", PartName(part))) != "") {
    return std::nullopt;
  }
  if (std::optional<Diagnostic> missing = CheckMissingHeader(programs, topic, reader, part)) return missing;
  return part == RecordPart::kValue ? CheckNamedClass(programs, topic, reader) : std::nullopt;
}

}  // namespace kafkalint::payload_type_mismatch
