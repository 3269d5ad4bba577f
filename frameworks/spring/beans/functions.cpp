#include "frameworks/spring/beans/functions.h"

#include <algorithm>

#include "languages/jvm/payload_types.h"
#include "model/text.h"

namespace kafkalint {
namespace {

ExpectedPayload PayloadIn(jvm::ClassPath& program, const TypeName& type, Span span) {
  const std::string_view name = AfterLast(type.name, '.');
  if (name == "Flux" || name == "Mono" || name == "Message")
    return type.arguments.size() == 1 ? ExpectedPayload{PayloadIn(program, type.arguments[0], span).type}
                                      : ExpectedPayload();
  // Several records, several bindings, or a further function.
  if (!type.arguments.empty() && name != "Map" && name != "Array") return {};
  return {.type = jvm::PayloadTypeOf(program, type, span), .is_checked = true};
}

FunctionBean DescribeFunction(jvm::ClassPath& program, const BeanDefinition& bean, const TypeName& type) {
  FunctionBean function = {bean.name, bean.span(), type};
  const std::string_view api = jvm::ApiNameOf(type.name);
  if (type.arguments.empty()) return function;
  if (api == "Function" || api == "Consumer") function.input = PayloadIn(program, type.arguments.front(), bean.span());
  if (api == "Function" || api == "Supplier") function.output = PayloadIn(program, type.arguments.back(), bean.span());
  return function;
}

std::vector<FunctionBean> FunctionBeans(SpringContext& context) {
  std::vector<FunctionBean> functions;
  for (const BeanDefinition& bean : context.beans()) {
    for (const TypeName& type : bean.method != nullptr ? std::vector{bean.type} : bean.owner->supertypes) {
      const TypeName full = context.program().FullType(bean.owner, type);
      const std::string_view api = jvm::ApiNameOf(full.name);
      const bool is_function =
          api == "Supplier" || api.ends_with("Function") || api == "Consumer" || api == "BiConsumer";
      if (is_function && !full.name.starts_with("org."))
        functions.push_back(DescribeFunction(context.program(), bean, full));
    }
  }
  return functions;
}

/// The binding that an annotation names, else `fallback`.
std::string ChannelName(SpringContext& context, ClassRef scope, const Annotation& annotation,
                        const std::string& fallback) {
  const Expr& given = annotation["value"] ? annotation["value"] : annotation["target"];
  return given ? context.run().EvaluateIn(scope, given).value.text : fallback;
}

void AddChannels(SpringContext& context, ClassRef bindings, std::vector<FunctionBean>& channels) {
  jvm::ClassPath& program = context.program();
  for (const ClassRef owner : program.Lineage(bindings)) {
    for (const Function& method : owner->functions) {
      for (const char* api : {"Input", "Output"}) {
        const Annotation* annotation = program.Annotated(owner, method.annotations, api);
        if (annotation == nullptr) continue;
        channels.push_back({ChannelName(context, owner, *annotation, method.name), method.span,
                            program.FullType(owner, method.result), api == std::string_view("Input")});
      }
    }
  }
}

/// A listener names its input itself, or each of several on a parameter.
void NoteChannelReaders(SpringContext& context, ClassRef owner, std::vector<FunctionBean>& channels) {
  jvm::ClassPath& program = context.program();
  for (const Function& method : owner->functions) {
    std::vector<const Annotation*> inputs = {program.Annotated(owner, method.annotations, "StreamListener")};
    if (inputs[0] == nullptr) continue;
    for (const Variable& parameter : method.parameters)
      inputs.push_back(program.Annotated(owner, parameter.annotations, "Input"));
    std::erase(inputs, nullptr);
    for (const Annotation* input : inputs) {
      const auto channel = std::ranges::find(channels, ChannelName(context, owner, *input, ""), &FunctionBean::name);
      if (channel != channels.end()) channel->reader = method.name;
    }
  }
}

}  // namespace

std::vector<FunctionBean> BindableFunctions(SpringContext& context) {
  std::vector<FunctionBean> channels;
  jvm::ClassPath& program = context.program();
  for (const BeanDefinition& bean : context.beans()) {
    const Annotation* enables = program.Annotated(bean.owner, bean.owner->annotations, "EnableBinding");
    if (enables == nullptr || bean.method != nullptr) continue;
    for (const Datum& type : ItemsOf(context.run().EvaluateIn(bean.owner, (*enables)["value"]))) {
      if (const ClassRef own = program.FindClass(bean.owner, ReplaceAll(type.value.text, "$", ".")))
        AddChannels(context, own, channels);
    }
  }
  if (channels.empty()) return FunctionBeans(context);
  for (const BeanDefinition& bean : context.beans()) {
    if (bean.method == nullptr) NoteChannelReaders(context, bean.owner, channels);
  }
  return channels;
}

}  // namespace kafkalint
