#include "frameworks/spring/beans/spel.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include "model/text.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;

/// Which also bounds the depth of the tree.
constexpr int kMostTokens = 200;

bool IsWordByte(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

class SpelParser {
 public:
  SpelParser(std::string_view text, Span span) : rest_(text), span_(span) {}

  Expr Whole() {
    Expr expr = Conditional();
    return failed_ || !Trim(rest_).empty() ? Expr() : expr;
  }

 private:
  bool Take(std::string_view token) {
    rest_ = Trim(rest_);
    failed_ = failed_ || tokens_ > kMostTokens;
    const bool cuts_word = IsWordByte(token.back()) && rest_.size() > token.size() && IsWordByte(rest_[token.size()]);
    if (failed_ || !rest_.starts_with(token) || cuts_word) return false;
    rest_.remove_prefix(token.size());
    ++tokens_;
    return true;
  }

  void Need(std::string_view token) { failed_ = !Take(token) || failed_; }

  Expr Make(Kind kind, std::string_view text, std::vector<Expr> operands = {}) const {
    return {.kind = kind, .span = span_, .text = std::string(text), .operands = std::move(operands)};
  }

  Expr Literal(std::string_view text, ValueType type) const {
    Expr literal = Make(Kind::kLiteral, text);
    literal.literal = type;
    return literal;
  }

  Expr Conditional() {
    Expr condition = Binary(0);
    if (Take("?:")) return Make(Kind::kBinary, "?:", {std::move(condition), Conditional()});
    if (!Take("?")) return condition;
    Expr then = Conditional();
    Need(":");
    return Make(Kind::kIf, "", {std::move(condition), std::move(then), Conditional()});
  }

  Expr Binary(std::size_t level) {
    static constexpr std::array<std::string_view, 5> kLevels = {"|| or", "&& and", "== != <= >= < >", "+ -", "* / %"};
    if (level == kLevels.size()) return Unary();
    Expr left = Binary(level + 1);
    const std::vector<std::string_view> operators = Split(kLevels.at(level), ' ');
    const auto next = [&] { return std::ranges::find_if(operators, [&](std::string_view op) { return Take(op); }); };
    for (auto op = next(); op != operators.end(); op = next()) {
      left = Make(Kind::kBinary, level < 2 ? operators[0] : *op, {std::move(left), Binary(level + 1)});
    }
    return left;
  }

  Expr Unary() {
    if (Take("!") || Take("not")) return Make(Kind::kUnary, "!", {Unary()});
    if (Take("-")) return Make(Kind::kUnary, "-", {Unary()});
    Expr expr = Primary();
    for (;;) {
      if (Take(".") || Take("?.")) {
        expr = Make(Kind::kField, Word(), {std::move(expr)});
        if (!Take("(")) continue;
        expr.kind = Kind::kCall;
        Items(expr, ")");
      } else if (Take("[")) {
        expr = Make(Kind::kIndex, "", {std::move(expr), Conditional()});
        Need("]");
      } else {
        return expr;
      }
    }
  }

  void Items(Expr& list, std::string_view closer) {
    if (Take(closer)) return;
    do {
      list.operands.push_back(Conditional());
    } while (Take(","));
    Need(closer);
  }

  std::string_view Word() {
    rest_ = Trim(rest_);
    const std::string_view word =
        rest_.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(rest_, IsWordByte) - rest_.begin()));
    rest_.remove_prefix(word.size());
    failed_ = failed_ || word.empty();
    return word;
  }

  /// A quote in the text is written twice.
  Expr Quoted(char quote) {
    std::string text;
    for (std::size_t end = rest_.find(quote); end != std::string_view::npos; end = rest_.find(quote)) {
      text += rest_.substr(0, end);
      rest_.remove_prefix(end + 1);
      if (!rest_.starts_with(quote)) return Literal(text, ValueType::kText);
      text += quote;
      rest_.remove_prefix(1);
    }
    failed_ = true;
    return {};
  }

  Expr Primary() {
    if (Take("'")) return Quoted('\'');
    if (Take("\"")) return Quoted('"');
    if (Take("{")) {
      Expr list = Make(Kind::kList, "");
      Items(list, "}");
      return list;
    }
    // The class in T(a.b.C) reads as it would in Java.
    if (Take("T(") || Take("(")) {
      Expr inner = Conditional();
      Need(")");
      return inner;
    }
    if (Take("@'")) return Make(Kind::kName, Quoted('\'').text);
    Take("@");
    const std::string_view word = Word();
    if (ParseInteger(word)) return Literal(word, ValueType::kInt);
    if (word == "true" || word == "false") return Literal(word, ValueType::kBool);
    return word == "null" ? Literal("", ValueType::kNull) : Make(Kind::kName, word);
  }

  std::string_view rest_;
  Span span_;
  int tokens_ = 0;
  bool failed_ = false;
};

}  // namespace

Expr ParseSpel(std::string_view text, Span span) { return SpelParser(text, span).Whole(); }

}  // namespace kafkalint
