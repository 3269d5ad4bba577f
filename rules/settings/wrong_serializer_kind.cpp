#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "kafka/catalog/classes.h"
#include "model/text.h"
#include "rules/support/fixes.h"
#include "rules/support/flows.h"
#include "rules/support/owner.h"
#include "rules/support/wire_formats.h"

namespace kafkalint::wrong_serializer_kind {
namespace {

std::string_view KindName(ClassKind kind) {
  if (kind == ClassKind::kSerializer) return "a serializer";
  if (kind == ClassKind::kDeserializer) return "a deserializer";
  return kind == ClassKind::kSerde ? "a serde" : "another kind of class";
}

std::optional<ClassKind> KindByName(std::string_view name) {
  if (name.ends_with("Deserializer")) return ClassKind::kDeserializer;
  if (name.ends_with("Serializer")) return ClassKind::kSerializer;
  return name.ends_with("Serde") ? std::optional(ClassKind::kSerde) : std::nullopt;
}

/// Libraries whose classes are what their names say, and nothing besides.
bool NamesTruly(std::string_view name) {
  return name.starts_with("org.springframework.kafka.") || name.starts_with("io.confluent.kafka.") ||
         name.starts_with("org.apache.kafka.") || name.starts_with("io.apicurio.registry.");
}

struct Mismatch {
  std::string what;
  std::string help;
  Severity severity = Severity::kError;
  /// The class of the same name that goes the other way.
  std::optional<std::string> twin;
};

Mismatch OtherKind(std::string_view name, ClassKind kind, ClassKind wanted, Severity severity) {
  const bool swapped = kind != ClassKind::kSerde && wanted != ClassKind::kSerde && KindByName(name) == kind;
  const std::string_view stem = name.substr(0, name.size() - (kind == ClassKind::kSerializer ? 10 : 12));
  if (!swapped || Contains(name, "ErrorHandling")) {
    return {std::string(KindName(kind)), fmt::format("name {}", KindName(wanted)), severity};
  }
  const std::string twin = fmt::format("{}{}", stem, wanted == ClassKind::kSerializer ? "Serializer" : "Deserializer");
  return {std::string(KindName(kind)), fmt::format("did you mean {}?", twin), severity, twin};
}

std::optional<Mismatch> FindMismatch(const Owner& owner, std::string_view name, ClassKind wanted) {
  if (name.starts_with("com.fasterxml.jackson.") || name.starts_with("tools.jackson.")) {
    return Mismatch{"a class of Jackson", "import the class of that name from Kafka or Spring Kafka"};
  }
  const auto& own_classes = owner.application->serdes;
  if (const auto own = std::ranges::find(own_classes, name, &SerdeClass::name); own != own_classes.end()) {
    if (wanted == ClassKind::kSerde || (wanted == ClassKind::kSerializer ? own->serializes : own->deserializes))
      return std::nullopt;
    return OtherKind(name, own->serializes ? ClassKind::kSerializer : ClassKind::kDeserializer, wanted,
                     Severity::kError);
  }
  const BuiltInClass* built_in = FindBuiltInClass(name);
  const auto kind = built_in != nullptr ? built_in->kind : KindByName(name);
  if (!kind || kind == wanted) return std::nullopt;
  if (NamesTruly(name)) return OtherKind(name, *kind, wanted, Severity::kError);
  // A class called Serializer or Serde often goes both ways.
  return kind == ClassKind::kDeserializer ? std::optional(OtherKind(name, *kind, wanted, Severity::kWarning))
                                          : std::nullopt;
}

void CheckClass(const Owner& owner, std::string_view key, ClassKind wanted, Findings& findings) {
  const Effective named = owner.Get(key);
  if (!IsStated(named) || !named.value.IsKnown() || named.value.type == ValueType::kObject) return;
  const auto mismatch = FindMismatch(owner, named.value.text, wanted);
  if (!mismatch) return;
  findings.push_back(
      AtValue(*named.setting, mismatch->severity,
              fmt::format("{} needs {} and {} {} {}, so {}", key, KindName(wanted), AfterLast(named.value.text, '.'),
                          mismatch->severity == Severity::kError ? "is" : "looks like", mismatch->what,
                          wanted == ClassKind::kSerde ? "Streams fails when it first needs it" : owner.Failure()),
              mismatch->help));
  // Elsewhere the twin may not exist.
  const bool has_twin =
      mismatch->twin && (NamesTruly(*mismatch->twin) ||
                         std::ranges::count(owner.application->serdes, *mismatch->twin, &SerdeClass::name) > 0);
  if (has_twin) findings.back().fix = ValueFix(*named.setting, {.meant = mismatch->twin}, mismatch->severity);
}

void CheckSettings(const Owner& owner, Findings& findings) {
  for (const RecordPart part : {RecordPart::kKey, RecordPart::kValue}) {
    if (owner.role == Role::kProducer) CheckClass(owner, SerializerKey(part), ClassKind::kSerializer, findings);
    if (owner.role == Role::kConsumer)
      CheckClass(owner, DeserializerKey(*owner.settings, part), ClassKind::kDeserializer, findings);
    if (owner.role == Role::kStreams)
      CheckClass(owner, fmt::format("default.{}.serde", PartName(part)), ClassKind::kSerde, findings);
  }
}

void CheckFormats(const Flow& flow, RecordPart part, Findings& findings) {
  if (!FormatsDisagree(flow, part)) return;
  const std::string reader_key = DeserializerKey(*flow.consumer.settings, part);
  const std::string writer_key = SerializerKey(part);
  const Effective reader = flow.consumer.Get(reader_key);
  const Effective writer = flow.writers[0].producer.Get(writer_key);
  Diagnostic finding =
      AtSettings(flow.consumer, {&reader, &writer}, Severity::kWarning,
                 fmt::format(R"(the {}s of topic "{}" are written as {} and read as {})", PartName(part),
                             flow.topic->name.text, WireFormat(writer.value), WireFormat(reader.value)),
                 fmt::format("use the deserializer that goes with {}", AfterLast(writer.value.text, '.')));
  finding.related.push_back({flow.topic->name.span, "read here"});
  finding.related.push_back({flow.writers[0].send->span, "written here"});
  finding.profiles = flow.consumer.application->profiles;
  findings.push_back(std::move(finding));
}

void Check(const System& system, Findings& findings) {
  CheckOwners(system, CheckSettings, findings);
  for (const Flow& flow : Flows(system)) {
    CheckFormats(flow, RecordPart::kKey, findings);
    CheckFormats(flow, RecordPart::kValue, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "wrong-serializer-kind",
    .severity = Severity::kError,
    .summary =
        "A deserializer is named where a serializer belongs, or the reverse; or the two ends of a topic disagree.",
    .why = R"(The client checks the class when it is created, which under Spring is at the first send. A `Serde` in
either place is refused too, and so is Jackson's `JsonSerializer` or `StringSerializer`, which an IDE offers to
import in place of Kafka's. Where a class of another library only has the wrong name, the finding is a warning.

It is also a warning where a consumer reads a topic in a format that none of its known producers writes, such as a
long where they write text, or text where they write Avro. Bytes match everything, and JSON matches text.)",
    .exception =
        "org.apache.kafka.common.KafkaException: class org.apache.kafka.common.serialization.StringDeserializer is not "
        "an instance of org.apache.kafka.common.serialization.Serializer",
    .bad = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringDeserializer
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
)",
    .check = Check,
};

}  // namespace kafkalint::wrong_serializer_kind
