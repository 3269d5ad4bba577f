#include "linter/report/secrets.h"

#include <algorithm>
#include <cctype>
#include <unordered_map>

#include "linter/files/kafka_mention.h"
#include "linter/files/lines.h"
#include "linter/files/workspace.h"
#include "linter/report/walk.h"
#include "model/text.h"
#include "parsers/documents.h"

namespace kafkalint {
namespace {

bool IsKeyByte(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '.' || c == '_' || c == '-'; }

/// Where the value starts in a line that looks as if it gives a secret.
std::size_t SecretStart(std::string_view line) {
  for (std::size_t begin = 0; begin < line.size(); ++begin) {
    std::size_t end = begin;
    while (end < line.size() && IsKeyByte(line[end])) ++end;
    std::string_view word = line.substr(begin, end - begin);
    begin = end;
    if (word.ends_with("_CONFIG") && !word.ends_with("JAAS_CONFIG")) word.remove_suffix(7);
    if (word.empty() || !IsSecretKey(word)) continue;
    const std::size_t separator = line.find_first_not_of("\"']", end);
    if (separator == std::string_view::npos || !Contains("=:,( \t", line.substr(separator, 1))) continue;
    return std::min(line.find_first_not_of("=:,( \t", separator), line.size());
  }
  return line.size();
}

void Hide(std::size_t begin, std::size_t end, std::vector<bool>& hidden) {
  for (std::size_t i = begin; i < std::min(end, hidden.size()); ++i) hidden[i] = true;
}

void HideUrlPasswords(std::string_view line, std::size_t offset, std::vector<bool>& hidden) {
  for (std::size_t at = line.find("://"); at != std::string_view::npos; at = line.find("://", at + 1)) {
    const std::size_t end = line.find_first_of("@/ ", at + 3);
    if (end == std::string_view::npos || line[end] != '@') continue;
    Hide(offset + at + 3 + std::min(line.substr(at + 3, end - at - 3).find(':'), end) + 1, offset + end, hidden);
  }
}

void HideInLines(std::string_view text, std::vector<bool>& hidden) {
  bool continues_secret = false;
  for (std::size_t at = LineStart(text, 0); at < text.size(); at = NextLine(text, at)) {
    const std::string_view line = LineAt(text, at);
    const std::size_t start = continues_secret ? Indentation(line).size() : SecretStart(line);
    Hide(at + start, at + line.size(), hidden);
    HideUrlPasswords(line, at, hidden);
    continues_secret = start < line.size() && line.ends_with('\\');
  }
}

/// Values on lines of their own, and those that a neighbour names, as in a container's `env`.
void HideInDocument(const Node& node, const std::string& path, bool is_secret, std::vector<bool>& hidden) {
  if (node.IsScalar() && (is_secret || IsSecretKey(path))) Hide(node.span.begin, node.span.end, hidden);
  const std::string_view secret_child = node["kind"].text == "Secret"    ? "data"
                                        : IsSecretKey(node["name"].text) ? "value"
                                                                         : "";
  for (const Node& child : node.children) {
    // Only the last words of a path can make it a secret's.
    constexpr std::size_t kTail = 64;
    HideInDocument(child, path.substr(path.size() - std::min(path.size(), kTail)) + "." + child.key,
                   is_secret || (!secret_child.empty() && child.key == secret_child), hidden);
  }
}

}  // namespace

std::vector<bool> FindSecretBytes(std::string_view text, std::string_view path) {
  std::vector<bool> hidden(text.size());
  HideInLines(text, hidden);
  const std::optional<Syntax> syntax = SyntaxOf(path);
  if (syntax && syntax != Syntax::kProperties && syntax != Syntax::kShell) {
    for (const Node& root : ParseDocument(text, 0, *syntax).roots) HideInDocument(root, "", false, hidden);
  }
  return hidden;
}

std::string Mask(std::string_view text, const std::vector<bool>& hidden, std::size_t begin, std::size_t end) {
  std::string shown;
  bool in_mask = false;
  for (std::size_t i = begin; i < end; ++i) {
    const bool is_layout = text[i] == '\r' || text[i] == '\n' || (!in_mask && (text[i] == ' ' || text[i] == '\t'));
    if (!hidden[i] || is_layout) shown += text[i];
    if (hidden[i] && !is_layout && !in_mask) shown += "****";
    in_mask = hidden[i] && !is_layout;
  }
  return shown;
}

Secrets::Secrets(const Project& project) : workspace_(*project.workspace) {
  std::unordered_map<std::string_view, bool> is_secret;
  const auto note = [&](std::string_view key, const Value& value) {
    const auto [known, is_new] = is_secret.try_emplace(key);
    if (is_new) known->second = IsSecretKey(key);
    if (!known->second) return;
    const auto may_spell_it = [&](Span span) {
      if (!span.InSource()) return false;
      // An unknown value points at why it is unknown, and code can spell a secret only in a literal.
      if (KindOfFile(workspace_.Path(span.file)) != FileKind::kCode) return value.certainty != Certainty::kUnknown;
      return workspace_.Text(span.file).substr(span.begin, span.end - span.begin).find_first_of("\"'`") !=
             std::string_view::npos;
    };
    if (may_spell_it(value.span)) values_.push_back(value.span);
    std::ranges::copy_if(value.via, std::back_inserter(values_), may_spell_it);
  };
  ForEachSetting(project.system, [&](const Setting& setting) { note(setting.key, setting.value); });
  for (const Application& application : project.system.applications) {
    if (!application.framework_facts) continue;
    for (const FrameworkProperty& property : application.framework_facts->properties)
      note(property.key, property.value);
  }
  std::ranges::sort(values_);
}

const std::vector<bool>& Secrets::In(FileId file) const {
  const auto [hidden, is_new] = files_.try_emplace(file);
  if (is_new) {
    hidden->second = FindSecretBytes(workspace_.Text(file), workspace_.Path(file));
    for (const Span& value : std::ranges::equal_range(values_, file, {}, &Span::file)) {
      Hide(value.begin, value.end, hidden->second);
    }
  }
  return hidden->second;
}

std::string Secrets::Masked(Span span) const {
  return Mask(workspace_.Text(span.file), In(span.file), span.begin, span.end);
}

}  // namespace kafkalint
