#include "resolve/code/handler_forms.h"

#include <algorithm>

#include "model/text.h"
#include "resolve/code/printers.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;

template <typename Test>
bool HasPart(const Expr& code, const Test& test) {
  bool found = false;
  ForEachExpr(code, [&](const Expr& part) { found = found || test(part); });
  return found;
}

bool IsPause(const Expr& code) {
  const std::string name = Lower(code.text);
  return code.kind == Kind::kCall && (name.ends_with("poll") || name.ends_with("flush") || name.ends_with("sleep"));
}

bool OnlyWaits(const Expr& code) {
  if (code.kind == Kind::kBlock) return std::ranges::all_of(code.operands, OnlyWaits);
  return !code || IsPause(code) || (code.kind == Kind::kCall && IsPrinter(code.text));
}

bool TakesAll(const Expr& clause) {
  const std::string types = ReplaceAll(clause.text, "java.lang.", "");
  const auto is_general = [](std::string_view word) {
    return IsAmong(word, "Exception BaseException RuntimeException Throwable");
  };
  return types.empty() || std::ranges::any_of(Split(types, ' '), is_general);
}

/// It only notes something in its own variables.
bool IsQuiet(const Expr& code) {
  return !HasPart(code, [](const Expr& part) {
    return (part.kind == Kind::kJump && part.text == "throw") ||
           (part.kind == Kind::kCall && !IsAmong(part.text, "countDown close interrupt currentThread"));
  });
}

bool Leaves(const Expr& code) {
  if (code.kind == Kind::kReturn || code.kind == Kind::kJump) return true;
  if (code.kind == Kind::kIf) return Leaves(code[1]) && Leaves(code[2]);
  if (code.kind == Kind::kTry) return code.operands.back().kind == Kind::kFinally && Leaves(code.operands.back()[0]);
  return code.kind == Kind::kBlock && !code.operands.empty() && Leaves(code.operands.back());
}

}  // namespace

bool Forgives(const Expr& code) {
  if (code.kind == Kind::kBlock) return std::ranges::all_of(code.operands, Forgives);
  return !code || (code.kind == Kind::kJump && code.text == "continue") ||
         (code.kind == Kind::kCall && IsPrinter(code.text));
}

bool GivesUpOnFullQueue(const Expr& cause, const Expr& code) {
  const auto names_it = [](const Expr& part) {
    return part.text.starts_with("BufferError") || part.text.ends_with("_QUEUE_FULL") || part.text == "ErrQueueFull";
  };
  return OnlyWaits(code) && HasPart(code, IsPause) &&
         (cause.kind == Kind::kCatch ? names_it(cause) : cause.text != "!=" && HasPart(cause, names_it));
}

bool StopsOnAnyError(const Expr& branch) {
  const Expr& test = branch[0].kind == Kind::kUnary && branch[0].text == "?" ? branch[0][0] : branch[0];
  const auto stops = [](const Expr& part) { return part.kind == Kind::kJump && part.text != "continue"; };
  const auto tells_apart = [](const Expr& part) { return IsAmong(part.text, "fatal retriable"); };
  return test.kind == Kind::kCall && test.text == "error" && HasPart(branch[1], stops) &&
         !HasPart(branch[1], tells_apart);
}

Frame::Failure FailureIn(const Expr& attempt) {
  for (const Expr& clause : attempt.operands) {
    const auto tells_others = [](const Expr& part) {
      return part.kind == Kind::kCall && part.text != "close" && !IsPrinter(part.text);
    };
    if (clause.kind == Kind::kCatch && TakesAll(clause))
      return IsQuiet(clause[0]) ? Frame::Failure::kHidden : Frame::Failure::kSeen;
    if (clause.kind == Kind::kFinally && HasPart(clause, tells_others)) return Frame::Failure::kSeen;
  }
  return Frame::Failure::kPassesOn;
}

bool NeverRepeats(const Expr& body) {
  return Leaves(body) &&
         !HasPart(body, [](const Expr& part) { return part.kind == Kind::kJump && part.text == "continue"; });
}

}  // namespace kafkalint
