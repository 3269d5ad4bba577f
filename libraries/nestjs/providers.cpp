#include "libraries/nestjs/providers.h"

#include <algorithm>
#include <ranges>

#include "languages/javascript/properties.h"
#include "libraries/nestjs/config_service.h"
#include "libraries/nestjs/modules.h"
#include "libraries/nestjs/transport.h"
#include "model/text.h"
#include "resolve/units/unit_evaluator.h"

namespace kafkalint::nestjs {
namespace {

using javascript::CallWith;
using javascript::PropertyOf;

constexpr int kLongestChain = 64;

ClassRef ClassIn(const Datum& datum) {
  const Object* object = datum.object;
  const bool is_class = object != nullptr && object->kind == Object::Kind::kStatics && object->owner;
  return is_class && !object->owner->is_file ? object->owner : ClassRef();
}

/// Empty for a token that is not known.
std::string KeyOfToken(const Datum& token) {
  if (const ClassRef type = ClassIn(token)) return type->name + "@" + std::to_string(type.file->id);
  if (token.object != nullptr) return token.object->kind == Object::Kind::kStatics ? token.object->api : "";
  return token.IsScalar() ? "'" + token.value.text : "";
}

bool LeadsToKafka(Call& call, ClassRef type) {
  Units& units = UnitRun(call).units();
  return std::ranges::any_of(units.Lineage(type), [&](ClassRef each) { return units.LeadsToKafka(each.file->id); });
}

class Injection {
 public:
  explicit Injection(Call& call) : call_(call), all_(call.run.Global("NestJS's providers", "")) {}

  Datum Find(Object& module, const Datum& token, bool is_wanted) {
    if (std::optional<Datum> settings = InjectedSettings(call_, token)) return *std::move(settings);
    const std::string key = KeyOfToken(token);
    Object* provider = key.empty() ? nullptr : module[key].object;
    for (const Object* other : provider != nullptr || key.empty() ? std::vector<Object*>() : ModulesBelow(module)) {
      if (provider == nullptr) provider = (*other)[key].object;
    }
    // It comes from a global module, or it is a class that was of no interest so far.
    if (provider == nullptr) provider = all_[key].object;
    const ClassRef type = ClassIn(token);
    if (provider == nullptr && type && !type->is_abstract &&
        (is_wanted || IsNamedForSettings(type->name) || LeadsToKafka(call_, type)))
      provider = AddProvider(call_, module, token, false);
    if (provider != nullptr) return InstanceOf(*provider);
    return UnknownDatum({Cause::kSuppliedBy, "NestJS"}, token.value.span);
  }

  Datum InstanceOf(Object& provider) {
    if (!provider["instance"].unassigned) return provider["instance"];
    // Providers may ask for each other.
    provider.fields["instance"].datum = UnknownDatum({Cause::kSuppliedBy, "NestJS"}, provider.span);
    if (depth_ > kLongestChain) return provider["instance"];
    ++depth_;
    Datum made;
    call_.run.Detached([&] { made = Make(provider, *provider["module"].object, provider["definition"]); });
    --depth_;
    return provider.fields["instance"].datum = made;
  }

  Datum RunFactory(Object& module, const Datum& definition) {
    std::vector<Datum> arguments;
    const Datum tokens = PropertyOf(call_, definition, "inject");
    for (const Datum& token : tokens.IsNull() ? std::vector<Datum>() : ItemsOf(tokens))
      arguments.push_back(Find(module, token.As("Map") != nullptr ? PropertyOf(call_, token, "token") : token, true));
    return CallWith(call_, PropertyOf(call_, definition, "useFactory"), std::move(arguments));
  }

 private:
  Datum Make(const Object& provider, Object& module, const Datum& definition) {
    if (provider.class_name == kClientProvider) return NewRegisteredClient(call_, module, definition);
    if (const ClassRef type = ClassIn(definition)) return Construct(module, type);
    if (const ClassRef type = ClassIn(PropertyOf(call_, definition, "useClass"))) return Construct(module, type);
    if (const Datum other = PropertyOf(call_, definition, "useExisting"); !other.IsNull())
      return Find(module, other, true);
    if (PropertyOf(call_, definition, "useFactory").object != nullptr) return RunFactory(module, definition);
    const Datum value = PropertyOf(call_, definition, "useValue");
    return value.IsNull() ? call_.Unknown() : value;
  }

  Datum Supply(Object& module, ClassRef owner, const Variable& point, bool is_wanted) {
    const Annotation* inject = FindDecorator(call_, owner, point.annotations, "Inject");
    if (inject != nullptr && (*inject)["value"])
      return Find(module, call_.run.EvaluateIn(owner, (*inject)["value"]), is_wanted);
    const Symbol type = UnitRun(call_).units().FindType(owner, owner.file->id, point.type.name);
    const bool has_own_token = inject == nullptr && std::ranges::any_of(point.annotations, [](const Annotation& each) {
                                 return each.name.starts_with("Inject");
                               });
    if (type.name == kConfigService && !has_own_token) return NewConfigService(call_);
    if (type.kind != Symbol::Kind::kClass || has_own_token)
      return UnknownDatum({Cause::kSuppliedBy, "NestJS"}, point.span);
    return Find(module, call_.run.Statics(type.owner), is_wanted);
  }

