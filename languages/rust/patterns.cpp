#include <algorithm>

#include "languages/rust/syntax.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

namespace kafkalint::rust {
namespace {

using Kind = Expr::Kind;

/// More would make a test nest too deep.
constexpr std::size_t kMostPatternParts = 32;

bool IsPlainAccess(const Expr& value) {
  const bool leads_on = value.kind == Kind::kField || (value.kind == Kind::kCast && value.text == kSharedBorrow);
  return value.kind == Kind::kName || (leads_on && IsPlainAccess(value[0]));
}

/// `_` is no named node.
std::vector<SyntaxNode> PartsOf(const SyntaxNode& pattern) {
  std::vector<SyntaxNode> parts = pattern.Tokens();
  if (pattern["type"] && !parts.empty()) parts.erase(parts.begin());
  std::erase_if(parts, [](const SyntaxNode& part) { return IsAmong(part.Type(), "( ) [ ] { } , |"); });
  return parts;
}

}  // namespace

Expr BothTests(Expr first, Expr second) {
  if (!first || !second) return first ? std::move(first) : std::move(second);
  std::size_t tests = 0;
  for (const Expr* left = &first; left->text == "&&"; left = &(*left)[0]) ++tests;
  if (tests > kMostPatternParts) first = {.kind = Kind::kOther, .span = first.span};
  Expr both = {.kind = Kind::kBinary, .span = second.span, .text = "&&"};
  both.operands.push_back(std::move(first));
  both.operands.push_back(std::move(second));
  return both;
}

/// A test names a plain variable itself, as the core tells by that name what it is about.
std::pair<Expr, Expr> RustLowering::Subject(const SyntaxNode& at, Expr value, Expr& block) {
  Expr name = MakeExpr(Kind::kName, at, "<subject " + std::to_string(++subjects_) + ">");
  Expr tested = IsPlainAccess(value) ? value : name;
  block.operands.push_back(MakeExpr(Kind::kDeclare, at, name.text, std::move(value)));
  return {std::move(tested), std::move(name)};
}

std::string RustLowering::Parameter(const SyntaxNode& pattern, Expr& body) {
  if (pattern.Is("identifier")) return *locals_.emplace(pattern.Text()).first;
  const Expr name = MakeExpr(Kind::kName, pattern, "<parameter " + std::to_string(++subjects_) + ">");
  Match match;
  Pattern(pattern, name, name, match);
  std::ranges::move(match.bindings, std::back_inserter(body.operands));
  return name.text;
}

void RustLowering::PatternWithParts(const SyntaxNode& node, const Expr& tested, const Expr& bound, Match& match) {
  const std::vector<SyntaxNode> parts = PartsOf(node);
  const std::string path = node["type"] ? Path(node["type"]) : "";
  const auto require = [&](Expr test) { match.test = BothTests(std::move(match.test), std::move(test)); };
  if (IsAmong(path, "Some Ok Err") && parts.size() == 1) {
    require(MakeBuiltIn(node, "<is " + Lower(path) + ">", tested));
    const Expr unknown = MakeExpr(Kind::kOther, node);
    return path == "Err" ? Pattern(parts[0], unknown, unknown, match) : Pattern(parts[0], tested, bound, match);
  }
  if (!path.empty()) require(MakeBuiltIn(node, "<is>", tested, MakeExpr(Kind::kName, node["type"], path)));
  if (node.Is("slice_pattern")) require(MakeExpr(Kind::kOther, node));
  bool has_gap = false;
  if (parts.size() > kMostPatternParts) return require(MakeExpr(Kind::kOther, node));
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const SyntaxNode& part = parts[i];
    has_gap = has_gap || part.Text().ends_with("..");
    const bool is_named = part.Is("field_pattern");
    const auto part_of = [&](const Expr& whole) {
      if (has_gap) return MakeExpr(Kind::kOther, part);
      return MakeBuiltIn(part, "<part>", whole, MakeLiteral(part, AfterLast(path, '.'), ValueType::kText),
                         MakeLiteral(part, is_named ? part["name"].Text() : std::to_string(i), ValueType::kText));
    };
    Pattern(!is_named         ? part
            : part["pattern"] ? part["pattern"]
                              : part["name"],
            part_of(tested), part_of(bound), match);
  }
}

void RustLowering::Pattern(const SyntaxNode& node, const Expr& tested, const Expr& bound, Match& match) {
  const std::string_view type = node.Type();
  const std::string_view text = node.Text();
  if (text.empty() || text == "_" || text == "..") return;
  const bool is_constant = text[0] >= 'A' && text[0] <= 'Z';
  if ((type == "identifier" && !is_constant) || type == "shorthand_field_identifier") {
    locals_.emplace(text);
    return match.bindings.push_back(MakeExpr(Kind::kDeclare, node, text, bound));
  }
  if (IsAmong(type, "ref_pattern mut_pattern reference_pattern captured_pattern")) {
    for (const SyntaxNode& inner : node.Children()) {
      if (!inner.Is("mutable_specifier")) Pattern(inner, tested, bound, match);
    }
    return;
  }
  if (IsAmong(type, "tuple_pattern tuple_struct_pattern struct_pattern slice_pattern"))
    return PatternWithParts(node, tested, bound, match);
  Expr test = MakeExpr(Kind::kOther, node);
  if (type == "or_pattern") {
    test = MakeLiteral(node, "false", ValueType::kBool);
    for (const SyntaxNode& option : PartsOf(node)) {
      Match one;
      Pattern(option, tested, MakeExpr(Kind::kOther, option), one);
      test = MakeExpr(Kind::kBinary, node, "||", std::move(test),
                      one.test ? std::move(one.test) : MakeLiteral(option, "true", ValueType::kBool));
      std::ranges::move(one.bindings, std::back_inserter(match.bindings));
    }
  } else if (text == "None") {
    test = MakeExpr(Kind::kUnary, node, "!", MakeBuiltIn(node, "<is some>", tested));
  } else if (type.ends_with("identifier") || (type.ends_with("_literal") && type != "negative_literal")) {
    test = MakeBuiltIn(node, "<is>", tested, Expression(node));
  }
  match.test = BothTests(std::move(match.test), std::move(test));
}

}  // namespace kafkalint::rust
