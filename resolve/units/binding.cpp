#include "resolve/units/binding.h"

#include <algorithm>

#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/operators.h"
#include "resolve/units/unit_evaluator.h"

namespace kafkalint {
namespace {

constexpr std::size_t kDeepestField = 6;
/// Classes that hold each other several times would otherwise multiply.
constexpr std::size_t kMostFieldsBound = 5'000;

/// None for a type that only gives a scalar another name, such as an enum.
ClassRef BoundClass(Call& call, ClassRef scope, const TypeName& type) {
  const ClassRef own = type.name.empty() ? ClassRef{} : call.run.program().FindClass(scope, type.name);
  return own && !own->is_abstract && !own->is_enum ? own : ClassRef{};
}

Datum AsBoolean(Call& call, const Datum& setting) {
  call.run.recorder().alternatives().NoteComparison(setting.value, Value::Known("true"));
  Datum truth = setting;
  if (truth.value.Is("1") || truth.value.Is("0")) truth.value.text = truth.value.Is("1") ? "true" : "false";
  return Convert(std::move(truth), ValueType::kBool);
}

Datum AsItems(Call& call, const Datum& text, bool is_json) {
  if (is_json) return ReadAs(call, text, Syntax::kJson);
  std::vector<Datum> items;
  for (const std::string_view piece :
       text.value.text.empty() ? std::vector<std::string_view>() : Split(text.value.text, ','))
    items.emplace_back(text).value.text = piece;
  return call.run.NewList(std::move(items), text.value.span);
}

class FieldBinder {
 public:
  FieldBinder(Call& call, const FieldLookup& lookup, const FieldRules& rules)
      : call_(call), run_(UnitRun(call)), lookup_(lookup), rules_(rules) {}

  /// Whether the source surely has a value for any field.
  bool Bind(Object& target) {
    bool has_any = false;
    std::set<std::string_view> seen;
    for (const ClassRef owner : std::vector(run_.units().Lineage(target.owner))) {
      for (const Variable& field : owner->fields) {
        if (!seen.insert(field.name).second || ++bound_ > kMostFieldsBound) continue;
        path_.push_back({owner, &field});
        const ClassRef nested = BoundClass(call_, owner, field.type);
        has_any |= nested ? BindObject(target, nested) : BindValue(target);
        path_.pop_back();
      }
    }
    return has_any;
  }

 private:
  bool BindObject(Object& target, ClassRef type) {
    const auto holds_itself = [&](const FieldRef& above) { return above.owner == type; };
    if (path_.size() > kDeepestField || std::ranges::any_of(path_, holds_itself)) return false;
    Slot& slot = run_.FieldSlot(target, path_.back().variable->name, false);
    if (const Datum given = lookup_(path_); given.object != nullptr && given.object->owner) {
      run_.WriteSlot(slot, given);
      return true;
    }
    const bool has_object = slot.datum.object != nullptr && slot.datum.object->owner;
    const Datum object = rules_.remake ? rules_.remake(type) : has_object ? slot.datum : run_.Blank(type, call_.span);
    if (object.object == nullptr || !object.object->owner) return false;
    // A field that is a struct is as old as its holder.
    if (!has_object) object.object->born = target.born;
    const bool has_any = Bind(*object.object);
    if (has_any || !has_object) slot.datum = object;
    return has_any;
  }

  bool BindValue(Object& target) {
    const FieldRef field = path_.back();
    // Finding a field's value takes as long as many steps of code.
    run_.recorder().application().steps += 20;
    Datum given = lookup_(path_);
    if (given.unassigned && !rules_.refine) return false;
    const bool is_given = !given.unassigned && !given.may_be_unset;
    Slot& slot = run_.FieldSlot(target, field.variable->name, false);
    Datum value = given.unassigned ? slot.datum : given.IsNull() ? given : GivenOr(call_, given, slot.datum);
    if (value.unassigned) return false;
    if (rules_.refine) value = rules_.refine(target, field, std::move(value), false);
    value = ConvertSetting(call_, value, field.owner, field.variable->type, rules_);
    if (rules_.refine) value = rules_.refine(target, field, std::move(value), true);
    run_.WriteSlot(slot, std::move(value));
    return is_given;
  }

