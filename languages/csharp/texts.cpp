#include <string>

#include "languages/csharp/syntax.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

namespace kafkalint::csharp {

Expr TextLiteral(const SyntaxNode& node) {
  std::string_view text = node.Text();
  if (text.ends_with("u8") || text.ends_with("U8")) text.remove_suffix(2);
  const bool is_verbatim = text.starts_with('@');
  if (is_verbatim) text.remove_prefix(1);
  const std::size_t quotes = node.Is("raw_string_literal") ? text.find_first_not_of('"') : 1;
  if (quotes > text.size() / 2) return MakeExpr(Expr::Kind::kOther, node);
  text = text.substr(quotes, text.size() - 2 * quotes);
  // The lines of a raw text lose their common indentation.
  if (quotes > 1 && Contains(text, "\n")) text = Trim(text);
  if (quotes > 1 && Contains(text, "\n")) return MakeExpr(Expr::Kind::kOther, node);
  const std::string content = is_verbatim  ? ReplaceAll(text, "\"\"", "\"")
                              : quotes > 1 ? std::string(text)
                                           : Unescape(text);
  return MakeLiteral(node, ReplaceAll(content, "\r\n", "\n"), ValueType::kText);
}

Expr Interpolated(const SyntaxNode& node) {
  if (Contains(node.Text().substr(0, 8), R"(""")")) return MakeExpr(Expr::Kind::kOther, node);
  Expr text = MakeBuiltIn(node, "<text>");
  for (const SyntaxNode& piece : node.Children()) {
    if (piece.Is("interpolation")) {
      // Besides the braces it has the expression, and maybe a width or a format.
      const std::vector<SyntaxNode> parts = piece.Children();
      text.operands.push_back(parts.size() == 3 ? Lowered(parts[1]) : MakeExpr(Expr::Kind::kOther, piece));
    } else if (piece.Is("string_content") || piece.Is("escape_sequence")) {
      const std::string content = ReplaceAll(ReplaceAll(piece.Text(), "{{", "{"), "}}", "}");
      text.operands.push_back(
          MakeLiteral(node, piece.Is("escape_sequence") ? Unescape(content) : content, ValueType::kText));
    }
  }
  return text;
}

}  // namespace kafkalint::csharp
