#include "languages/csharp/host/services.h"

#include <algorithm>

#include "languages/csharp/evaluator.h"
#include "languages/csharp/forms.h"

namespace kafkalint::csharp {
namespace {

constexpr std::size_t kDeepestInjection = 12;

std::string Spelled(const TypeName& type) {
  std::string text = type.name;
  for (const TypeName& argument : type.arguments) text += "<" + Spelled(argument) + ">";
  return text;
}

/// An open generic type, or an argument that is not known, matches any.
bool Serves(const TypeName& registered, const TypeName& wanted) {
  if (registered.name != wanted.name) return false;
  return registered.arguments.size() != wanted.arguments.size() ||
         std::ranges::equal(registered.arguments, wanted.arguments, [](const TypeName& one, const TypeName& other) {
           return one.name.empty() || other.name.empty() || Serves(one, other);
         });
}

}  // namespace

void Services::Add(Service service) {
  service.is_certain = run_.IsCertain(run_.host().born());
  service.times = run_.Times();
  services_.push_back(std::move(service));
}

bool Services::Has(const TypeName& type) const {
  return std::ranges::any_of(services_, [&](const Service& each) { return Serves(each.type, type); });
}

std::vector<const Service*> Services::Matching(const TypeName& type, const std::string& key, const Datum& provider) {
  std::vector<const Service*> found;
  // NOLINTNEXTLINE(modernize-loop-convert): a factory may register more.
  for (std::size_t i = 0; i < services_.size(); ++i) {
    if (services_[i].key == key && Serves(services_[i].type, type)) found.push_back(&services_[i]);
  }
  const ClassRef own = run_.ClassOf(type);
  if (!found.empty() || (!own && run_.FindRow("<service>", type.name) == nullptr)) return found;
  // Only its result tells the type of such a factory.
  // NOLINTNEXTLINE(modernize-loop-convert): it may register more.
  for (std::size_t i = 0, count = services_.size(); i < count; ++i) {
    const Service& service = services_[i];
    if (!service.type.name.empty() || service.key != key || std::ranges::count(being_made_, &service) > 0) continue;
    const Datum made = Instance(service, {}, provider);
    const bool is_instance = own && made.object != nullptr && made.object->kind == Object::Kind::kInstance;
    if (Serves(made.type, type) ||
        (is_instance && std::ranges::count(run_.names().Lineage(made.object->owner), own) > 0))
      found.push_back(&service);
  }
  return found;
}

Datum Services::Instance(const Service& service, const TypeName& wanted, const Datum& provider) {
  using enum Service::Lifetime;
  TypeName implementation = service.implementation;
  if (implementation.arguments.empty()) implementation.arguments = wanted.arguments;
  const ClassRef own = run_.ClassOf(implementation);
  // Another copy matters only where it may have a client of its own.
  const bool is_shared = service.lifetime == kSingleton || (own && !run_.names().solution().UsesKafka(own->span.file));
  const std::tuple key(&service, Spelled(service.make ? TypeName() : implementation),
                       is_shared ? nullptr : provider.object);
  const auto earlier = made_.find(key);
  if (earlier != made_.end() && (is_shared || service.lifetime == kScoped || !HoldsClient(earlier->second.object)))
    return earlier->second;
  if (being_made_.size() > kDeepestInjection || std::ranges::count(being_made_, &service) > 0 ||
      !run_.HasStepsToSpare())
    return UnknownDatum({Cause::kCircular, std::string(BareName(wanted.name))}, service.span);
  being_made_.push_back(&service);
  Datum made;
  const auto make = [&] {
    made = service.make ? service.make(provider) : Activate(implementation, provider, service.span);
  };
  const bool outlives_round = service.lifetime == kScoped && run_.RepeatsOn(provider.object->born);
  service.lifetime == kSingleton || outlives_round ? run_.Detached(make) : make();
  being_made_.pop_back();
  return made_[key] = made;
}

Datum Services::Activate(const TypeName& type, const Datum& provider, Span span, std::vector<Datum> given) {
  return run_.MakeWith(type, span, [&](const Variable& parameter, const TypeName& wanted) {
    const auto fits = std::ranges::find_if(given, [&](const Datum& each) {
      return IsScalarType(wanted) ? each.object == nullptr : BareName(each.type.name) == BareName(wanted.name);
    });
    if (fits != given.end()) {
      Datum argument = *fits;
      given.erase(fits);
      return argument;
    }
    std::string key;
    for (const Annotation& attribute : parameter.annotations)
      key = Display(run_.EvaluateIn(run_.ClassOf(type), attribute["value"]).value);
    if (std::optional<Datum> found = Find(wanted, provider, parameter.span, key)) return *std::move(found);
    if (parameter.initial && !is_open_) return Datum{.unassigned = true};
    return UnknownDatum({Cause::kNotFound, std::string(BareName(wanted.name))}, parameter.span);
  });
}

std::optional<Datum> Services::Find(const TypeName& type, const Datum& provider, Span span, const std::string& key) {
  if (type.name.empty()) return std::nullopt;
  if (type.name == "[]" && type.arguments.size() == 1 && !type.arguments[0].name.empty() && !Has(type)) {
    std::vector<Datum> items;
    bool is_whole = !is_open_;
    for (const Service* service : Matching(type.arguments[0], key, provider)) {
      items.push_back(Instance(*service, type.arguments[0], provider));
      is_whole = is_whole && service->is_certain && service->times.Is("1");
    }
    if (items.empty()) return std::nullopt;
    Datum list = run_.NewList(std::move(items), span);
    list.object->incomplete = !is_whole;
    return list;
  }
  // The last one wins, and under a condition so may an earlier one.
  std::optional<Datum> found;
  const std::vector<const Service*> matching = Matching(type, key, provider);
  for (auto service = matching.rbegin(); service != matching.rend(); ++service) {
    const Datum made = Instance(**service, (*service)->type.name.empty() ? TypeName() : type, provider);
    found = found ? run_.Merge(*found, made) : made;
    if ((*service)->is_certain) break;
  }
  const ApiRow* row = found ? nullptr : run_.FindRow("<host>", type.name);
  if (row == nullptr) return found;
  Call call{run_, run_.NewScope({}), span, type.name, provider, {{.type = type}}};
  return row->run(call);
}

void Services::Configure(const TypeName& type, const std::string& name, bool is_late, OptionsStep step) {
  OptionsPlan& plan = options_[Spelled(type) + " " + name];
  plan.type = type;
  plan.made.reset();
  if (!run_.IsCertain(run_.host().born()))
    step = [this, certain = std::move(step)](const Datum& options) { run_.Perhaps([&] { certain(options); }); };
  (is_late ? plan.late_steps : plan.steps).push_back(std::move(step));
}

Datum Services::MakeOptions(OptionsPlan& plan, Span span) {
  if (plan.made) return *plan.made;
  Datum options;
  run_.Detached([&] {
    Call call{run_, run_.NewScope({}), span, kConstructor};
    plan.made = options = run_.Make(plan.type, call);
    for (const std::vector<OptionsStep>& steps : {plan.steps, plan.late_steps}) {
      for (const OptionsStep& step : steps) step(options);
    }
  });
  return options;
}

Datum Services::Options(const TypeName& type, const std::string& name, Span span) {
  const auto plan = options_.find(Spelled(type) + " " + name);
  if (plan != options_.end() && !type.name.empty()) return MakeOptions(plan->second, span);
  return run_.Typed(UnknownDatum({Cause::kNotFound, std::string(BareName(type.name))}, span), {}, type);
}

void Services::MakeAllOptions() {
  for (auto& [name, plan] : options_) {
    if (run_.HasStepsToSpare()) MakeOptions(plan, {});
  }
}

}  // namespace kafkalint::csharp
