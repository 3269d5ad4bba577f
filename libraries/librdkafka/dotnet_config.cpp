#include "libraries/librdkafka/dotnet_config.h"

#include <algorithm>
#include <vector>

#include "languages/csharp/evaluator.h"
#include "languages/csharp/host/binder.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"

namespace kafkalint::librdkafka {
namespace {

struct TypedProperty {
  enum Owner : std::uint8_t { kAll, kProducer, kConsumer };

  std::string_view name;
  std::string_view key;
  std::string_view type;
  Owner owner = kAll;
  /// The binder passes over one without.
  bool has_getter = true;
  Version since;
};

struct EnumMember {
  std::string_view type;
  std::string_view name;
  /// What librdkafka gets.
  std::string_view word;
  int number = 0;
};

std::span<const TypedProperty> TypedProperties() {
  using enum TypedProperty::Owner;
  static constexpr TypedProperty kProperties[] = {
#include "libraries/librdkafka/generated/dotnet_properties.inc"
  };
  return kProperties;
}

constexpr EnumMember kEnumMembers[] = {
#include "libraries/librdkafka/generated/dotnet_enums.inc"
};

const TypedProperty& PropertyNamed(std::string_view name) {
  return *std::ranges::lower_bound(TypedProperties(), name, {}, &TypedProperty::name);
}

bool IsEnum(const TypedProperty& property) {
  return std::ranges::count(kEnumMembers, property.type, &EnumMember::type) > 0;
}

/// What the setter stores.
Datum AsStored(const TypedProperty& property, Datum value) {
  if (!value.IsScalar() || !IsEnum(property)) return value.object != nullptr ? Datum{value.value} : value;
  const auto* member = std::ranges::find_if(kEnumMembers, [&](const EnumMember& each) {
    return each.type == property.type && (each.name == value.value.text || value.value.AsInteger() == each.number);
  });
  if (member == std::end(kEnumMembers)) return UnknownDatum({Cause::kUnsupportedForm}, value.value.span);
  value.value.text = member->word;
  value.value.type = ValueType::kText;
  return value;
}

Datum GetProperty(Call& call, const TypedProperty& property) {
  Datum value = Builtin(call, "Map", "get", call.receiver, {KnownDatum(std::string(property.key), {})});
  if (!value.IsScalar()) return value;
  for (const EnumMember& member : kEnumMembers) {
    if (member.type == property.type && member.word == value.value.text) value.value.text = member.name;
  }
  return csharp::AsType(call, value, {std::string(property.type)}).value_or(call.Unknown());
}

Datum UseProperty(Call& call) {
  const TypedProperty& property = PropertyNamed(call.name);
  if (call.size() == 0) return GetProperty(call, property);
  const Datum key = KnownDatum(std::string(property.key), call.span);
  if (call[0].IsNull()) return Builtin(call, "Map", "remove", call.receiver, {key});
  Datum value = AsStored(property, call[0]);
  if (!value.value.span.InSource()) value.value.span = call.span;
  NoteOrigin(value.value, Value::Unknown({}, call.span));
  PutSetting(call, call.self(), key, value);
  return {};
}

/// The member of this name, or with no argument a list of all.
Datum UseEnum(Call& call) {
  std::vector<Datum> members;
  for (const EnumMember& member : kEnumMembers) {
    if (member.type != call.name || (call.size() > 0 && !call[0].value.Is(member.name))) continue;
    members.emplace_back(KnownDatum(std::string(member.name), call.span)).type = {std::string(member.type)};
  }
  if (call.size() == 0) return call.run.NewList(std::move(members), call.span);
  return members.empty() ? call.Unknown() : members[0];
}

/// It shares the dictionary, or the other settings, that it is given.
Datum ConstructConfig(Call& call) {
  if (call.size() == 0) return NewDotnetConfig(call, call.name);
  const Datum& given = call[0].object != nullptr && call[0].object->owner ? (*call[0].object)["<base>"] : call[0];
  if (given.As("Map") != nullptr) return given;
  Datum config = NewDotnetConfig(call, call.name);
  PutEach(call, *config.object, call[0]);
  return config;
}

Datum BindConfig(Call& call) {
  const csharp::Section section = *csharp::Run(call).host().SectionOf(call[0]);
  const std::optional<Version> version = DotnetVersion(call);
  const auto own = call.name == "ConsumerConfig"   ? TypedProperty::kConsumer
                   : call.name == "ProducerConfig" ? TypedProperty::kProducer
                                                   : TypedProperty::kAll;
  for (const TypedProperty& property : TypedProperties()) {
    if (!property.has_getter || (property.owner != TypedProperty::kAll && property.owner != own) ||
        (version && *version < property.since))
      continue;
    const std::string path = section[property.name].path;
    const std::optional<Setting> line = section.configuration->Line(path, call.span);
    // A variable that no known deployment sets may still name the group.
    if (!line && property.key == "group.id") section.configuration->Read(call, path);
    if (!line) continue;
    const Datum value = AsStored(property, csharp::Converted(call, *line, {line->value}, {std::string(property.type)}));
    PutEntry(call, call.self(), KnownDatum(std::string(property.key), line->key_span), value);
    call.self().put_by.clear();
    const auto entry = std::ranges::find(call.self().settings, property.key, &Setting::key);
    if (entry == call.self().settings.end()) continue;
    entry->route = Route::kConverted;
    entry->overrode.insert(entry->overrode.end(), line->overrode.begin(), line->overrode.end());
  }
  csharp::MarkBound(call, section, call.self().settings);
  return call.receiver;
}

}  // namespace

Datum NewDotnetConfig(Call& call, std::string_view type) {
  Datum config = NewMap(call.run, {}, call.span);
  config.type = {std::string(type)};
  return config;
}

std::span<const ApiRow> DotnetConfigRows() {
  static const std::vector<ApiRow> kRows = [] {
    constexpr std::string_view kClasses = "ConsumerConfig|ProducerConfig|AdminClientConfig|ClientConfig";
    std::vector<ApiRow> rows = {{"::", kClasses, ConstructConfig},
                                {"<bound>", kClasses, BindConfig},
                                {"<service>", kClasses, ReturnUnknown},
                                {"Map", "Set",
                                 [](Call& call) {
                                   PutSetting(call, call.self(), call[0], {call.Passed(1)});
                                   return call.Unknown();
                                 }},
                                {"Map", "Get", [](Call& call) { return Builtin(call, "Map", "get"); }},
                                {"Map", "ThrowIfContainsNonUserConfigurable", ReturnReceiver}};
    for (const TypedProperty& property : TypedProperties()) rows.push_back({"<property>", property.name, UseProperty});
    for (const EnumMember& member : kEnumMembers) rows.push_back({"<enum>", member.type, UseEnum});
    return rows;
  }();
  return kRows;
}

}  // namespace kafkalint::librdkafka
