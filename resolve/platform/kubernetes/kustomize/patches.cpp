// Strategic merge patches and JSON patches, and the objects that each is for.

#include <algorithm>
#include <utility>

#include "model/text.h"
#include "resolve/platform/kubernetes/kustomize/build.h"
#include "resolve/platform/kubernetes/kustomize/selector.h"
#include "resolve/platform/nodes.h"

namespace kafkalint::kustomize {
namespace {

/// The key by which Kubernetes' own kinds merge the items of a list. Any other list is replaced as a whole.
std::string_view MergeKeyOf(const Node& list) {
  for (const std::string_view named : {"containers", "initContainers", "env", "volumes", "imagePullSecrets"}) {
    if (list.key == named) return "name";
  }
  return list.key == "volumeMounts" ? "mountPath" : "";
}

class StrategicMerge {
 public:
  explicit StrategicMerge(bool has_schema) : has_schema_(has_schema) {}

  /// Leaves a null where the patch removes the node.
  void Into(Node& base, const Node& patch) const {
    const std::string& directive = patch["$patch"].text;
    const std::string_view key = has_schema_ && patch.IsList() ? MergeKeyOf(base) : "";
    if (directive == "delete") return Assign(base, {});
    if (!patch.IsMap() && key.empty()) return Assign(base, patch);
    if (base.kind != patch.kind || directive == "replace")
      Assign(base, {.kind = patch.kind, .key = patch.key, .key_span = patch.key_span, .span = patch.span});
    if (patch.IsList()) return IntoList(base, patch, key);
    for (const Node& entry : patch.children) {
      if (entry.key.starts_with('$') && !entry.key.starts_with("${")) continue;
      Node& own = ChildOf(base, entry.key);
      // The name stays where it is first written, which tells a pod's own container from one that a patch adds.
      if (entry.key != "name" || own.text != entry.text) Into(own, entry);
      if (!own) std::erase_if(base.children, [&](const Node& child) { return child.key == entry.key; });
    }
  }

 private:
  /// The items that the patch names come first.
  void IntoList(Node& base, const Node& patch, std::string_view key) const {
    std::vector<Node> rest = std::exchange(base.children, {});
    const auto directs_list = [](const Node& item) { return item.children.size() == 1 && item["$patch"]; };
    const auto directive = std::ranges::find_if(patch.children, directs_list);
    if (directive != patch.children.end() && (*directive)["$patch"].text == "delete") return Assign(base, {});
    if (directive != patch.children.end() && (*directive)["$patch"].text == "replace") rest.clear();
    for (const Node& item : patch.children) {
      if (directs_list(item)) continue;
      const auto is_same = [&](const Node& other) { return other[key].text == item[key].text; };
      if (std::ranges::any_of(base.children, is_same)) continue;
      const auto own = std::ranges::find_if(rest, is_same);
      Node merged = own != rest.end() ? std::move(*own) : Node();
      // Kustomize 5.8 keeps the old item where the patch says to replace it.
      if (!merged || item["$patch"].text != "replace") Into(merged, item);
      if (own != rest.end()) rest.erase(own);
      if (merged) base.children.push_back(std::move(merged));
    }
    std::ranges::move(rest, std::back_inserter(base.children));
  }

  bool has_schema_;
};

bool HasList(const Node& node) { return node.IsList() || std::ranges::any_of(node.children, HasList); }

void ApplyMerge(const Node& patch, const Node& options, const Build& build, Resource& resource) {
  const bool renames = options["allowNameChange"].text == "true";
  const bool retypes = options["allowKindChange"].text == "true";
  if (renames || retypes) resource.earlier.push_back(resource.Id());
  const Node name = resource.node["metadata"]["name"];
  const Node space = resource.node["metadata"]["namespace"];
  const Node kind = resource.node["kind"];
  const Node version = resource.node["apiVersion"];
  StrategicMerge(!Contains(resource.Group(), ".")).Into(resource.node, patch);
  if (!resource.node) return;
  Assign(ChildOf(resource.node, "apiVersion"), version);
  if (!retypes) Assign(ChildOf(resource.node, "kind"), kind);
  if (!renames) Assign(ChildOf(ChildOf(resource.node, "metadata"), "name"), name);
  Assign(ChildOf(ChildOf(resource.node, "metadata"), "namespace"), space);
  if (build.has_own_schema && HasList(patch)) resource.Doubt({Cause::kChangedBy, "a patch under an OpenAPI schema"});
}

/// A place that a JSON pointer names.
class Pointer {
 public:
  Pointer(Node& root, const Node& path) : span_(path.span) {
    constexpr std::size_t kMostParts = 100;
    const std::vector<std::string_view> parts = Split(path.text, '/');
    if (parts.size() < 2 || parts.size() > kMostParts) return;
    parent_ = &root;
    for (std::size_t i = 1; i < parts.size() && parent_ != nullptr; ++i) {
      if (i > 1) parent_ = parent_->IsMap() ? &ChildOf(*parent_, key_) : Find();
      // Only an object of an unseen base can lack a parent, as Kustomize stops at any other.
      if (parent_ != nullptr && !*parent_ && !ParseInteger(parts[i]) && parts[i] != "-")
        parent_->kind = Node::Kind::kMap;
      key_ = ReplaceAll(ReplaceAll(parts[i], "~1", "/"), "~0", "~");
    }
  }

