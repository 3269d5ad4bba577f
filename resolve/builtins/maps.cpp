#include "resolve/builtins/maps.h"

#include <algorithm>
#include <array>
#include <utility>

#include "model/limits.h"
#include "model/stage.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"

namespace kafkalint {
namespace {

/// Something unseen is laid over the settings, and may replace any of them.
void OpenOver(Settings& settings, const Value& cause) {
  settings.Open(cause.cause.Or({Cause::kUnfollowedChange, "the map"}), cause.span);
  for (Setting& setting : settings)
    setting.value.certainty = std::max(setting.value.certainty, Certainty::kReplaceable);
}

void SetPerhaps(Settings& settings, Setting setting, Span test) {
  const Setting* earlier = settings.Find(setting.key);
  if (earlier != nullptr && setting.value.IsKnown() && earlier->value.Is(setting.value.text)) return;
  Value either = Value::Unknown({Cause::kCondition}, setting.value.span);
  if (test.InSource()) either.via.push_back(test);
  NoteOrigin(either, setting.value);
  if (earlier != nullptr) NoteOrigin(either, earlier->value);
  setting.value = std::move(either);
  settings.Set(std::move(setting));
}

/// The code in the same branch sees the setting. After it, the key may as well have its earlier value.
/// A copy without that list, which grows with each line that sets the key.
Setting WithoutOverridden(Setting& setting) {
  std::vector<Span> lines = std::exchange(setting.overrode, {});
  Setting copy = setting;
  setting.overrode = std::move(lines);
  return copy;
}

void SetInBranch(Call& call, Object& map, Setting setting) {
  const auto found = std::ranges::find(map.settings, setting.key, &Setting::key);
  const bool is_set = found != map.settings.end();
  const std::optional<Setting> earlier = is_set ? std::optional(WithoutOverridden(*found)) : std::nullopt;
  const std::size_t overridden = is_set ? found->overrode.size() : 0;
  const std::string key = setting.key;
  map.settings.Set(std::move(setting));
  const bool is_default =
      call.run.KeepsDefaults() && map.settings.Find(key) != nullptr && map.settings.Find(key)->value.IsKnown();
  // It fills in for what an unseen source may not have given.
  if (is_default && (earlier ? !earlier->value.IsKnown() : map.settings.visibility() == Visibility::kOpen)) return;
  const bool keeps_earlier = call.run.KeepsDefaults() && earlier && earlier->value.IsKnown();
  call.run.BlurLater(map.born, [&map, key, earlier, overridden, keeps_earlier, test = call.run.OpenTest()] {
    const auto reached = std::ranges::find(map.settings, key, &Setting::key);
    if (reached == map.settings.end()) return;
    Setting changed = WithoutOverridden(*reached);
    if (earlier) {
      std::vector<Span> lines = std::move(reached->overrode);
      lines.resize(std::min(overridden, lines.size()));
      *reached = *earlier;
      reached->overrode = std::move(lines);
    } else {
      map.settings.Remove(key);
    }
    if (!keeps_earlier || changed.value.IsKnown()) SetPerhaps(map.settings, std::move(changed), test);
  });
}

Datum Entry(Evaluator& run, const Datum& key, const Datum& value, Span span) {
  Datum entry = run.NewObject("Entry", span);
  entry.object->fields = {{"key", {key}}, {"value", {value}}};
  return entry;
}

Datum ValueIn(const Object& map, const Setting& setting) {
  return map[setting.key].object != nullptr ? map[setting.key] : Datum{setting.value};
}

/// A constant of an enum is known by its name.
Datum KeyOf(const Datum& key) {
  return key.object != nullptr && (*key.object)["<name>"].IsScalar() ? Datum{(*key.object)["<name>"].value} : key;
}

/// A pointer or a branch that is running may still lead to a dropped slot, so it moves to an object that nothing reads.
Object& NewHolderOfDropped(Call& call) { return *call.run.NewObject("Dropped", call.span).object; }

void DropField(Call& call, Object& map, const std::string& name) {
  if (auto node = map.fields.extract(name)) NewHolderOfDropped(call).fields.insert(std::move(node));
}

void Absorb(Call& call, Object& map, const Datum& source) {
  if (const Object* entry = source.As("Entry")) return PutEntry(call, map, (*entry)["key"], (*entry)["value"]);
  if (source.As("List") != nullptr) {
    for (const Datum& item : ItemsOf(source)) Absorb(call, map, item.As("List") != nullptr ? Datum() : item);
    return;
  }
  map.touched = true;
  map.put_by.clear();
  if (call.run.IsCertain(map.born)) {
    PutAll(map.settings, source, true, call.span);
  } else {
    const Settings added = SettingsOf(source, call.span);
    if (added.visibility() == Visibility::kOpen) OpenOver(map.settings, added.gap());
    for (const Setting& setting : added) SetInBranch(call, map, setting);
  }
  if (const Object* other = source.As("Map"); other != nullptr && other != &map) {
    for (const Setting& setting : other->settings) DropField(call, map, setting.key);
    map.fields.insert(other->fields.begin(), other->fields.end());
    map.items.insert(map.items.end(), other->items.begin(), other->items.end());
  }
}

/// A new map of the arguments, which are other maps or entries; a capacity is passed over.
Datum MapOfArguments(Call& call) {
  Datum map = NewMap(call.run, {}, call.span);
  for (const Datum& argument : call.arguments) {
    const bool is_number = argument.IsScalar() || ScalarTypeOf(argument.type.name);
    if (!is_number) Absorb(call, *map.object, argument);
  }
  return map;
}

Datum MapOfPairs(Call& call) {
  Datum map = NewMap(call.run, {}, call.span);
  for (std::size_t i = 0; i + 1 < call.size(); i += 2) PutEntry(call, *map.object, call[i], call[i + 1]);
  return map;
}

/// Kafka reads only a Properties' own entries and not its defaults, where a lookup reads both.
Datum NewProperties(Call& call) {
  Datum map = NewMap(call.run, {}, call.span);
  if (call.size() == 1 && !call[0].IsScalar())
    map.object->settings.Open({Cause::kAddedBy, "the default Properties"}, call.span);
  return map;
}

Datum Copy(Call& call) {
  call.arguments.insert(call.arguments.begin(), call.receiver);
  return MapOfArguments(call);
}

Datum Put(Call& call) {
  Datum value = call[1];
  if (value.object == nullptr) value.value = call.Passed(1);
  PutEntry(call, call.self(), call[0], value);
  return call.receiver;
}

Datum PutIfAbsent(Call& call) {
  const Settings& settings = call.self().settings;
  if (call[0].value.IsKnown() && settings.Find(call[0].value.text) != nullptr) return call.Unknown();
  if (settings.visibility() == Visibility::kOpen && call.size() == 2) call.arguments[1] = AsFallback(call[1]);
  return Put(call);
}

Datum Get(Call& call) {
  const Object& map = call.self();
  if (call[0].object != nullptr) {
    call.arguments[0] = KeyOf(call[0]);
    // A framework that binds a file to the map takes "order-made" for the constant ORDER_MADE.
    const auto spells_it = [&](const Setting& each) { return WordsOf(each.key) == WordsOf(call[0].value.text); };
    const auto written = std::ranges::find_if(map.settings, spells_it);
    if (written != map.settings.end() && map.settings.Find(call[0].value.text) == nullptr)
      call.arguments[0].value.text = written->key;
  }
  if (!call[0].value.IsKnown()) return call.Unknown();
  if (IsEnvironment(map))
    return call.size() > 1 ? VariableOr(call, call[0], call[1]) : EnvironmentVariable(call, call[0]);
  if (const Setting* setting = map.settings.Find(call[0].value.text)) {
    call.run.recorder().NoteOwnLine(setting->key_span);
    return ValueIn(map, *setting);
  }
  const bool is_complete = map.settings.visibility() == Visibility::kClosed;
  if (call.size() > 1) return is_complete ? call[1] : AsFallback(call[1]);
  if (is_complete) return NullDatum(call.span);
  return {.value = Value::Unknown({Cause::kLookUp, call[0].value.text}, call.span), .may_be_unset = true};
}

Datum ContainsKey(Call& call) {
  const Datum found = Get(call);
  return found.value.IsKnown() ? BoolDatum(!found.IsNull(), call.span) : call.Unknown();
}

Datum Remove(Call& call) {
  Object& map = call.self();
  const Setting* setting = call[0].value.IsKnown() ? map.settings.Find(call[0].value.text) : nullptr;
  Datum removed = setting != nullptr ? ValueIn(map, *setting) : call.Unknown();
  if (setting != nullptr && call.run.IsCertain(map.born)) {
    map.settings.Remove(call[0].value.text);
  } else if (setting != nullptr) {
    SetPerhaps(map.settings, {.key = setting->key, .key_span = setting->key_span, .route = Route::kImplied},
               call.run.OpenTest());
  } else if (!call[0].value.IsKnown()) {
    map.settings = SettingsOf(call.Unknown(), call.span);
  }
  return removed;
}

Datum Entries(Call& call) {
  const Object& map = call.self();
  Datum list = call.run.NewList({}, call.span);
  list.object->incomplete = map.settings.visibility() == Visibility::kOpen;
  for (const Setting& setting : map.settings) {
    const auto constant =
        std::ranges::find(map.items, setting.key, [](const Datum& each) { return KeyOf(each).value.text; });
    const Datum key = constant != map.items.end() ? *constant : KnownDatum(setting.key, setting.key_span);
    const bool wants_values = call.name == "values" || call.name == "getValues";
    list.object->items.push_back(ContainsIgnoreCase(call.name, "entr")
                                     ? Entry(call.run, key, ValueIn(map, setting), call.span)
                                 : wants_values ? ValueIn(map, setting)
                                                : key);
  }
  return list;
}

Datum ForEach(Call& call) {
  const Expr* lambda = call[0].object != nullptr ? call[0].object->lambda : nullptr;
  const bool takes_entry = lambda != nullptr && lambda->kind == Expr::Kind::kLambda && lambda->operands.size() == 2;
  call.run.ForEachItem(call.receiver, [&](const Datum& item) {
    const Object* entry = item.As("Entry");
    if (takes_entry) {
      call.run.Apply(call[0], {item}, call.span);
    } else {
      call.run.Apply(call[0], {entry != nullptr ? (*entry)["key"] : item, entry != nullptr ? (*entry)["value"] : item},
                     call.span);
    }
  });
  return call.Unknown();
}

/// What is done to the map cannot be followed, so nothing in it can be trusted.
Datum Scramble(Call& call) {
  call.self().settings = SettingsOf(call.Unknown(), call.span);
  DropFields(call, call.self());
  return ReturnUnknown(call);
}

constexpr auto kMapRows = std::to_array<ApiRow>({
    {"HashMap|LinkedHashMap|TreeMap|ConcurrentHashMap|Hashtable", "<init>", MapOfArguments},
    {"EnumMap", "<init>",
     [](Call& call) { return call[0].As("Map") != nullptr ? MapOfArguments(call) : NewMap(call.run, {}, call.span); }},
    {"Properties", "<init>", NewProperties},
    {"::", "mapOf|mutableMapOf|hashMapOf|linkedMapOf|emptyMap", MapOfArguments},
    {"Map::|ImmutableMap::", "ofEntries|copyOf|builder", MapOfArguments},
    {"Maps::", "newHashMap|newLinkedHashMap|newConcurrentMap|newHashMapWithExpectedSize|fromProperties",
     MapOfArguments},
    {"Utils::", "mkMap|mkProperties|propsToMap|propsToStringMap", MapOfArguments},
    {"Map::|ImmutableMap::", "of", MapOfPairs},
    {"Collections::", "singletonMap|emptyMap", MapOfPairs},
    {"Collections::", "unmodifiableMap|synchronizedMap", ReturnFirstArgument},
    {"::", "buildMap",
     [](Call& call) {
       Datum map = NewMap(call.run, {}, call.span);
       call.run.Apply(call[call.size() - 1], {}, call.span, &map);
       return map;
     }},
    {"Map", "put|set|setProperty", Put},
    {"Map", "putIfAbsent", PutIfAbsent},
    {"Map", "putAll",
     [](Call& call) {
       Absorb(call, call.self(), call[0]);
       return call.receiver;
     }},
    {"Map", "plus|toMap|toMutableMap|toProperties|clone", Copy},
    {"Map", "build", ReturnReceiver},
    {"Map", "get|getProperty|getOrDefault|getValue", Get},
    {"Map", "containsKey", ContainsKey},
    {"Map", "remove", Remove},
    {"Map", "entrySet|getEntries|keySet|getKeys|stringPropertyNames|values|getValues", Entries},
    {"Map", "forEach", ForEach},
    {"Map",
     "size|getSize|isEmpty|isNotEmpty|containsValue|list|store|map|filter|filterKeys|filterValues|mapKeys|mapValues",
     ReturnUnknown},
    {"Map", "*", Scramble},
    {"Map::|Utils::", "entry|mkEntry", [](Call& call) { return Entry(call.run, call[0], call[1], call.span); }},
    {"Pair|SimpleEntry", "<init>", [](Call& call) { return Entry(call.run, call[0], call[1], call.span); }},
    {"String", "to", [](Call& call) { return Entry(call.run, call.receiver, call[0], call.span); }},
    {"Entry", "getKey|getFirst|component1", [](Call& call) { return call.self()["key"]; }},
    {"Entry", "getValue|getSecond|component2", [](Call& call) { return call.self()["value"]; }},
});

}  // namespace

std::span<const ApiRow> MapRows() { return kMapRows; }

Datum NewMap(Evaluator& run, Settings settings, Span span) {
  Datum map = run.NewObject("Map", span);
  map.object->settings = std::move(settings);
  return map;
}

void PutEntry(Call& call, Object& map, const Datum& given_key, const Datum& value) {
  const Datum key = KeyOf(given_key);
  if (given_key.object != nullptr && key.IsScalar()) map.items.push_back(given_key);
  map.touched = true;
  if (!key.IsScalar() || std::cmp_greater_equal(std::ranges::distance(map.settings), kMostSettings)) {
    const Cause cause = key.IsScalar() ? Cause{Cause::kTooManySettings} : Cause{Cause::kRunTime, "a key"};
    OpenOver(map.settings, Value::Unknown(cause, call.span));
    call.run.Escape(value, call.span);
    return;
  }
  const std::string& name = key.value.text;
  Setting setting{.key = name, .key_span = key.value.span, .value = SettingValue(value), .route = Route::kCode};
  // A copied entry that a framework implied has no line, and must not be taken for the user's.
  if (!setting.key_span.InSource()) setting.route = Route::kImplied;
  DropField(call, map, name);
  if (value.object != nullptr) map.fields[name] = {value, map.born};
  if (!call.run.IsCertain(map.born)) {
    map.put_by.erase(name);
    return SetInBranch(call, map, std::move(setting));
  }
  const Scope* frame = &call.scope.Frame();
  const Setting* earlier = map.settings.Find(name);
  const bool is_duplicate =
      std::exchange(map.put_by[name], frame) == frame && earlier != nullptr && earlier->key_span != setting.key_span;
  is_duplicate ? map.settings.SetAgain(std::move(setting)) : map.settings.Set(std::move(setting));
}

void DropFields(Call& call, Object& holder) { holder.fields.swap(NewHolderOfDropped(call).fields); }

void PutAll(Settings& target, const Datum& source, bool certain, Span where, Span test) {
  const Settings added = SettingsOf(source, where);
  if (added.visibility() == Visibility::kOpen) OpenOver(target, added.gap());
  if (certain) return target.Overlay(added);
  for (const Setting& setting : added) SetPerhaps(target, setting, test);
}

}  // namespace kafkalint
