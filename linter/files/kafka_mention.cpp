#include "linter/files/kafka_mention.h"

#include <algorithm>
#include <array>
#include <map>

#include "linter/context/facts.h"
#include "linter/files/word_search.h"
#include "model/document.h"
#include "model/framework.h"
#include "model/language.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/code/client_api.h"
#include "resolve/coverage/ecosystems.h"

namespace kafkalint {
namespace {

constexpr auto kOtherSettingsExtensions =
    std::to_array<std::string_view>({"gradle", "kts", "conf", "config", "cfg", "ini", "txt", "tpl", "bat", "cmd"});
constexpr auto kTellingWords =
    std::to_array<std::string_view>({"bootstrap.servers", "bootstrap-servers",    "bootstrap_servers",
                                     "BOOTSTRAP_SERVERS", "broker.list",          "artitions",
                                     "PartitionCount",    "cloud.stream",         "bindings:",
                                     "group.id",          "buffer.memory",        "batch.size",
                                     "linger.ms",         "advertised.listeners", "log.dirs",
                                     "connector.class",   "security.protocol",    "cleanup.policy",
                                     "retention.ms",      "principal: \"User:",   "principal: User:"});
constexpr auto kDeployingWords =
    std::to_array<std::string_view>({"containers:", "services:", "scaleTargetRef", "ConfigMap", "kind: Secret"});

bool HasKafka(std::string_view text, char initial) {
  for (std::size_t at = text.find(initial); at != std::string_view::npos; at = text.find(initial, at + 1)) {
    if (at + 4 < text.size() && (text[at + 2] | ' ') == 'f' && EqualsIgnoreCase(text.substr(at, 5), "kafka"))
      return true;
  }
  return false;
}

/// A library such as sarama has no "kafka" in its import path.
bool ImportsClientLibrary(std::string_view path, std::string_view text) {
  static const auto kWords = [] {
    std::multimap<const Language*, std::string_view> words;
    for (const Language* language : Languages()) {
      for (const std::string_view word : ImportWords(language->name)) {
        if (!ContainsIgnoreCase(word, "kafka")) words.emplace(language, word);
      }
    }
    return words;
  }();
  const auto [first, end] = kWords.equal_range(LanguageOf(path));
  return std::any_of(first, end, [text](const auto& entry) { return Contains(text, entry.second); });
}

}  // namespace

FileKind KindOfFile(std::string_view path) {
  const std::string_view extension = Extension(path);
  // Code that is not read is still reported where it uses Kafka, and it may load a settings file.
  if (EcosystemOf(path) != nullptr || extension == "sql" || extension == "ksql" || extension == "ps1")
    return FileKind::kCode;
  const bool is_settings = SyntaxOf(path) || path.ends_with('/') || FileName(path) == "Makefile" ||
                           std::ranges::find(kOtherSettingsExtensions, extension) != kOtherSettingsExtensions.end();
  return is_settings ? FileKind::kSettings : FileKind::kOther;
}

bool MentionsKafka(std::string_view path, std::string_view text, FileKind kind) {
  if (path.ends_with(".json") && LooksLikeFacts(text)) return false;
  if (HasKafka(text, 'k') || HasKafka(text, 'K') || ContainsIgnoreCase(FileName(path), "kafka")) return true;
  if (kind == FileKind::kCode) return ImportsClientLibrary(path, text);
  static const WordSearch kTelling(kTellingWords);
  return kind == FileKind::kSettings && kTelling.IsAnyIn(text);
}

bool MentionsKafkaInUtf16(std::string_view path, std::string_view text, FileKind kind) {
  std::string ascii(text);
  std::erase(ascii, '\0');
  const auto has = [&](std::string_view word) { return Contains(ascii, word); };
  return MentionsKafka(path, ascii, kind) ||
         (SyntaxOf(path) == Syntax::kYaml && std::ranges::any_of(kDeployingWords, has));
}

bool StartsApplication(std::string_view code) {
  for (std::size_t at = code.find('@'); at != std::string_view::npos; at = code.find('@', at + 1)) {
    const auto is_here = [rest = code.substr(at)](std::string_view mark) { return rest.starts_with(mark); };
    for (const Framework* framework : Frameworks()) {
      if (std::ranges::any_of(framework->application_marks, is_here)) return true;
    }
  }
  return false;
}

}  // namespace kafkalint
