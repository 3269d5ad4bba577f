#include "linter/lsp/topic_completion.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "linter/files/kafka_mention.h"
#include "linter/lsp/topic_places.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::string_view kTopicBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";

/// For code that does not parse yet: the first text of a call that takes a topic, or one after a name for topics.
bool LeadsToTopic(std::string_view before) {
  static const RE2 kLead(
      R"re((?i)(?:\b(?:send|send_and_wait|produce|produceasync|subscribe|stream|table|to|\w*ProducerRecord(?:<.*>)?)\(|)re"
      R"re(topic(?:s|_?name)?["']?\s*[=:(])\s*(?:[\w.&\[\]]*[(\[{]\s*)?(?:["'][\w.-]*["']\s*,\s*)*?["']$)re",
      RE2::Latin1);
  // The second text of a send is its key.
  static const RE2 kAfterFirst(R"re((?i)\b(?:send\w*|produce\w*|\w*Record(?:<.*>)?)\(\s*["'][^"']*["']\s*,\s*["']$)re",
                               RE2::Latin1);
  return RE2::PartialMatch(before, kLead) && !RE2::PartialMatch(before, kAfterFirst);
}

bool NamesTopics(const Cursor& typing) {
  static const RE2 kKey(R"((?i)(?:topics?(?:[._-]?names?)?|destination)$)", RE2::Latin1);
  const bool is_in_map = IsAmong(Lower(AfterLast(typing.parents, '.')), "topic topics");
  return typing.key && (RE2::PartialMatch(*typing.key, kKey) || (is_in_map && !Contains(*typing.key, ".")));
}

}  // namespace

std::optional<std::size_t> TopicTypedAt(const Snapshot& snapshot, Span cursor, std::string_view line,
                                        const std::optional<Cursor>& typing) {
  const std::string_view before = line.substr(0, line.find_last_not_of(kTopicBytes) + 1);
  const std::size_t typed = line.size() - before.size();
  const bool is_code = KindOfFile(snapshot.workspace().Path(cursor.file)) == FileKind::kCode;
  if (before.ends_with("${") || (is_code && !before.ends_with('"') && !before.ends_with('\''))) return std::nullopt;
  if (is_code ? LeadsToTopic(before) : typing && NamesTopics(*typing)) return typed;
  const auto is_written_here = [&](const TopicPlace& place) {
    return place.kind != TopicPlace::Kind::kDeclares && place.name->span.Contains(cursor);
  };
  return std::ranges::any_of(TopicPlacesIn(snapshot), is_written_here) ? std::optional(typed) : std::nullopt;
}

std::vector<KnownKey> TopicNames(const Snapshot& whole, std::string_view path, std::string_view typed) {
  std::map<std::string_view, std::string> details;
  for (const TopicPlace& place : TopicPlacesIn(whole)) {
    const Value& name = *place.name;
    const bool is_declared = place.kind == TopicPlace::Kind::kDeclares;
    if (!name.IsKnown() || name.is_secret || name.text.empty() ||
        name.text.find_first_not_of(kTopicBytes) != std::string::npos)
      continue;
    if (!is_declared && typed.starts_with(name.text) && whole.workspace().Path(name.span.Or(place.span).file) == path)
      continue;
    std::string& detail = details.try_emplace(name.text, "topic, not declared").first->second;
    const std::optional<std::int64_t> count =
        place.partitions != nullptr ? place.partitions->AsInteger() : std::nullopt;
    if (is_declared) detail = count ? "topic, " + Counted(*count, "partition") : "topic";
  }
  std::vector<KnownKey> names;
  names.reserve(details.size());
  for (const auto& [name, detail] : details) names.push_back({.name = std::string(name), .type = detail});
  return names;
}

}  // namespace kafkalint
