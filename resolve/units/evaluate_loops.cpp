#include "resolve/units/unit_evaluator.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;

}  // namespace

bool UnitEvaluator::WalksTable(const Expr& loop, Scope& scope) {
  bool walks = false;
  ForEachExpr(loop[2] ? loop[2] : loop[1], [&](const Expr& step) {
    const Slot* slot = step.kind == Kind::kAssign && step[0].kind == Kind::kName ? scope.Find(step[0].text) : nullptr;
    if (walks || slot == nullptr || !NamesVariable(loop[0], step[0].text)) return;
    walks = slot->datum.As("List") != nullptr;
    ForEachExpr(loop[1], [&](const Expr& item) {
      const bool is_plain = item[0].kind == Kind::kName || item[0].kind == Kind::kField;
      walks = walks || (item.kind == Kind::kIndex && is_plain && NamesVariable(item[1], step[0].text) &&
                        Evaluate(item[0], scope).As("List") != nullptr);
    });
  });
  return walks;
}

bool UnitEvaluator::StartsThreads(const Expr& body) const {
  // A comprehension keeps all that it makes, to be started or gathered later.
  bool spawns = body[0].text == "<result>";
  ForEachExpr(body, [&](const Expr& part) {
    spawns |=
        part.kind == Kind::kSpawn || (part.kind == Kind::kCall && (IsSpawner(part.text) || part.text == "start")) ||
        (part.kind == Kind::kNew && IsSpawner(part.type.name)) ||
        (part.text == "emplace_back" && (part[1].kind == Kind::kLambda || part[1].text.find('@') != std::string::npos));
  });
  return spawns;
}

}  // namespace kafkalint
