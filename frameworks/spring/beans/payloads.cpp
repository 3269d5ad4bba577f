#include "frameworks/spring/beans/payloads.h"

#include <algorithm>
#include <array>

#include "frameworks/spring/rules/support/listener_signature.h"
#include "languages/jvm/evaluator.h"
#include "languages/jvm/library_types.h"
#include "languages/jvm/payload_types.h"
#include "languages/jvm/static_types.h"

namespace kafkalint {
namespace {

/// Spring makes an object of a text by a constructor or a static method that takes only the text.
bool MayBeMadeOfText(ClassRef type) {
  const auto is_text = [](const Variable& variable) {
    return jvm::BasicNameOf(variable.type) == "String" || variable.type.name == "Object";
  };
  const auto makes_one = [&](const Function& function) {
    return (function.name == kConstructor || function.is_static) && function.parameters.size() == 1 &&
           is_text(function.parameters[0]);
  };
  // Lombok writes constructors of all the fields, or of the final ones.
  const auto is_lombok = [](const Annotation& annotation) {
    return annotation.name.ends_with("Constructor") || annotation.name == "Data" || annotation.name == "Value";
  };
  const auto is_own = [](const Variable& field) { return !field.is_static; };
  const auto is_final = [](const Variable& field) {
    return !field.is_static && (field.is_final || !field.annotations.empty());
  };
  const bool has_one_field =
      std::ranges::count_if(type->fields, is_own) == 1 || std::ranges::count_if(type->fields, is_final) == 1;
  return type->is_enum || std::ranges::any_of(type->functions, makes_one) ||
         (has_one_field && std::ranges::any_of(type->annotations, is_lombok));
}

/// Code that may stand between the deserializer and the method, in ways that are not followed.
bool HasOwnConversions(jvm::ClassPath& program) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"core.convert", "MessageHandlerMethodFactory", "MethodArgumentResolver", "ypeConverter", "RecordInterceptor",
       "BatchInterceptor", "MessageConverter", "springframework.format.Formatter"});
  return std::ranges::any_of(program.sources(),
                             [&](const SourceFile* file) { return program.loader().Mentions(file->id, kWords); });
}

}  // namespace

std::vector<Payload> PayloadsOfMessage(const Call& send) {
  jvm::ClassPath& program = jvm::ClassesOf(send);
  const TypeName message =
      send.written.empty() ? TypeName() : jvm::StaticTypeOf(program, send.scope.owner, send.written[0]);
  if (jvm::ApiNameOf(message.name) != "Message") return {};
  PayloadType type = jvm::PayloadTypeOf(program, jvm::TypeArgumentOf(message, 0), send.SpanOf(0));
  if (!type || HasOwnConversions(program)) return {};
  return {{.type = std::move(type)}};
}

void DescribeExpectedPayloads(SpringContext& context) {
  jvm::ClassPath& program = context.program();
  std::optional<bool> has_own_conversions;
  for (Listener& listener : context.recorder().application().listeners) {
    const ListenerParameter* parameter = PayloadParameter(listener);
    if (parameter == nullptr || !listener.container) continue;
    const TypeName* type = &parameter->type;
    const auto wraps = [](std::string_view name) {
      return name == "List" || name == "Message" || name.starts_with("ConsumerRecord");
    };
    while (wraps(jvm::ApiNameOf(type->name)) && !type->arguments.empty()) type = &type->arguments.back();
    if (wraps(jvm::ApiNameOf(type->name))) continue;
    ExpectedPayload expected = {jvm::PayloadTypeOf(program, *type, parameter->span)};
    if (!expected.type) continue;
    const ClassRef own = program.FindClass({}, type->name);
    expected.is_checked = own && type == &parameter->type;
    if (expected.type.kind != PayloadType::Kind::kBasic && !listener.container->converts_messages &&
        !(own && MayBeMadeOfText(own))) {
      if (!has_own_conversions) has_own_conversions = HasOwnConversions(program);
      expected.may_be_converted = *has_own_conversions;
    }
    listener.expects = std::move(expected);
  }
}

}  // namespace kafkalint
