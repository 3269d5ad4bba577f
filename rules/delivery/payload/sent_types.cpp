#include <fmt/core.h>

#include <algorithm>

#include "rules/delivery/payload/checks.h"
#include "rules/support/wire_formats.h"

// A key or a value against the serializer class of its producer.
namespace kafkalint::payload_type_mismatch {
namespace {

/// What the project's own serializer takes, where a value of the type cannot be that.
const PayloadType* OtherTypeTaken(const Application& application, const Value& serializer, const PayloadType& type) {
  const auto own = std::ranges::find(application.typed_serializers, serializer.text, &TypedSerializer::name);
  if (own == application.typed_serializers.end() || !own->takes || own->takes.name == type.name) return nullptr;
  const auto is_basic = [](const PayloadType& each) { return each.kind == PayloadType::Kind::kBasic; };
  const bool are_unrelated = type.kind == PayloadType::Kind::kOwn && own->takes.kind == PayloadType::Kind::kOwn &&
                             type.is_exact && std::ranges::count(type.supertypes, own->takes.name) == 0;
  return is_basic(type) || is_basic(own->takes) || are_unrelated ? &own->takes : nullptr;
}

bool SendsOtherTypes(const Application& application, const Send& send, const Payload& payload, std::string_view taken) {
  const auto passes = [&](const Payload& other) { return other.part == payload.part && other.type.name == taken; };
  return std::ranges::any_of(application.sends, [&](const Send& other) {
    return other.client == send.client && std::ranges::any_of(other.payloads, passes);
  });
}

std::string SerializerRemedy(const Application& application, const Send& send, const Payload& payload,
                             std::string_view taken) {
  const Serialization* fitting = SerializationFor(payload.type.name);
  const std::string serializer = fitting != nullptr ? fmt::format("{}Serializer", fitting->stem)
                                 : application.framework_facts
                                     ? JsonClass(application, "Serializer")
                                     : fmt::format("a serializer for {}", ShortName(payload.type.name));
  if (SendsOtherTypes(application, send, payload, taken))
    return fmt::format("give these sends a producer of their own, with {}: the other sends need this one", serializer);
  return fmt::format("set {} to {}, which the topic's consumers must be able to read{}", SerializerKey(payload.part),
                     serializer,
                     taken.empty() ? "" : fmt::format("; or convert each {} to {}", PartName(payload.part), taken));
}

/// Cloud Stream has already made bytes of the value.
bool WordAsConverted(Diagnostic& finding, const Send& send, const Payload& payload, const Value& named,
                     const Serialization& known) {
  if (known.format.empty()) return false;
  const bool throws = Rejects(known, payload.type);
  finding.severity = ErrorIf(throws && !known.has_schema_id && !payload.type.may_be_absent);
  finding.message = fmt::format("the binding to {} hands {} bytes that it has converted itself, so {}",
                                TopicTitle(send.topic), ShortName(named.text),
                                throws ? "every send throws" : "the records hold those bytes encoded a second time");
  finding.label = "gets a byte[]";
  finding.help = fmt::format("set {} to true, or give the binding a ByteArraySerializer{}", payload.native_property,
                             throws ? "" : "; update the topic's consumers first");
  return true;
}

}  // namespace

std::optional<Diagnostic> CheckSentType(const Programs& programs, const Application& application, const Send& send,
                                        const Payload& payload) {
  if (!send.client || !payload.type) return std::nullopt;
  const Client& producer = application.clients[*send.client];
  const std::string key = SerializerKey(payload.part);
  const Setting* setting = producer.settings.Find(key);
  // An interceptor may replace the record.
  if (setting == nullptr || producer.settings.Find("interceptor.classes") != nullptr) return std::nullopt;
  const Value& named = setting->value;
  const Serialization* known = FindSerialization(named);
  const PayloadType* own = OtherTypeTaken(application, named, payload.type);
  const bool is_converted = payload.is_converted && known != nullptr;
  if (own == nullptr && !is_converted && (known == nullptr || !Rejects(*known, payload.type))) return std::nullopt;

  Diagnostic finding = {
      .span = named.span.InSource() ? named.span : send.span,
      .subject = fmt::format("{}:{}:{}", application.folder, named.span.InSource() ? "" : producer.name, key),
      .related = {{payload.type.span, fmt::format("{} here", ShortName(payload.type.name))}, {send.span, "sent here"}},
      .profiles = application.profiles,
      .spans_files = !named.span.InSource()};
  if (is_converted) {
    if (!WordAsConverted(finding, send, payload, named, *known)) return std::nullopt;
    finding.related.erase(finding.related.begin());
  } else {
    const bool has_schema = own == nullptr && known->has_schema_id;
    if (has_schema && producer.settings.Find("schema.reflection") != nullptr) return std::nullopt;
    const std::string taken = own != nullptr ? ShortName(own->name) : std::string(known->type);
    finding.severity = ErrorIf(!has_schema && !payload.type.may_be_absent);
    finding.message =
        fmt::format("{}s of type {} go to {} through {}, which takes only {}, so every such send throws",
                    PartName(payload.part), ShortName(payload.type.name), TopicTitle(send.topic), ClassTitle(named),
                    has_schema ? fmt::format("what has a schema in {}", known->format) : taken);
    finding.label = fmt::format("{} cannot pass", ShortName(payload.type.name));
    finding.help = SerializerRemedy(application, send, payload, taken);
    if (!payload.native_property.empty())
      finding.help = fmt::format("remove {}, or {}", payload.native_property, finding.help);
  }
  return ClassInForce(programs, application, producer, key) != nullptr ? std::optional(std::move(finding))
                                                                       : std::nullopt;
}

}  // namespace kafkalint::payload_type_mismatch
