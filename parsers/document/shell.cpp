#include <algorithm>
#include <cctype>

#include "model/path.h"
#include "model/text.h"
#include "model/value.h"
#include "parsers/document/expressions.h"
#include "parsers/document/reading.h"

extern "C" const TSLanguage* tree_sitter_bash();

namespace kafkalint {
namespace {

/// Stands in for a byte that the shell never sees, so that offsets hold.
constexpr char kDropped = '\x7F';
/// Stands in for a hole that a template left, which is no UTF-8.
constexpr char kUnseen = '\x1F';
constexpr int kDeepestShell = 3;

Node Script(const std::string& text, Span at, int depth);

class ShellLowering {
 public:
  /// `text` stands at `origin` in the file.
  ShellLowering(std::string_view text, Span origin, int depth) : text_(text), origin_(origin), depth_(depth) {}

  Node Statements(SyntaxNode parent) {
    Node script = Form("", Place(parent));
    Add(parent, script);
    return script;
  }

 private:
  Span Place(SyntaxNode node) const {
    return {origin_.file, origin_.begin + node.Where().begin, origin_.begin + node.Where().end};
  }

  Node Name(SyntaxNode node) const { return Literal(node.Text(), Place(node)); }

  void Add(SyntaxNode node, Node& script) {
    const std::string_view type = node.Type();
    if (type == "command") return AddCommand(node, script);
    if (type == "variable_assignment") {
      script.children.push_back(Assignment(node));
    } else if (type == "for_statement") {
      script.children.push_back(Loop(node));
    } else if (type == "function_definition") {
      script.children.push_back(Form(form::kFunction, Place(node), Name(node["name"]), Statements(node["body"])));
    } else if (type == "if_statement" || type == "case_statement") {
      script.children.push_back(Choice(node));
    } else {
      for (const SyntaxNode& child : node.Children()) Add(child, script);
    }
  }

  Node Assignment(SyntaxNode node) {
    const SyntaxNode value = node["value"];
    Node assigned = value.Is("array") ? Form("", Place(value)) : value ? Word(value) : Literal("", Place(node));
    if (value.Is("array")) {
      for (const SyntaxNode& item : value.Children()) assigned.children.push_back(Word(item));
    }
    return Form(form::kAssign, Place(node), Name(node["name"]),
                node.Child("+=") ? Form(form::kOpaque, Place(node)) : assigned);
  }

  Node Loop(SyntaxNode node) {
    Node words = Form("", Place(node));
    for (const SyntaxNode& child : node.Children()) {
      if (!child.Is("variable_name") && !child.Is("do_group")) words.children.push_back(Word(child));
    }
    if (words.children.empty()) words.children.push_back(Form(form::kOpaque, Place(node)));
    return Form(form::kLoop, Place(node), Name(node["variable"]), std::move(words), Statements(node["body"]));
  }

  Node Choice(SyntaxNode node) {
    Node choice = Form(form::kChoice, Place(node), Form("", Place(node)));
    for (const SyntaxNode& child : node.Children()) {
      if (child.Is("elif_clause") || child.Is("else_clause") || child.Is("case_item")) {
        choice.children.push_back(Statements(child));
      } else {
        Add(child, choice.children[0]);
      }
    }
    return choice;
  }

  void AddCommand(SyntaxNode node, Node& script) {
    Node command = Form(form::kCommand, Place(node));
    bool has_shell = false;
    // Compose takes the quotes off a command that is one string, and hands it to the entrypoint's `sh -c`.
    const SyntaxNode first = node.First().First();
    if (node.Children().size() == 1 && (first.Is("string") || first.Is("raw_string")) &&
        Contains(first.Text(), " --") && depth_ < kDeepestShell) {
      return script.children.push_back(InnerScript(first));
    }
    bool takes_script = false;
    for (const SyntaxNode& child : node.Children()) {
      if (child.Is("variable_assignment") || child.Type().ends_with("redirect")) continue;
      if (takes_script && (child.Is("string") || child.Is("raw_string")) && depth_ < kDeepestShell) {
        return script.children.push_back(InnerScript(child));
      }
      const std::string_view text = child.Text();
      takes_script = has_shell && text.starts_with('-') && !text.starts_with("--") && Contains(text, "c");
      has_shell = has_shell || FileName(text) == "sh" || FileName(text) == "bash";
      command.children.push_back(Word(child.Is("command_name") ? child.First() : child));
    }
    script.children.push_back(std::move(command));
  }

