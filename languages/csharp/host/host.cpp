#include "languages/csharp/host/host.h"

#include <algorithm>

#include "languages/csharp/evaluator.h"
#include "languages/csharp/forms.h"
#include "languages/csharp/host/environments.h"
#include "languages/csharp/host/unread_lines.h"

namespace kafkalint::csharp {
namespace {

constexpr int kExecutesInBackgroundSince = 10;
constexpr int kMostInjectionLevels = 3;
constexpr std::size_t kMostObjectsBound = 2'000;

bool DerivesFrom(Units& units, ClassRef type, std::string_view names) {
  return std::ranges::any_of(units.Lineage(type), [&](ClassRef each) {
    return std::ranges::any_of(each->supertypes,
                               [&](const TypeName& base) { return IsAmong(BareName(base.name), names); });
  });
}

bool IsHostedService(Units& units, ClassRef type) {
  return DerivesFrom(units, type, "BackgroundService IHostedService IHostedLifecycleService");
}

}  // namespace

Datum Host::Create(Span span, bool has_defaults) {
  if (object_.object == nullptr) object_ = run_.NewObject("Host", span);
  has_defaults_ |= has_defaults;
  return object_;
}

Value Host::Environment() const {
  const Application& application = run_.recorder().application();
  const bool is_deployed = application.workload != nullptr && !application.workload->is_guess;
  return is_deployed || application.profiles.empty() ? EnvironmentIn(application.workload, is_web_)
                                                     : Value::Known(application.profiles[0]);
}

Configuration& Host::NewConfiguration() { return configurations_.emplace_back(run_.names().loader()); }

Section Host::Root(Call& call) {
  if (root_ != nullptr) return {root_};
  root_ = &NewConfiguration();
  if (!has_defaults_) return {root_};
  root_->AddJsonFile(call, Value::Known("appsettings.json"));
  root_->AddJsonFile(
      call, Concatenate(Concatenate(Value::Known("appsettings."), Environment(), {}), Value::Known(".json"), {}));
  root_->AddVariables(call, Value::Known(""));
  root_->AddCommandLine(call);
  return {root_};
}

Datum Host::ValueOf(const Section& section, Span span) {
  Datum value = run_.NewObject("Configuration", span);
  const auto is_it = [&](const Configuration& each) { return &each == section.configuration; };
  value.object->fields["index"].datum.value =
      Value::Number(std::ranges::find_if(configurations_, is_it) - configurations_.begin());
  value.object->class_name = section.path;
  value.type = {"IConfiguration"};
  sections_.push_back(value.object);
  return value;
}

std::optional<Section> Host::SectionOf(const Datum& datum) {
  const Object* object = datum.As("Configuration");
  if (object == nullptr) return std::nullopt;
  return Section{&configurations_[static_cast<std::size_t>((*object)["index"].value.AsInteger().value_or(0))],
                 object->class_name};
}

void Host::Defer(bool adds_providers, std::function<void()> callback) {
  if (!run_.IsCertain(born())) callback = [this, certain = std::move(callback)] { run_.Perhaps(certain); };
  (adds_providers ? provider_callbacks_ : service_callbacks_).push_back(std::move(callback));
}

void Host::Build() {
  for (const auto& callback : std::exchange(provider_callbacks_, {})) callback();
  for (const auto& callback : std::exchange(service_callbacks_, {})) callback();
  is_built_ = true;
}

void Host::NotePoll(Span call, bool is_endless) {
  const std::vector<Frame>& path = run_.tracer().path();
  if (starting_.has_yielded || starting_.poll.InSource() || ThreadOf(path) != starting_.span ||
      Innermost(path, Frame::Kind::kService) == nullptr || Innermost(path, Frame::Kind::kCallback) != nullptr)
    return;
  // What awaits a task that is kept in a variable shows only in the trace.
  const auto waits = [&](const Effect& effect) {
    return effect.kind == Effect::Kind::kWaited && effect.thread() == starting_.span;
  };
  if (std::ranges::any_of(run_.recorder().application().trace, waits)) return;
  starting_.poll = call;
  starting_.waits_for_good = is_endless;
}

bool Host::DelaysOthers() {
  const Names& names = run_.names();
  const auto is_hosted = [](const Service& each) { return each.type.name == "IHostedService"; };
  const auto starts_at_once = [&](const FileOutline& file) {
    return names.IsBuilt(file) && file.Names("ServicesStartConcurrently");
  };
  const int release = names.project() != nullptr ? names.project()->dotnet_release : 0;
  return (!starting_.executes || (release > 0 && release < kExecutesInBackgroundSince)) &&
         (is_web_ || std::any_of(services_.all().begin() + static_cast<std::ptrdiff_t>(services_started_),
                                 services_.all().end(), is_hosted)) &&
         std::ranges::none_of(names.solution().files(), starts_at_once);
}

void Host::Execute(const Datum& service, Span span) {
  starting_.executes |= !starting_.poll.InSource();
  run_.CallMethod(service, "ExecuteAsync", {UnknownDatum({Cause::kRunTime, "the token"}, span)}, span);
}

void Host::StartService(const Service& service) {
  std::vector<Listener>& listeners = run_.recorder().application().listeners;
  const std::size_t first = listeners.size();
  run_.Concurrently(service.span, [&] {
    const Datum instance = services_.Instance(service, {}, object_);
    starting_ = {.span = service.span, .has_yielded = false};
    if (!run_.CallMethod(instance, "StartAsync", {UnknownDatum({Cause::kRunTime, "the token"}, service.span)},
                         service.span))
      Execute(instance, service.span);
  });
  if (starting_.poll.InSource() && (starting_.waits_for_good || !starting_.has_yielded) && DelaysOthers())
    run_.Detached([&] { run_.tracer().Note(Effect::Kind::kBlocked, starting_.poll); });
  starting_ = {};
  for (Listener& listener : std::span(listeners).subspan(service.times.Is("1") ? listeners.size() : first))
    listener.threads = listener.threads.Is("1") ? service.times : Value::Unknown({Cause::kNestedLoops}, service.span);
}

void Host::Start(Span span) {
  Build();
  run_.tracer().Note(Effect::Kind::kLingered, span);
  while (services_started_ < services_.all().size()) {
    const Service& service = services_.all()[services_started_++];
    if (service.type.name == "IHostedService") run_.Detached([&] { StartService(service); });
  }
}

bool Host::ReachesKafka(const TypeName& type, int levels) {
  const ClassRef own = run_.ClassOf(type);
  if (!own) return run_.FindRow("<service>", type.name) != nullptr;
  const auto [known, is_new] = reaches_kafka_.try_emplace({type.name, levels}, false);
  if (!is_new) return known->second;
  Names& names = run_.names();
  const auto is_or_implements_it = [&](const FileOutline& file) {
    return names.solution().UsesKafka(file.file->id) &&
           (file.file->id == own->span.file || std::ranges::count(file.supertypes, BareName(type.name)) > 0);
  };
  bool reaches = std::ranges::any_of(names.solution().files(), is_or_implements_it);
  for (const Service& service : services_.all()) {
    if (!reaches && service.type.name == type.name) reaches = ReachesKafka(service.implementation, levels);
  }
  for (const Function& constructor : own->functions) {
    if (constructor.name != kConstructor || levels == 0) continue;
    for (const Variable& parameter : constructor.parameters)
      reaches = reaches || ReachesKafka(run_.Resolved(parameter.type, own, nullptr), levels - 1);
  }
  return known->second = reaches;
}

bool Host::IsMadeByFramework(ClassRef type, bool is_own_project) {
  Names& names = run_.names();
  if (type->is_abstract || type->is_enum || type->is_file || !type->type_variables.empty()) return false;
  const std::string name = names.FullName(type);
  if (!ReachesKafka({name}, kMostInjectionLevels)) return false;
  const bool is_registered =
      std::ranges::any_of(services_.all(), [&](const Service& each) { return each.implementation.name == name; });
  if (IsHostedService(names, type)) return services_.is_open() && !is_registered && is_own_project;
  const auto constructs_it = [&](const FileOutline& file) {
    return names.IsBuilt(file) && file.Constructs(type.SimpleName());
  };
  const auto constructor = std::ranges::find(type->functions, kConstructor, &Function::name);
  if (constructor == type->functions.end()) return DerivesFrom(names, type, "ControllerBase Controller");
  if (constructor->parameters.empty() || std::ranges::any_of(constructor->parameters, IsScalarType, &Variable::type) ||
      std::ranges::any_of(names.solution().files(), constructs_it))
    return false;
  // A library's consumer may be for another of the programs that share it.
  const auto is_of_package = [&](const TypeName& base) {
    return !names.FindClass(type, base.name) && !Contains(base.name, "Disposable") && base.name != kNextPart;
  };
  const bool is_in_use = is_own_project || std::ranges::any_of(type->supertypes, is_of_package);
  return names.solution().UsesKafka(type->span.file) ? is_in_use : is_in_use || is_registered;
}

void Host::Serve(Span span) {
  if (object_.object == nullptr) return;
  // Code that is not in view may run the host.
  if (services_started_ == 0 && (is_built_ || !service_callbacks_.empty() || object_.object->incomplete)) Start(span);
  const Application& application = run_.recorder().application();
  // A guess is only about consumers.
  if (application.workload != nullptr && application.workload->is_guess && !application.listeners.empty()) return;
  Names& names = run_.names();
  for (const FileOutline& outline : names.solution().files()) {
    if (!names.IsBuilt(outline) || !names.LeadsToKafka(outline.file->id)) continue;
    const CodeFile& file = names.loader().ReadCode(outline.file->id);
    for (const Class& each : file.classes) {
      const ClassRef type = {&file, &each};
      if (!run_.HasStepsToSpare() || !IsMadeByFramework(type, outline.project == names.project()) ||
          std::ranges::count(run_.ClassesMade(), type) > 0)
        continue;
      const Service service = {.implementation = {names.FullName(type)}, .span = each.span};
      IsHostedService(names, type) ? StartService(service)
                                   : void(services_.Activate(service.implementation, object_, each.span));
    }
  }
}

std::optional<Datum> Host::Supply(const TypeName& type, const Datum& unknown) {
  if (object_.object == nullptr || type.name == "[]") return std::nullopt;
  const bool is_of_host = run_.FindRow("<host>", type.name) != nullptr && !type.name.ends_with("Section");
  // A section is an IConfiguration too, so only a framework's argument is surely the root.
  const bool is_injected = unknown.value.cause.kind == Cause::kCaller;
  if (is_of_host ? !is_injected && type.name.starts_with("IConfiguration") : !is_injected || !is_built_)
    return std::nullopt;
  return services_.Find(type, object_, unknown.value.span);
}

bool Host::MayBindMore() { return ++objects_bound_ <= kMostObjectsBound; }

void Host::Refuse(RefusedProperty refused) {
  if (lenient_ == 0 && std::ranges::count(refused_, refused.span, &RefusedProperty::span) == 0)
    refused_.push_back(std::move(refused));
}

void Host::Conclude() {
  Application& application = run_.recorder().application();
  if (configurations_.empty() && object_.object == nullptr) return;
  const Lenient lenient(*this);
  services_.MakeAllOptions();
  for (Object* section : sections_) {
    if (section->incomplete && !section->class_name.empty())
      SectionOf({.object = section})->configuration->NoteOpaque(section->class_name);
  }
  FrameworkFacts& facts = application.framework_facts.emplace();
  facts.framework = &HostFramework();
  facts.sources_at_hand = true;
  std::ranges::copy_if(refused_, std::back_inserter(facts.refused), [&](const RefusedProperty& refused) {
    return ContainsIgnoreCase(refused.key, "kafka") || run_.names().solution().UsesKafka(refused.other.file);
  });
  ListLines(run_, configurations_, facts);
  facts.IndexLines();
}

}  // namespace kafkalint::csharp
