#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "languages/javascript/evaluator.h"
#include "languages/javascript/forms.h"
#include "languages/javascript/properties.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/documents.h"
#include "resolve/code/operators.h"

// Names, properties and operators.
namespace kafkalint::javascript {
namespace {

using Kind = Expr::Kind;

constexpr double kLargestExactNumber = 9e15;

bool IsNumeric(const Value& value) {
  return value.IsKnown() &&
         (value.type == ValueType::kLong || value.type == ValueType::kInt || value.type == ValueType::kDouble);
}

/// Whether it is surely neither null nor undefined.
bool IsThere(const Datum& datum) {
  if (datum.object == nullptr) return datum.value.certainty != Certainty::kUnknown && !datum.IsNull();
  return datum.object->kind == Object::Kind::kStatics ? static_cast<bool>(datum.object->owner)
                                                      : !datum.object->is_assumed;
}

Datum Resulting(Datum result, const Datum& left, const Datum& right) {
  for (const Datum* side : {&left, &right}) {
    if (side->value.certainty == Certainty::kReplaceable) result = AsFallback(std::move(result), side->value.cause);
    NoteOrigin(result.value, side->value);
  }
  return result;
}

/// Where the core's comparison of like types does not tell.
std::optional<bool> AreSame(const Datum& left, const Datum& right, bool converts) {
  if (left.IsNull() && right.IsNull()) return converts || left.value.text == right.value.text;
  if (left.IsNull() || right.IsNull()) return IsThere(left) || IsThere(right) ? std::optional(false) : std::nullopt;
  const bool differ = left.IsScalar() && right.IsScalar() && left.value.type != right.value.type &&
                      !(IsNumeric(left.value) && IsNumeric(right.value));
  return differ && !converts ? std::optional(false) : std::nullopt;
}

/// Every number is a double.
std::optional<Datum> Calculate(std::string_view op, const Value& left, const Value& right, Span span) {
  if (!IsNumeric(left) || !IsNumeric(right) || !IsAmong(op, "+ - * / **")) return std::nullopt;
  const double a = std::strtod(left.text.c_str(), nullptr);
  const double b = std::strtod(right.text.c_str(), nullptr);
  const double result = op == "+" ? a + b : op == "-" ? a - b : op == "*" ? a * b : op == "/" ? a / b : std::pow(a, b);
  if (!(std::abs(result) < kLargestExactNumber)) return UnknownDatum({Cause::kRunTime}, span);
  return result == std::trunc(result)
             ? KnownDatum(std::to_string(static_cast<std::int64_t>(result)), span, ValueType::kLong)
             : KnownDatum(std::to_string(result), span, ValueType::kDouble);
}

}  // namespace

Datum ScriptEvaluator::Truth(const Datum& datum) const {
  if (datum.object == nullptr) return TruthOf(datum, true);
  return IsThere(datum) ? BoolDatum(true, datum.value.span) : Datum{datum.value};
}

Datum ScriptEvaluator::Arithmetic(const Expr& expr, const Datum& left, const Datum& right) const {
  if (expr.text == "==" || expr.text == "!=") {
    if (const std::optional<bool> same = AreSame(left, right, IsLenient(expr)))
      return Resulting(BoolDatum(*same == (expr.text == "=="), expr.span), left, right);
  } else if (std::optional<Datum> number = Calculate(expr.text, left.value, right.value, expr.span)) {
    return Resulting(*std::move(number), left, right);
  }
  return UnitEvaluator::Arithmetic(expr, left, right);
}

/// `??`, and the default of a parameter or a pattern, which `null` does not ask for.
Datum ScriptEvaluator::Coalesce(const Expr& expr, Scope& scope) {
  Datum value = Evaluate(expr[1], scope);
  const bool is_default = expr.text == "<default>";
  if (value.IsNull()) return is_default && value.value.text == kNullText ? value : Evaluate(expr[2], scope);
  if (IsThere(value) || (is_default && !value.may_be_unset)) return value;
  Datum fallback;
  Perhaps([&] { fallback = Evaluate(expr[2], scope); });
  return Merge(value, fallback);
}

bool ScriptEvaluator::IsGetter(const Function& method) const {
  return std::ranges::count(method.annotations, kGetter, &Annotation::name) > 0;
}

Datum ScriptEvaluator::Name(const Expr& name, Scope& scope) {
  if (name.text == "this" && scope.self == nullptr && scope.owner && !scope.owner->is_file) return Statics(scope.owner);
  if (name.text == "__dirname" || name.text == "__filename") {
    const std::string path = std::string(kRepositoryRoot).append(units().loader().Path(name.span.file));
    return KnownDatum(name.text == "__filename" ? path : path.substr(0, path.rfind('/')), name.span);
  }
  return UnitEvaluator::Name(name, scope);
}

Datum ScriptEvaluator::Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) {
  const Object* object = target.object;
  Call call{*this, scope, span, name, target};
  if (target.As("Map") != nullptr) return OwnProperty(call, target, name);
  if (name == "length" && target.As("List") != nullptr) return Builtin(call, "List", "size");
  if (name == "length" && target.IsScalar())
    return Resulting(KnownDatum(std::to_string(target.value.text.size()), span, ValueType::kLong), target, target);
  if (object != nullptr && object->kind == Object::Kind::kStatics && object->owner) {
    // See Modules::Member.
    if (const std::size_t dot = name.rfind('.'); dot != std::string_view::npos) {
      const Symbol whole = {Symbol::Kind::kVariable, object->owner, std::string(name.substr(0, dot))};
      const Symbol own = units().Find(object->owner, span.file, whole.name);
      return Attribute(ValueOf(own.kind == Symbol::Kind::kLibrary ? whole : own, span), name.substr(dot + 1), scope,
                       span);
    }
    if (name == "name" && !object->owner->is_file && units().FindField(object->owner, name).variable == nullptr)
      return KnownDatum(object->owner->name, object->owner->span);
  }
  if (name == "constructor" && object != nullptr && object->kind == Object::Kind::kInstance)
    return Statics(object->owner);
  return UnitEvaluator::Attribute(target, name, scope, span);
}

Datum ScriptEvaluator::Access(const Expr& expr, Scope& scope) {
  if (expr.kind != Kind::kField) return UnitEvaluator::Access(expr, scope);
  const Datum target = Evaluate(expr[0], scope);
  if (target.IsNull() && IsLenient(expr)) return NullDatum(expr.span);
  return Attribute(target, expr.text, scope, expr.span);
}

void ScriptEvaluator::Assign(const Expr& target, Datum datum, Scope& scope) {
  if (target.kind != Kind::kField && target.kind != Kind::kIndex)
    return UnitEvaluator::Assign(target, std::move(datum), scope);
  const Datum object = Evaluate(target[0], scope);
  const auto length = static_cast<std::uint32_t>(target.text.size());
  const Datum key = target.kind == Kind::kIndex
                        ? Evaluate(target[1], scope)
                        : KnownDatum(target.text, {target.span.file, target.span.end - length, target.span.end});
  Call call{*this, scope, target.span, "<set>"};
  SetProperty(call, object, key, datum);
  // Only a literal can have a key twice.
  if (object.object != nullptr) object.object->put_by.clear();
}

}  // namespace kafkalint::javascript
