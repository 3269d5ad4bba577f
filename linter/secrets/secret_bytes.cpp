#include "linter/secrets/secret_bytes.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "linter/files/lines.h"
#include "model/passwords.h"
#include "model/settings.h"
#include "model/text.h"
#include "parsers/documents.h"

namespace kafkalint {
namespace {

bool IsKeyByte(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '.' || c == '_' || c == '-'; }

void HideInLines(std::string_view text, std::vector<bool>& hidden) {
  bool continues_secret = false;
  for (std::size_t at = LineStart(text, 0); at < text.size(); at = NextLine(text, at)) {
    const std::string_view line = LineAt(text, at);
    const std::size_t start = continues_secret ? Indentation(line).size() : SecretStart(line);
    Hide(at + start, at + line.size(), hidden);
    for (const std::string_view password : AddressPasswords(line)) {
      const auto begin = static_cast<std::size_t>(password.data() - text.data());
      Hide(begin, begin + password.size(), hidden);
    }
    continues_secret = start < line.size() && Trim(line).ends_with('\\');
  }
}

/// Values on lines of their own, and those that a neighbour names, as in a container's `env`.
void HideInDocument(const Node& node, const std::string& path, bool is_secret, std::vector<bool>& hidden) {
  if (node.IsScalar() && (is_secret || IsSecretKey(path))) Hide(node.span.begin, node.span.end, hidden);
  const bool names_secret = IsSecretKey(node["name"].text);
  for (const Node& child : node.children) {
    // Only the last words of a path can make it a secret's.
    constexpr std::size_t kTail = 64;
    HideInDocument(child, path.substr(path.size() - std::min(path.size(), kTail)) + "." + child.key,
                   is_secret || (names_secret && child.key == "value"), hidden);
  }
}

/// A file of settings in a Secret keeps its keys in view, since findings name them.
void HideValues(const Node& node, std::string_view text, bool may_embed, std::vector<bool>& hidden) {
  for (const Node& child : node.children) HideValues(child, text, may_embed, hidden);
  if (!node.IsScalar()) return;
  Hide(node.span.begin, node.span.end, hidden);
  const std::optional<Syntax> syntax = may_embed ? SyntaxOf(node.key) : std::nullopt;
  if (syntax != Syntax::kProperties && syntax != Syntax::kYaml) return;
  const auto show_keys = [&](const auto& self, const Node& map) -> void {
    for (const Node& entry : map.children) {
      if (!entry.text.empty() || !entry.children.empty()) {
        for (std::size_t at = entry.key_span.begin; at < entry.key_span.end; ++at) hidden[at] = false;
      }
      self(self, entry);
    }
  };
  for (const Node& root : ParseEmbedded(node, text, *syntax).roots) show_keys(show_keys, root);
}

void HideSecretData(const Node& node, std::string_view text, std::vector<bool>& hidden) {
  for (const Node& child : node.children) {
    const bool is_data = (node["kind"].text == "Secret" && (child.key == "data" || child.key == "stringData")) ||
                         child.key == "secretGenerator";
    is_data ? HideValues(child, text, true, hidden) : HideSecretData(child, text, hidden);
  }
}

bool IsKeyBody(std::string_view line) {
  const auto is_coded = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || Contains("+/=\\\"' ", {&c, 1});
  };
  return std::ranges::all_of(Trim(line), is_coded);
}

void HidePrivateKeys(std::string_view text, std::vector<bool>& hidden) {
  constexpr std::string_view kMark = "PRIVATE KEY-----";
  for (std::size_t at = text.find(kMark); at != std::string_view::npos; at = text.find(kMark, at)) {
    const std::size_t begin = at + kMark.size();
    at = text.find(kMark, begin);
    if (at != std::string_view::npos) {
      Hide(begin, std::max(begin, text.rfind("-----END", at)), hidden);
      at += kMark.size();
      continue;
    }
    std::size_t end = NextLine(text, begin);
    while (end < text.size() && IsKeyBody(LineAt(text, end))) end = NextLine(text, end);
    Hide(begin, end, hidden);
  }
}

/// A blank after the backslash, or no backslash, makes each option a line of its own. Unlike settings, options have no
/// dots in their names or have their value in quotes.
void HideLoginOptions(std::string_view text, std::vector<bool>& hidden) {
  for (std::size_t at = text.find("LoginModule"); at != std::string_view::npos; at = text.find("LoginModule", at)) {
    bool is_ended = Contains(text.substr(at, LineEnd(text, at) - at), ";");
    for (at = NextLine(text, at); !is_ended && at < text.size(); at = NextLine(text, at)) {
      const std::string_view line = LineAt(text, at);
      const std::size_t equals = line.find('=');
      const bool is_option = equals != std::string_view::npos && !Contains(line.substr(0, equals), ":") &&
                             (Contains(line, "\"") || Contains(line, ";") || line.starts_with("user_") ||
                              (!Indentation(line).empty() && !Contains(line.substr(0, equals), ".")));
      if (!is_option && !Trim(line).empty() && !Contains(line, "required")) break;
      if (is_option) Hide(at + equals + 1, at + line.size(), hidden);
      is_ended = Contains(line, ";");
    }
  }
}

}  // namespace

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

std::vector<bool> FindEnclosedSecretBytes(std::string_view text, std::string_view path) {
  const std::optional<Syntax> syntax = SyntaxOf(path);
  const bool may_have_data = (syntax == Syntax::kYaml || syntax == Syntax::kJson) &&
                             (Contains(text, "Secret") || Contains(text, "secretGenerator"));
  if (!may_have_data && !Contains(text, "PRIVATE KEY-----") && !Contains(text, "LoginModule")) return {};
  std::vector<bool> hidden(text.size());
  if (may_have_data) {
    for (const Node& root : ParseDocument(text, 0, *syntax).roots) HideSecretData(root, text, hidden);
  }
  HidePrivateKeys(text, hidden);
  HideLoginOptions(text, hidden);
  return hidden;
}

std::vector<bool> FindSecretBytes(std::string_view text, std::string_view path) {
  std::vector<bool> hidden = FindEnclosedSecretBytes(text, path);
  hidden.resize(text.size());
  HideInLines(text, hidden);
  const std::optional<Syntax> syntax = SyntaxOf(path);
  if (syntax && syntax != Syntax::kProperties && syntax != Syntax::kShell) {
    for (const Node& root : ParseDocument(text, 0, *syntax).roots) HideInDocument(root, "", false, hidden);
  }
  return hidden;
}

}  // namespace kafkalint
