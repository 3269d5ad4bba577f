#include "parsers/gradle_script.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "model/text.h"

namespace kafkalint {
namespace {

using Kind = GradleToken::Kind;
using Tokens = std::vector<GradleToken>;

bool IsWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.'; }

std::size_t After(std::string_view text, std::string_view end, std::size_t from) {
  const std::size_t found = text.find(end, from);
  return found == std::string_view::npos ? text.size() : found + end.size();
}

/// The offset of the closing quote, or of the line's end. Quotes inside `${...}` do not count.
std::size_t StringEnd(std::string_view text, std::size_t begin) {
  bool interpolating = false;
  std::size_t at = begin + 1;
  for (; at < text.size() && text[at] != '\n' && (interpolating || text[at] != text[begin]); ++at) {
    if (text[at] == '\\') ++at;
    if (at < text.size()) interpolating = interpolating ? text[at] != '}' : text.substr(at).starts_with("${");
  }
  return std::min(at, text.size());
}

Tokens Tokenize(std::string_view text, FileId file) {
  Tokens tokens;
  const auto add = [&](Kind kind, std::size_t begin, std::size_t end) {
    tokens.push_back({kind,
                      text.substr(begin, end - begin),
                      {file, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)}});
    return end;
  };
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) {
      at = std::min(text.find('\n', at), text.size());
    } else if (rest.starts_with("/*")) {
      at = After(text, "*/", at + 2);
    } else if (rest.starts_with(R"(""")") || rest.starts_with("'''")) {
      at = After(text, rest.substr(0, 3), at + 3);
    } else if (rest[0] == '"' || rest[0] == '\'' || rest[0] == '`') {
      at = add(rest[0] == '`' ? Kind::kWord : Kind::kString, at + 1, StringEnd(text, at)) + 1;
    } else if (IsWordCharacter(rest[0])) {
      at = add(Kind::kWord, at, at + (std::ranges::find_if_not(rest, IsWordCharacter) - rest.begin()));
    } else {
      at = Contains("{}()[],;:=\n", rest.substr(0, 1)) ? add(Kind::kSymbol, at, at + 1) : at + 1;
    }
  }
  return tokens;
}

bool IsSymbol(const GradleToken& token, std::string_view symbols) {
  return token.kind == Kind::kSymbol && Contains(symbols, token.text);
}

struct Block {
  std::string_view name;
  bool for_own = true;
  bool for_subprojects = false;
  std::string_view project;
  /// For the constants of a Kotlin object, the object's name and a dot.
  std::string qualifier;
};

Block Enter(Block block, const Tokens& head) {
  const std::string_view name = head.empty() ? "" : head[0].text;
  if (name == "if" || name == "else") return block;
  block.name = name;
  if (name == "subprojects" || name == "allprojects" || name == "configure") {
    block.for_own = name == "allprojects";
    block.for_subprojects = true;
  } else if (name == "project" && head.size() > 1) {
    block = {.name = name, .for_own = false, .project = head[1].text};
  } else if (name == "object" && head.size() > 1) {
    block.qualifier = std::string(head[1].text) + ".";
  }
  return block;
}

/// `x = "1"`, `val x: String = "1"`, `ext["x"] = "1"`, `set("x", "1")`, `val x by extra("1")`, `x = [y: "1"]`.
void NoteVariables(const Tokens& all, const Tokens& named, const Block& block, GradleVariables& variables) {
  const auto note = [&](std::string_view name, const GradleToken& value) {
    if (value.kind != Kind::kString) return;
    name = name.substr(Contains(name, "ext.") ? name.find("ext.") + 4 : 0);
    variables[block.qualifier + std::string(name)] = Value::Known(std::string(value.text), value.span);
  };
  if (named.size() == 3 && AfterLast(named[0].text, '.') == "set") note(named[1].text, named[2]);
  if (named.size() == 5 && named[2].text == "by" && named[3].text == "extra") note(named[1].text, named[4]);
  const auto equals = std::ranges::find_if(all, [](const GradleToken& token) { return IsSymbol(token, "="); });
  if (equals == all.begin() || all.end() - equals < 2) return;
  auto name = equals - 1;
  if (IsSymbol(*name, "]") && name != all.begin()) --name;
  if (name - all.begin() >= 2 && IsSymbol(name[-1], ":")) name -= 2;
  note(name->text, equals[1]);
  if (!IsSymbol(equals[1], "[")) return;
  for (auto entry = equals + 2; all.end() - entry >= 3; ++entry) {
    if (IsSymbol(entry[1], ":")) note(std::string(name->text).append(".").append(entry->text), entry[2]);
  }
}

Tokens WithoutSymbols(Tokens tokens) {
  std::erase_if(tokens, [](const GradleToken& token) { return token.kind == Kind::kSymbol; });
  return tokens;
}

void AddStatement(const Tokens& tokens, const Block& block, GradleScript& script) {
  const GradleStatement statement = {.block = block.name, .tokens = WithoutSymbols(tokens)};
  if (statement.tokens.empty()) return;
  NoteVariables(tokens, statement.tokens, block, script.variables);
  if (block.for_own) script.own.push_back(statement);
  if (block.for_subprojects) script.for_subprojects.push_back(statement);
  if (!block.project.empty()) script.for_project[block.project].push_back(statement);
}

}  // namespace

GradleScript ScanGradleScript(std::string_view text, FileId file) {
  GradleScript script;
  std::vector<Block> blocks(1);
  Tokens statement;
  int open_brackets = 0;
  for (const GradleToken& token : Tokenize(text, file)) {
    if (IsSymbol(token, "([")) ++open_brackets;
    if (IsSymbol(token, ")]") && open_brackets > 0) --open_brackets;
    const bool continues = open_brackets > 0 || (!statement.empty() && IsSymbol(statement.back(), ",="));
    if (IsSymbol(token, "\n") && continues) continue;
    if (open_brackets > 0 || !IsSymbol(token, "{};\n")) {
      statement.push_back(token);
      continue;
    }
    AddStatement(statement, blocks.back(), script);
    if (token.text == "{") blocks.push_back(Enter(blocks.back(), WithoutSymbols(statement)));
    if (token.text == "}" && blocks.size() > 1) blocks.pop_back();
    statement.clear();
  }
  AddStatement(statement, blocks.back(), script);
  return script;
}

}  // namespace kafkalint
