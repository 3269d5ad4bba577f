#include "frameworks/quarkus/beans/container.h"

#include <algorithm>

#include "frameworks/quarkus/channels/clients.h"
#include "frameworks/quarkus/channels/listeners.h"
#include "model/text.h"
#include "resolve/builtins/maps.h"

namespace kafkalint::quarkus {
namespace {

using jvm::Presence;

constexpr std::string_view kSharedMap = "default-kafka-broker";

Presence PresentIf(bool holds) { return holds ? Presence::kPresent : Presence::kAbsent; }

}  // namespace

// A method of a bean with a scope needs no @Produces.
constinit const jvm::InjectionWords kCdiWords = {
    .scopes = "ApplicationScoped Singleton RequestScoped SessionScoped Dependent Startup Path QuarkusMain GrpcService",
    .factories = "Produces ApplicationScoped Singleton RequestScoped Dependent",
    .values = "ConfigProperty Channel Identifier RestClient",
    .primary = "Alternative",
    .yielding = "DefaultBean",
    .members =
        "Incoming Incomings Outgoing Outgoings Channel Scheduled ConsumeEvent Observes Produces Startup Inject "
        "ConfigProperty"};

void CdiContainer::WireChannels() {
  messaging_ = FindChannels(
      config_, FindChannelEnds(run(), [this](ClassRef type) { return PresenceOf(type, type->annotations); }));
  AddChannelClients(run(), config_, messaging_, [this](const std::string& name) { return MapOfBean(name); });
  for (const Channel& channel : messaging_.channels) {
    for (const ChannelEnd* end : channel.ends) {
      if (channel.client && end->method != nullptr && channel.direction == Direction::kIncoming)
        handlers_.emplace(end->method, end);
    }
  }
}

void CdiContainer::Start() {
  RunBeans(StartBeans());
  // Without such a scope each request or injection point gets a client of its own, so no one life is in view.
  for (const jvm::BeanDefinition& bean : beans()) {
    const Object* made = bean.method != nullptr ? Instance(bean).object : nullptr;
    if (made == nullptr || !made->client ||
        jvm::AnyAnnotation(program(), bean.owner, bean.method->annotations, "ApplicationScoped Singleton") != nullptr)
      continue;
    for (Effect& effect : recorder().client(*made->client).trace) {
      if (effect.kind == Effect::Kind::kClosed) effect.kind = Effect::Kind::kHandedOn;
    }
    run().tracer().Add(made, Effect::Kind::kHandedOn, bean.span());
  }
}

std::optional<Settings> CdiContainer::MapOfBean(const std::string& name) {
  for (const jvm::BeanDefinition* bean : BeansOf("Map")) {
    if (std::ranges::count(bean->other_names, name) == 0) continue;
    return SettingsOf(
        bean->is_doubtful ? UnknownDatum({Cause::kCondition, "the bean " + name}, bean->span()) : Instance(*bean),
        bean->span());
  }
  return std::nullopt;
}

Presence CdiContainer::PresenceBy(ClassRef scope, const Annotation& condition) {
  const std::string api = program().ApiName(scope, condition.name);
  const bool is_negated = api.starts_with("Unless");
  if (api == "IfBuildProfile" || api == "UnlessBuildProfile") {
    // A profile of the project's own may be chosen at run time, for a build of another.
    const auto is_usual = [](const std::string& profile) { return profile == "prod" || profile == "dev"; };
    const Value name = TextIn(scope, &condition, "value").value_or(Value());
    if (name.Is("test")) return PresentIf(is_negated);
    const bool is_known = name.IsKnown() && std::ranges::all_of(config_.profiles(), is_usual);
    return is_known ? PresentIf(config_.HasProfile(name.text) != is_negated) : Presence::kDoubtful;
  }
  if (api == "IfBuildProperty" || api == "UnlessBuildProperty") {
    const Value name = TextIn(scope, &condition, "name").value_or(Value());
    const Value wanted = TextIn(scope, &condition, "stringValue").value_or(Value());
    const std::optional<Value> value = name.IsKnown() ? config_.resolver().Get(name.text, condition.span) : Value();
    // The build may be given it on its command line.
    if (!value) return condition["enableIfMissing"].text == "true" ? Presence::kPresent : Presence::kDoubtful;
    return value->certainty == Certainty::kKnown && wanted.IsKnown()
               ? PresentIf((value->text == wanted.text) != is_negated)
               : Presence::kDoubtful;
  }
  return api == "Vetoed" ? Presence::kAbsent : api == "Alternative" ? Presence::kDoubtful : Presence::kPresent;
}

Presence CdiContainer::PresenceOf(ClassRef scope, const std::vector<Annotation>& annotations) {
  Presence presence = Presence::kPresent;
  for (const Annotation& annotation : annotations) presence = std::max(presence, PresenceBy(scope, annotation));
  return presence;
}

std::optional<Datum> CdiContainer::InjectChannel(const Variable& point) {
  const auto is_its = [&](const ChannelEnd* end) { return end->IsEmitter() && end->point->span == point.span; };
  for (std::size_t i = 0; i < messaging_.channels.size(); ++i) {
    const Channel& channel = messaging_.channels[i];
    const auto end = std::ranges::find_if(channel.ends, is_its);
    if (!channel.client || end == channel.ends.end()) continue;
    Datum emitter = run().NewObject("ChannelEmitter", point.span);
    emitter.object->fields = {{"channel", {{Value::Number(static_cast<std::int64_t>(i))}}},
                              {"end", {{Value::Number(end - channel.ends.begin())}}}};
    return emitter;
  }
  return std::nullopt;
}

void CdiContainer::NoteRestClient(ClassRef scope, const Variable& point) {
  const ClassRef api = program().FindClass(scope, point.type.name);
  if (!api) return;
  for (const Function& method : api->functions) {
    if (!method.body && !method.suspends && !IsAsynchronous(method)) remote_calls_.insert(&method);
  }
}

std::optional<Datum> CdiContainer::InjectOwn(ClassRef scope, const Variable& point) {
  const auto annotated = [&](std::string_view names) {
    return jvm::AnyAnnotation(program(), scope, point.annotations, names);
  };
  if (const Annotation* property = annotated("ConfigProperty")) return InjectProperty(scope, point, *property);
  if (annotated("Channel") != nullptr) return InjectChannel(point).value_or(UnknownDatum({Cause::kObject}, point.span));
  if (annotated("RestClient") != nullptr) {
    NoteRestClient(scope, point);
    const ClassRef api = program().FindClass(scope, point.type.name);
    return api ? run().Conjure(api) : UnknownDatum({Cause::kObject}, point.span);
  }
  const std::string type = program().FullName(scope, point.type.name);
  if (type == "org.eclipse.microprofile.config.Config" || type == "io.smallrye.config.SmallRyeConfig")
    return run().NewObject("MicroProfileConfig", point.span);
  if (!TextIn(scope, annotated("Identifier Named"), "value").value_or(Value()).Is(kSharedMap) ||
      FindBean(kSharedMap) != nullptr)
    return std::nullopt;
  Settings shared = SharedSettings(config_);
  shared.MarkPartial();
  // Dev Services or a deployment that is not in view adds them.
  if (shared.Find("bootstrap.servers") == nullptr)
    shared.Set({.key = "bootstrap.servers",
                .value = Value::Unknown({Cause::kNotSet, "kafka.bootstrap.servers"}, point.span),
                .route = Route::kImplied,
                .shared = true});
  if (const std::optional<Value>& gap = config_.resolver().gap) shared.Open(gap->cause, gap->span);
  return NewMap(run(), std::move(shared), point.span);
}

std::optional<Datum> CdiContainer::Intercept(const Function& function) {
  if (remote_calls_.contains(&function)) run().tracer().Note(Effect::Kind::kBlocked, function.span);
  return BeanContainer::Intercept(function);
}

std::vector<Frame::Kind> CdiContainer::FramesOf(ClassRef owner, const Function& method, Caller caller) {
  using enum Frame::Kind;
  if (method.is_static || method.name == kConstructor) return {};
  if (const auto handler = handlers_.find(&method); caller == Caller::kUnknown && handler != handlers_.end())
    return RunsOnEventLoop(program(), config_, *handler->second) ? std::vector{kRecord, kEventLoop}
                                                                 : std::vector{kRecord};
  const auto annotated = [&](std::string_view names) {
    const Annotation* own = jvm::AnyAnnotation(program(), owner, method.annotations, names);
    return own != nullptr || caller != Caller::kOther ? own
                                                      : jvm::AnyAnnotation(program(), owner, owner->annotations, names);
  };
  if (caller == Caller::kUnknown)
    return method.annotations.empty() && !method.parameters.empty() ? std::vector{kManaged}
                                                                    : std::vector<Frame::Kind>();
  if (annotated("Asynchronous") != nullptr) return {kPool};
  // A JTA transaction refuses to start on the event loop.
  const Annotation* transaction = IsAsynchronous(method) ? nullptr : annotated("Transactional");
  if (transaction != nullptr && !IsAmong((*transaction)["value"].text, "NEVER NOT_SUPPORTED SUPPORTS"))
    run().tracer().Note(Effect::Kind::kBlocked, transaction->span);
  return {};
}

}  // namespace kafkalint::quarkus