  Datum Construct(Object& module, ClassRef type) {
    // What Kafka code asks for is made. What that asks for in turn is made only if it matters by itself.
    const bool is_near = LeadsToKafka(call_, type);
    const std::vector<ClassRef> lineage = call_.run.program().Lineage(type);
    std::vector<Datum> arguments;
    for (const ClassRef owner : lineage) {
      const auto maker = std::ranges::find(owner->functions, kConstructor, &Function::name);
      if (maker == owner->functions.end()) continue;
      for (const Variable& parameter : maker->parameters)
        arguments.push_back(Supply(module, owner, parameter, is_near));
      break;
    }
    Call making{call_.run, call_.scope, type->span, type->name};
    Datum instance = CallWith(making, call_.run.Statics(type), std::move(arguments));
    if (instance.object == nullptr) return instance;
    instance.object->is_bean = true;
    for (const ClassRef owner : lineage) {
      for (const Variable& field : owner->fields) {
        const Annotation* decorator = FindDecorator(call_, owner, field.annotations, "Inject Client");
        if (decorator == nullptr) continue;
        making.span = decorator->span;
        const Datum value = decorator->name.ends_with("Client")
                                ? NewClientProxy(making, call_.run.EvaluateIn(owner, (*decorator)["value"]))
                                : Supply(module, owner, field, is_near);
        instance.object->fields[field.name] = {value, instance.object->born};
      }
    }
    return instance;
  }

  Call& call_;
  Object& all_;
  int depth_ = 0;
};

bool MayUseKafka(Call& call, const Object& provider) {
  const Datum& definition = provider["definition"];
  if (provider.class_name == kClientProvider) return true;
  if (const ClassRef type = ClassIn(definition)) return LeadsToKafka(call, type);
  if (const ClassRef type = ClassIn(PropertyOf(call, definition, "useClass"))) return LeadsToKafka(call, type);
  const Object* factory = PropertyOf(call, definition, "useFactory").object;
  return factory != nullptr && UnitRun(call).units().LeadsToKafka(factory->span.file);
}

void RunHook(Call& call, const Datum& instance, std::string_view hook) {
  if (instance.object == nullptr || instance.object->kind != Object::Kind::kInstance) return;
  const Datum method = PropertyOf(call, instance, hook);
  if (method.IsFunction()) call.run.Detached([&] { CallWith(call, method, {}); });
}

}  // namespace

Object* AddProvider(Call& call, Object& module, const Datum& definition, bool is_controller) {
  const Datum token = definition.As("Map") == nullptr ? definition : PropertyOf(call, definition, "provide");
  const std::string key = KeyOfToken(token.IsNull() ? PropertyOf(call, definition, "name") : token);
  if (definition.object == nullptr) return nullptr;
  const Datum provider = call.run.NewObject("NestProvider", definition.object->span);
  provider.object->fields = {{"definition", {definition}}, {"module", {{.object = &module}}}};
  if (is_controller) provider.object->class_name = "controller";
  module.fields[key.empty() ? std::to_string(provider.object->born) : key].datum = provider;
  if (!key.empty()) call.run.Global("NestJS's providers", "").fields.try_emplace(key, Slot{provider});
  return provider.object;
}

Datum Inject(Call& call, Object& module, const Datum& token) { return Injection(call).Find(module, token, true); }

Datum RunFactory(Call& call, Object& module, const Datum& definition) {
  return Injection(call).RunFactory(module, definition);
}

std::vector<Datum> StartProviders(Call& call, Object& root) {
  std::vector<Object*> providers;
  const std::vector<Object*> modules = ModulesBelow(root);
  for (const Object* module : std::views::reverse(modules)) {
    const std::size_t first = providers.size();
    for (const auto& [key, slot] : module->fields) {
      if (MayUseKafka(call, *slot.datum.object)) providers.push_back(slot.datum.object);
    }
    std::ranges::sort(std::span(providers).subspan(first), {}, &Object::born);
  }
  Injection injection(call);
  std::vector<Datum> controllers;
  std::vector<Datum> started;
  for (Object* provider : providers) {
    const Datum instance = injection.InstanceOf(*provider);
    if (provider->class_name == "controller" && instance.object != nullptr) controllers.push_back(instance);
    if (instance.object != nullptr && !std::exchange(provider->touched, true) &&
        std::ranges::count(started, instance.object, &Datum::object) == 0)
      started.push_back(instance);
  }
  for (const std::string_view hook : {"onModuleInit", "onApplicationBootstrap"}) {
    for (const Datum& instance : started) RunHook(call, instance, hook);
  }
  return controllers;
}

}  // namespace kafkalint::nestjs
