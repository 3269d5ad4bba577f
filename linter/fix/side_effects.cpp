#include "linter/fix/side_effects.h"

#include <algorithm>
#include <set>
#include <string>

#include "linter/report/walk.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// A YAML alias gives a node several of these.
struct Occurrence {
  const Node* node = nullptr;
  std::string_view parent_key;
};

void FindOccurrences(const Node& parent, const Change& change, std::vector<Occurrence>& found) {
  const bool is_of_key = change.kind == Change::Kind::kRename || change.kind == Change::Kind::kAdd;
  for (const Node& node : parent.children) {
    if (is_of_key ? node.key_span == change.span : node.IsScalar() && node.span.Contains(change.span))
      found.push_back({&node, parent.key});
    FindOccurrences(node, change, found);
  }
}

/// The key of an entry, or the name of an item such as `A=1` or `{name: A}`. Spring takes groupId for group-id.
std::string NameInParent(const Node& parent, const Node& node) {
  if (parent.IsMap()) return Lower(ReplaceAll(node.key, "-", ""));
  return Contains(node.text, "=") ? node.text.substr(0, node.text.find('=')) : node["name"].text;
}

void Examine(const Node& parent, FileHealth& health) {
  std::set<std::string> names;
  for (const Node& node : parent.children) {
    if (node.IsScalar()) ++health.values;
    if (std::string name = NameInParent(parent, node); !name.empty() && !names.insert(std::move(name)).second)
      ++health.repeated_keys;
    Examine(node, health);
  }
}

}  // namespace

ValueUses::ValueUses(const System& system) {
  ForEachSetting(system, [&](const Setting& setting) {
    if (setting.value.span.InSource()) uses_.emplace_back(setting.value.span, setting.key);
    for (const Span place : setting.value.via) uses_.emplace_back(place, setting.key);
  });
  std::ranges::sort(uses_);
}

bool ValueUses::FeedSeveralKeys(Span span) const {
  const auto same = std::ranges::equal_range(uses_, span, {}, &std::pair<Span, std::string_view>::first);
  return !same.empty() && same.front().second != same.back().second;
}

bool IsReadElsewhere(Draft& draft, const Change& change) {
  std::vector<Occurrence> found;
  for (const auto& document : draft.Documents()) {
    found.clear();
    for (const Node& root : document->roots) FindOccurrences(root, change, found);
    // A whole map that is merged into several of one kind, such as the environments of three brokers, is one setting.
    std::erase_if(found, [](const Occurrence& place) { return place.parent_key.starts_with("x-"); });
    const auto differs = [&](const Occurrence& place) {
      return place.node->key_span != found[0].node->key_span || place.parent_key != found[0].parent_key;
    };
    if (std::ranges::any_of(found, differs)) return true;
    const auto key =
        found.empty() || change.kind == Change::Kind::kAdd ? std::nullopt : draft.FindKey(found[0].node->key_span);
    if (key && (Contains(draft.text(), "${" + key->Path() + "}") || Contains(draft.text(), "${" + key->Path() + ":")) &&
        !Contains(found[0].node->text, "${" + key->Path()))
      return true;
  }
  return false;
}

FileHealth FileHealth::Of(Draft& draft) {
  FileHealth health;
  for (const auto& document : draft.Documents()) {
    if (document->problem) ++health.problems;
    for (const Node& root : document->roots) Examine(root, health);
  }
  return health;
}

bool FileHealth::IsAsGoodAs(const FileHealth& before) const {
  return problems <= before.problems && values >= before.values && repeated_keys <= before.repeated_keys;
}

}  // namespace kafkalint
