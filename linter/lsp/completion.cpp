#include "linter/lsp/completion.h"

#include <re2/re2.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "kafka/library/library_keys.h"
#include "linter/files/lines.h"
#include "linter/lsp/configured.h"
#include "linter/lsp/cursor.h"
#include "linter/lsp/topic_completion.h"
#include "model/framework.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/plain/client_maps.h"
#include "resolve/settings/framework_editing.h"
#include "rules/rule.h"

namespace kafkalint {
namespace {

constexpr int kPropertyItem = 10;
constexpr int kValueItem = 12;
constexpr int kDeprecatedTag = 1;

/// Each of `keys` would replace the last `replaced` bytes before the cursor.
LspJson Items(const Snapshot& snapshot, Span cursor, std::size_t replaced, const std::vector<KnownKey>& keys,
              int kind) {
  const LspJson range = snapshot.RangeOf({cursor.file, cursor.end - static_cast<std::uint32_t>(replaced), cursor.end});
  LspJson items = LspJson::array();
  std::set<std::string_view> seen;
  for (const KnownKey& key : keys) {
    if (!seen.insert(key.name).second) continue;
    LspJson item = {{"label", key.name}, {"kind", kind}, {"textEdit", {{"range", range}, {"newText", key.name}}}};
    const bool shows_default = key.default_text && !key.default_text->empty();
    if (!key.type.empty()) item["detail"] = shows_default ? key.type + "; default " + *key.default_text : key.type;
    if (key.deprecated) item["tags"] = LspJson::array({kDeprecatedTag});
    items.push_back(std::move(item));
  }
  return items;
}

std::vector<KnownKey> ValuesOf(const KnownKey& key) {
  std::vector<KnownKey> values;
  values.reserve(key.choices.size());
  for (const std::string& choice : key.choices)
    values.push_back({.name = choice, .type = choice == key.default_text ? "the default" : ""});
  return values;
}

std::vector<KnownKey> RuleIds() {
  std::vector<KnownKey> ids;
  for (const Rule* rule : AllRules())
    ids.push_back({.name = std::string(rule->id), .type = std::string(rule->summary)});
  return ids;
}

/// The client, topic or broker with a line nearest to the cursor, if the file has any.
std::optional<Configured> NearestIn(const Snapshot& snapshot, Span cursor) {
  std::optional<Configured> nearest;
  std::uint32_t least = UINT32_MAX;
  for (const Configured& one : AllConfigured(snapshot)) {
    const auto weigh = [&](Span span) {
      const std::uint32_t distance = std::max(span.begin, cursor.begin) - std::min(span.begin, cursor.begin);
      if (span.file != cursor.file || distance >= least) return;
      least = distance;
      nearest = one;
    };
    weigh(one.span);
    for (const Setting& setting : *one.settings) weigh(setting.key_span);
  }
  return nearest;
}

struct FileOwner {
  const Framework* framework = nullptr;
  FrameworkVersions versions;
};

/// Several frameworks load files of one name, so the application in the deepest folder above the file decides.
FileOwner OwnerOfFile(const Snapshot& snapshot, std::string_view path) {
  FileOwner owner = {FrameworkLoading(path)};
  if (owner.framework == nullptr) return owner;
  std::size_t deepest = 0;
  for (const Configured& one : AllConfigured(snapshot)) {
    if (one.client == nullptr || !one.application->framework_facts || !IsInside(path, one.application->folder) ||
        one.application->folder.size() < deepest) {
      continue;
    }
    deepest = one.application->folder.size();
    const FrameworkFacts& facts = *one.application->framework_facts;
    owner = {facts.framework, {facts.version, one.library.version}};
  }
  return owner;
}

/// What the names of the file and of the maps around the cursor say, and else what the analysis found there.
std::vector<KnownKey> KeysAround(const Snapshot& snapshot, Span at, const Cursor& cursor) {
  const std::string_view path = snapshot.workspace().Path(at.file);
  const std::string_view text = snapshot.workspace().Text(at.file);
  const std::optional<Configured> nearest = NearestIn(snapshot, at);
  const Library library = nearest ? nearest->library : Library();
  const bool is_yaml = cursor.form == Cursor::Form::kYaml;
  if (is_yaml && Contains(text, "apiVersion:")) {
    if (cursor.parents == "spec.kafka.config") return KnownKeys(Role::kBroker, library);
    const std::size_t document = text.rfind("\n---", at.begin) + 1;
    const bool is_topic = Contains(text.substr(document, text.find("\n---", at.begin) - document), "kind: KafkaTopic");
    return is_topic && cursor.parents == "spec.config" ? KnownKeys(Role::kTopic, library) : std::vector<KnownKey>();
  }
  const bool is_settings = SyntaxOf(path) || cursor.form == Cursor::Form::kProperties;
  std::optional<Role> role = RoleInName(AfterLast(cursor.parents, '.'));
  if (!role && nearest && (!is_yaml || cursor.parents.empty())) role = nearest->role;
  if (!role && is_settings && cursor.parents.empty()) role = RoleInName(Stem(path));
  return role ? KnownKeys(*role, library) : std::vector<KnownKey>();
}

}  // namespace

LspJson CompletionsAt(const Snapshot& snapshot, const Snapshot& whole, Span cursor) {
  const std::string_view path = snapshot.workspace().Path(cursor.file);
  const std::string_view text = snapshot.workspace().Text(cursor.file);
  const std::string_view line =
      text.substr(0, cursor.end).substr(std::min<std::size_t>(LineStart(text, cursor.end), cursor.end));
  static const RE2 kSuppression(R"(kafkalint:\s*ignore(?:-file)?\[(?:[^\]]*[, ])?([a-z-]*)$)", RE2::Latin1);
  if (std::string id; RE2::PartialMatch(line, kSuppression, &id))
    return Items(snapshot, cursor, id.size(), RuleIds(), kValueItem);

  const std::optional<Cursor> typing = CursorAt(path, text, cursor.end);
  if (const std::optional<std::size_t> typed = TopicTypedAt(snapshot, cursor, line, typing))
    return Items(snapshot, cursor, *typed, TopicNames(whole, path, line.substr(line.size() - *typed)), kValueItem);
  if (!typing) return LspJson::array();
  std::optional<KnownKey> key;
  if (const auto [framework, versions] = OwnerOfFile(snapshot, path); framework != nullptr) {
    if (framework->editing == nullptr) return LspJson::array();
    const std::string name =
        typing->parents + (typing->parents.empty() ? "" : ".") + typing->key.value_or(std::string(typing->typed));
    if (!typing->key) {
      const Continuations next = framework->editing->continue_key(name, versions, typing->form == Cursor::Form::kYaml);
      return Items(snapshot, cursor, std::min(next.replaced, typing->typed.size()), next.keys, kPropertyItem);
    }
    key = framework->editing->values_of(name, versions);
  } else {
    const std::vector<KnownKey> keys = KeysAround(snapshot, cursor, *typing);
    if (!typing->key) return Items(snapshot, cursor, typing->typed.size(), keys, kPropertyItem);
    if (const auto found = std::ranges::find(keys, *typing->key, &KnownKey::name); found != keys.end()) key = *found;
  }
  return Items(snapshot, cursor, typing->typed.size(), ValuesOf(key.value_or(KnownKey())), kValueItem);
}

}  // namespace kafkalint
