#include "linter/context/public_values.h"

#include <algorithm>
#include <array>

#include "kafka/library/library_keys.h"
#include "linter/report/shown_workload.h"
#include "model/passwords.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

void Hide(Value& value) { value = Value::Unknown({}, value.span); }

bool SpeaksOfKafka(std::string_view name) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"kafka", "topic", "group", "broker", "bootstrap", "concurren", "consumer", "producer", "profile", "thread",
       "partition", "stream", "listener", "messaging", "micronaut_environments"});
  return std::ranges::any_of(kWords, [&](std::string_view word) { return ContainsIgnoreCase(name, word); });
}

/// Names, numbers and addresses have no blanks, quotes or queries, which a JAAS line or a connection string has.
bool IsPlain(std::string_view text) {
  return text.find_first_of(" \t\r\n\"'=?;@") == std::string_view::npos && text != "****";
}

bool IsPublicPair(std::string_view name, std::string_view text) {
  constexpr std::size_t kLongestCount = 5;
  return (text.size() <= kLongestCount && (text.empty() || ParseInteger(text) || IsAmong(Lower(text), "true false"))) ||
         (SpeaksOfKafka(name) && IsPlain(ReplaceAll(text, ", ", ",")));
}

/// An option about Kafka, or the name of an option, a program or a script.
bool IsPublicWord(std::string_view word, std::string_view previous) {
  if (const std::size_t equals = word.find('='); equals != std::string_view::npos)
    return IsPublicPair(word.substr(0, equals), word.substr(equals + 1)) && IsPlain(word.substr(0, equals));
  if (!IsPlain(word)) return false;
  if (word.starts_with("--") || word == "-m" || word == "-jar") return true;
  return previous.empty() || previous == "-m" || IsAmong(Extension(word), "py js mjs ts jar dll sh") ||
         (previous.starts_with('-') && IsPublicPair(previous, word));
}

/// The options for a JVM without those that are not about Kafka.
std::string PublicOptions(std::string_view options) {
  std::vector<std::string> kept;
  for (const std::string_view word : Split(options, ' ')) {
    if (Contains(word, "=") && IsPublicWord(word, "")) kept.emplace_back(word);
    // The setting is made, and its value is not told.
    else if (Contains(word, "=") && SpeaksOfKafka(word) && IsPlain(word.substr(0, word.find('='))))
      kept.push_back(std::string(word.substr(0, word.find('=') + 1)) + kHole);
  }
  return Join(kept, " ");
}

}  // namespace

void HideIfSecret(Value& value) {
  if (value.is_secret || !AddressPasswords(value.text).empty()) Hide(value);
}

void KeepPublic(Role role, const Library& library, Settings& settings) {
  for (Setting& setting : settings) {
    const bool is_known = FindKnownKey(role, library, setting.key).has_value();
    if (!is_known || IsSecretKey(setting.key) || Contains(setting.key, "sasl.oauthbearer")) Hide(setting.value);
  }
}

void KeepPublic(const Secrets& secrets, Workload& workload) {
  workload = WithoutSecrets(std::move(workload), secrets);
  for (Setting& variable : workload.variables) {
    Value& value = variable.value;
    if ((variable.key.ends_with("_OPTS") || variable.key.ends_with("_OPTIONS")) && value.IsKnown() &&
        value.text != "****") {
      value.text = PublicOptions(value.text);
      if (value.text.find(kHole) != std::string::npos) value.certainty = Certainty::kHoles;
    } else if (!IsPublicPair(variable.key, value.text) || value.text == "****") {
      Hide(value);
    }
    // Most variables end like this, and only their names still matter.
    if (value.certainty == Certainty::kUnknown) variable.key_span = value.span = {};
  }
  std::string previous;
  for (Value& word : workload.command) {
    const std::string text = word.text;
    if (!IsPublicWord(text, previous)) Hide(word);
    previous = text.empty() ? " " : text;
  }
}

}  // namespace kafkalint
