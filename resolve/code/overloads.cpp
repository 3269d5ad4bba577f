#include "resolve/code/overloads.h"

#include <algorithm>
#include <utility>

#include "model/text.h"
#include "resolve/code/operators.h"

namespace kafkalint {
namespace {

/// How well an argument suits a parameter: 1 where it is seen to, -1 where it is seen not to.
int Suits(const Datum& argument, const Variable& parameter) {
  const std::string_view wanted = AfterLast(parameter.type.name, '.');
  if (!argument.type.name.empty() && AfterLast(argument.type.name, '.') == wanted) return 1;
  const std::optional<ValueType> scalar = ScalarTypeOf(wanted);
  if (argument.IsScalar()) return scalar == argument.value.type ? 1 : wanted == "Object" || wanted.size() == 1 ? 0 : -1;
  return scalar && argument.object != nullptr ? -1 : 0;
}

std::optional<int> Fit(const Function& function, const Call& call) {
  const std::vector<Variable>& parameters = function.parameters;
  const auto required = std::ranges::count_if(parameters, [](auto& p) { return !p.initial && !p.is_variadic; });
  const bool is_variadic = std::ranges::any_of(parameters, &Variable::is_variadic);
  if (std::cmp_less(call.size(), required) || (call.size() > parameters.size() && !is_variadic)) return std::nullopt;
  int fit = is_variadic ? -1 : 0;
  for (std::size_t i = 0; i < std::min(call.size(), parameters.size()); ++i) fit += 2 * Suits(call[i], parameters[i]);
  return fit;
}

}  // namespace

MethodRef BestOverload(Program& program, ClassRef type, const Call& call) {
  MethodRef best;
  std::optional<int> best_fit;
  for (const ClassRef owner : call.name == kConstructor ? std::vector{type} : program.Lineage(type)) {
    for (const Function* function : owner->FunctionsNamed(call.name)) {
      const std::optional<int> fit = Fit(*function, call);
      if (fit <= best_fit) continue;
      best = {owner, function};
      best_fit = fit;
    }
  }
  return best;
}

}  // namespace kafkalint
