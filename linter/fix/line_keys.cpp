#include "linter/fix/line_keys.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <span>

#include "linter/files/lines.h"
#include "model/text.h"
#include "parsers/documents.h"

namespace kafkalint {
namespace {

/// As the images of Kafka and Connect name their variables.
std::string AsVariable(std::string_view key) { return Upper(ReplaceAll(key, ".", "_")); }

bool ReplaceBefore(Draft& draft, std::size_t end, std::string_view from, std::string_view to) {
  if (!draft.text().substr(0, end).ends_with(from)) return false;
  const std::size_t begin = end - from.size();
  if (begin > 0 && std::isalnum(static_cast<unsigned char>(draft.text()[begin - 1])) != 0) return false;
  draft.Replace(begin, end, to);
  return true;
}

/// The key with the change's new name, in a .properties file; absent where that is there already.
std::optional<std::string> FreeName(const KeyChain& key, const Change& change) {
  const std::size_t at = key.node().key.rfind(change.from);
  if (at == std::string::npos) return std::nullopt;
  std::string name = std::string(key.node().key).replace(at, change.from.size(), change.to);
  return key.parent().Find(name) == nullptr ? std::optional(name) : std::nullopt;
}

void AddLineBelow(Draft& draft, std::size_t at, std::string_view indentation, std::string_view line) {
  const std::size_t end = LineEnd(draft.text(), at);
  draft.Replace(end, end, fmt::format("{}{}{}", LineBreakAt(draft.text(), at), indentation, line));
}

bool AddProperty(Draft& draft, const KeyChain& neighbour, const Change& change) {
  const Node& node = neighbour.node();
  const std::optional<std::string> name = FreeName(neighbour, change);
  if (!name || LineAt(draft.text(), node.span.end).ends_with('\\')) return false;
  const std::string_view separator = draft.text().substr(node.key_span.end, node.span.begin - node.key_span.end);
  AddLineBelow(
      draft, node.span.end, Indentation(LineAt(draft.text(), node.key_span.begin)),
      fmt::format("{}{}{}", *name, separator.empty() || Contains(separator, "\\") ? "=" : separator, change.value));
  return true;
}

/// A way to write one setting on one line: what stands before the key, and the rest of the line around the value.
struct LineShape {
  RE2 head;
  RE2 rest;
};

/// In C#, `group.id` is the property GroupId, in an initializer, an assignment or a bound section. Only a switch or a
/// number is written there as Kafka writes it.
bool AddTypedProperty(Draft& draft, const Change& change) {
  static const RE2 kHead(R"((?:[\w.]+\.)?)");
  static const RE2 kRest(R"(( *[=:] *)[^{(\[]*[\w"]([,;]) *(?://.*)?)");
  const auto property = [](std::string_view key) {
    std::string name;
    for (const std::string_view word : Split(key, '.')) name += Upper(word.substr(0, 1)) + std::string(word.substr(1));
    return name;
  };
  const std::string_view text = draft.text();
  const std::string_view line = LineAt(text, change.span.begin);
  const std::size_t start = LineStart(text, change.span.begin);
  const std::string_view quote = draft.IsCode() ? "" : "\"";
  if (text.substr(change.span.begin, change.span.end - change.span.begin) !=
          fmt::format("{0}{1}{0}", quote, property(change.from)) ||
      (!IsAmong(change.value, "true false") && !ParseInteger(change.value)))
    return false;
  const std::string head(line.substr(0, change.span.begin - start).substr(Indentation(line).size()));
  std::string separator;
  std::string tail;
  if (!RE2::FullMatch(head, kHead) ||
      !RE2::FullMatch(std::string(line.substr(change.span.end - start)), kRest, &separator, &tail))
    return false;
  AddLineBelow(draft, start, Indentation(line),
               fmt::format("{0}{1}{2}{1}{3}{4}{5}", head, quote, property(change.to), separator, change.value, tail));
  return true;
}

bool AddQuoted(Draft& draft, const Change& change) {
  static const LineShape kShapes[] = {
      {{R"([\w.]*\b(?:put|setProperty|SetKey)\()"}, {R"((, *).*?(\);?) *(?://.*)?)"}},
      {{R"([\w.]+\[)"}, {R"((\] *= *).*[\w"')](;?))"}},
      {{""}, {R"(( *: *| to ).*[\w"')](,) *(?:(?://|#).*)?)"}},
  };
  static const LineShape kToml = {{""}, {R"(( *= *)[^\[{]*[\w"']() *(?:#.*)?)"}};
  const std::string_view text = draft.text();
  const bool is_toml = SyntaxOf(draft.path()) == Syntax::kToml;
  const std::string_view line = LineAt(text, change.span.begin);
  const std::string_view indentation = Indentation(line);
  const std::size_t start = LineStart(text, change.span.begin);
  if (change.span.end > start + line.size() || (!draft.IsCode() && !Contains(line, change.from))) return false;
  // The span of a bare key in TOML is that of its last word.
  const bool is_bare = is_toml && line.substr(indentation.size()).starts_with(change.from);
  const std::string head(is_bare ? "" : line.substr(0, change.span.begin - start).substr(indentation.size()));
  const std::string rest(line.substr(change.span.end - start));
  const char quote = text[change.span.begin] == '\'' ? '\'' : '"';
  for (const LineShape& shape : is_toml ? std::span(&kToml, 1) : std::span(kShapes)) {
    std::string separator;
    std::string tail;
    if (!RE2::FullMatch(head, shape.head) || !RE2::FullMatch(rest, shape.rest, &separator, &tail)) continue;
    if (std::ranges::count(line, '(') != std::ranges::count(line, ')')) return false;
    AddLineBelow(draft, start, indentation,
                 fmt::format("{0}{1}{2}{1}{3}{1}{4}{1}{5}", head, quote, change.to, separator, change.value, tail));
    return true;
  }
  return false;
}

}  // namespace

bool RespellKey(Draft& draft, const Change& change) {
  const std::optional<KeyChain> key = draft.FindKey(change.span);
  if (key && key->syntax == Syntax::kSpringProperties && !FreeName(*key, change)) return false;
  for (std::size_t end = change.span.end; end > change.span.begin; --end) {
    if (ReplaceBefore(draft, end, change.from, change.to)) return true;
    if (!draft.IsCode() && ReplaceBefore(draft, end, AsVariable(change.from), AsVariable(change.to))) return true;
    if (!Contains("\"'`]", draft.text().substr(end - 1, 1))) break;
  }
  // A property of an object in code is the last word of its key. One without a colon names a variable too.
  const std::size_t last = change.from.rfind('.') + 1;
  return draft.IsCode() && last > 0 && change.to.starts_with(change.from.substr(0, last)) &&
         draft.text().substr(change.span.end).starts_with(':') &&
         ReplaceBefore(draft, change.span.end, change.from.substr(last), change.to.substr(last));
}

bool AddKeyLine(Draft& draft, const Change& change) {
  const std::optional<KeyChain> key = draft.FindKey(change.span);
  if (key && key->syntax == Syntax::kSpringProperties) return AddProperty(draft, *key, change);
  if ((draft.path().ends_with(".cs") || IsLenientJson(draft.path())) && AddTypedProperty(draft, change)) return true;
  const bool takes_quotes = key ? key->syntax == Syntax::kToml || key->syntax == Syntax::kJson : draft.IsCode();
  return takes_quotes && AddQuoted(draft, change);
}

}  // namespace kafkalint
