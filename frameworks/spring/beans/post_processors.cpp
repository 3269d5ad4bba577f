#include <algorithm>
#include <array>

#include "frameworks/spring/beans/containers.h"
#include "frameworks/spring/beans/context.h"
#include "resolve/builtins/maps.h"

namespace kafkalint {
namespace {

constexpr std::string_view kContainerType = "MessageListenerContainer";

/// Whether a bean has its own version of one of BeanPostProcessor's methods.
bool Defines(jvm::ClassPath& program, const Object& processor, std::string_view method) {
  if (processor.kind != Object::Kind::kInstance) return !processor[method].unassigned;
  return std::ranges::any_of(program.Lineage(processor.owner),
                             [&](ClassRef each) { return !each->FunctionsNamed(method).empty(); });
}

}  // namespace

std::vector<const BeanDefinition*> SpringContext::Implementers(std::string_view api) {
  const auto [entry, is_new] = implementers_.try_emplace(api);
  if (!is_new) return entry->second;
  for (const BeanDefinition& bean : beans()) {
    const bool is_library_type = bean.method != nullptr && !jvm::ApiNameOf(bean.type.name).empty();
    const ClassRef own = bean.method == nullptr ? bean.owner
                         : is_library_type      ? ClassRef{}
                                                : program().FindClass(bean.owner, bean.method->result.name);
    if (own ? program().Implements(own, api) : jvm::ApiNameOf(bean.type.name) == api) entry->second.push_back(&bean);
  }
  return entry->second;
}

void SpringContext::IfPresent(const BeanDefinition& bean, const std::function<void()>& action) {
  bean.is_doubtful ? run().Perhaps(action) : action();
}

void SpringContext::PostProcess(const Datum& bean, const std::string& name) {
  Object* factory = bean.object;
  if (factory == nullptr || !factory->api.ends_with("erFactory")) return;
  const bool is_container = !(*factory)["topics"].unassigned;
  const std::vector<const BeanDefinition*> processors = Implementers("BeanPostProcessor");
  for (const BeanDefinition* definition : processors) {
    const Datum processor = Instance(*definition);
    const bool is_instance = processor.object != nullptr && processor.object->kind == Object::Kind::kInstance;
    // One that never names the type can only wrap the factory.
    const FileId file = (is_instance ? processor.object->owner : definition->owner).file->id;
    const auto names = [&](std::string_view type) { return program().loader().Mentions(file, std::array{type}); };
    if (!names(is_container ? kContainerType : factory->api)) continue;
    // A container and its factory are one kind of object here, so a test of the type cannot tell them apart.
    const bool may_mean_other = names(kContainerType) && names("ContainerFactory");
    const auto process = [&] {
      if (!is_instance && processor.As("<callback>") == nullptr) return run().Escape(bean, definition->span());
      for (const char* method : {"postProcessBeforeInitialization", "postProcessAfterInitialization"}) {
        if (!Defines(program(), *processor.object, method)) continue;
        const Datum result = run().CallBack(processor, method, {bean, KnownDatum(name, {})}, definition->span());
        if (result.object != factory && !result.IsNull()) run().Escape(bean, definition->span());
      }
    };
    // Their order is not known. And a factory of clients may be made before them, for one of them.
    const bool is_sure = processors.size() == 1 && !factory->client && !may_mean_other;
    const auto apply = [&] { is_sure ? IfPresent(*definition, process) : run().Perhaps(process); };
    const Value lost = Value::Unknown({Cause::kCustomizer, definition->name}, definition->span());
    if (!LosesTrackOf(*factory, apply)) continue;
    if (factory->client) {
      PutAll(recorder().client(*factory->client).settings, {lost}, true, lost.span);
    } else {
      ForgetSetUp(*factory, lost);
    }
  }
}

}  // namespace kafkalint
