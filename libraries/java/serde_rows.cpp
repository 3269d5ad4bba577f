#include <fmt/core.h>

#include <array>

#include "libraries/java/rows.h"
#include "model/text.h"
#include "resolve/code/clients.h"
#include "resolve/code/evaluator.h"

// Serializers that are passed as objects. Those of Spring that can also be configured by settings are turned into them.
namespace kafkalint::java_client {
namespace {

constexpr std::string_view kTrusted = "spring.json.trusted.packages";
constexpr std::string_view kUsesHeaders = "spring.json.use.type.headers";
constexpr std::string_view kAddsHeaders = "spring.json.add.type.headers";
constexpr std::string_view kDefaultType = "spring.json.value.default.type";

void Imply(Settings& settings, std::string_view key, Value value) {
  settings.Set({.key = std::string(key), .key_span = value.span, .value = std::move(value), .route = Route::kImplied});
}

Value ClassOf(const Datum& serde, Span where) {
  if (serde.object == nullptr || !Contains(serde.object->class_name, ".")) {
    return Value::Unknown({Cause::kObject}, where);
  }
  return Value::Known(serde.object->class_name, where, ValueType::kObject);
}

Datum NewJsonDeserializer(Call& call) {
  Settings& settings = call.self().settings;
  Imply(settings, kTrusted, Value::Known("", call.span));
  for (const Datum& argument : call.arguments) {
    if (argument.IsScalar() && argument.value.type == ValueType::kClass) {
      Imply(settings, kDefaultType, argument.value);
      call.self().fields["target"].datum = argument;
    } else if (argument.IsScalar() && argument.value.type == ValueType::kBool) {
      Imply(settings, kUsesHeaders, argument.value);
    } else if (!argument.type.name.ends_with("Mapper")) {
      Imply(settings, kTrusted, call.Unknown().value);
      const bool is_target = &argument == call.arguments.data() && !argument.type.name.ends_with("erializer");
      Imply(settings, is_target ? kDefaultType : kUsesHeaders, call.Unknown().value);
    }
  }
  // An anonymous subclass reads the class that is its type argument.
  if (call.run.program().loader().Text(call.span.file).substr(0, call.span.end).ends_with('}'))
    Imply(settings, kDefaultType, call.Unknown().value);
  return call.receiver;
}

Datum Trust(Call& call) {
  const Setting* earlier = call.self().settings.Find(kTrusted);
  Value packages = earlier != nullptr ? earlier->value : Value();
  for (const Datum& argument : call.arguments) {
    if (!packages.text.empty()) packages.text += ',';
    packages = Concatenate(packages, SettingValue(argument), call.span);
  }
  Imply(call.self().settings, kTrusted, call.run.IsCertain(call.self().born) ? packages : call.Unknown().value);
  return call.receiver;
}

Datum ConfigureOtherwise(Call& call) {
  Datum unknown = ReturnUnknown(call);
  for (const std::string_view key : {kTrusted, kUsesHeaders, kDefaultType})
    Imply(call.self().settings, key, unknown.value);
  return call.name.ends_with("serializer") ? unknown : call.receiver;
}

/// A setter, or its fluent form without an argument, which turns the headers off.
Datum SwitchHeaders(Call& call, std::string_view key) {
  const Datum given = call.size() > 0 ? call[0] : BoolDatum(false, call.span);
  Imply(call.self().settings, key, call.run.IsCertain(call.self().born) ? given.value : call.Unknown().value);
  return call.receiver;
}

constexpr std::string_view kJsonReaders = "JsonDeserializer|JacksonJsonDeserializer|JsonSerde|JacksonJsonSerde";
constexpr std::string_view kJsonWriters = "JsonSerializer|JacksonJsonSerializer";

constexpr auto kSerdeRows = std::to_array<ApiRow>({
    {kJsonReaders, "<init>", NewJsonDeserializer},
    {kJsonReaders, "addTrustedPackages|trustedPackages", Trust},
    {kJsonReaders, "setUseTypeHeaders|ignoreTypeHeaders", [](Call& call) { return SwitchHeaders(call, kUsesHeaders); }},
    {kJsonReaders, "setRemoveTypeHeaders|dontRemoveTypeHeaders|noTypeInfo", ReturnReceiver},
    {kJsonReaders, "*", ConfigureOtherwise},
    {kJsonWriters, "<init>", ReturnReceiver},
    {kJsonWriters, "setAddTypeInfo|noTypeInfo", [](Call& call) { return SwitchHeaders(call, kAddsHeaders); }},
    {kJsonWriters, "*",
     [](Call& call) {
       Imply(call.self().settings, kAddsHeaders, ReturnUnknown(call).value);
       return call.receiver;
     }},
    {"ErrorHandlingDeserializer|ErrorHandlingDeserializer2", "<init>",
     [](Call& call) {
       if (call.size() > 0) call.self().fields["delegate"].datum = call[0];
       return call.receiver;
     }},
});

}  // namespace

std::span<const ApiRow> SerdeRows() { return kSerdeRows; }

void SetSerde(Client& client, bool for_key, const Datum& serde, Span where) {
  if (serde.IsNull()) return;
  const std::string_view part = for_key ? "key" : "value";
  Settings& settings = client.settings;
  settings.Set({.key = fmt::format("{}.{}serializer", part, client.role == Role::kProducer ? "" : "de"),
                .key_span = where,
                .value = ClassOf(serde, where),
                .route = Route::kCode});
  const Object* configured = serde.object;
  if (configured != nullptr && !(*configured)["delegate"].unassigned) {
    Imply(settings, fmt::format("spring.deserializer.{}.delegate.class", part),
          ClassOf((*configured)["delegate"], where));
    configured = (*configured)["delegate"].object;
  }
  if (configured == nullptr || for_key) return;
  if (configured->incomplete && Contains(configured->api, "Json"))
    Imply(settings, client.role == Role::kProducer ? kAddsHeaders : kUsesHeaders,
          Value::Unknown({Cause::kUnfollowedChange}, where));
  for (const Setting& setting : configured->settings) {
    if (configured->incomplete) {
      Imply(settings, setting.key, Value::Unknown({Cause::kUnfollowedChange}, where));
    } else if (!setting.value.Is("") || settings.Find(setting.key) == nullptr) {
      settings.Set(setting);
    }
  }
}

}  // namespace kafkalint::java_client
