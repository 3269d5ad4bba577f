#include "languages/go/evaluator.h"

#include <algorithm>

#include "languages/go/rows.h"
#include "languages/go/structs.h"
#include "languages/go/syntax.h"
#include "model/text.h"
#include "resolve/code/operators.h"
#include "resolve/code/printers.h"
#include "resolve/code/wrappers.h"

namespace kafkalint::go {
namespace {

constexpr int kDeepestEmbedding = 4;

}  // namespace

Datum GoEvaluator::CallValue(const Datum& callee, Call& call) {
  const Object* type = callee.object;
  const bool converts = type != nullptr && type->kind == Object::Kind::kStatics && type->owner;
  return converts ? call[0] : UnitEvaluator::CallValue(callee, call);
}

/// `*pointer` is a copy: what is set in it later is not set in the original.
Datum GoEvaluator::Access(const Expr& expr, Scope& scope) {
  Datum reached = UnitEvaluator::Access(expr, scope);
  if (expr.kind != Expr::Kind::kUnary) return reached;
  if (expr.text == "&" && expr[0].kind == Expr::Kind::kName && reached.object == nullptr && scope.owner) {
    if (const Slot* local = scope.Find(expr[0].text)) {
      reached.type = local->datum.type;
    } else if (const Variable* global = units().FindField(UnitOf(*scope.owner.file), expr[0].text).variable) {
      reached.type = global->type;
    }
  }
  return expr.text == "*" ? CopyOfStruct(reached, 0) : reached;
}

/// An empty slice or map may be nil.
Datum GoEvaluator::Arithmetic(const Expr& expr, const Datum& left, const Datum& right) const {
  const Object* other = left.IsNull() ? right.object : right.IsNull() ? left.object : nullptr;
  const bool is_empty = other != nullptr && (other->api == "List" || other->api == "Map") && other->items.empty() &&
                        other->settings.empty();
  return is_empty ? UnknownDatum({Cause::kRunTime}, expr.span) : UnitEvaluator::Arithmetic(expr, left, right);
}

std::vector<Frame::Kind> GoEvaluator::FramesOf(const Function& function, Caller /*caller*/) const {
  const std::string_view type = function.parameters.empty() ? "" : std::string_view(function.parameters[0].type.name);
  const bool serves = type == "net/http:ResponseWriter" || type.ends_with("/gin:Context") ||
                      (Contains(type, "labstack/echo") && type.ends_with(":Context")) ||
                      (Contains(type, "gofiber/fiber") && type.ends_with(":Ctx"));
  return serves ? std::vector{Frame::Kind::kRequest} : std::vector<Frame::Kind>();
}

/// Empty values and then an error or `false`, as in `return "", err`.
bool GoEvaluator::IsFailedResult(const Datum& result) const {
  const std::vector<Datum>& items = result.object->items;
  const auto is_empty = [](const Datum& each) {
    const Object* object = each.object;
    if (object == nullptr) return each.IsNull() || each.value.Is("") || each.value.Is("0") || each.value.Is("false");
    return object->fields.empty() && object->items.empty() && object->settings.empty() && !object->incomplete &&
           !object->client;
  };
  return items.size() > 1 && !items.back().IsNull() && (!items.back().IsScalar() || items.back().value.Is("false")) &&
         std::all_of(items.begin(), items.end() - 1, is_empty);
}

/// `if global == nil { fill it }`, or `if global != nil { return global }`.
std::optional<bool> GoEvaluator::TestFirstUse(const Expr& branch, Scope& scope) {
  const Expr& test = branch[0];
  const Expr& name = test[0];
  if (test.kind != Expr::Kind::kBinary || name.kind != Expr::Kind::kName || test[1].kind != Expr::Kind::kLiteral ||
      test[1].literal != ValueType::kNull || scope.Find(name.text) != nullptr || !scope.owner)
    return std::nullopt;
  const ClassRef unit = UnitOf(*scope.owner.file);
  if (units().FindField(unit, name.text).variable == nullptr) return std::nullopt;
  bool returns_it = false;
  ForEachExpr(branch[1], [&](const Expr& part) {
    returns_it |= part.kind == Expr::Kind::kReturn && (part[0].text == name.text || part[0][1].text == name.text);
  });
  const bool gives_up = std::ranges::any_of(branch[1].operands, [](const Expr& statement) {
    return statement.kind == Expr::Kind::kReturn || statement.kind == Expr::Kind::kJump;
  });
  if (test.text == "==" ? gives_up : test.text != "!=" || !returns_it) return std::nullopt;
  const Datum& held = FieldSlot(*Statics(unit).object, name.text, false).datum;
  if (held.object != nullptr) return test.text == "!=";
  return held.unassigned || held.may_be_unset || held.IsNull() ? std::optional(test.text == "==") : std::nullopt;
}

Datum GoEvaluator::Allocated(const Datum& target, const Call& call) {
  if (target.object != nullptr || target.place == nullptr || target.type.name.empty()) return target;
  const ClassRef type = units().FindClass(call.scope.owner, target.type.name);
  if (!type || type->is_abstract) return target;
  Datum made = NewInstance(type);
  target.place->datum = made;
  return made;
}

Datum GoEvaluator::CopyOfStruct(const Datum& whole, int depth) {
  const Object* original = whole.As("Struct");
  if (original == nullptr || original->client || depth > kDeepestEmbedding) return whole;
  Datum copy = whole;
  copy.object = NewObject("Struct", original->span).object;
  const std::size_t born = copy.object->born;
  *copy.object = *original;
  copy.object->born = born;
  for (auto& [name, slot] : copy.object->fields) slot = {CopyOfStruct(slot.datum, depth + 1), born};
  return copy;
}

/// `*pointer = value` fills the struct that others point to as well.
void GoEvaluator::Assign(const Expr& target, Datum datum, Scope& scope) {
  const bool is_pointee = target.kind == Expr::Kind::kUnary && target.text == "*";
  Object* into =
      is_pointee && datum.object != nullptr && datum.object->owner ? Evaluate(target[0], scope).object : nullptr;
  if (into == nullptr || into->owner != datum.object->owner)
    return UnitEvaluator::Assign(target, std::move(datum), scope);
  into->incomplete = datum.object->incomplete;
  for (const auto& [name, slot] : std::map(datum.object->fields)) Write(FieldSlot(*into, name, true), slot.datum);
}

std::vector<Datum> GoEvaluator::Embedded(Object& instance) {
  std::vector<Datum> parts;
  for (const Variable& field :
       instance.kind == Object::Kind::kInstance ? instance.owner->fields : std::span<const Variable>()) {
    if (std::ranges::count(field.annotations, kEmbedded, &Annotation::name) == 0) continue;
    Slot& slot = FieldSlot(instance, field.name, false);
    slot.datum = Typed(Datum(slot.datum), instance.owner, field.type);
    if (slot.datum.object != nullptr && slot.datum.object != &instance) parts.push_back(slot.datum);
  }
  return parts;
}

Object* GoEvaluator::FindPromoted(Object& instance, std::string_view name, int depth) {
  if (!instance.owner) return nullptr;
  if (units().FindField(instance.owner, name).variable != nullptr) return &instance;
  for (const Datum& part : depth < kDeepestEmbedding ? Embedded(instance) : std::vector<Datum>()) {
    if (Object* holder = FindPromoted(*part.object, name, depth + 1)) return holder;
  }
  return nullptr;
}

Object& GoEvaluator::HolderOfField(Object& instance, std::string_view name) {
  Object* holder = instance.kind == Object::Kind::kInstance ? FindPromoted(instance, name, 0) : nullptr;
  return holder != nullptr ? *holder : instance;
}

Datum GoEvaluator::CallUnseen(Call& call) {
  // Only a struct's literal has named arguments.
  if (!call.keywords.empty() && IsOfStatedWrapper(WrappersOf(*this), call.name)) {
    if (std::optional<Datum> described = CallStatedWrapper(call)) return *std::move(described);
    return NewStruct(call);
  }
  if (!IsPrinter(call.name) && FillByTags(call)) return call.Unknown();
  return UnitEvaluator::CallUnseen(call);
}

}  // namespace kafkalint::go
