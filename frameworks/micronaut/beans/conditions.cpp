// The part of Context that decides @Requires and @Replaces.

#include <algorithm>
#include <utility>

#include "frameworks/micronaut/beans/context.h"
#include "model/text.h"

namespace kafkalint::micronaut {
namespace {

using jvm::Presence;

/// The constants of io.micronaut.context.env.Environment whose text is not their name in lower case.
constexpr std::pair<std::string_view, std::string_view> kEnvironmentConstants[] = {{"DEVELOPMENT", "dev"},
                                                                                   {"KUBERNETES", "k8s"},
                                                                                   {"AMAZON_EC2", "ec2"},
                                                                                   {"GOOGLE_COMPUTE", "gcp"},
                                                                                   {"CLOUD_FOUNDRY", "pcf"},
                                                                                   {"ORACLE_CLOUD", "oraclecloud"},
                                                                                   {"DIGITAL_OCEAN", "digitalocean"},
                                                                                   {"BARE_METAL", "baremetal"}};

Presence PresentIf(bool holds) { return holds ? Presence::kPresent : Presence::kAbsent; }

}  // namespace

std::vector<Value> EnvironmentsIn(jvm::JvmEvaluator& run, ClassRef scope, const Expr& list) {
  std::vector<Value> names;
  for (const Expr& item : list.kind == Expr::Kind::kList ? list.operands : std::vector{list}) {
    const std::vector<Datum> values = ItemsOf(run.EvaluateIn(scope, item));
    const bool is_constant =
        item.kind == Expr::Kind::kField ? item[0].text == "Environment" : item.kind == Expr::Kind::kName;
    if (is_constant && values.size() == 1 && !values[0].IsScalar() && item.text == Upper(item.text)) {
      const auto* const known =
          std::ranges::find(kEnvironmentConstants, item.text, [](auto& row) { return row.first; });
      names.push_back(Value::Known(
          known != std::end(kEnvironmentConstants) ? std::string(known->second) : Lower(item.text), item.span));
      continue;
    }
    for (const Datum& value : values) names.push_back(value.value);
  }
  return names;
}

std::vector<Annotation> RequirementsIn(jvm::ClassPath& program, ClassRef scope,
                                       const std::vector<Annotation>& annotations) {
  std::vector<Annotation> found;
  for (const Annotation& annotation : annotations) {
    if (!AfterLast(annotation.name, '.').starts_with("Require")) continue;
    const std::string api = program.ApiName(scope, annotation.name);
    if (api == "Requires") found.push_back(annotation);
    if (api == "Requirements") std::ranges::move(NestedAnnotations(annotation["value"]), std::back_inserter(found));
  }
  return found;
}

Presence Context::ByProperty(ClassRef scope, const Annotation& requirement) {
  const auto text = [&](std::string_view name) {
    const Expr& given = requirement[name];
    // StringUtils.TRUE and FALSE
    if (given.kind != Expr::Kind::kLiteral && IsAmong(given.text, "TRUE FALSE")) return Value::Known(Lower(given.text));
    return given ? run().EvaluateIn(scope, given).value : Value::Known("");
  };
  const bool wants_none = static_cast<bool>(requirement["missingProperty"]);
  const Value name = text(wants_none ? "missingProperty" : "property");
  const Value wanted = text("value");
  const Value unwanted = text("notEquals");
  const Value fallback = text("defaultValue");
  if (!name.IsKnown() || !wanted.IsKnown() || !unwanted.IsKnown() || !fallback.IsKnown()) return Presence::kDoubtful;
  std::optional<Value> value = resolver().Get(name.text, requirement.span);
  const bool exists = value || !resolver().NamesBelow(name.text).empty();
  if (!exists && resolver().gap) return Presence::kDoubtful;
  if (wants_none) return PresentIf(!exists);
  if (!value && !fallback.text.empty()) value = fallback;
  if (requirement["pattern"] && value) return Presence::kDoubtful;
  if (value && !value->IsKnown() && !(wanted.text + unwanted.text).empty()) return Presence::kDoubtful;
  const bool holds = !wanted.text.empty()     ? value && value->Is(wanted.text)
                     : !unwanted.text.empty() ? !value || !value->Is(unwanted.text)
                                              : exists || value;
  static constexpr std::string_view kListens[] = {"KafkaListener", "Consumer", "KStream"};
  if (!holds && program().loader().Mentions(scope.file->id, kListens)) {
    const std::string on = !wanted.text.empty() ? wanted.text : unwanted.Is("true") ? "false" : "true";
    recorder().application().switches.Set({.key = name.text, .value = Value::Known(on)});
  }
  return PresentIf(holds);
}

Presence Context::ByRequirement(ClassRef scope, const Annotation& requirement) {
  Presence presence = Presence::kPresent;
  for (const Expr& argument : requirement.arguments) {
    Presence own = Presence::kDoubtful;
    if (IsAmong(argument.text, "env notEnv")) {
      const std::vector<Value> names = EnvironmentsIn(run(), scope, argument[0]);
      const auto is_active = [&](const Value& name) { return std::ranges::count(launch_.environments, name.text) > 0; };
      const bool is_open = resolver().gap && resolver().gap->cause.kind == Cause::kUnknownProfiles;
      if (std::ranges::all_of(names, &Value::IsKnown) && !is_open)
        own = PresentIf(std::ranges::any_of(names, is_active) == (argument.text == "env"));
    } else if (IsAmong(argument.text, "property missingProperty")) {
      own = ByProperty(scope, requirement);
    } else if (IsAmong(argument.text, "value notEquals defaultValue pattern classes configuration sdk version os")) {
      own = requirement["beanProperty"] ? Presence::kDoubtful : Presence::kPresent;
    }
    presence = std::max(presence, own);
  }
  return presence;
}

Presence Context::ByReplacement(ClassRef type) {
  Presence presence = Presence::kPresent;
  for (const ClassRef other : classes_) {
    const Annotation* replaces = other == type ? nullptr : program().Annotated(other, other->annotations, "Replaces");
    if (replaces == nullptr) continue;
    const Expr& named = (*replaces)[(*replaces)["bean"] ? "bean" : "value"];
    if (!run().EvaluateIn(other, named).value.Is(type.BinaryName())) continue;
    Presence of_other = Presence::kPresent;
    for (const Annotation& each : RequirementsIn(program(), other, other->annotations))
      of_other = std::max(of_other, ByRequirement(other, each));
    if (of_other != Presence::kAbsent)
      presence = std::max(presence, of_other == Presence::kPresent ? Presence::kAbsent : Presence::kDoubtful);
  }
  return presence;
}

Presence Context::PresenceOf(ClassRef scope, const std::vector<Annotation>& annotations) {
  Presence presence = &annotations == &scope->annotations ? ByReplacement(scope) : Presence::kPresent;
  if (jvm::AnyAnnotation(program(), scope, annotations, "EachBean EachProperty") != nullptr)
    presence = std::max(presence, Presence::kDoubtful);
  for (const Annotation& each : RequirementsIn(program(), scope, annotations))
    presence = std::max(presence, ByRequirement(scope, each));
  for (const Annotation& annotation : annotations) {
    const ClassRef own = program().FindClass(scope, annotation.name);
    for (const Annotation& each : own ? RequirementsIn(program(), own, own->annotations) : std::vector<Annotation>())
      presence = std::max(presence, ByRequirement(own, each));
  }
  return presence;
}

}  // namespace kafkalint::micronaut
