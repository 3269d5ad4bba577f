#include "resolve/platform/kubernetes/manifests.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "model/path.h"
#include "model/text.h"
#include "resolve/build/nearest.h"
#include "resolve/evidence/words.h"
#include "resolve/platform/kubernetes/parameters.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

/// A name that more objects than this have is a sample's, and says nothing outside its own environment.
constexpr std::size_t kMostOfOneName = 16;

const std::string& NamespaceOf(const Node& object) { return object["metadata"]["namespace"].text; }

const Node& InnerObjectsOf(const Node& root) { return root[root["kind"].text == "Template" ? "objects" : "items"]; }

std::map<const Node*, const Node*> ParametersByObject(const Document& document) {
  std::map<const Node*, const Node*> parameters;
  for (const Node& root : document.roots) {
    if (root["kind"].text != "Template") continue;
    for (const Node& object : root["objects"].children) parameters[&object] = &root["parameters"];
  }
  return parameters;
}

}  // namespace

Value Manifest::ValueOf(const Node& node) const {
  Value value = Filled(node);
  if (value.cause.kind == Cause::kTemplate) value.cause = doubt.Or(value.cause);
  return value;
}

std::vector<const Node*> ObjectsOf(const Document& document) {
  std::vector<const Node*> objects;
  for (const Node& root : document.roots) {
    if (!root["apiVersion"] || !root["kind"]) continue;
    const bool is_list = root["kind"].text == "List" || (root["kind"].text == "Template" && root["objects"]);
    if (!is_list) objects.push_back(&root);
    if (!is_list) continue;
    for (const Node& item : InnerObjectsOf(root).children) objects.push_back(&item);
  }
  return objects;
}

std::vector<Manifest> PlainManifests(Loader& loader,
                                     const std::vector<std::pair<std::string_view, const Document*>>& files,
                                     std::deque<Node>& store) {
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  const auto key_of = [](std::string_view place, const Node& object) {
    return Key(place, object["kind"].text, object["metadata"]["name"].text);
  };
  std::map<Key, int> counts;
  for (const auto& [path, document] : files) {
    for (const Node* object : ObjectsOf(*document)) {
      if ((*object)["kind"].text == "Namespace" || (*object)["kind"].text == "KafkaTopic") continue;
      ++counts[key_of(Folder(path), *object)];
      ++counts[key_of(path, *object)];
    }
  }
  std::vector<Manifest> manifests;
  for (const auto& [path, document] : files) {
    const std::vector<const Node*> objects = ObjectsOf(*document);
    const auto repeats_in = [&](std::string_view place) {
      return std::ranges::any_of(objects, [&](const Node* object) { return counts[key_of(place, *object)] > 1; });
    };
    const bool by_namespace = repeats_in(path);
    const bool by_file = repeats_in(Folder(path)) || StageOf(FileName(path)) != Stage::kAny;
    std::map<const Node*, const Node*> parameters_of = ParametersByObject(*document);
    for (const Node* object : objects) {
      std::string environment(by_file ? path : Folder(path).empty() ? "." : Folder(path));
      if (by_namespace || StageOf(NamespaceOf(*object)) != Stage::kAny) environment += "#" + NamespaceOf(*object);
      const Node* parameters = parameters_of[object];
      if (parameters != nullptr) FillParameters(loader, store.emplace_back(*object), *parameters);
      manifests.push_back({.root = parameters != nullptr ? &store.back() : object,
                           .environment = std::move(environment),
                           .partial = document->is_template && parameters == nullptr});
    }
  }
  return manifests;
}

ManifestIndex::ManifestIndex(const std::vector<Manifest>& manifests) {
  for (const Manifest& manifest : manifests) by_name_[{manifest.Kind(), manifest.Name()}].push_back(&manifest);
  for (auto& [name, same_name] : by_name_) std::ranges::stable_sort(same_name, {}, &Manifest::environment);
}

std::vector<const Manifest*> ManifestIndex::Find(std::string_view kind, std::string_view name,
                                                 const Manifest& from) const {
  const auto found = by_name_.find({kind, name});
  if (found == by_name_.end()) return {};
  const auto own = std::ranges::equal_range(found->second, from.environment, {}, &Manifest::environment);
  if (!own.empty() || from.assembled || found->second.size() > kMostOfOneName) {
    std::vector<const Manifest*> together(own.begin(), own.end());
    const auto is_apart = [&](const Manifest* other) { return NamespaceOf(*other->root) != NamespaceOf(*from.root); };
    if (!std::ranges::all_of(together, is_apart)) std::erase_if(together, is_apart);
    // An object without a namespace may be applied to any.
    if (from.assembled && !from.partial && !NamespaceOf(*from.root).empty())
      std::erase_if(together,
                    [&](const Manifest* other) { return is_apart(other) && !NamespaceOf(*other->root).empty(); });
    return together;
  }
  std::vector<const Manifest*> nearest;
  std::size_t depth = 0;
  for (const Manifest* other : found->second) {
    const std::string& space = NamespaceOf(*other->root);
    if (other->assembled || StagesClash(StageOf(other->environment), StageOf(from.environment))) continue;
    if (!space.empty() && !NamespaceOf(*from.root).empty() && space != NamespaceOf(*from.root)) continue;
    const std::size_t shared = CommonFolder(from.environment, other->environment).size();
    if (shared > depth) nearest.clear();
    if (shared >= depth) nearest.push_back(other);
    depth = std::max(depth, shared);
  }
  return nearest;
}

}  // namespace kafkalint
