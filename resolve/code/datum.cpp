#include "resolve/code/datum.h"

#include <algorithm>
#include <utility>

#include "model/text.h"

namespace kafkalint {
namespace {

/// The text field that `toString` or `__str__` returns, where that is all that it does.
const Datum* FieldShownAsText(const Object& object) {
  for (const Function& method : object.owner->functions) {
    if (method.name != "toString" && method.name != "__str__") continue;
    const Expr* only = &method.body;
    while (only->kind == Expr::Kind::kBlock || only->kind == Expr::Kind::kReturn) {
      // Python's body starts by naming the instance.
      const std::size_t skipped = (*only)[0].kind == Expr::Kind::kDeclare && (*only)[0][0].text == "this" ? 1 : 0;
      if (only->operands.size() != skipped + 1) return nullptr;
      only = &only->operands.back();
    }
    const bool is_field = only->kind == Expr::Kind::kName || (only->kind == Expr::Kind::kField &&
                                                              ((*only)[0].text == "this" || (*only)[0].text == "self"));
    return is_field && object[only->text].IsScalar() ? &object[only->text] : nullptr;
  }
  return nullptr;
}

}  // namespace

Object* Datum::As(std::string_view api) const {
  return object != nullptr && object->kind == Object::Kind::kLibrary && object->api == api ? object : nullptr;
}

bool Datum::IsFunction() const { return object != nullptr && object->kind == Object::Kind::kLambda; }

Datum UnknownDatum(Cause cause, Span span) { return {{.span = span, .cause = std::move(cause)}}; }

Datum KnownDatum(std::string text, Span span, ValueType type) { return {Value::Known(std::move(text), span, type)}; }

Datum BoolDatum(bool truth, Span span) { return KnownDatum(truth ? "true" : "false", span, ValueType::kBool); }

Datum NullDatum(Span span) { return KnownDatum("", span, ValueType::kNull); }

const Datum& Object::operator[](std::string_view field) const {
  static const Datum kUnassigned = {.unassigned = true};
  const auto found = fields.find(field);
  return found == fields.end() ? kUnassigned : found->second.datum;
}

Slot* Scope::Find(std::string_view name) {
  constexpr std::size_t kShortList = 64;
  if (variables.size() <= kShortList) {
    for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
      if (variable->first == name) return &variable->second;
    }
  } else {
    if (!index) index = std::make_unique<Index>();
    const auto added = static_cast<std::ptrdiff_t>(variables.size() - std::exchange(index->count, variables.size()));
    for (auto variable = std::prev(variables.end(), added); variable != variables.end(); ++variable)
      index->slots[variable->first] = &variable->second;
    if (const auto found = index->slots.find(name); found != index->slots.end()) return found->second;
  }
  return parent != nullptr ? parent->Find(name) : nullptr;
}

bool HoldsClient(const Object* object, int levels) {
  if (object == nullptr || object->client) return object != nullptr;
  const auto holds = [&](const auto& field) { return HoldsClient(field.second.datum.object, levels - 1); };
  return object->kind == Object::Kind::kInstance && levels > 0 && std::ranges::any_of(object->fields, holds);
}

Value SettingValue(const Datum& datum) {
  const Object* list = datum.As("List");
  if (list == nullptr || list->incomplete) return datum.value;
  Value joined = Value::Known("", list->span);
  for (const Datum& item : list->items) {
    if (&item != list->items.data()) joined.text += ',';
    joined = Concatenate(joined, item.value, list->span);
  }
  joined.type = ValueType::kList;
  return joined;
}

std::vector<Datum> ItemsOf(const Datum& datum) {
  const Object* list = datum.As("List");
  if (list == nullptr) return {datum};
  std::vector<Datum> items = list->items;
  if (!list->incomplete) return items;
  items.push_back(UnknownDatum({Cause::kUnfollowedSource, "a part of the list"}, list->span));
  if (list->grown_under.InSource()) items.back().value.via.push_back(list->grown_under);
  return items;
}

Value TextOf(const Datum& datum) {
  const Object* object = datum.object;
  if (object != nullptr && object->kind == Object::Kind::kInstance && object->owner->is_enum &&
      std::ranges::find(object->owner->functions, "toString", &Function::name) == object->owner->functions.end()) {
    return (*object)["<name>"].value;
  }
  if (const Datum* shown = object != nullptr && object->owner ? FieldShownAsText(*object) : nullptr)
    return TextOf(*shown);
  if (const Object* file = datum.As("File"); file != nullptr && !(*file)["path"].unassigned)
    return (*file)["path"].value;
  if (const Object* builder = datum.As("StringBuilder")) return (*builder)["text"].value;
  if (datum.value.type == ValueType::kClass || datum.value.type == ValueType::kDouble || datum.IsNull()) {
    return Value::Unknown({Cause::kRunTime, "its text"}, datum.value.span);
  }
  Value text = datum.value;
  text.type = ValueType::kText;
  return text;
}

}  // namespace kafkalint
