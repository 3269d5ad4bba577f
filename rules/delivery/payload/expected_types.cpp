#include <fmt/core.h>

#include "rules/delivery/payload/checks.h"
#include "rules/support/json_types.h"
#include "rules/support/wire_formats.h"

// What a deserializer makes against what the listener's code takes.
namespace kafkalint::payload_type_mismatch {
namespace {

/// The one class that every value becomes, where that cannot be the expected one. Else empty.
std::string OtherClassMade(const Serialization& reader, const Settings& settings, const PayloadType& expected) {
  if (reader.takes == Serialization::Takes::kOneClass) return Rejects(reader, expected) ? std::string(reader.type) : "";
  if (!reader.names_class || !expected.is_exact || JsonSwitch(settings, "spring.json.use.type.headers") != false ||
      JsonSetting(settings, "spring.json.value.type.method") != "") {
    return "";
  }
  const std::string made = JsonSetting(settings, "spring.json.value.default.type").value_or("");
  return ShortName(made) != ShortName(expected.name) ? ShortName(made) : "";
}

}  // namespace

std::optional<Diagnostic> CheckExpectedType(const Programs& programs, const Application& application,
                                            const Listener& listener) {
  if (!listener.expects || listener.expects->may_be_converted || !listener.client || listener.is_doubted)
    return std::nullopt;
  const ExpectedPayload& expected = *listener.expects;
  const Client& consumer = application.clients[*listener.client];
  const Value* named =
      ClassInForce(programs, application, consumer, DeserializerKey(consumer.settings, RecordPart::kValue));
  const Serialization* reader = named != nullptr ? FindSerialization(*named) : nullptr;
  if (reader == nullptr || consumer.settings.Find("interceptor.classes") != nullptr) return std::nullopt;
  const std::string made = OtherClassMade(*reader, consumer.settings, expected.type);
  if (made.empty()) return std::nullopt;
  const std::string type = ShortName(expected.type.name);
  const Serialization* fitting = SerializationFor(expected.type.name);
  const std::string deserializer =
      fitting != nullptr ? fmt::format("a {}Deserializer", fitting->stem)
      : expected.type.kind == PayloadType::Kind::kOwn
          ? fmt::format("a {} whose default type is {}", JsonClass(application, "Deserializer"), type)
          : "a deserializer that makes " + type;
  return Diagnostic{
      .severity = ErrorIf(expected.is_checked && !reader->names_class),
      .span = expected.type.span,
      .subject = listener.name,
      .message = fmt::format(
          "{} takes {} and gets {} from {}, so {}", listener.name, type, made, ClassTitle(*named),
          expected.is_checked ? "every record fails before it is handled" : "it fails wherever it uses a value as one"),
      .label = "gets " + made,
      .help = expected.native_property.empty()
                  ? "give this listener's consumer " + deserializer
                  : fmt::format("remove {}, or give the binding {}", expected.native_property, deserializer),
      .related = {{named->span, "the deserializer is named here"}, {listener.topics_span, "read here"}},
      .profiles = application.profiles};
}

}  // namespace kafkalint::payload_type_mismatch
