#include <fmt/core.h>

#include "rules/delivery/payload/checks.h"

// A key or a value against a serializer that is a function, or against none.
namespace kafkalint::payload_type_mismatch {
namespace {

struct Obstacle {
  /// Follows "through".
  std::string route;
  std::string help;
  bool throws = true;
};

std::string HowToEncode(const Payload& payload) {
  const std::string_view part = PartName(payload.part);
  if (payload.type.name == "str") return fmt::format("send {}.encode()", part);
  if (payload.type.name == "int") return fmt::format("send str({}).encode()", part);
  return fmt::format("send json.dumps({}).encode()",
                     payload.type.kind == PayloadType::Kind::kOwn ? "its fields" : part);
}

std::optional<Obstacle> ObstacleFor(const Client& producer, const Payload& payload) {
  using enum Payload::Route;
  const std::string& type = payload.type.name;
  const std::string serializer = fmt::format("a {}_serializer", PartName(payload.part));
  const std::string as_it_is =
      fmt::format("pass the {} as it is, and leave the encoding to the serializer", PartName(payload.part));
  const bool takes_text = payload.route == kBytesOrText;
  if (payload.route == kBytesOnly || takes_text) {
    if (type == "bytes" || (takes_text && type == "str")) return std::nullopt;
    return Obstacle{
        fmt::format("no serializer, and {} takes only {}", producer.name, takes_text ? "str or bytes" : "bytes"),
        HowToEncode(payload)};
  }
  if (payload.route == kReturnsText)
    return Obstacle{serializer + " that returns str and not bytes", "call .encode() on the serializer's result"};
  if (payload.route == kEncodesText && type != "str")
    return Obstacle{serializer + " that takes only str", type == "bytes" ? as_it_is : "make a str of it first"};
  if (payload.route != kEncodesJson) return std::nullopt;
  if (type == "bytes" || payload.type.kind == PayloadType::Kind::kOwn)
    return Obstacle{serializer + " whose json.dumps refuses them",
                    type == "bytes" ? as_it_is : "send a dict of its fields"};
  if (!payload.type.is_json) return std::nullopt;
  return Obstacle{serializer + " that calls json.dumps on them a second time",
                  "send the object itself, once the topic's consumers take both forms", false};
}

}  // namespace

std::optional<Diagnostic> CheckSerializerFunction(const Client& producer, const Send& send, const Payload& payload) {
  const std::optional<Obstacle> obstacle = ObstacleFor(producer, payload);
  if (!obstacle) return std::nullopt;
  const bool is_serializers_fault = payload.route == Payload::Route::kReturnsText;
  const std::string_view part = PartName(payload.part);
  Diagnostic finding = {
      .severity = ErrorIf(obstacle->throws),
      .span = is_serializers_fault ? payload.route_span : send.span,
      .subject = std::string(part),
      .message = fmt::format(
          "{}s{} go to {} through {}, so {}", part, is_serializers_fault ? "" : " of type " + payload.type.name,
          TopicTitle(send.topic), obstacle->route,
          obstacle->throws ? "every such send throws" : "consumers get one quoted string and no object"),
      .help = obstacle->help,
      .related = {{producer.span, "the producer is made here"},
                  {payload.route_span, "the serializer"},
                  {send.span, "sent here"}}};
  if (!is_serializers_fault)
    finding.related.insert(finding.related.begin(), {payload.type.span, payload.type.name + " here"});
  return finding;
}

}  // namespace kafkalint::payload_type_mismatch
