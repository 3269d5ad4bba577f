#include "resolve/platform/kubernetes/template_text.h"

#include <algorithm>
#include <span>
#include <vector>

#include "model/text.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {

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
  if (IsAmong(word, "else elif elsif")) return {ActionKind::kElse};
  if (IsAmong(word, "if with range define block for unless macro") || text.starts_with('#'))
    return {ActionKind::kBlock};
  const bool assigns =
      word.starts_with('$') && (rest.starts_with(":=") || rest.starts_with('=') || Contains(word, ":="));
  if (assigns || (is_statement && word != "include")) return {ActionKind::kSilent};
  const std::size_t indent = text.rfind("indent ");
  const std::string_view width = indent == std::string_view::npos ? "" : Trim(text.substr(indent + 7));
  return {ActionKind::kOutput, text, ParseInteger(width.substr(0, width.find_first_of(" |)")))};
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
