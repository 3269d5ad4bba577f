#include <algorithm>
#include <charconv>
#include <cstdint>
#include <span>

#include "model/text.h"
#include "parsers/document/expressions.h"
#include "parsers/document/reading.h"

extern "C" const TSLanguage* tree_sitter_hcl();

namespace kafkalint {
namespace {

using Terms = std::span<const SyntaxNode>;

std::string Unescaped(std::string_view text, bool in_quotes) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char next = in_quotes && text[at] == '\\' && at + 1 < text.size() ? text[at + 1] : '\0';
    const std::size_t escape = std::string_view("nrt\"\\").find(next);
    if (next == 'u' || next == 'U') {
      const std::string_view digits = text.substr(at + 2, next == 'u' ? 4 : 8);
      std::uint32_t code_point = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), code_point, 16);
      AppendCodePoint(plain, code_point);
      at += digits.size() + 1;
    } else {
      plain += escape == std::string_view::npos ? text[at] : "\n\r\t\"\\"[escape];
      if (escape != std::string_view::npos) ++at;
    }
  }
  return ReplaceAll(ReplaceAll(plain, "$${", "${"), "%%{", "%{");
}

/// The grammar takes an exponent only after a fraction, so `6e2` is shown to it as `602`.
std::string WithoutExponents(std::string text) {
  const auto is_digit = [&](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
  for (std::size_t at = text.find_first_of("eE"); at != std::string::npos; at = text.find_first_of("eE", at + 1)) {
    const std::size_t sign = text[at + 1] == '+' || text[at + 1] == '-' ? 1 : 0;
    if (is_digit(at - 1) && is_digit(at + 1 + sign)) text.replace(at, 1 + sign, 1 + sign, '0');
  }
  return text;
}

/// As `<<-` does: every line loses the indentation of the least indented one that is not blank.
void Outdent(std::vector<Node>& pieces, std::string_view written) {
  std::size_t least = written.size();
  for (const std::string_view line : Split(written, '\n')) {
    if (!Trim(line).empty()) least = std::min(least, line.find_first_not_of(" \t"));
  }
  for (Node& piece : pieces) {
    if (piece.key_span.InSource()) continue;
    std::vector<std::string> lines;
    for (const std::string_view line : Split(piece.text, '\n')) {
      const bool starts_line = !lines.empty() || &piece == pieces.data();
      lines.emplace_back(line.substr(starts_line ? std::min({least, line.find_first_not_of(" \t"), line.size()}) : 0));
    }
    piece.text = Join(lines, "\n");
  }
}

class HclLowering {
 public:
  explicit HclLowering(Source& source) : source_(source) {}

  Node Body(SyntaxNode body, Span span) {
    Node map = {.kind = Node::Kind::kMap, .span = span};
    for (const SyntaxNode& item : body.Children()) {
      if (item.Is("attribute")) map.children.push_back(Keyed(Expression(item.Last()), item.First()));
      if (item.Is("block")) map.children.push_back(Block(item));
    }
    return map;
  }

 private:
  std::string_view Written(Span span) const { return source_.text().substr(span.begin, span.end - span.begin); }
  Node Name(SyntaxNode name) const { return Literal(Written(name.Where()), name.Where(), true); }

  Node Keyed(Node value, SyntaxNode key) const {
    value.key = ReplaceAll(Written(key.Where()), "\"", "");
    value.key_span = key.Where();
    return value;
  }

  Node Block(SyntaxNode block) {
    std::vector<SyntaxNode> names = block.Children();
    names.erase(std::ranges::find(names, "block_start", &SyntaxNode::Type), names.end());
    source_.Admit(names.size(), block.Where().begin);
    Node node = Body(block.Child("body"), block.Where());
    for (; names.size() > 1; names.pop_back()) {
      Node outer = {.kind = Node::Kind::kMap, .span = block.Where()};
      outer.children.push_back(Keyed(std::move(node), names.back()));
      node = std::move(outer);
    }
    return Keyed(std::move(node), block.First());
  }

  Node Expression(SyntaxNode expression) { return Chain(expression.Children(), expression.Where()); }

  /// The grammar lists a term and its attributes and indexes side by side.
  Node Chain(Terms terms, Span whole) {
    source_.Admit(terms.size(), whole.begin);
    if (terms.empty()) return Form(form::kOpaque, whole);
    return Steps(Term(terms[0]), terms.subspan(1));
  }

  Node Steps(Node node, Terms steps) {
    for (const SyntaxNode& step : steps) {
      const Span span = {node.span.file, node.span.begin, step.Where().end};
      const SyntaxNode inner = step.First();
      if (step.Is("get_attr")) {
        node = Form(form::kSelect, span, std::move(node), Name(inner));
      } else if (inner.Is("new_index")) {
        node = Form(form::kSelect, span, std::move(node), Expression(inner.First()));
      } else if (inner.Is("legacy_index")) {
        node = Form(form::kSelect, span, std::move(node), Literal(inner.Text().substr(1), inner.Where()));
      } else if (step.Is("splat") && &step == &steps.back()) {
        node = Splat(std::move(node), inner, span);
      } else {
        return Form(form::kOpaque, span);
      }
    }
    return node;
  }

  /// A loop over the items. After `.*`, an index is of the whole result.
  Node Splat(Node collection, SyntaxNode splat, Span span) {
    const std::vector<SyntaxNode> steps = splat.Children();
    source_.Admit(steps.size(), span.begin);
    const auto outer = std::ranges::find_if(
        steps, [&](SyntaxNode step) { return splat.Is("attr_splat") && step.First().Is("new_index"); });
    Node items = Form(form::kCall, span, Literal("[*]", span), std::move(collection));
    Node result = Steps(Form(form::kVariable, span, Literal("*", span)), {steps.begin(), outer});
    return Steps(Form(form::kComprehension, span, Node(), Literal("*", span), std::move(items), Literal("true", span),
                      std::move(result)),
                 {outer, steps.end()});
  }

  /// The grammar nests `a ? b : c ? d : e` to the left, and HCL to the right.
  Node Condition(SyntaxNode conditional) {
    Node node = Expression(conditional.Last());
    std::size_t depth = 0;
    for (SyntaxNode at = conditional; at;) {
      const std::vector<SyntaxNode> parts = at.Children();
      if (parts.size() != 3) return Form(form::kOpaque, conditional.Where());
      source_.Admit(++depth, at.Where().begin);
      at = parts[0].Child("conditional");
      node = Form(form::kCall, conditional.Where(), Literal("?", conditional.Where()),
                  Expression(at ? at.Last() : parts[0]), Expression(parts[1]), std::move(node));
    }
    return node;
  }

  Node Term(SyntaxNode term) {
    const std::string_view type = term.Type();
    if (type == "expression") return Expression(term);
    if (type == "literal_value" || type == "template_expr" || type == "collection_value" || type == "for_expr" ||
        type == "operation") {
      return Term(term.First());
    }
    if (type == "numeric_lit" || type == "bool_lit") return Literal(Written(term.Where()), term.Where());
    if (type == "null_lit") return {.span = term.Where()};
    if (type == "string_lit" || type == "quoted_template") return Template(term, term.Where(), true);
    if (type == "heredoc_template") return Heredoc(term);
    if (type == "variable_expr") return Form(form::kVariable, term.Where(), Name(term));
    if (type == "tuple") return WithOperands(Form("", term.Where()), term);
    if (type == "object") return Object(term);
    if (type == "conditional") return Condition(term);
    if (type == "function_call") {
      const SyntaxNode arguments = term.Child("function_arguments");
      Node name = Name(term.First());
      if (arguments.Child("ellipsis")) name.text += form::kSpread;
      return WithOperands(Form(form::kCall, term.Where(), std::move(name)), arguments);
    }
    if (type == "unary_operation" || type == "binary_operation") return Operation(term);
    if (type == "for_tuple_expr" || type == "for_object_expr") return Comprehension(term);
    return Form(form::kOpaque, term.Where());
  }

  Node WithOperands(Node node, SyntaxNode parent) {
    for (const SyntaxNode& child : parent.Children()) {
      if (child.Is("expression")) node.children.push_back(Expression(child));
    }
    return node;
  }

  Node Object(SyntaxNode object) {
    Node node = Form(form::kObject, object.Where());
    for (const SyntaxNode& element : object.Children()) {
      if (!element.Is("object_elem")) continue;
      const SyntaxNode key = element["key"];
      const bool is_bare =
          key.First().Is("variable_expr") && !key.Text().starts_with('(') && key.Children().size() == 1;
      node.children.push_back(is_bare ? Name(key) : Expression(key));
      node.children.push_back(Expression(element["val"]));
    }
    return node;
  }

  Node Operation(SyntaxNode operation) {
    Node call = Form(form::kCall, operation.Where(), Node());
    std::vector<SyntaxNode> operand;
    for (const SyntaxNode& token : operation.Tokens()) {
      if (token.Is("(") || token.Is(")")) continue;
      if (token.Type() != token.Text() || token.Type().size() > 2) {
        operand.push_back(token);
        continue;
      }
      call.children[0] = Literal(token);
      if (!operand.empty()) call.children.push_back(Chain(std::exchange(operand, {}), operation.Where()));
    }
    call.children.push_back(Chain(operand, operation.Where()));
    return call;
  }

  Node Comprehension(SyntaxNode loop) {
    const std::vector<SyntaxNode> intro = loop.Child("for_intro").Children();
    Node results = WithOperands(Form("", loop.Where()), loop);
    if (intro.size() < 2 || results.children.empty()) return Form(form::kOpaque, loop.Where());
    const SyntaxNode condition = loop.Child("for_cond").First();
    Node node =
        Form(form::kComprehension, loop.Where(), intro.size() > 2 ? Name(intro[0]) : Node(),
             Name(intro[intro.size() - 2]), Expression(intro.back()),
             condition ? Expression(condition) : Literal("true", loop.Where()), std::move(results.children.back()));
    if (results.children.size() > 1) node.children.push_back(std::move(results.children[0]));
    if (loop.Child("ellipsis")) node.children.push_back(Literal(form::kSpread, loop.Where()));
    return node;
  }

  /// Its span is that of the lines between the markers.
  Node Heredoc(SyntaxNode heredoc) {
    const std::size_t begin = source_.Find("\n", heredoc.Where().begin) + 1;
    const std::size_t end = source_.text().rfind('\n', heredoc.Last().Where().end - 1) + 1;
    return Template(heredoc, source_.Between(begin, std::max(begin, end)), false);
  }

  /// The grammar leaves white space out of the literal pieces, so they are taken from between the others.
  Node Template(SyntaxNode text, Span span, bool in_quotes) {
    Node join = Form(form::kJoin, span);
    std::size_t at = span.begin + (in_quotes ? 1 : 0);
    const auto add_literal = [&](std::size_t end) {
      if (end <= at) return;
      std::string_view piece = source_.text().substr(at, end - at);
      // A tilde strips the white space beside it.
      if (!join.children.empty() && Written(join.children.back().key_span).ends_with("~}"))
        piece.remove_prefix(std::min(piece.find_first_not_of(" \t\r\n"), piece.size()));
      if (source_.At(end + 1) == '{' && source_.At(end + 2) == '~')
        piece = piece.substr(0, piece.find_last_not_of(" \t\r\n") + 1);
      join.children.push_back(Literal(Unescaped(piece, in_quotes), source_.Between(at, end), true));
    };
    bool is_plain = true;
    for (const SyntaxNode& part : text.Children()) {
      if (!part.Is("template_interpolation") && !part.Is("template_directive")) continue;
      const std::size_t begin = source_.Find("$%", part.Where().begin);
      add_literal(begin);
      join.children.push_back(Expression(part.Child("expression")));
      join.children.back().key_span = source_.Between(begin, at = part.Where().end);
      is_plain = false;
    }
    add_literal(span.end - (in_quotes ? 1 : 0));
    if (text.First().Text() == "<<-") Outdent(join.children, Written(span));
    return is_plain ? Literal(join.children.empty() ? "" : join.children[0].text, span, true) : join;
  }

  Source& source_;
};

}  // namespace

void ReadHcl(Source& source, std::vector<Node>& roots) {
  if (source.At(source.Skip(" \t\r\n", source.Start())) == '{') return ReadHclJson(source, roots);
  const std::string text = WithoutExponents(WithoutStrayBytes(source.text()));
  const SyntaxTree tree(tree_sitter_hcl(), text, source.Between(0, 0).file);
  if (tree.problem()) throw ParseFailure{*tree.problem()};
  if (const SyntaxNode error = tree.Root().FirstError()) {
    source.FailSyntax("invalid HCL: something is missing or out of place here", error.Where().begin);
  }
  if (const SyntaxNode object = tree.Root().Child("object"))
    source.FailSyntax("invalid JSON: Terraform takes no comment before it", object.Where().begin);
  roots.push_back(HclLowering(source).Body(tree.Root().Child("body"), tree.Root().Where()));
}

}  // namespace kafkalint
