#include "frameworks/spring/beans/functions.h"

#include <algorithm>

#include "model/text.h"

namespace kafkalint {
namespace {

std::vector<FunctionBean> FunctionBeans(SpringContext& context) {
  std::vector<FunctionBean> functions;
  for (const BeanDefinition& bean : context.beans()) {
    for (const TypeName& type : bean.method != nullptr ? std::vector{bean.type} : bean.owner->supertypes) {
      const TypeName full = context.program().FullType(bean.owner, type);
      const std::string_view api = jvm::ApiNameOf(full.name);
      const bool is_function =
          api == "Supplier" || api.ends_with("Function") || api == "Consumer" || api == "BiConsumer";
      if (is_function && !full.name.starts_with("org.")) functions.push_back({bean.name, bean.span(), full});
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
