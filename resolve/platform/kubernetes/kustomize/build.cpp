#include "resolve/platform/kubernetes/kustomize/build.h"

#include <algorithm>
#include <utility>

#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/nodes.h"

namespace kafkalint::kustomize {

std::string_view Resource::Group() const { return Folder(node["apiVersion"].text); }
std::string_view Resource::ApiVersion() const { return FileName(node["apiVersion"].text); }
ResourceId Resource::Id() const { return {Name(), SpaceOr(node["metadata"]["namespace"])}; }

bool Resource::HasId(const std::function<bool(const ResourceId&)>& fits) const {
  return fits(Id()) || std::ranges::any_of(earlier, fits);
}

bool Resource::IsOfType(const Node& type) const {
  const auto fits = [&](std::string_view key, std::string_view own) {
    return type[key].text.empty() || type[key].text == own;
  };
  return fits("kind", Kind()) && fits("group", Group()) && fits("version", ApiVersion());
}

void Resource::Doubt(const Cause& cause) {
  doubt = doubt.Or(cause);
  for (const std::string_view key : {"spec", "data", "stringData"}) {
    if (Node* part = FindChild(node, key)) Blur(*part, key == "spec");
  }
}

Resource* Build::StandIn(const Node& kind, const Node& name) {
  const bool is_telling = kind.text == "Deployment" || kind.text == "StatefulSet" || kind.text == "ConfigMap";
  if (unseen.empty() || !is_telling || !name.IsScalar()) return nullptr;
  Resource& resource = resources.emplace_back(Resource{.doubt = unseen});
  Assign(ChildOf(resource.node, "apiVersion"), Scalar(kind.text == "ConfigMap" ? "v1" : "apps/v1"));
  Assign(ChildOf(resource.node, "kind"), kind);
  Assign(ChildOf(ChildOf(resource.node, "metadata"), "name"), name);
  return &resource;
}

void Build::ForCustomFields(std::string_view step, Resource& resource, const std::function<void(Node&)>& visit) const {
  for (const Node* configuration : configurations) {
    for (const Node& field : (*configuration)[step].children) {
      if (resource.IsOfType(field) && field["path"].text != "metadata/name")
        ForFields(resource.node, field["path"].text, field["create"].text == "true", visit);
    }
  }
}

const SourceFile* Inputs::FileAt(const Node& path, std::string_view suffix) const {
  if (!path.IsScalar() || !path.span.InSource()) return nullptr;
  return loader_.Find(JoinPath(Folder(loader_.Path(path.span.file)), path.text + std::string(suffix)).value_or(""));
}

const SourceFile* Inputs::KustomizationAt(const Node& folder) const {
  for (const std::string_view name : {"/kustomization.yaml", "/kustomization.yml", "/Kustomization"}) {
    if (const SourceFile* file = FileAt(folder, name)) return file;
  }
  return nullptr;
}

const Node& Inputs::RootOf(FileId kustomization) {
  static const Node kEmpty;
  used_.insert(kustomization);
  const Document& document = loader_.ReadDocument(kustomization, Syntax::kYaml);
  return document.roots.empty() ? kEmpty : document.roots[0];
}

const Document* Inputs::DocumentAt(const Node& path) {
  const SourceFile* file = FileAt(path);
  const bool is_inline = Contains(path.text, ": ") || Contains(path.text, "\n") || Contains(path.text, "\":");
  if (file == nullptr && !is_inline) return nullptr;
  if (file != nullptr) used_.insert(file->id);
  const Document& document =
      file != nullptr ? loader_.ReadDocument(file->id, Syntax::kYaml) : loader_.ReadEmbedded(path, Syntax::kYaml);
  if (document.problem && file != nullptr && file->mentions_kafka) loader_.Report(*document.problem);
  return document.problem || (document.is_template && document.roots.empty()) ? nullptr : &document;
}

bool Inputs::Spend(std::size_t steps) {
  steps_ += steps;
  return !is_exhausted();
}

bool Inputs::SpendOn(const Node& node, int depth) {
  constexpr int kDeepestNode = 200;
  constexpr std::size_t kBytesInStep = 128;
  return Spend(depth > kDeepestNode ? kMostSteps : 1 + node.text.size() / kBytesInStep) &&
         std::ranges::all_of(node.children, [&](const Node& child) { return SpendOn(child, depth + 1); });
}

std::string SpaceOr(const Node& space) { return space.text.empty() ? "default" : space.text; }

void Assign(Node& entry, Node value) {
  if (!value.key_span.InSource() || value.key != entry.key) value.key_span = entry.key_span;
  if (!value.key_span.InSource()) value.key_span = value.span;
  value.key = std::move(entry.key);
  entry = std::move(value);
}

void ForFields(Node& node, std::string_view path, bool creates, const std::function<void(Node&)>& visit) {
  constexpr std::size_t kLongestPath = 400;
  if (path.size() > kLongestPath) return;
  if (node.IsList()) {
    for (Node& item : node.children) ForFields(item, path, creates, visit);
    return;
  }
  if (path.empty()) return visit(node);
  std::size_t end = path.find('/');
  while (end != std::string_view::npos && end > 0 && path[end - 1] == '\\') end = path.find('/', end + 1);
  const std::string key = ReplaceAll(ReplaceAll(path.substr(0, end), "\\/", "/"), "[]", "");
  Node* child = creates && !node.IsScalar() ? &ChildOf(node, key) : FindChild(node, key);
  if (child != nullptr) ForFields(*child, end == std::string_view::npos ? "" : path.substr(end + 1), creates, visit);
}

void SetText(Node& scalar, std::string text) {
  constexpr std::size_t kLongestText = std::size_t{64} << 10;
  scalar.kind = Node::Kind::kScalar;
  scalar.text = text.size() > kLongestText ? std::string(1, kHole) : std::move(text);
}

}  // namespace kafkalint::kustomize
