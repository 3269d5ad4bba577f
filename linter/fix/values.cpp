#include "linter/fix/values.h"

#include <fmt/core.h>

#include <cctype>

#include "kafka/values.h"
#include "linter/files/lines.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

std::string_view Written(const Draft& draft, Span span) {
  return draft.text().substr(span.begin, span.end - span.begin);
}

bool IsNamePart(std::string_view text, std::size_t at) {
  return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
}

std::size_t FindWord(std::string_view text, std::string_view word, std::size_t from = 0) {
  std::size_t at = text.find(word, from);
  while (at != kNowhere && (IsNamePart(text, at - 1) || IsNamePart(text, at + word.size())))
    at = text.find(word, at + 1);
  return at;
}

std::size_t FindOnlyWord(std::string_view text, std::string_view word) {
  const std::size_t at = word.empty() ? kNowhere : FindWord(text, word);
  return at != kNowhere && FindWord(text, word, at + 1) == kNowhere ? at : kNowhere;
}

bool IsInComment(std::string_view text, std::size_t at) {
  const std::size_t start = LineStart(text, at);
  const std::size_t opened = text.rfind("/*", at);
  return Contains(text.substr(start, at - start), "//") ||
         (opened != kNowhere && text.find("*/", opened) > at && !Contains(LineAt(text, opened), "\""));
}

/// Where the statement starts that imports the name, and under no other name.
std::size_t FindImport(std::string_view text, const std::string& name) {
  const std::string statement = "import " + name;
  for (std::size_t at = FindWord(text, statement); at != kNowhere; at = FindWord(text, statement, at + 1)) {
    const std::size_t end = at + statement.size();
    const std::string_view rest = Trim(text.substr(end, LineEnd(text, end) - end));
    if (!IsInComment(text, at) && (rest.empty() || rest[0] == ';' || rest[0] == '/')) return at;
  }
  return kNowhere;
}

/// Keeps the imports in step with a class literal that was changed from one full name to the other.
void MendImports(Draft& draft, const std::string& from, const std::string& to, bool needs_import) {
  const std::string_view text = draft.text();
  const std::size_t at = FindImport(text, from);
  if (at == kNowhere) return;
  const std::size_t name = at + std::string_view("import ").size();
  const bool has_semicolon = text.substr(name + from.size()).starts_with(';');
  const std::size_t end = name + from.size() + (has_semicolon ? 1 : 0);
  if (FindOnlyWord(text, AfterLast(from, '.')) == kNowhere) {
    if (needs_import)
      draft.Replace(at, at, fmt::format("import {}{}{}", to, has_semicolon ? ";" : "", LineBreakAt(text, at)));
  } else if (needs_import) {
    draft.Replace(name, name + from.size(), to);
  } else if (Trim(LineAt(text, at)).size() == end - at) {
    draft.Replace(LineStart(text, at), NextLine(text, at), "");
  } else {
    draft.Replace(at, end, "");
  }
}

bool SetClassLiteral(Draft& draft, const Change& change) {
  const std::string_view old_name = AfterLast(change.from, '.');
  const std::string_view new_name = AfterLast(change.to, '.');
  const std::size_t offset = FindOnlyWord(Written(draft, change.span), old_name);
  if (offset == kNowhere || Contains(change.to, "$")) return false;
  const std::string_view text = draft.text();
  const std::size_t begin = change.span.begin + offset;
  const std::string_view after = text.substr(begin + old_name.size());
  if (!after.starts_with(".class") && !after.starts_with("::class")) return false;
  const std::string package = change.to.substr(0, change.to.size() - new_name.size());
  const bool is_imported = FindImport(text, change.to) != kNowhere;
  const bool is_name_free = FindWord(text, new_name) == kNowhere;
  const bool can_import = is_name_free && FindImport(text, change.from) != kNowhere;
  const bool is_in_scope = is_imported || (is_name_free && FindImport(text, package + "*") != kNowhere);
  draft.Replace(begin, begin + old_name.size(), is_in_scope || can_import ? new_name : change.to);
  MendImports(draft, change.from, change.to, can_import);
  return true;
}

/// Cuts off what stands around the new value in the old one. A comment that goes gets a line of its own.
bool CutDown(Draft& draft, std::size_t begin, const Change& change) {
  const std::size_t kept = change.from.find(change.to);
  const std::string_view tail = std::string_view(change.from).substr(kept + change.to.size());
  const std::size_t start = LineStart(draft.text(), begin);
  std::string comment;
  if (const std::size_t at = FindInlineComment(tail); at != kNowhere) {
    const bool is_continued =
        !IsFirstLine(draft.text(), start) && LineAt(draft.text(), PreviousLine(draft.text(), start)).ends_with('\\');
    if (draft.IsCode() || is_continued) return false;
    const std::string_view words = tail.substr(at + 1);
    comment = fmt::format("{}#{}{}", Indentation(LineAt(draft.text(), start)), words.substr(words[0] == '#' ? 1 : 2),
                          LineBreakAt(draft.text(), start));
    draft.NoteCarriedText();
  }
  draft.Replace(begin + kept + change.to.size(), begin + change.from.size(), "");
  draft.Replace(begin, begin + kept, "");
  draft.Replace(start, start, comment);
  return true;
}

}  // namespace

bool SetValue(Draft& draft, const Change& change) {
  const std::size_t offset = FindOnlyWord(Written(draft, change.span), change.from);
  if (offset == kNowhere) return draft.IsCode() && SetClassLiteral(draft, change);
  const std::size_t begin = change.span.begin + offset;
  if (!change.to.empty() && Contains(change.from, change.to)) return CutDown(draft, begin, change);
  draft.Replace(begin, begin + change.from.size(), change.to);
  return true;
}

bool AppendToValue(Draft& draft, const Change& change) {
  std::string_view written = Trim(Written(draft, change.span));
  if (written.empty()) return false;
  const bool is_quoted = draft.IsCode() ? Contains("\"'`", written.substr(written.size() - 1)) : IsQuoted(written);
  if (!is_quoted && (draft.IsCode() || SyntaxOf(draft.path()) == Syntax::kShell)) return false;
  if (is_quoted) written.remove_suffix(draft.IsCode() && written.ends_with(R"(""")") ? 3 : 1);
  const std::size_t end =
      static_cast<std::size_t>(written.data() - draft.text().data()) + written.find_last_not_of(" \t\r\n") + 1;
  draft.Replace(end, end, change.to);
  return true;
}

}  // namespace kafkalint