  Node* Find() const {
    if (parent_ == nullptr) return nullptr;
    if (!parent_->IsList()) return FindChild(*parent_, key_);
    const std::optional<std::size_t> index = IndexAmong(parent_->children.size());
    return index ? &parent_->children[*index] : nullptr;
  }

  void Remove() const {
    if (const Node* found = Find())
      parent_->children.erase(parent_->children.begin() + (found - parent_->children.data()));
  }

  void Put(Node value, bool inserts) const {
    if (parent_ == nullptr) return;
    value.key_span = span_;
    value.key = parent_->IsMap() ? key_ : "";
    if (parent_->IsMap()) {
      ChildOf(*parent_, key_) = std::move(value);
    } else if (Node* own = inserts ? nullptr : Find()) {
      *own = std::move(value);
    } else if (const auto index = IndexAmong(parent_->children.size() + 1); index && inserts && parent_->IsList()) {
      parent_->children.insert(parent_->children.begin() + static_cast<std::ptrdiff_t>(*index), std::move(value));
    }
  }

 private:
  /// A negative index counts from the end.
  std::optional<std::size_t> IndexAmong(std::size_t places) const {
    const auto count = static_cast<std::int64_t>(places);
    const std::optional<std::int64_t> index = key_ == "-" ? -1 : ParseInteger(key_);
    if (!index || *index >= count || *index < -count) return std::nullopt;
    return *index < 0 ? *index + count : *index;
  }

  Node* parent_ = nullptr;
  std::string key_;
  Span span_;
};

void ApplyOperation(const Node& operation, Inputs& inputs, Node& object) {
  const std::string& verb = operation["op"].text;
  if (verb == "remove") return Pointer(object, operation["path"]).Remove();
  const bool has_source = verb == "move" || verb == "copy";
  const Node* source = has_source ? Pointer(object, operation["from"]).Find() : &operation["value"];
  if (verb == "test" || source == nullptr || !inputs.SpendOn(*source)) return;
  Node value = *source;
  if (verb == "move") Pointer(object, operation["from"]).Remove();
  Pointer(object, operation["path"]).Put(std::move(value), verb != "replace");
}

/// A patch without a target is for the object that has or had its name.
std::vector<Resource*> NamedBy(const Node& patch, Build& build) {
  const ResourceId wanted = {patch["metadata"]["name"].text, SpaceOr(patch["metadata"]["namespace"])};
  std::vector<Resource*> named;
  for (Resource& resource : build.resources) {
    const auto has_name = [&](const ResourceId& id) { return id.name == wanted.name; };
    if (resource.Kind() != patch["kind"].text || !resource.HasId(has_name)) continue;
    if (resource.HasId([&](const ResourceId& id) { return has_name(id) && id.space == wanted.space; }))
      return {&resource};
    named.push_back(&resource);
  }
  // Releases differ on a patch that leaves out the namespace.
  if (named.size() > 1) named.clear();
  return named;
}

std::vector<Resource*> SelectedBy(const Node& target, Build& build) {
  const Selector selector(target);
  std::vector<Resource*> selected;
  for (Resource& resource : build.resources) {
    if (selector.Selects(resource)) selected.push_back(&resource);
  }
  return selected;
}

std::vector<Resource*> TargetsOf(const Node& patch, const Node& target, Build& build) {
  std::vector<Resource*> targets = target ? SelectedBy(target, build) : NamedBy(patch, build);
  const Node& name = target ? target["name"] : patch["metadata"]["name"];
  if (!targets.empty() || name.text.find_first_of("*+?|[(") != std::string::npos || Selector(target).HasLabels())
    return targets;
  if (Resource* stand_in = build.StandIn((target ? target : patch)["kind"], name)) targets.push_back(stand_in);
  return targets;
}

}  // namespace

void RunPatch(const Node& entry, Inputs& inputs, Build& build) {
  const Node& text = entry["path"] ? entry["path"] : entry["patch"] ? entry["patch"] : entry["jsonOp"];
  const Document* document = inputs.DocumentAt(entry.IsMap() ? text : entry);
  if (document == nullptr) {
    for (Resource* resource : SelectedBy(entry["target"], build))
      resource->Doubt({Cause::kChangedBy, "a patch that cannot be read"});
    return;
  }
  for (const Node& patch : document->roots) {
    if (!inputs.Spend(build.resources.size()) || (!patch.IsMap() && !(patch.IsList() && entry["target"]))) continue;
    for (Resource* resource : TargetsOf(patch, entry["target"], build)) {
      if (!inputs.SpendOn(patch)) return;
      if (patch.IsMap()) {
        ApplyMerge(patch, entry["options"], build, *resource);
        continue;
      }
      resource->earlier.push_back(resource->Id());
      for (const Node& operation : patch.children) ApplyOperation(operation, inputs, resource->node);
    }
    std::erase_if(build.resources, [](const Resource& resource) { return !resource.node; });
  }
}

}  // namespace kafkalint::kustomize
