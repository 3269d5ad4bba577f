#include "resolve/platform/kubernetes/template_text.h"

#include <algorithm>
#include <span>
#include <vector>

#include "model/text.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

/// Splits outside quotes and parentheses, and drops empty pieces.
std::vector<std::string_view> SplitOutside(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  int depth = 0;
  bool in_quotes = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const char c = at < text.size() ? text[at] : separators[0];
    if (c == '"') in_quotes = !in_quotes;
    if (!in_quotes) depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    if (at < text.size() && (in_quotes || depth != 0 || separators.find(c) == std::string_view::npos)) continue;
    if (const std::string_view piece = Trim(text.substr(start, at - start)); !piece.empty()) pieces.push_back(piece);
    start = at + 1;
  }
  return pieces;
}

class PlainEvaluator {
 public:
  PlainEvaluator(const TemplateScope& scope, std::deque<Node>& store) : scope_(scope), store_(store) {}

  const Node* Pipeline(std::string_view text, int depth) {
    constexpr int kDeepest = 8;
    if (depth > kDeepest) return nullptr;
    std::optional<const Node*> piped;
    for (const std::string_view stage : SplitOutside(text, "|")) {
      const std::vector<std::string_view> words = SplitOutside(stage, " \t\r\n");
      std::vector<const Node*> arguments;
      for (const std::string_view word : std::span(words).subspan(1)) arguments.push_back(Term(word, depth));
      if (piped) arguments.push_back(*piped);
      piped = arguments.empty() ? Term(words[0], depth) : Call(words[0], arguments);
    }
    return piped.value_or(nullptr);
  }

 private:
  const Node* Literal(std::string_view text, bool quoted) {
    store_.push_back({.kind = Node::Kind::kScalar, .quoted = quoted, .text = std::string(text)});
    return &store_.back();
  }

  const Node* Truth(std::optional<bool> truth) { return truth ? Literal(*truth ? "true" : "false", false) : nullptr; }

  const Node* Term(std::string_view word, int depth) {
    const std::string_view inside = word.size() < 2 ? "" : word.substr(1, word.size() - 2);
    if (word.starts_with('(') && word.ends_with(')')) return Pipeline(inside, depth + 1);
    if (word.starts_with('"')) return Contains(word, "\\") ? nullptr : Literal(inside, true);
    if (ParseInteger(word) || word == "true" || word == "false") return Literal(word, false);
    const std::vector<std::string_view> steps = Split(word, '.');
    const auto variable = scope_.variables.find(steps[0]);
    const Node* node = variable != scope_.variables.end() ? variable->second : nullptr;
    if (steps[0].empty() || steps[0] == "$") node = steps[0].empty() ? scope_.dot : scope_.root;
    for (const std::string_view step : std::span(steps).subspan(1)) {
      if (node == nullptr || step.empty()) break;
      node = node->IsScalar() || (node == scope_.root && !(*node)[step]) ? nullptr : &(*node)[step];
      // Of `.Chart`, only the name is at hand.
      if (node != nullptr && !*node && Contains(word, ".Chart.")) node = nullptr;
    }
    return node;
  }

  /// `and` and `or` give the first argument that decides, or the last.
  static const Node* FirstThatIs(bool wanted, std::span<const Node* const> arguments) {
    for (const Node* argument : arguments.first(arguments.size() - 1)) {
      const std::optional<bool> truth = IsTrueInTemplate(argument);
      if (truth != !wanted) return truth ? argument : nullptr;
    }
    return arguments.back();
  }

  const Node* Call(std::string_view function, const std::vector<const Node*>& arguments) {
    const Node* last = arguments.back();
    if (IsAmong(function, "quote squote toString toYaml toJson trim indent nindent required")) return last;
    if (IsAmong(function, "int int64")) return last != nullptr && ParseInteger(last->text) ? last : nullptr;
    if (function == "tpl") return arguments[0];
    if (function == "and" || function == "or") return FirstThatIs(function == "or", arguments);
    if (function == "default") return FirstThatIs(true, std::vector{last, arguments[0]});
    const std::optional<bool> truth = IsTrueInTemplate(last);
    if (function == "not" || function == "empty") return Truth(truth ? std::optional(!*truth) : std::nullopt);
    if (!IsAmong(function, "eq ne") || arguments.size() != 2 || !truth || !IsTrueInTemplate(arguments[0]))
      return nullptr;
    return Truth((arguments[0]->text == last->text) == (function == "eq"));
  }

  const TemplateScope& scope_;
  std::deque<Node>& store_;
};

}  // namespace

ActionText ReadAction(std::string_view written) {
  const bool is_statement = !written.starts_with("{{") && !written.starts_with("<%=");
  std::string_view text = written.substr(2, written.size() - (written.starts_with("%{") ? 3 : 4));
  if (text.starts_with('-') || text.starts_with('~')) text.remove_prefix(1);
  if (text.ends_with('-') || text.ends_with('~')) text.remove_suffix(1);
  text = Trim(text);
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n("));
  const std::string_view rest = Trim(text.substr(word.size()));
  if (text.starts_with("/*") || text.starts_with('!')) return {ActionKind::kSilent};
  if (word == "end" || text.starts_with('/') || (is_statement && word.starts_with("end"))) return {ActionKind::kEnd};
  if (word == "else" && rest.starts_with("if")) return {ActionKind::kElse, Trim(rest.substr(2))};
  if (IsAmong(word, "else elif elsif")) return {ActionKind::kElse, rest};
  if (word == "if") return {ActionKind::kIf, rest};
  if (word == "with") return {ActionKind::kWith, rest};
  if (word == "range") return {ActionKind::kRange, rest};
  if (IsAmong(word, "define block for unless macro") || text.starts_with('#')) return {ActionKind::kOtherBlock};
  const bool assigns =
      word.starts_with('$') && (rest.starts_with(":=") || rest.starts_with('=') || Contains(word, ":="));
  if (assigns || (is_statement && word != "include")) return {ActionKind::kSilent};
  const std::size_t indent = text.rfind("indent ");
  const std::string_view width = indent == std::string_view::npos ? "" : Trim(text.substr(indent + 7));
  return {ActionKind::kOutput, text, ParseInteger(width.substr(0, width.find_first_of(" |)")))};
}

const Node* EvaluatePlain(std::string_view expression, const TemplateScope& scope, std::deque<Node>& store) {
  return scope.root == nullptr ? nullptr : PlainEvaluator(scope, store).Pipeline(expression, 0);
}

std::optional<bool> IsTrueInTemplate(const Node* value) {
  if (value == nullptr || HasHole(value->text)) return std::nullopt;
  if (!value->IsScalar()) return !value->children.empty();
  return !value->text.empty() && (value->quoted || !IsAmong(Lower(value->text), "false no off 0"));
}

std::string SymbolFor(std::string_view expression) {
  std::string symbol(expression.substr(0, expression.find('|')));
  std::erase_if(symbol, [](char c) { return c == ' ' || c == '$' || c == '.' || c == kHole; });
  if (symbol.starts_with("template")) symbol.replace(0, 8, "include");
  return kHole + symbol + kHole;
}

std::string WithoutSymbols(std::string_view name, std::string_view substitute) {
  std::string shown;
  bool is_symbol = false;
  for (const std::string_view piece : Split(name, kHole)) {
    shown += is_symbol ? substitute : piece;
    is_symbol = !is_symbol;
  }
  return shown;
}

}  // namespace kafkalint
