#include <algorithm>

#include "languages/rust/syntax.h"
#include "model/text.h"
#include "parsers/code/lowering.h"
#include "resolve/code/printers.h"

extern "C" const TSLanguage* tree_sitter_rust();

// The grammar gives a macro's or an attribute's arguments as bare tokens, so their text is parsed again.
namespace kafkalint::rust {
namespace {

using Kind = Expr::Kind;

/// Each level parses the text once more.
constexpr int kDeepestMacro = 6;
constexpr std::size_t kLongestMacro = 65'536;

std::vector<SyntaxNode> InsideOf(const SyntaxNode& tree) {
  const std::vector<SyntaxNode> tokens = tree.Tokens();
  return tokens.size() < 2 ? std::vector<SyntaxNode>() : std::vector(tokens.begin() + 1, tokens.end() - 1);
}

std::string_view SourceOf(Tokens tokens) {
  if (tokens.empty()) return "";
  return {tokens.front().Text().begin(), tokens.back().Text().end()};
}

/// Takes the tokens before the separator, and the separator, off the front.
Tokens TakeUntil(Tokens& tokens, std::string_view separator) {
  const auto size = static_cast<std::size_t>(std::ranges::find(tokens, separator, &SyntaxNode::Text) - tokens.begin());
  const Tokens taken = tokens.first(size);
  tokens = tokens.subspan(std::min(size + 1, tokens.size()));
  return taken;
}

void MoveSpans(Expr& code, std::int64_t distance) {
  const auto move = [&](std::uint32_t& at) {
    at = static_cast<std::uint32_t>(std::max<std::int64_t>(at + distance, 0));
  };
  if (code.span.InSource()) {
    move(code.span.begin);
    move(code.span.end);
  }
  for (Expr& part : code.operands) MoveSpans(part, distance);
}

/// An argument with code in it is used once, as nested ones would multiply.
Expr UsedArgument(Expr& argument) {
  const bool is_plain = argument.operands.empty() || (argument.kind == Kind::kField && argument[0].operands.empty());
  return is_plain ? argument : std::exchange(argument, {.kind = Kind::kOther, .span = argument.span});
}

/// It changes nothing that is followed.
bool OnlyReports(std::string_view macro) {
  return IsPrinter(macro) || macro.starts_with("assert") || macro.ends_with("span") ||
         IsAmong(macro, "eprint eprintln dbg event ensure anyhow eyre counter gauge histogram");
}

void AddNames(const SyntaxNode& tree, Expr& call) {
  for (const SyntaxNode& token : tree.Children()) {
    if (token.Is("token_tree")) AddNames(token, call);
    if (token.Is("identifier") || token.Is("self"))
      call.operands.push_back(MakeExpr(Kind::kName, token, token.Is("self") ? "this" : token.Text()));
  }
}

}  // namespace

Expr RustLowering::Reparse(std::uint32_t begin, std::string_view before, std::string_view text, std::string_view after,
                           const Lowerer& lower) {
  if (macro_depth_ >= kDeepestMacro || text.size() > kLongestMacro) return {};
  const std::string start = "fn f(){" + std::string(before);
  const std::string source = start + std::string(text) + "\n" + std::string(after) + ";}";
  const SyntaxTree tree(tree_sitter_rust(), source, file_.id);
  if (!tree.Root() || tree.Root().HasError()) return {};
  const SyntaxNode statement = tree.Root().First()["body"].First();
  ++macro_depth_;
  Expr code = lower(statement.Is("expression_statement") ? statement.First() : statement);
  --macro_depth_;
  MoveSpans(code, std::int64_t{begin} - std::ssize(start));
  return code;
}

Expr RustLowering::ExpressionIn(Tokens tokens) {
  if (tokens.empty()) return {};
  if (tokens.size() == 1 && tokens[0].Type().ends_with("_literal")) return Expression(tokens[0]);
  Expr code = Reparse(tokens[0].Where().begin, "(", SourceOf(tokens), ")",
                      [&](const SyntaxNode& node) { return Expression(node); });
  return code ? std::move(code) : MakeExpr(Kind::kOther, tokens[0]);
}

Annotation RustLowering::AttributeOf(const SyntaxNode& attribute) {
  Annotation annotation = {std::string(AfterLast(attribute.First().Text(), ':')), attribute.Where()};
  const auto add = [&](std::string_view key, Expr value) {
    if (!value) value = {.kind = Kind::kLiteral, .literal = ValueType::kBool, .text = "true"};
    annotation.arguments.push_back(MakeExpr(Kind::kNamed, attribute, key, std::move(value)));
  };
  if (!attribute["arguments"]) add("value", Expression(attribute["value"]));
  const std::vector<SyntaxNode> tokens = InsideOf(attribute["arguments"]);
  for (Tokens rest = tokens; !rest.empty();) {
    Tokens value = TakeUntil(rest, ",");
    const Tokens key = TakeUntil(value, "=");
    if (key.empty() || IsAmong(key[0].Text(), "help long_help about")) continue;
    // As in `long("name")`.
    const bool is_call = key.size() == 2 && key[1].Is("token_tree");
    add((is_call ? key[0] : key.back()).Text(), is_call ? ExpressionIn(InsideOf(key[1])) : ExpressionIn(value));
  }
  return annotation;
}

/// A piece that is padded, rounded or shown for debugging is unknown.
Expr RustLowering::Format(const SyntaxNode& at, std::span<Expr> arguments) {
  if (arguments.empty() || arguments[0].kind != Kind::kLiteral) return MakeExpr(Kind::kOther, at);
  Expr text = MakeBuiltIn(at, "<format>");
  const auto argument = [&](std::string_view name, std::size_t index) {
    for (Expr& each : arguments) {
      if (each.kind == Kind::kAssign && each[0].text == name) return UsedArgument(each.operands[1]);
    }
    if (!name.empty() && !ParseInteger(name))
      return MakeExpr(Kind::kName, at, locals_.contains(name) ? std::string(name) : Qualified(std::string(name)));
    if (!name.empty()) index = static_cast<std::size_t>(ParseInteger(name).value_or(0)) + 1;
    return index < arguments.size() ? UsedArgument(arguments[index]) : MakeExpr(Kind::kOther, at);
  };
  std::string_view rest = arguments[0].text;
  for (std::size_t next = 1; !rest.empty();) {
    if (text.operands.size() > 32) return MakeExpr(Kind::kOther, at);
    const std::size_t brace = std::min(rest.find_first_of("{}"), rest.size());
    const bool is_doubled = brace + 1 < rest.size() && rest[brace] == rest[brace + 1];
    text.operands.push_back(MakeLiteral(at, rest.substr(0, brace + (is_doubled ? 1 : 0)), ValueType::kText));
    const std::size_t close = is_doubled ? brace + 1 : std::min(rest.find('}', brace), rest.size());
    if (!is_doubled && close > brace) {
      const std::string_view hole = rest.substr(brace + 1, close - brace - 1);
      const std::string_view name = hole.substr(0, hole.find(':'));
      const std::size_t index = name.empty() ? next++ : 0;
      text.operands.push_back(name == hole ? argument(name, index) : MakeExpr(Kind::kOther, at));
    }
    rest.remove_prefix(std::min(close + 1, rest.size()));
  }
  return text;
}

/// Each arm is `pattern = future => handler`, and any one of them runs.
Expr RustLowering::Select(const SyntaxNode& node, Tokens tokens) {
  std::vector<std::pair<Expr, Expr>> arms;
  if (!tokens.empty() && tokens[0].Text() == "biased") TakeUntil(tokens, ";");
  while (!tokens.empty()) {
    Tokens head = TakeUntil(tokens, "=>");
    if (head.empty() || tokens.empty()) return {};
    const bool is_block = tokens[0].Text().starts_with('{');
    const Tokens handler = is_block ? std::exchange(tokens, tokens.subspan(1)).first(1) : TakeUntil(tokens, ",");
    if (is_block && !tokens.empty() && tokens[0].Text() == ",") tokens = tokens.subspan(1);
    const Tokens binding = TakeUntil(head, ",");
    Expr arm = MakeExpr(Kind::kBlock, handler.empty() ? node : handler[0]);
    if (binding.size() > 1) {
      arm = Reparse(binding[0].Where().begin, "let ", SourceOf(binding), "", [&](const SyntaxNode& let) {
        Expr block = MakeExpr(Kind::kBlock, let["value"]);
        Expr result = MakeExpr(Kind::kAwait, let["value"], "", Expression(let["value"]));
        const auto [tested, bound] = Subject(let["value"], std::move(result), block);
        Match match;
        Pattern(let["pattern"], tested, bound, match);
        std::ranges::move(match.bindings, std::back_inserter(block.operands));
        return block;
      });
      if (!arm) return {};
    }
    arm.operands.push_back(ExpressionIn(handler));
    arms.emplace_back(MakeExpr(Kind::kOther, node), std::move(arm));
  }
  if (!arms.empty()) arms.back().first = {};
  return MakeChain(node, std::move(arms));
}

void RustLowering::LazyStatics(const SyntaxNode& node) {
  if (!node["macro"].Text().ends_with("lazy_static")) return;
  const std::vector<SyntaxNode> tokens = InsideOf(node.Last());
  for (Tokens rest = tokens; !rest.empty();) {
    Tokens declaration = TakeUntil(rest, ";");
    TakeUntil(declaration, "ref");
    if (declaration.empty()) continue;
    Variable constant = {.name = namespaces_.back().prefix + std::string(declaration[0].Text()),
                         .span = declaration[0].Where(),
                         .is_static = true,
                         .is_final = true};
    constant.initial = Reparse(constant.span.begin, "let ", SourceOf(declaration), "", [&](const SyntaxNode& let) {
      constant.type = Type(let["type"]);
      return Expression(let["value"]);
    });
    namespaces_.back().names.emplace(declaration[0].Text());
    top_.fields.push_back(std::move(constant));
  }
}

Expr RustLowering::Macro(const SyntaxNode& node) {
  const std::string_view name = AfterLast(node["macro"].Text(), ':');
  if (IsAmong(name, "panic unreachable unimplemented todo bail")) return MakeExpr(Kind::kJump, node, "throw");
  if (OnlyReports(name)) return MakeBuiltIn(node, "print!");
  const std::vector<SyntaxNode> tokens = InsideOf(node.Last());
  const std::uint32_t begin = tokens.empty() ? node.Where().begin : tokens[0].Where().begin;
  std::string text(SourceOf(tokens));
  Expr code;
  if (name == "select" || name == "select_biased") {
    code = Select(node, tokens);
  } else if (const auto comma = std::ranges::find(tokens, ",", &SyntaxNode::Text);
             name == "matches" && comma != tokens.end()) {
    text[comma->Where().begin - begin] = '{';
    if (text.ends_with(',')) text.pop_back();
    code =
        Reparse(begin, "match ", text, "=>true,_=>false}", [&](const SyntaxNode& match) { return Expression(match); });
    // Its own text is longer than the macro.
    if (code) code = MakeExpr(Kind::kCast, node, "", std::move(code));
  } else if (code = Reparse(begin, "[", text, "]", [&](const SyntaxNode& list) { return Expression(list); });
             code.kind == Kind::kList) {
    code.span = node.Where();
    if (name == "vec") return code;
    if (name == "format" || name == "format_args") return Format(node, code.operands);
    if (name == "write" && !code.operands.empty()) {
      return MakeExpr(Kind::kCall, node, "write_str", code[0], Format(node, std::span(code.operands).subspan(1)));
    }
    code.operands.insert(code.operands.begin(), Expr());
    code.kind = Kind::kCall;
    code.text = std::string(name) + "!";
  }
  if (code) return code;
  // It may do anything with what it names.
  code = MakeBuiltIn(node, std::string(name) + "!");
  AddNames(node.Last(), code);
  return code;
}

}  // namespace kafkalint::rust
