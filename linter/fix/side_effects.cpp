#include "linter/fix/side_effects.h"

#include <algorithm>
#include <set>
#include <string>

#include "linter/report/walk.h"
#include "model/text.h"

namespace kafkalint {
namespace {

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

bool IsReadElsewhere(const Draft& draft, const Change& change) {
  ParsedText* parsed = draft.Parsed();
  if (parsed == nullptr) return false;
  const bool is_of_key = change.kind == Change::Kind::kRename || change.kind == Change::Kind::kAdd;
  for (auto& found : parsed->OccurrencesAt(change.span, is_of_key)) {
    // A whole map that is merged into several of one kind, such as the environments of three brokers, is one setting.
    std::erase_if(found, [](auto* place) { return place->parent->node->key.starts_with("x-"); });
    const auto differs = [&](auto* place) {
      return place->node->key_span != found[0]->node->key_span ||
             place->parent->node->key != found[0]->parent->node->key;
    };
    if (std::ranges::any_of(found, differs)) return true;
    const auto key =
        found.empty() || change.kind == Change::Kind::kAdd ? std::nullopt : draft.FindKey(found[0]->node->key_span);
    if (key && parsed->HasPlaceholder(key->Path()) && !Contains(found[0]->node->text, "${" + key->Path())) return true;
  }
  return false;
}

FileHealth FileHealth::Of(const Draft& draft) {
  FileHealth health;
  if (draft.IsCode()) return health;
  for (const Document* document : draft.Parsed()->Documents()) {
    if (document->problem) ++health.problems;
    for (const Node& root : document->roots) Examine(root, health);
  }
  return health;
}

bool FileHealth::IsAsGoodAs(const FileHealth& before) const {
  return problems <= before.problems && values >= before.values && repeated_keys <= before.repeated_keys;
}

}  // namespace kafkalint
