#include "languages/python/payload_types.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <optional>

#include "model/memo.h"
#include "resolve/builtins/containers.h"
#include "resolve/code/evaluator.h"

namespace kafkalint::python {
namespace {

constexpr std::string_view kJsonText = "<json>";

Datum WithType(Datum datum, std::string_view type) {
  datum.type = {std::string(type)};
  return datum;
}

/// Other classes have these methods too, but pass them more than the name of an encoding.
Datum Recode(Call& call) {
  if (call.receiver.IsNull()) return call.Unknown();
  const bool is_of_text = std::ranges::all_of(call.arguments, &Datum::IsScalar);
  return WithType(call.receiver, !is_of_text ? "" : call.name == "encode" ? "bytes" : "str");
}

constexpr auto kPayloadRows = std::to_array<ApiRow>({
    {"String", "encode|decode", Recode},
    {"::", "str|bytes", [](Call& call) { return WithType(TextOfFirstArgument(call), call.name); }},
    {"::", "int", [](Call& call) { return WithType(IntegerOfFirstArgument(call), "int"); }},
    {"::", "json.dumps", [](Call& call) { return WithType(call.Unknown(), kJsonText); }},
});

PayloadType TypeOfObject(const Object& object, Span span) {
  using Kind = PayloadType::Kind;
  if (object.kind == Object::Kind::kLibrary && (object.api == "Map" || object.api == "List"))
    return {Kind::kLibrary, object.api == "Map" ? "dict" : "list", span};
  if (object.kind != Object::Kind::kInstance || object.is_assumed) return {};
  const auto is_model = [](const TypeName& above) { return above.name.ends_with("BaseModel"); };
  if (!std::ranges::all_of(object.owner->supertypes, is_model)) return {};
  return {Kind::kOwn, std::string(object.owner.SimpleName()), span};
}

PayloadType TypeOfSent(const Datum& datum) {
  const Span span = datum.value.span;
  if (datum.object != nullptr) return TypeOfObject(*datum.object, span);
  if (datum.unassigned || datum.IsNull() || datum.value.cause.kind == Cause::kCondition) return {};
  const bool is_number = datum.IsScalar() && datum.value.type == ValueType::kLong;
  const std::string name = is_number ? "int" : datum.type.name == kJsonText ? "str" : datum.type.name;
  if (name != "int" && name != "str" && name != "bytes") return {};
  return {.kind = PayloadType::Kind::kBasic, .name = name, .span = span, .is_json = datum.type.name == kJsonText};
}

/// The expression that is all that a function does, and the name of its one parameter.
std::pair<const Expr*, std::string_view> OnlyResultOf(const Object& function) {
  const Function* named = function.function;
  if (named != nullptr ? named->parameters.size() != 1 : function.lambda->operands.size() != 2) return {};
  const Expr* body = named != nullptr ? &named->body : &(*function.lambda)[0];
  while (body->kind == Expr::Kind::kBlock || body->kind == Expr::Kind::kReturn) {
    const auto does_something = [](const Expr& each) { return each && each.kind != Expr::Kind::kLiteral; };
    if (std::ranges::count_if(body->operands, does_something) != 1) return {};
    body = &*std::ranges::find_if(body->operands, does_something);
  }
  return {body, named != nullptr ? named->parameters[0].name : (*function.lambda)[1].text};
}

std::optional<Payload::Route> RouteThrough(const Datum& serializer) {
  using enum Payload::Route;
  const Object* object = serializer.object;
  if (object != nullptr && object->kind == Object::Kind::kStatics) {
    if (object->api == "str.encode") return kEncodesText;
    if (object->api == "str" || object->api == "json.dumps") return kReturnsText;
  }
  const auto [result, name] = serializer.IsFunction() ? OnlyResultOf(*object) : decltype(OnlyResultOf(*object))();
  if (result == nullptr || result->kind != Expr::Kind::kCall) return std::nullopt;
  const std::string_view parameter = name;
  const auto is_parameter = [&](const Expr& expr) { return expr.kind == Expr::Kind::kName && expr.text == parameter; };
  const auto dumps = [](const Expr& expr) {
    return expr.kind == Expr::Kind::kCall && expr.text == "dumps" && expr[0].text == "json";
  };
  if (dumps(*result) || (result->text == "str" && !(*result)[0])) return kReturnsText;
  if (result->text != "encode") return std::nullopt;
  const Expr& text = (*result)[0];
  if (is_parameter(text)) return kEncodesText;
  // With more arguments it may know how to write any object.
  return dumps(text) && text.operands.size() == 2 && is_parameter(text[1]) ? std::optional(kEncodesJson) : std::nullopt;
}

/// Both sides of such a test are run with the same value, which really takes only one.
bool ChoosesByType(const Call& send) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"isinstance", " type(", "hasattr", "AttributeError", "TypeError", "singledispatch"});
  return send.run.program().loader().Mentions(send.span.file, kWords);
}

/// There a str is bytes.
bool IsPython2(const Call& send) {
  static const RE2 kOldSyntax(R"((?m)^#!.*python2|^\s*print +["'\w>]|^\s*except +[\w.]+ *, *\w+ *:|\bxrange\()",
                              RE2::Latin1);
  struct Answers : Memo<FileId, bool> {
    explicit Answers(Loader& /*loader*/) {}
  };
  Loader& loader = send.run.program().loader();
  const std::string_view text = loader.Text(send.span.file);
  return loader.Shared<Answers>().Of(send.span.file, [&] { return RE2::PartialMatch(text, kOldSyntax); });
}

}  // namespace

std::span<const ApiRow> PayloadRows() { return kPayloadRows; }

Datum TextLike(Datum result, const Datum& text) {
  const bool is_text = text.type.name == "str" || text.type.name == kJsonText;
  return is_text || text.type.name == "bytes" ? WithType(std::move(result), is_text ? "str" : "bytes") : result;
}

std::vector<Payload> PayloadsOf(const Call& send, const SentPart& key, const SentPart& value,
                                Payload::Route unserialized) {
  std::vector<Payload> payloads;
  for (const auto& [part, sent] : {std::pair(RecordPart::kKey, &key), std::pair(RecordPart::kValue, &value)}) {
    const Datum& serializer = sent->serializer;
    const std::optional<Payload::Route> route =
        serializer.unassigned || serializer.IsNull() ? unserialized : RouteThrough(serializer);
    PayloadType type = TypeOfSent(sent->datum);
    const bool is_given = !sent->datum.unassigned && !sent->datum.IsNull();
    if (route && is_given && (type || route == Payload::Route::kReturnsText))
      payloads.push_back({part, std::move(type), *route, serializer.value.span});
  }
  if (!payloads.empty() && (ChoosesByType(send) || IsPython2(send))) payloads.clear();
  return payloads;
}

}  // namespace kafkalint::python
