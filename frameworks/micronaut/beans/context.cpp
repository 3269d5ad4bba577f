#include "frameworks/micronaut/beans/context.h"

#include <algorithm>

#include "frameworks/micronaut/beans/producers.h"
#include "frameworks/micronaut/beans/streams.h"
#include "frameworks/micronaut/framework.h"
#include "frameworks/micronaut/settings/naming.h"
#include "model/text.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"

namespace kafkalint::micronaut {
namespace {

constexpr jvm::BindingRules kBinding = {
    .key_of_field = Hyphenate, .injected_annotation = "Value", .converter = "Micronaut's conversion"};

bool HasAnnotation(const std::vector<Annotation>& annotations, std::string_view names) {
  return std::ranges::any_of(annotations,
                             [&](const Annotation& each) { return IsAmong(AfterLast(each.name, '.'), names); });
}

/// An Optional is modelled as what it holds.
TypeName WithoutOptional(const TypeName& type) {
  return AfterLast(type.name, '.') == "Optional" && type.arguments.size() == 1 ? type.arguments[0] : type;
}

/// "getGroupId", "isOn" and "groupId" stand for "group-id" and "on".
std::string KeyOfGetter(std::string_view getter) {
  const std::size_t verb = getter.starts_with("get") ? 3 : getter.starts_with("is") ? 2 : 0;
  return Hyphenate(jvm::IsCapitalised(getter.substr(verb)) ? getter.substr(verb) : getter);
}

}  // namespace

Context::Context(jvm::JvmEvaluator& run, Launch& launch, std::span<const ClassRef> classes)
    : JakartaContainer(run, kWords),
      launch_(launch),
      classes_(classes),
      properties_(launch.resolver, KafkaRelease(run.classes().module())),
      binder_(run, launch.resolver, kBinding),
      use_{.names = {{Role::kConsumer, {}}, {Role::kProducer, {}}, {Role::kStreams, {}}}} {}

bool Context::HasKafka() {
  const std::optional<Value> is_on = resolver().Get("kafka.enabled", {});
  if (!is_on || !is_on->Is("false")) return true;
  recorder().application().switches.Set({.key = "kafka.enabled", .value = Value::Known("true")});
  return false;
}

Value Context::Resolve(const Value& text, Audience audience) {
  if (text.certainty == Certainty::kUnknown || text.type != ValueType::kText) return text;
  if (Contains(text.text, "#{")) return Value::Unknown({Cause::kUnsupportedForm, "the expression"}, text.span);
  return resolver().Expand(text, audience);
}

void Context::NoteName(Role role, const Value& name) {
  if (const auto names = use_.names.find(role); names != use_.names.end()) names->second.push_back(name);
}

Datum Context::NewClient(std::string api, Role role, Settings settings, std::string name, Span span) {
  Datum made = run().NewObject(std::move(api), span);
  made.object->born = 0;
  if (HasKafka())
    recorder().AddClient(*made.object, role, &kMaker, NewMap(run(), std::move(settings), span)).name = std::move(name);
  return made;
}

Datum Context::Admin(const Use& use) {
  if (admin_.object == nullptr)
    admin_ = NewClient("AdminClient", Role::kAdmin, properties_.Common(), "adminClient", use.span);
  recorder().NoteUse(*admin_.object, use);
  return admin_;
}

Datum Context::Read(const Value& name, ClassRef scope, const TypeName& type, Span reader) {
  if (!name.IsKnown()) return {Value::Unknown(name.cause, reader)};
  const std::string api = program().ApiName(scope, type.name);
  if (api == "Properties" || api.ends_with("Map"))
    return NewMap(run(), resolver().BindEntries(name.text, reader), reader);
  if (const std::optional<Value> value = resolver().BindField(name.text, reader))
    return binder_.ConvertTo({*value}, scope, type);
  return {.value = resolver().gap.value_or(Value::Unknown({Cause::kNotSet, name.text}, reader)),
          .may_be_unset = !resolver().gap || !MaySetAnyVariable(resolver().gap->cause)};
}

std::optional<Datum> Context::InjectSetting(ClassRef scope, const Variable& point) {
  const TypeName type = WithoutOptional(point.type);
  const auto text_of = [&](const Expr& argument) {
    const Value text = run().EvaluateIn(scope, argument).value;
    const bool for_kafka = ContainsIgnoreCase(text.text, "kafka") || ContainsIgnoreCase(text.text, "topic");
    const bool is_needed =
        type.name == point.type.name && !HasAnnotation(point.annotations, "Nullable") && !point.initial;
    return Resolve(text, for_kafka && is_needed ? Audience::kKafkaCode : Audience::kAnyone);
  };
  if (const Annotation* value = program().Annotated(scope, point.annotations, "Value"))
    return binder_.ConvertTo({text_of((*value)["value"])}, scope, type);
  const Annotation* property = program().Annotated(scope, point.annotations, "Property");
  if (property == nullptr) return std::nullopt;
  Datum read = Read(run().EvaluateIn(scope, (*property)["name"]).value, scope, type, property->span);
  if (!read.may_be_unset || !(*property)["defaultValue"]) return read;
  return AsFallback(binder_.ConvertTo({text_of((*property)["defaultValue"])}, scope, type));
}

std::optional<Datum> Context::InjectOwn(ClassRef scope, const Variable& point) {
  if (std::optional<Datum> setting = InjectSetting(scope, point)) return setting;
  const TypeName type = program().FullType(scope, point.type);
  const std::string_view api = jvm::ApiNameOf(type.name);
  if (api.empty() || !BeansOf(api).empty()) {
    const bool is_marked = !api.empty() && program().Annotated(scope, point.annotations, "KafkaClient") != nullptr;
    if (!is_marked) return std::nullopt;
  }
  std::optional<Datum> own;
  if (IsAmong(api, "Producer KafkaProducer")) own = InjectProducer(*this, scope, point);
  if (IsAmong(api, "AdminClient Admin")) own = Admin({Use::Kind::kInjected, point.span, "AdminClient"});
  if (api == "ConfiguredStreamBuilder") own = InjectStreamBuilder(*this, scope, point);
  if (IsAmong(api, "Environment ApplicationContext PropertyResolver")) own = run().NewObject("Environment", point.span);
  if (IsAmong(api, "ApplicationConfiguration KafkaDefaultConfiguration"))
    own = run().NewObject(std::string(api), point.span);
  if (own) own->type = type;
  return own;
}

/// That of a class with @ConfigurationProperties goes on from that of the class around it.
std::optional<std::string> Context::PrefixOf(ClassRef type) {
  const Annotation* annotation = program().Annotated(type, type->annotations, "ConfigurationProperties");
  if (annotation == nullptr) return std::nullopt;
  const Value own = run().EvaluateIn(type, (*annotation)["value"]).value;
  const ClassRef outer = type.Outer();
  const auto is_nested = [&](ClassRef other) {
    return other != type && HasAnnotation(other->annotations, "ConfigurationProperties EachProperty");
  };
  if (!own.IsKnown() || std::ranges::any_of(program().Lineage(type), is_nested)) return std::nullopt;
  if (!outer || !is_nested(outer)) return own.text;
  const std::optional<std::string> above = PrefixOf(outer);
  return above ? std::optional(*above + "." + own.text) : std::nullopt;
}

bool Context::IsGenerated(ClassRef type) { return IsDeclaredClient(program(), type) || PrefixOf(type); }

void Context::Generate(ClassRef type, Datum& made) {
  const std::optional<std::string> prefix = PrefixOf(type);
  made = run().Allocate(type, !prefix);
  Object& bean = *made.object;
  bean.is_bean = true;
  if (!prefix) return Initialise(type, bean);
  binder_.Bind(bean, *prefix);
  for (const Variable& field : type->fields) {
    if (field.is_static) continue;
    Datum& slot = bean.fields[field.name].datum;
    const Annotation* bindable = program().Annotated(type, field.annotations, "Bindable");
    if (const ClassRef nested = program().FindClass(type, field.type.name); nested && PrefixOf(nested)) {
      slot = Component(nested);
    } else if (std::optional<Datum> setting = InjectSetting(type, field)) {
      slot = *std::move(setting);
    } else if (bindable != nullptr && (*bindable)["defaultValue"] && slot.value.cause.kind == Cause::kNotSet) {
      slot = binder_.ConvertTo(run().EvaluateIn(type, (*bindable)["defaultValue"]), type, field.type);
    }
  }
}

std::optional<Datum> Context::Implement(const MethodRef& method, const std::vector<Datum>& arguments, Call& call) {
  const ClassRef type = call.receiver.object != nullptr && call.self().owner ? call.self().owner : method.owner;
  if (IsDeclaredClient(program(), type)) return SendThrough(*this, type, method, arguments, call);
  const std::optional<std::string> prefix = arguments.empty() ? PrefixOf(type) : std::nullopt;
  if (!prefix) return std::nullopt;
  const Function& getter = *method.function;
  const TypeName result = WithoutOptional(getter.result);
  if (const ClassRef nested = program().FindClass(method.owner, result.name); nested && PrefixOf(nested))
    return Component(nested);
  Datum read = Read(Value::Known(*prefix + "." + KeyOfGetter(getter.name)), method.owner, result, getter.span);
  const Annotation* bindable = program().Annotated(method.owner, getter.annotations, "Bindable");
  if (!read.may_be_unset || bindable == nullptr || !(*bindable)["defaultValue"]) return read;
  return AsFallback(
      binder_.ConvertTo(run().EvaluateIn(method.owner, (*bindable)["defaultValue"]), method.owner, result));
}

void Context::NoteEscape(Object& object, Span where) {
  if (object.api == "Acknowledgement") run().tracer().Note(Effect::Kind::kHandedOn, where);
}

std::vector<Frame::Kind> Context::FramesOf(ClassRef owner, const Function& method, Caller caller) {
  using enum Frame::Kind;
  std::vector<Frame::Kind> frames;
  if (method.is_static || method.name == kConstructor) return frames;
  if (caller == Caller::kUnknown) {
    if (listening_.contains(&method)) {
      frames.push_back(kRecord);
    } else if (HasAnnotation(method.annotations, "Get Post Put Patch Delete Queue Subject")) {
      frames.push_back(kRequest);
    } else if (method.annotations.empty() && !method.parameters.empty() &&
               !IsAmong(method.name, "run init onApplicationEvent")) {
      frames.insert(frames.end(), {kManaged, kTransaction});
    }
  }
  // Micronaut's proxies are subclasses, so a call within the bean is intercepted too.
  if (HasAnnotation(method.annotations, "Cacheable")) frames.push_back(kCallback);
  if (HasAnnotation(method.annotations, "Async") || HasAnnotation(owner->annotations, "Async")) frames.push_back(kPool);
  return frames;
}

}  // namespace kafkalint::micronaut
