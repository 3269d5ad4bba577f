#include <algorithm>
#include <utility>

#include "resolve/code/evaluator.h"

// Loops in the languages of units.
namespace kafkalint {
namespace {

using Kind = Expr::Kind;

/// Past this, only Kafka code is followed, and each function once; what is passed over is unknown.
constexpr std::size_t kStepsWithoutSparing = 60'000;
constexpr int kLongestTable = 256;

bool Names(const Expr& code, std::string_view variable) {
  bool found = false;
  ForEachExpr(code, [&](const Expr& part) { found |= part.kind == Kind::kName && part.text == variable; });
  return found;
}

bool LeavesLoop(const Expr& code) {
  if (code.kind == Kind::kReturn || (code.kind == Kind::kJump && code.text == "break")) return true;
  return code.kind != Kind::kLambda && std::ranges::any_of(code.operands, LeavesLoop);
}

bool Spawns(const Expr& code) {
  bool spawns = false;
  ForEachExpr(code, [&](const Expr& part) {
    spawns |=
        (part.kind == Kind::kCall && (IsSpawner(part.text) || part.text == "start")) ||
        (part.kind == Kind::kNew && IsSpawner(part.type.name)) ||
        (part.text == "emplace_back" && (part[1].kind == Kind::kLambda || part[1].text.find('@') != std::string::npos));
  });
  return spawns;
}

}  // namespace

bool Evaluator::IsSparing() const { return units_ != nullptr && steps_ > kStepsWithoutSparing; }

bool Evaluator::HasStepsToSpare() const { return steps_ < 4 * kStepsWithoutSparing; }

/// Runs a loop round by round while its counter or pointer walks a known list. False where rounds may be left.
bool Evaluator::WalkTable(const Expr& loop, Scope& scope) {
  bool walks = false;
  ForEachExpr(loop[2] ? loop[2] : loop[1], [&](const Expr& step) {
    const Slot* slot = step.kind == Kind::kAssign && step[0].kind == Kind::kName ? scope.Find(step[0].text) : nullptr;
    if (walks || slot == nullptr || !Names(loop[0], step[0].text)) return;
    walks = slot->datum.As("List") != nullptr;
    ForEachExpr(loop[1], [&](const Expr& item) {
      const bool is_plain = item[0].kind == Kind::kName || item[0].kind == Kind::kField;
      walks = walks || (item.kind == Kind::kIndex && is_plain && Names(item[1], step[0].text) &&
                        Evaluate(item[0], scope).As("List") != nullptr);
    });
  });
  if (!walks) return false;
  const State before = state_;
  const std::size_t mark = journal_.size();
  std::optional<bool> goes_on = true;
  for (int round = 0; goes_on == true; ++round) {
    goes_on = round < kLongestTable && !IsSparing() ? Evaluate(loop[0], scope).value.AsBool() : std::nullopt;
    if (goes_on != true) break;
    state_.in_loop = true;
    LoopBody(loop[1], scope);
    if (flow_ != Flow::kOnward) goes_on = false;
    if (goes_on == true) Evaluate(loop[2], scope);
  }
  if (flow_ == Flow::kBreaks) flow_ = Flow::kOnward;
  RestoreCertainty(before.certain_from, mark);
  state_ = before;
  return goes_on.has_value();
}

/// A loop makes several consumers only where it starts a thread for each. One that it may leave is a retry.
void Evaluator::CountCopies(const Expr& body) {
  const Value rounds = std::exchange(state_.rounds, Value::Number(1));
  if (rounds.Is("1") || LeavesLoop(body)) return;
  // A comprehension keeps all that it makes, to be started or gathered later.
  if (Spawns(body) || body[0].text == "<result>") {
    state_.copies = state_.copies.Is("1") ? rounds : Value::Unknown({Cause::kNestedLoops}, rounds.span);
  } else if (rounds.IsKnown()) {
    state_.copies = Value::Unknown({Cause::kMayTakeTurns}, rounds.span);
  }
}

}  // namespace kafkalint
