#include <fmt/core.h>

#include "rules/delivery/payload/checks.h"
#include "rules/support/wire_formats.h"

// What a failed record holds against the serializer of the producer that writes it to a dead-letter topic.
namespace kafkalint::payload_type_mismatch {
namespace {

PayloadType BasicType(std::string_view name) { return {PayloadType::Kind::kBasic, std::string(name)}; }

/// The value of a record on which the listener has thrown.
PayloadType Deserialized(const Serialization& reader, const Listener& listener) {
  if (!reader.type.empty()) return BasicType(reader.type);
  const bool is_object = listener.expects && listener.expects->type.kind != PayloadType::Kind::kBasic &&
                         !listener.container->converts_messages;
  return is_object ? listener.expects->type : PayloadType();
}

}  // namespace

std::optional<Diagnostic> CheckDeadLetterType(const Programs& programs, const Application& application,
                                              const Listener& listener) {
  if (!listener.client || !listener.container || listener.container->errors.dead_letters.empty()) return std::nullopt;
  const DeadLetters& letters = listener.container->errors.dead_letters.front();
  if (!letters.client) return std::nullopt;
  const Client& consumer = application.clients[*listener.client];
  const Client& producer = application.clients[*letters.client];
  const std::string reader_key = DeserializerKey(consumer.settings, RecordPart::kValue);
  const Value* deserializer = ClassInForce(programs, application, consumer, reader_key);
  const Value* serializer = ClassInForce(programs, application, producer, SerializerKey(RecordPart::kValue));
  const Serialization* reader = deserializer != nullptr ? FindSerialization(*deserializer) : nullptr;
  const Serialization* writer = serializer != nullptr ? FindSerialization(*serializer) : nullptr;
  if (reader == nullptr || writer == nullptr || writer->type.empty()) return std::nullopt;
  // The wrapper passes on the bytes that its delegate cannot read. Any bytes are a text.
  const bool passes_bytes = reader_key != "value.deserializer" && !reader->format.empty() && reader->type != "String";
  const PayloadType value = Deserialized(*reader, listener);
  const bool refuses_value = Rejects(*writer, value);
  if (!refuses_value && !(passes_bytes && Rejects(*writer, BasicType("byte[]")))) return std::nullopt;
  return Diagnostic{
      .span = letters.span,
      .subject = "dead letters",
      .message = fmt::format("{} goes to the dead-letter topic as {} through {}, which takes only {}, so it is {}",
                             refuses_value ? fmt::format("a record on which {} throws", listener.name)
                                           : "a record that cannot be deserialized",
                             refuses_value ? ShortName(value.name) : "byte[]", ClassTitle(*serializer), writer->type,
                             letters.skips_on_failure ? "lost" : "tried again for ever"),
      .label = "its template cannot write the record",
      .help = passes_bytes ? fmt::format("give the recoverer a map of templates by class: one with ByteArraySerializer "
                                         "for byte[], and one with what goes with {}",
                                         ShortName(deserializer->text))
                           : fmt::format("give the recoverer a template whose serializer goes with {}",
                                         ShortName(deserializer->text)),
      .related = {{deserializer->span, "read by this"},
                  {listener.span, "fails here"},
                  {serializer->span, "written by this"}},
      .profiles = application.profiles};
}

}  // namespace kafkalint::payload_type_mismatch
