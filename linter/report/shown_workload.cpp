#include "linter/report/shown_workload.h"

#include <algorithm>
#include <array>
#include <utility>

#include "model/text.h"

namespace kafkalint {
namespace {

bool MayNameSecret(std::string_view name) {
  static constexpr auto kParts = std::to_array<std::string_view>({"secret", "pass", "token", "credential", "salt"});
  static constexpr auto kEndings = std::to_array<std::string_view>({"key", "keys", "auth", "dsn", "license", "pw"});
  const std::string lower = Lower(name);
  return IsSecretKey(name) ||
         std::ranges::any_of(kParts, [&](std::string_view part) { return Contains(lower, part); }) ||
         std::ranges::any_of(kEndings, [&](std::string_view ending) { return lower.ends_with(ending); });
}

bool ComesFromSecret(const Value& value, const Secrets& secrets) {
  const auto is_hidden = [&](Span span) {
    if (!span.InSource()) return false;
    const std::vector<bool>& hidden = secrets.In(span.file);
    const auto at = [&](std::size_t offset) {
      return hidden.begin() + static_cast<std::ptrdiff_t>(std::min(offset, hidden.size()));
    };
    return std::find(at(span.begin), at(span.end), true) < at(span.end);
  };
  return is_hidden(value.span) || std::ranges::any_of(value.via, is_hidden);
}

bool TakesSecret(std::string_view option) {
  return option == "-p" || option == "-u" || option == "--user" ||
         (option.starts_with('-') && !Contains(option, "=") && MayNameSecret(option));
}

}  // namespace

Workload WithoutSecrets(Workload workload, const Secrets& secrets) {
  std::vector<std::string> texts;
  for (const Setting& variable : workload.variables) {
    if (MayNameSecret(variable.key) && !variable.value.text.empty()) texts.push_back(variable.value.text);
  }
  const auto mask = [&](Value& value, bool is_named_so) {
    const auto is_in_value = [&](const std::string& text) { return Contains(value.text, text); };
    if (value.text.empty()) return;
    if (is_named_so || std::ranges::any_of(texts, is_in_value) || ComesFromSecret(value, secrets)) value.text = "****";
  };
  for (Setting& variable : workload.variables) mask(variable.value, MayNameSecret(variable.key));
  bool follows_option = false;
  for (Value& word : workload.command) {
    const bool is_assigned = Contains(word.text, "=") && MayNameSecret(word.text.substr(0, word.text.find('=')));
    mask(word, std::exchange(follows_option, TakesSecret(word.text)) || is_assigned);
  }
  return workload;
}

}  // namespace kafkalint
