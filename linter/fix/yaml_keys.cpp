#include "linter/fix/yaml_keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "linter/files/lines.h"
#include "linter/fix/yaml_lines.h"
#include "model/framework.h"
#include "model/text.h"
#include "resolve/settings/framework_editing.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {
namespace {

using Elements = std::span<const NameElement>;

bool StartsWith(Elements name, Elements start) {
  return start.size() <= name.size() && Uniform(name.first(start.size())) == Uniform(start);
}

std::string Spelled(Elements name) {
  std::string key;
  for (const NameElement& element : name) {
    key += element.indexed ? "[" + element.text + "]" : (key.empty() ? "" : ".") + element.text;
  }
  return key.starts_with('[') ? '"' + key + '"' : key;
}

/// Whether any key but `moving` has this name, or lies below it.
bool Exists(const Node& map, Elements name, const Node* moving) {
  return map.IsMap() && std::ranges::any_of(map.children, [&](const Node& child) {
           const PropertyName key = ParsePropertyName(child.key);
           if (&child == moving || key.empty()) return false;
           // `linger` and `linger.ms` may stand side by side.
           if (key.size() >= name.size()) return key.size() == name.size() && StartsWith(key, name);
           return StartsWith(name, key) && Exists(child, name.subspan(key.size()), moving);
         });
}

/// The deepest map that a name can be written in, and how many of its elements lead there.
struct Parent {
  const Node* map = nullptr;
  std::size_t depth = 0;
};

Parent FindParent(std::string_view text, Parent from, Elements name, const Node* moving) {
  Parent best = from;
  for (const Node& child : from.map->children) {
    const PropertyName key = ParsePropertyName(child.key);
    const std::size_t depth = from.depth + key.size();
    if (&child == moving || key.empty() || depth >= name.size()) continue;
    if (!StartsWith(name.subspan(from.depth), key) || !TakesLines(text, child)) continue;
    const Parent below = FindParent(text, {&child, depth}, name, moving);
    if (below.depth >= best.depth) best = below;
  }
  return best;
}

/// A framework's own words each get a map, and Kafka's key keeps its dots, as people write them.
std::size_t ElementsToNest(const PropertyName& name) {
  std::size_t own = 0;
  for (const Framework* framework : Frameworks()) {
    if (framework->editing != nullptr) own = std::max(own, framework->editing->own_elements(name));
  }
  return std::min(own, name.size() - 1);
}

std::size_t IndentStep(std::string_view text, const KeyChain& key) {
  if (key.nodes.size() < 3 || KeyColumn(text, key.node()) <= KeyColumn(text, key.parent())) return 2;
  return KeyColumn(text, key.node()) - KeyColumn(text, key.parent());
}

struct Splice {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

/// Lines for a new entry at the end of the map `target`. `entry` gives its own lines, from its key and its column.
template <typename Entry>
Splice NewEntry(std::string_view text, const KeyChain& neighbour, Parent target, const PropertyName& name,
                Entry entry) {
  const std::size_t step = IndentStep(text, neighbour);
  const std::vector<Node>& siblings = target.map->children;
  std::size_t column = siblings.empty() ? KeyColumn(text, *target.map) + step : KeyColumn(text, siblings.front());
  const std::size_t at = EntryEnd(text, siblings.empty() ? *target.map : siblings.back());
  std::string lines;
  for (const std::size_t nested = ElementsToNest(name); target.depth < nested; ++target.depth, column += step) {
    lines += fmt::format("{:{}}{}:{}", "", column, Spelled({&name[target.depth], 1}),
                         LineBreakAt(text, neighbour.node().key_span.begin));
  }
  return {at, at, lines + entry(Spelled(Elements(name).subspan(target.depth)), column)};
}

/// Takes out the key's lines and the maps that it leaves empty. The comments of those maps stay.
bool AddRemovals(std::string_view text, const KeyChain& key, const Node* target, std::vector<Splice>& splices) {
  splices.push_back({EntryStart(text, key.node()), EntryEnd(text, key.node())});
  for (std::size_t i = key.nodes.size() - 2; i > 0; --i) {
    const Node& map = *key.nodes[i];
    if (&map == target || map.children.size() > 1) break;
    if (!StartsItsLine(text, map)) return false;
    const std::string_view comment = AfterColon(text, map);
    const std::size_t begin = map.key_span.begin;
    splices.push_back(comment.empty() ? Splice{LineStart(text, begin), NextLine(text, begin)}
                                      : Splice{begin, static_cast<std::size_t>(comment.data() - text.data())});
  }
  return true;
}

bool IsInBlockMaps(std::string_view text, const KeyChain& key) {
  return key.is_plain && text[key.nodes.front()->span.begin] != '{' &&
         std::all_of(key.nodes.begin() + 1, key.nodes.end() - 1, [&](auto* map) { return TakesLines(text, *map); });
}

/// The splices are made for a text in which every line has an ending.
bool Apply(Draft& draft, std::string_view missing_break, std::vector<Splice> splices) {
  if (!draft.Parsed()->Parses()) return false;
  draft.Replace(draft.size(), draft.size(), missing_break);
  std::ranges::sort(splices, std::greater(), [](const Splice& splice) { return std::pair(splice.begin, splice.end); });
  for (const Splice& splice : splices) draft.Replace(splice.begin, splice.end, splice.text);
  draft.Replace(draft.size() - missing_break.size(), draft.size(), "");
  return true;
}

std::string MissingBreak(std::string_view text) {
  return std::string(text.ends_with('\n') || text.ends_with('\r') ? "" : LineBreakAt(text, text.size()));
}

bool Move(Draft& draft, const KeyChain& key, Parent target, const PropertyName& name) {
  const std::string missing_break = MissingBreak(draft.text());
  const std::string ended = missing_break.empty() ? "" : std::string(draft.text()) + missing_break;
  const std::string_view text = missing_break.empty() ? draft.text() : ended;
  const Node& node = key.node();
  std::vector<Splice> splices;
  if (!StartsItsLine(text, node) || !AddRemovals(text, key, target.map, splices)) return false;
  const std::size_t start = splices.front().begin;
  const std::size_t end = splices.front().end;
  Splice entry = NewEntry(text, key, target, name, [&](const std::string& new_key, std::size_t column) {
    std::string lines(text.substr(start, end - start));
    lines.replace(node.key_span.begin - start, node.key_span.end - node.key_span.begin, new_key);
    return Reindented(lines, KeyColumn(text, node), column);
  });
  // A key that only goes deeper keeps its place.
  if (target.map == &key.parent()) entry.begin = entry.end = end;
  splices.push_back(std::move(entry));
  draft.NoteCarriedText();
  return Apply(draft, missing_break, std::move(splices));
}

/// The name that a node gets: its own, or for a map the one that all its keys agree on.
std::optional<PropertyName> NewNameOf(const Node& node, const std::map<Span, PropertyName>& targets) {
  if (const auto own = targets.find(node.key_span); own != targets.end()) return own->second;
  if (!node.IsMap()) return std::nullopt;
  std::optional<PropertyName> agreed;
  for (const Node& child : node.children) {
    std::optional<PropertyName> name = NewNameOf(child, targets);
    const PropertyName key = ParsePropertyName(child.key);
    // A key in other letters is a change of its own.
    if (!name || name->size() <= key.size() || Dotted(Elements(*name).last(key.size())) != Dotted(key))
      return std::nullopt;
    name->resize(name->size() - key.size());
    if (agreed && Uniform(*agreed) != Uniform(*name)) return std::nullopt;
    agreed = std::move(name);
  }
  return agreed;
}

}  // namespace

bool RenameYamlKey(Draft& draft, const KeyChain& key, std::string_view target) {
  const PropertyName name = ParsePropertyName(target);
  const Node& node = key.node();
  if (Exists(*key.nodes.front(), name, &node)) return false;
  const PropertyName path = ParsePropertyName(key.Path());
  const Elements above = Elements(path).first(path.size() - ParsePropertyName(node.key).size());
  const bool may_stay = above.size() < name.size() && StartsWith(name, above);
  if (IsInBlockMaps(draft.text(), key)) {
    const Parent parent = FindParent(draft.text(), {key.nodes.front()}, name, &node);
    const bool is_flat = above.size() < 2 && Contains(node.key, ".");
    const bool is_in_place = parent.depth == above.size() && ElementsToNest(name) <= above.size();
    if (!may_stay || !(is_flat || is_in_place)) return Move(draft, key, parent, name);
  }
  if (!may_stay) return false;
  const std::string spelled = Spelled(Elements(name).subspan(above.size()));
  const std::size_t quote = Contains("\"'", draft.text().substr(node.key_span.begin, 1)) && spelled[0] != '"' ? 1 : 0;
  draft.Replace(node.key_span.begin + quote, node.key_span.end - quote, spelled);
  return true;
}

bool AddYamlKey(Draft& draft, const KeyChain& neighbour, std::string_view target, std::string_view value) {
  const PropertyName name = ParsePropertyName(target);
  const Node& top = *neighbour.nodes.front();
  if (Exists(top, name, nullptr) || !IsInBlockMaps(draft.text(), neighbour)) return false;
  const std::string missing_break = MissingBreak(draft.text());
  const std::string ended = missing_break.empty() ? "" : std::string(draft.text()) + missing_break;
  const std::string_view text = missing_break.empty() ? draft.text() : ended;
  const auto line = [&](const std::string& key, std::size_t column) {
    return fmt::format("{:{}}{}: {}{}", "", column, key, value, LineBreakAt(text, neighbour.node().key_span.begin));
  };
  return Apply(draft, missing_break, {NewEntry(text, neighbour, FindParent(text, {&top}, name, nullptr), name, line)});
}

std::vector<Change> MergeYamlRenames(Draft& draft, std::vector<Change> changes) {
  std::map<Span, KeyChain> keys;
  std::map<Span, PropertyName> targets;
  for (const Change& change : changes) {
    const auto key = change.kind == Change::Kind::kRename ? draft.FindKey(change.span) : std::nullopt;
    const auto prefix = key && key->syntax == Syntax::kYaml ? PrefixBefore(key->Path(), change.from) : std::nullopt;
    if (!prefix) continue;
    keys[change.span] = *key;
    targets[change.span] = ParsePropertyName(*prefix + change.to);
  }
  std::vector<Change> merged;
  for (Change& change : changes) {
    for (KeyChain key = keys[change.span]; key.nodes.size() > 2;) {
      key.nodes.pop_back();
      const std::optional<PropertyName> name = NewNameOf(key.node(), targets);
      if (!name || Exists(*key.nodes.front(), *name, nullptr) || StartsWith(*name, ParsePropertyName(key.Path())))
        break;
      change = {.span = key.node().key_span, .from = key.Path(), .to = Spelled(*name)};
    }
    if (std::ranges::count(merged, change.span, &Change::span) == 0) merged.push_back(std::move(change));
  }
  return merged;
}

}  // namespace kafkalint