  Call& call_;
  UnitEvaluator& run_;
  const FieldLookup& lookup_;
  const FieldRules& rules_;
  std::vector<FieldRef> path_;
  std::size_t bound_ = 0;
};

}  // namespace

void BindFields(Call& call, Object& target, const FieldLookup& lookup, const FieldRules& rules) {
  FieldBinder(call, lookup, rules).Bind(target);
}

Datum EntryOf(const Datum& map, std::string_view key, bool ignores_case) {
  const Object* known = map.As("Map");
  if (known == nullptr) return map.object == nullptr && !map.value.IsKnown() ? map : Datum{.unassigned = true};
  const Setting* entry = known->settings.Find(key);
  for (const Setting& other : known->settings) {
    if (entry == nullptr && ignores_case && EqualsIgnoreCase(other.key, key)) entry = &other;
  }
  if (entry != nullptr) return (*known)[entry->key].object != nullptr ? (*known)[entry->key] : Datum{entry->value};
  if (known->settings.visibility() != Visibility::kOpen) return {.unassigned = true};
  return {.value = known->settings.gap(), .may_be_unset = true};
}

Datum FindInDocument(const Datum& document, FieldPath path, const FieldRules& rules) {
  Datum found = document;
  for (const FieldRef& field : path) {
    const Datum above = found;
    for (const std::string& key : rules.keys(field)) {
      found = EntryOf(above, key, rules.ignores_case);
      if (!found.unassigned) break;
    }
    if (found.unassigned) break;
  }
  return found;
}

Datum ConvertSetting(Call& call, const Datum& setting, ClassRef scope, const TypeName& type, const FieldRules& rules) {
  if (setting.IsNull()) return setting;
  if (type.name == "bool") return AsBoolean(call, setting);
  if (setting.object == nullptr && !setting.IsScalar()) return setting;
  if (type.name == "str" || type.name == "string") return Convert(setting, ValueType::kText);
  if (type.name.starts_with("int") || type.name.starts_with("uint")) {
    if (!type.name.starts_with("interface")) return Convert(setting, ValueType::kLong);
  }
  if (type.name.ends_with("Duration") || type.name.starts_with("float")) return call.Unknown();
  const TypeName item_type = type.arguments.empty() ? TypeName() : type.arguments.back();
  if (type.name == "[]") {
    const Datum list = setting.IsScalar() ? AsItems(call, setting, rules.lists_are_json) : setting;
    if (list.As("List") == nullptr) return call.UnknownFrom(list);
    Datum converted = call.run.NewList({}, list.value.span);
    converted.object->incomplete = list.object->incomplete;
    for (const Datum& item : list.object->items)
      converted.object->items.push_back(ConvertSetting(call, item, scope, item_type, rules));
    return converted;
  }
  if (type.name == "map" && setting.IsScalar())
    return rules.lists_are_json ? ReadAs(call, setting, Syntax::kJson) : call.Unknown();
  if (setting.As("Map") == nullptr) return setting;
  if (const ClassRef own = BoundClass(call, scope, type)) {
    Datum made = rules.remake ? rules.remake(own) : UnitRun(call).Blank(own, setting.value.span);
    if (made.object != nullptr && made.object->owner)
      BindFields(call, *made.object, [&](FieldPath path) { return FindInDocument(setting, path, rules); }, rules);
    return made;
  }
  Datum map = NewMap(call.run, setting.object->settings, setting.value.span);
  for (Setting& entry : map.object->settings) {
    const Datum item = ConvertSetting(call, EntryOf(setting, entry.key, false), scope, item_type, rules);
    entry.value = SettingValue(item);
    if (item.object != nullptr) map.object->fields[entry.key] = {item, map.object->born};
  }
  return map;
}

}  // namespace kafkalint