  /// The argument of `sh -c`.
  Node InnerScript(SyntaxNode quoted) const {
    std::string text(quoted.Text().substr(1, quoted.Text().size() - 2));
    for (std::size_t at = 0; quoted.Is("string") && at + 1 < text.size(); ++at) {
      if (text[at] == '\\' && Contains("\"$\\", text.substr(at + 1, 1))) text[at++] = kDropped;
    }
    Span place = Place(quoted);
    ++place.begin;
    return Script(text, place, depth_ + 1);
  }

  Node Text(std::string_view written, Span span, bool quoted) const {
    Node literal = Literal(written, span, quoted);
    std::erase_if(literal.text, [](char c) { return c == kDropped || c == '\r'; });
    std::ranges::replace(literal.text, kUnseen, kHole);
    return literal;
  }

  Node Word(SyntaxNode node, bool quoted = false) {
    const std::string_view type = node.Type();
    const std::string_view text = node.Text();
    if (type == "word" || type == "number" || type == "regex") {
      // The shell expands braces into several words.
      if (Contains(text, "{")) return Form(form::kOpaque, Place(node));
      return Text(ReplaceAll(text, "\\", ""), Place(node), quoted);
    }
    if (type == "raw_string" && text.size() >= 2) return Text(text.substr(1, text.size() - 2), Place(node), true);
    if (type == "string") return String(node);
    if (type == "simple_expansion" || type == "expansion") return Variable(node, quoted);
    if (type != "concatenation") return Form(form::kOpaque, Place(node));
    Node join = Form(form::kJoin, Place(node));
    for (const SyntaxNode& part : node.Children()) join.children.push_back(Word(part, quoted));
    return join;
  }

  Node String(SyntaxNode node) {
    Node join = Form(form::kJoin, Place(node));
    std::size_t at = node.Where().begin + 1;
    const auto add_literal = [&](std::size_t end) {
      const Span span = {origin_.file, static_cast<std::uint32_t>(origin_.begin + at),
                         static_cast<std::uint32_t>(origin_.begin + end)};
      if (end > at) join.children.push_back(Text(text_.substr(at, end - at), span, true));
    };
    for (const SyntaxNode& part : node.Children()) {
      if (part.Is("string_content")) continue;
      add_literal(text_.find_first_of("$`", part.Where().begin));
      join.children.push_back(Word(part, true));
      at = part.Where().end;
    }
    add_literal(node.Where().end - 1);
    std::erase_if(join.children, [](const Node& piece) { return piece.IsScalar() && piece.text.empty(); });
    if (join.children.size() > 1) return join;
    return join.children.empty() ? Literal("", Place(node), true) : std::move(join.children[0]);
  }

  Node Variable(SyntaxNode node, bool quoted) {
    const std::vector<SyntaxNode> parts = node.Children();
    const SyntaxNode sign = node["operator"];
    if (parts.empty() || parts.size() > 2 || (sign && sign.Where().begin < parts[0].Where().begin)) {
      return Form(form::kOpaque, Place(node));
    }
    Node variable = Form(form::kVariable, Place(node), Name(parts[0]));
    variable.quoted = quoted;
    if (sign) {
      variable.children.push_back(Name(sign));
      variable.children.push_back(parts.size() > 1 ? Word(parts[1], quoted) : Literal("", Place(node)));
    }
    return variable;
  }

  std::string_view text_;
  Span origin_;
  int depth_;
};

Node Script(const std::string& text, Span at, int depth) {
  const SyntaxTree tree(tree_sitter_bash(), text, at.file);
  if (tree.problem()) throw ParseFailure{*tree.problem()};
  return ShellLowering(text, at, depth).Statements(tree.Root());
}

}  // namespace

/// What cannot be parsed is passed over: a script has much that is no concern of Kafka's.
void ReadShell(Source& source, std::vector<Node>& roots) {
  std::string text = WithoutStrayBytes(source.text());
  text.replace(0, source.Start(), source.Start(), ' ');
  for (std::size_t at = 0; at + 2 < text.size(); ++at) {
    if (text.compare(at, 3, "\\\r\n") == 0) text.replace(at, 3, " \\\n");
    // Compose writes a dollar sign for the container's shell twice.
    const bool names_variable = std::isalpha(static_cast<unsigned char>(text[at + 2])) != 0 ||
                                Contains("{(_123456789@", text.substr(at + 2, 1));
    if (text.compare(at, 2, "$$") == 0 && names_variable) text[at] = kDropped;
  }
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (source.At(at) == kHole) text[at] = kUnseen;
  }
  roots.push_back(Script(text, source.Between(0, 0), 0));
}

}  // namespace kafkalint
