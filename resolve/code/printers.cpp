#include "resolve/code/printers.h"

#include <algorithm>
#include <array>

#include "model/text.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;

}  // namespace

bool IsPrinter(std::string_view name) {
  static constexpr auto kStarts = std::to_array<std::string_view>(
      {"print", "fprint", "sprint", "pprint", "pformat", "perror", "puts", "fputs", "log", "syslog", "spdlog", "trace",
       "debug", "info", "warn", "error", "exception"});
  const std::string word = Lower(AfterLast(PlainName(name), '.'));
  if (word.starts_with("login") && !word.starts_with("loginfo")) return false;
  return std::ranges::any_of(kStarts,
                             [&](std::string_view start) { return word[0] == start[0] && word.starts_with(start); });
}

bool OnlyPrints(const Expr& code) {
  bool prints = code.kind == Kind::kBlock;
  ForEachExpr(code, [&](const Expr& part) {
    if (!prints) return;
    const bool acts = part.kind == Kind::kReturn || part.kind == Kind::kJump || part.kind == Kind::kAssign ||
                      (part.kind == Kind::kCall && !IsPrinter(part.text) && part.text != "c_str");
    const bool is_fatal =
        part.kind != Kind::kLiteral && (ContainsIgnoreCase(part.text, "fatal") || part.text == "error");
    prints = !acts && !is_fatal;
  });
  return prints;
}

}  // namespace kafkalint
