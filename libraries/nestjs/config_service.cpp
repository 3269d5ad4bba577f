#include "libraries/nestjs/config_service.h"

#include <array>

#include "languages/javascript/properties.h"
#include "languages/javascript/rows.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/evaluator.h"

namespace kafkalint::nestjs {
namespace {

using javascript::CallWith;
using javascript::PropertyOf;

/// Its items are the factories that are not run yet. It keeps what they "loaded", and the "validated" variables.
Object& Sources(Call& call) { return call.run.Global("NestJS's settings", "NestConfigService"); }

Datum ValueOfNamespace(Call& call, Object& factory) {
  if (factory["value"].unassigned)
    call.run.Detached([&] { factory.fields["value"].datum = CallWith(call, factory["function"], {}); });
  return factory["value"];
}

Datum Loaded(Call& call) {
  Object& sources = Sources(call);
  for (const Datum& factory : std::exchange(sources.items, {})) {
    call.run.Detached([&] {
      Datum part = javascript::SpreadOf(call, {});
      if (Object* named = factory.As("NestConfigFactory")) {
        javascript::SetProperty(call, part, (*named)["name"], ValueOfNamespace(call, *named));
      } else {
        part = CallWith(call, factory, {});
      }
      sources.fields["loaded"].datum = javascript::SpreadOf(call, std::array{sources["loaded"], part});
    });
  }
  return sources["loaded"];
}

Datum ForRoot(Call& call) {
  const Datum options = call.Given("", 0);
  if (!PropertyOf(call, options, "ignoreEnvFile").value.Is("true")) {
    for (const Datum& path : ItemsOf(PropertyOf(call, options, "envFilePath")))
      LoadEnvironmentFile(call, path.IsNull() ? Value::Known(".env") : PathOf(path), false);
  }
  Object& sources = Sources(call);
  if (const Datum validate = PropertyOf(call, options, "validate"); validate.object != nullptr) {
    const Datum copy = javascript::SpreadOf(call, std::array{Environment(call)});
    sources.fields["validated"].datum = CallWith(call, validate, {copy});
  } else if (const Datum schema = PropertyOf(call, options, "validationSchema"); schema.object != nullptr) {
    sources.fields["validated"].datum = javascript::Validated(call, schema, Environment(call));
  }
  if (const Datum factories = PropertyOf(call, options, "load"); !factories.IsNull())
    std::ranges::copy(ItemsOf(factories), std::back_inserter(sources.items));
  return call.Unknown();
}

/// Releases differ on whether a variable or a loaded key wins. They have the same name only where the key is made of
/// the variable.
Datum Get(Call& call) {
  const Datum& key = call[0];
  if (!key.IsScalar()) return call.UnknownFrom(key);
  const bool is_variable = key.value.text == Upper(key.value.text);
  const Datum loaded = Loaded(call);
  Datum value = javascript::PropertyAtPath(call, loaded, key);
  const bool is_open = value.object == nullptr && value.value.certainty == Certainty::kUnknown;
  const bool has_key = loaded.As("Map") != nullptr && loaded.object->settings.Find(key.value.text) != nullptr;
  if (value.IsNull() || (is_open && is_variable && !has_key)) {
    const Datum& validated = Sources(call)["validated"];
    const bool has_it = validated.As("Map") != nullptr && validated.object->settings.Find(key.value.text) != nullptr;
    value = has_it ? PropertyOf(call, validated, key.value.text) : EnvironmentVariable(call, key);
  }
  const bool is_options = call[1].As("Map") != nullptr && call[1].object->settings.Find("infer") != nullptr;
  return call.size() > 1 && !is_options ? javascript::OrElse(call, value, call[1]) : value;
}

Datum RegisterAs(Call& call) {
  const Datum factory = call.run.NewObject("NestConfigFactory", call.span);
  factory.object->fields = {{"name", {call[0]}}, {"function", {call[1]}}, {"KEY", {factory}}};
  if (call[1].IsFunction()) call[1].object->touched = true;
  return factory;
}

constexpr auto kConfigServiceRows = std::to_array<ApiRow>({
    {"::", "@nestjs/config.ConfigModule.forRoot", ForRoot},
    {"::", "@nestjs/config.ConfigModule.forFeature",
     [](Call& call) {
       Sources(call).items.push_back(call[0]);
       return call.Unknown();
     }},
    {"::", "@nestjs/config.registerAs", RegisterAs},
    {"NestConfigFactory", "operator()", [](Call& call) { return CallWith(call, call.self()["function"], {}); }},
    {"::", kConfigService, NewConfigService},
    {"<type>", "ConfigService", NewConfigService},
    {"NestConfigService", "get|getOrThrow", Get},
});

}  // namespace

std::span<const ApiRow> ConfigServiceRows() { return kConfigServiceRows; }

Datum NewConfigService(Call& call) { return call.run.NewObject("NestConfigService", call.span); }

std::optional<Datum> InjectedSettings(Call& call, const Datum& token) {
  if (token.As("NestConfigFactory") != nullptr) return ValueOfNamespace(call, *token.object);
  if (token.object != nullptr && token.object->api == kConfigService) return NewConfigService(call);
  return std::nullopt;
}

}  // namespace kafkalint::nestjs
