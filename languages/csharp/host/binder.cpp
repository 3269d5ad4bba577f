#include "languages/csharp/host/binder.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "kafka/library/key_spelling.h"
#include "languages/csharp/evaluator.h"
#include "languages/csharp/forms.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/operators.h"

namespace kafkalint::csharp {
namespace {

/// Classes may hold each other.
constexpr std::size_t kDeepestSection = 8;
constexpr std::size_t kMostChildren = 500;

/// Empty for any type but an enum. A library's row lists them when it is given no name.
std::vector<std::string> MembersOf(Call& call, const TypeName& type) {
  std::vector<std::string> names;
  if (const ClassRef own = Run(call).ClassOf(type)) {
    for (const Variable& member : own->is_enum ? own->fields : std::span<const Variable>())
      names.push_back(member.name);
  } else if (const ApiRow* row = call.run.FindRow("<enum>", type.name)) {
    Call listing{call.run, call.scope, call.span, type.name};
    for (const Datum& member : ItemsOf(row->run(listing))) names.push_back(member.value.text);
  }
  return names;
}

bool IsReadFromText(Call& call, const TypeName& type) {
  const ClassRef own = Run(call).ClassOf(type);
  return own ? own->is_enum
             : type.name != "[]" && type.name != "map" && call.run.FindRow("<bound>", type.name) == nullptr;
}

/// What the binder wants in place of a value that was surely meant for the type. Empty for any other value, which may
/// well be a token that a pipeline replaces.
std::string WantedInstead(Call& call, std::string_view text, const TypeName& type) {
  if (type.name == "bool") return IsAmong(Lower(text), "0 1 yes no on off") ? "true or false" : "";
  if (IsAmong(type.name, "int long short")) {
    const bool has_unit = std::isdigit(static_cast<unsigned char>(text[0])) != 0 && !ParseInteger(text);
    return has_unit && !Lower(text).starts_with("0x") ? "a whole number" : "";
  }
  for (const std::string& member : MembersOf(call, type)) {
    if (Letters(member) == Letters(text) && !Contains(text, ",")) return member;
  }
  return "";
}

Datum BoundValue(Call& call, const Section& section, const TypeName& type, const Datum& current) {
  Datum given = section.configuration->Read(call, section.path);
  // A library's class that is not described may have any keys.
  if (!IsScalarType(type)) section.configuration->NoteOpaque(section.path);
  if (const std::optional<Setting> line = section.configuration->Line(section.path, call.span))
    return Converted(call, *line, given, type);
  if (given.IsScalar()) return AsType(call, given, type).value_or(call.Unknown());
  if (given.IsNull() && type.name == "bool" && current.unassigned) return BoolDatum(false, call.span);
  if (type.name == "bool") call.run.Compare(given, KnownDatum("true", {}), call.span);
  return GivenOr(call, given, current);
}

/// The binder adds to the items that a property already has.
Datum BoundList(Call& call, const Section& section, const TypeName& type, const Datum& current) {
  const std::vector<std::string> children = section.Children();
  std::vector<Datum> items = current.As("List") != nullptr ? ItemsOf(current) : std::vector<Datum>();
  if (children.empty()) {
    const Datum first = section.configuration->Read(call, section["0"].path);
    return items.empty() ? Datum{.value = call.UnknownFrom(first).value, .may_be_unset = true} : current;
  }
  if (children.size() > kMostChildren) return UnknownDatum({Cause::kLimit, "the list"}, call.span);
  const Host::Lenient lenient(Run(call).host());
  for (const std::string& child : children)
    items.push_back(
        Bound(call, section[child], type.arguments.empty() ? TypeName() : type.arguments[0], {.unassigned = true}));
  return call.run.NewList(std::move(items), call.span);
}

void BindEntries(Call& call, const Section& section, const TypeName& item_type, Object& map) {
  const std::vector<std::string> children = section.Children();
  if (children.size() > kMostChildren) return map.settings.Open({Cause::kTooManySettings}, call.span);
  const Host::Lenient lenient(Run(call).host());
  for (const std::string& child : children) {
    std::optional<Setting> line = section.configuration->Line(section[child].path, call.span);
    if (!IsReadFromText(call, item_type)) {
      PutEntry(call, map, KnownDatum(child, call.span), Bound(call, section[child], item_type, map[child]));
    } else if (line) {
      PutEntry(call, map, KnownDatum(child, line->key_span), Converted(call, *line, {line->value}, item_type));
      for (Setting& entry : map.settings) {
        if (entry.key == child)
          entry.overrode.insert(entry.overrode.end(), line->overrode.begin(), line->overrode.end());
      }
    } else if (item_type.name != "string") {
      section.configuration->NoteOpaque(section[child].path);
    }
    map.put_by.clear();
  }
  MarkBound(call, section, map.settings);
}

void BindProperty(Call& call, const Section& section, const Datum& target, ClassRef owner, const Variable& property) {
  CSharpEvaluator& run = Run(call);
  std::string key = property.name;
  for (const Annotation& attribute : property.annotations) {
    if (attribute.name == "ConfigurationKeyName") key = run.EvaluateIn(owner, attribute["value"]).value.text;
  }
  const TypeName type = run.Resolved(property.type, owner, target.object);
  const bool is_settable = IsMarked(property.annotations, kSettable);
  if (!is_settable && IsReadFromText(call, type)) return;
  const bool is_computed = IsMarked(property.annotations, kGetter);
  // What a getter makes of other properties is not kept, and a setter is called only for a key that is there.
  if (is_computed && section[key].Children().empty() && !section.configuration->Line(section[key].path, call.span))
    return;
  Datum current = is_computed ? run.Attribute(target, property.name, call.scope, call.span)
                              : run.FieldSlot(*target.object, property.name, false).datum;
  if (current.As(kUntyped) != nullptr) current = run.Typed(current, owner, property.type);
  if (!is_settable && current.object == nullptr) return;
  Datum value = Bound(call, section[key], type, current);
  if (is_computed && !is_settable) return;
  Call setting{run, call.scope, call.span, property.name, target};
  run.SetMember(setting, std::move(value));
}

Datum NewBoundObject(Call& call, const Section& section, const TypeName& type) {
  CSharpEvaluator& run = Run(call);
  const auto takes_nothing = [](const Function& each) { return each.name == kConstructor && each.parameters.empty(); };
  if (const ClassRef own = run.ClassOf(type); !own || std::ranges::any_of(own->functions, takes_nothing)) {
    Call making{run, call.scope, call.span, kConstructor};
    return run.Make(type, making);
  }
  return run.MakeWith(type, call.span, [&](const Variable& parameter, const TypeName& parameter_type) {
    const Datum fallback =
        parameter.initial ? run.EvaluateIn(run.ClassOf(type), parameter.initial) : Datum{.unassigned = true};
    return Bound(call, section[parameter.name], parameter_type, fallback);
  });
}

}  // namespace

std::optional<Datum> AsType(Call& call, const Datum& text, const TypeName& type) {
  if (!text.IsScalar()) return std::nullopt;
  Datum value = text;
  if (type.name == "string" || type.name.empty()) return value;
  value.value.text = Trim(text.value.text);
  if (IsScalarType(type)) {
    const bool is_whole = !IsAmong(type.name, "double float decimal");
    value = Convert(std::move(value), type.name == "bool" ? ValueType::kBool
                                      : is_whole          ? ValueType::kLong
                                                          : ValueType::kDouble);
    if (!is_whole && !value.IsScalar() && ParseInteger(ReplaceAll(text.value.text, ".", ""))) {
      value = text;
      value.value.type = ValueType::kDouble;
    }
    return value.IsScalar() ? std::optional(value) : std::nullopt;
  }
  for (const std::string& member : MembersOf(call, type)) {
    if (!EqualsIgnoreCase(member, value.value.text)) continue;
    value.value.text = member;
    value.type = type;
    return value;
  }
  // A library's setter knows the numbers of its enum.
  const bool is_number = ParseInteger(value.value.text) && call.run.FindRow("<enum>", type.name) != nullptr;
  return is_number && !Run(call).ClassOf(type) ? std::optional(Convert(value, ValueType::kInt)) : std::nullopt;
}

Datum Converted(Call& call, const Setting& line, const Datum& text, const TypeName& type) {
  if (!text.IsScalar()) return text;
  if (std::optional<Datum> value = AsType(call, text, type)) return *std::move(value);
  const std::string wanted = Trim(text.value.text).empty() ? "" : WantedInstead(call, Trim(text.value.text), type);
  if (!wanted.empty() && line.value.certainty == Certainty::kKnown && !line.value.is_secret) {
    Run(call).host().Refuse(
        {.key = line.key, .span = line.value.span, .name = wanted, .other = call.span, .value = line.value.text});
  }
  return UnknownDatum({wanted.empty() ? Cause::kUnsupportedForm : Cause::kRefused}, text.value.span);
}

void MarkBound(Call& call, const Section& section, Settings& settings) {
  if (const std::optional<Value>& gap = section.configuration->gap()) {
    settings.Open(gap->cause, gap->span);
  } else if (section.Children().empty()) {
    settings.Open({Cause::kNotFound, section.path}, call.span);
  } else {
    settings.MarkPartial();
  }
}

void BindInto(Call& call, const Section& section, const Datum& target) {
  CSharpEvaluator& run = Run(call);
  Object* object = target.object;
  if (const ApiRow* row = target.As("Map") != nullptr ? run.FindRow("<bound>", target.type.name) : nullptr) {
    Call binding{run, call.scope, call.span, target.type.name, target, {run.host().ValueOf(section, call.span)}};
    row->run(binding);
  } else if (target.As("Map") != nullptr) {
    BindEntries(call, section, target.type.arguments.empty() ? TypeName() : target.type.arguments.back(), *object);
  } else if (target.As("List") != nullptr) {
    const Datum list = BoundList(call, section, target.type, target);
    object->items = ItemsOf(list);
  } else if (object == nullptr || object->kind != Object::Kind::kInstance) {
    section.configuration->NoteOpaque(section.path);
  } else {
    std::set<std::string_view> seen;
    for (const ClassRef owner : std::vector(run.names().Lineage(object->owner))) {
      for (const Variable& field : owner->fields) {
        if (IsMarked(field.annotations, kReadable) && seen.insert(field.name).second)
          BindProperty(call, section, target, owner, field);
      }
      for (const Function& getter : owner->functions) {
        if (IsMarked(getter.annotations, kReadable) && seen.insert(getter.name).second)
          BindProperty(call, section, target, owner,
                       {.name = getter.name, .type = getter.result, .annotations = getter.annotations});
      }
      // A base class from a package has properties that are not in view.
      const auto is_unseen = [&](const TypeName& base) {
        const std::string_view name = BareName(base.name);
        return base.name != kNextPart && !run.names().FindClass(owner, base.name) &&
               (*object)["<base>"].object == nullptr &&
               !(name.size() > 1 && name[0] == 'I' && std::isupper(static_cast<unsigned char>(name[1])) != 0);
      };
      if (std::ranges::any_of(owner->supertypes, is_unseen)) section.configuration->NoteOpaque(section.path);
    }
    if ((*object)["<base>"].object != nullptr) BindInto(call, section, (*object)["<base>"]);
  }
}

Datum Bound(Call& call, const Section& section, const TypeName& type, const Datum& current) {
  // Finding a value takes as long as many steps of code.
  call.run.recorder().application().steps += 5;
  if (IsReadFromText(call, type)) return BoundValue(call, section, type, current);
  const auto depth = static_cast<std::size_t>(std::ranges::count(section.path, ':'));
  const ClassRef own = Run(call).ClassOf(type);
  if (depth > kDeepestSection || (own && own->is_abstract && current.object == nullptr) ||
      !Run(call).host().MayBindMore()) {
    section.configuration->NoteOpaque(section.path);
    return call.Unknown();
  }
  if (type.name == "[]") return BoundList(call, section, type, current);
  Datum target = current.object != nullptr ? current : NewBoundObject(call, section, type);
  if (target.type.name.empty() || target.type.name == "map") target.type = type;
  BindInto(call, section, target);
  return target;
}

}  // namespace kafkalint::csharp
