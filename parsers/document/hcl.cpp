#include <algorithm>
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
    const std::size_t escape = in_quotes && text[at] == '\\' && at + 1 < text.size()
                                   ? std::string_view("nrt\"\\").find(text[at + 1])
                                   : std::string_view::npos;
    plain += escape == std::string_view::npos ? text[at] : "\n\r\t\"\\"[escape];
    if (escape != std::string_view::npos) ++at;
  }
  return ReplaceAll(plain, "$${", "${");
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
  static Node Keyed(Node value, SyntaxNode key) {
    value.key = ReplaceAll(key.Text(), "\"", "");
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
    Node node = Term(terms[0]);
    for (const SyntaxNode& step : terms.subspan(1)) {
      const Span span = {whole.file, terms[0].Where().begin, step.Where().end};
      if (step.Is("get_attr")) {
        node = Form(form::kSelect, span, std::move(node), Literal(step.First()));
      } else if (step.First().Is("new_index")) {
        node = Form(form::kSelect, span, std::move(node), Expression(step.First().First()));
      } else {
        return Form(form::kOpaque, whole);
      }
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
    if (type == "numeric_lit" || type == "bool_lit") return Literal(term);
    if (type == "null_lit") return {.span = term.Where()};
    if (type == "string_lit" || type == "quoted_template") return Template(term, term.Where(), true);
    if (type == "heredoc_template") return Heredoc(term);
    if (type == "variable_expr") return Form(form::kVariable, term.Where(), Literal(term));
    if (type == "tuple") return WithOperands(Form("", term.Where()), term);
    if (type == "object") return Object(term);
    if (type == "conditional") return WithOperands(Form(form::kCall, term.Where(), Literal("?", term.Where())), term);
    if (type == "function_call") {
      return WithOperands(Form(form::kCall, term.Where(), Literal(term.First())), term.Child("function_arguments"));
    }
    if (type == "unary_operation" || type == "binary_operation") return Operation(term);
    if (type == "for_tuple_expr" || type == "for_object_expr") return Comprehension(term);
    return Form(form::kOpaque, term.Where());
  }

  Node WithOperands(Node node, SyntaxNode parent) {
    for (const SyntaxNode& child : parent.Children()) {
      if (child.Is("expression")) node.children.push_back(Expression(child));
      if (child.Is("ellipsis")) return Form(form::kOpaque, node.span);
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
      node.children.push_back(is_bare ? Literal(key) : Expression(key));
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
        Form(form::kComprehension, loop.Where(), intro.size() > 2 ? Literal(intro[0]) : Node(),
             Literal(intro[intro.size() - 2]), Expression(intro.back()),
             condition ? Expression(condition) : Literal("true", loop.Where()), std::move(results.children.back()));
    if (results.children.size() > 1) node.children.push_back(std::move(results.children[0]));
    return node;
  }

  /// Its span is that of the lines between the markers.
  Node Heredoc(SyntaxNode heredoc) {
    const std::size_t begin = source_.Find("\n", heredoc.Where().begin) + 1;
    return Template(heredoc, source_.Between(begin, heredoc.Last().Where().begin), false);
  }

  /// The grammar leaves white space out of the literal pieces, so they are taken from between the others.
  Node Template(SyntaxNode text, Span span, bool in_quotes) {
    Node join = Form(form::kJoin, span);
    std::size_t at = span.begin + (in_quotes ? 1 : 0);
    const auto add_literal = [&](std::size_t end) {
      if (end <= at) return;
      const std::string piece = Unescaped(source_.text().substr(at, end - at), in_quotes);
      join.children.push_back(Literal(piece, source_.Between(at, end), in_quotes));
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
    return is_plain ? Literal(join.children.empty() ? "" : join.children[0].text, span, in_quotes) : join;
  }

  Source& source_;
};

}  // namespace

void ReadHcl(Source& source, std::vector<Node>& roots) {
  const std::string text = WithoutStrayBytes(source.text());
  const SyntaxTree tree(tree_sitter_hcl(), text, source.Between(0, 0).file);
  if (tree.problem()) throw ParseFailure{*tree.problem()};
  if (const SyntaxNode error = tree.Root().FirstError()) {
    source.FailSyntax("invalid HCL: something is missing or out of place here", error.Where().begin);
  }
  roots.push_back(HclLowering(source).Body(tree.Root().Child("body"), tree.Root().Where()));
}

}  // namespace kafkalint
