#include "linter/secrets/secret_values.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <unordered_map>

#include "linter/files/workspace.h"
#include "linter/report/walk.h"
#include "linter/secrets/secret_bytes.h"
#include "model/passwords.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::string_view kMask = "****";
/// A shorter piece of a secret is more likely a word of the message.
constexpr std::size_t kShortestPiece = 4;

template <typename Visit>
void ForEachKeyedValue(const System& system, Visit visit) {
  ForEachSetting(system, [&](const Setting& setting) { visit(setting.key, setting.key_span, setting.value); });
  for (const Workload& workload : system.workloads) {
    for (const Setting& variable : workload.variables) visit(variable.key, variable.key_span, variable.value);
  }
  for (const Application& application : system.applications) {
    if (!application.framework_facts) continue;
    for (const FrameworkProperty& line : application.framework_facts->properties)
      visit(line.key, line.key_span, line.value);
  }
}

class SecretPlaces {
 public:
  explicit SecretPlaces(const Project& project) : workspace_(*project.workspace) {
    std::unordered_map<std::string_view, bool> is_secret;
    ForEachKeyedValue(project.system, [&](std::string_view key, Span, const Value& value) {
      const auto [known, is_new] = is_secret.try_emplace(key);
      if (is_new) known->second = IsSecretKey(key);
      if (known->second && !value.text.empty() && value.span.InSource()) values_.insert(value.span);
    });
  }

  bool IsEnclosed(Span span) {
    if (!span.InSource() || span.begin == span.end) return false;
    const auto [hidden, is_new] = enclosed_.try_emplace(span.file);
    if (is_new) hidden->second = FindEnclosedSecretBytes(workspace_.Text(span.file), workspace_.Path(span.file));
    return span.begin < hidden->second.size() && hidden->second[span.begin];
  }

  bool Gave(const Value& value) {
    if (value.text.empty()) return false;
    if (values_.contains(value.span) || IsEnclosed(value.span)) return true;
    const auto is_secret = [&](Span span) { return values_.contains(span) || IsEnclosed(span) || IsNamedSo(span); };
    return !value.via.empty() && (IsNamedSo(value.span) || std::ranges::any_of(value.via, is_secret));
  }

 private:
  /// The place directly follows a secret's name, as a constant's value or a line of a .env file does.
  bool IsNamedSo(Span span) {
    constexpr std::size_t kLongestName = 80;
    if (!span.InSource()) return false;
    const std::size_t begin = span.begin - std::min<std::size_t>(span.begin, kLongestName);
    std::string_view before = workspace_.Text(span.file).substr(begin, span.begin - begin);
    before = before.substr(0, before.find_last_not_of(" \t\"'") + 1);
    if (!before.ends_with('=') && !before.ends_with(':')) return false;
    before = before.substr(0, before.find_last_not_of("=: \t\"'") + 1);
    return IsSecretKey(before.substr(before.find_last_of(" \t\r\n\"'{(,") + 1));
  }

  Workspace& workspace_;
  std::set<Span> values_;
  std::unordered_map<FileId, std::vector<bool>> enclosed_;
};

/// A message may quote an item of a list, or what stands between two separators of an address.
void AddPieces(std::string_view secret, std::string_view separators, std::vector<std::string>& pieces) {
  pieces.emplace_back(secret);
  for (std::size_t begin = 0; begin < secret.size();) {
    const std::size_t end = std::min(secret.find_first_of(separators, begin), secret.size());
    if (end - begin >= kShortestPiece) pieces.emplace_back(Trim(secret.substr(begin, end - begin)));
    begin = end + 1;
  }
}

/// Only as a whole word, or a short secret would show through the words that it cuts.
void Redact(std::string& text, const std::string& secret) {
  const auto is_word = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  if (secret.empty()) return;
  for (std::size_t at = text.find(secret); at != std::string::npos; at = text.find(secret, at + 1)) {
    if (secret.size() < 2 * kShortestPiece && (is_word(at - 1) || is_word(at + secret.size()))) continue;
    text.replace(at, secret.size(), kMask);
    at += kMask.size() - 1;
  }
}

}  // namespace

void MarkSecretValues(Project& project) {
  SecretPlaces places(project);
  ForEachSetting(project.system, [&](Setting& setting) {
    setting.value.is_secret = places.Gave(setting.value) && !IsSecretKey(setting.key);
    // Each line of a private key that is pasted into a .properties file becomes a key.
    if (setting.route == Route::kVerbatim && !Contains(setting.key, ".") && places.IsEnclosed(setting.key_span))
      setting.key = kMask;
  });
}

void RedactSecrets(const Project& project, std::span<Diagnostic> findings) {
  if (findings.empty()) return;
  std::set<Span> shown;
  for (const Diagnostic& finding : findings) {
    shown.insert(finding.span);
    for (const Place& place : finding.related) shown.insert(place.span);
  }
  std::optional<SecretPlaces> places;
  std::map<Span, std::vector<std::string>> secrets;
  ForEachKeyedValue(project.system, [&](std::string_view key, Span key_span, const Value& value) {
    if (!shown.contains(value.span) && !shown.contains(key_span)) return;
    if (!places) places.emplace(project);
    std::vector<std::string> pieces;
    if (!IsSecretKey(key) && places->Gave(value)) AddPieces(Trim(value.text), ",", pieces);
    for (const std::string_view password : AddressPasswords(value.text)) AddPieces(password, "/@:,", pieces);
    for (const Span span : {value.span, key_span}) std::ranges::copy(pieces, std::back_inserter(secrets[span]));
  });
  for (Diagnostic& finding : findings) {
    std::set<std::string, std::greater<>> own(secrets[finding.span].begin(), secrets[finding.span].end());
    for (const Place& place : finding.related) own.insert(secrets[place.span].begin(), secrets[place.span].end());
    std::vector<std::string> longest_first(own.begin(), own.end());
    std::ranges::stable_sort(longest_first, std::greater(), &std::string::size);
    for (const std::string& secret : longest_first) {
      for (std::string* text : {&finding.message, &finding.label, &finding.help}) Redact(*text, secret);
      for (Place& place : finding.related) Redact(place.message, secret);
      for (MergedFinding& merged : finding.merged) Redact(merged.message, secret);
      if (finding.fix) Redact(finding.fix->title, secret);
    }
  }
}

}  // namespace kafkalint
