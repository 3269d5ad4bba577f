// The built-in steps that change objects, other than patches and replacements.

#include <algorithm>

#include "model/text.h"
#include "resolve/platform/kubernetes/kustomize/build.h"
#include "resolve/platform/kubernetes/kustomize/selector.h"
#include "resolve/platform/nodes.h"

namespace kafkalint::kustomize {
namespace {

void SetNamespace(const Node& space, Build& build) {
  for (Resource& resource : build.resources) {
    resource.earlier.push_back(resource.Id());
    Assign(ChildOf(ChildOf(resource.node, "metadata"), "namespace"), space);
    build.ForCustomFields("namespace", resource, [&](Node& field) { Assign(field, space); });
  }
}

void AddAffix(const Node& kustomization, std::string_view step, Build& build) {
  const std::string& affix = kustomization[step].text;
  if (affix.empty()) return;
  const bool is_prefix = step == "namePrefix";
  const auto extend = [&](Node& name) { SetText(name, is_prefix ? affix + name.text : name.text + affix); };
  for (Resource& resource : build.resources) {
    if (resource.Kind() == "Namespace" || resource.Kind() == "CustomResourceDefinition") continue;
    resource.earlier.push_back(resource.Id());
    (is_prefix ? resource.prefixes : resource.suffixes).push_back(affix);
    ForFields(resource.node, "metadata/name", false, extend);
    build.ForCustomFields(step, resource, extend);
  }
}

/// `key` is "labels" or "annotations". Selectors are left as they are, as nothing here reads them.
void AddMetadata(const Node& pairs, std::string_view key, bool reaches_pods, Inputs& inputs, Build& build) {
  if (!pairs.IsMap()) return;
  for (Resource& resource : build.resources) {
    if (!inputs.SpendOn(pairs)) return;
    const auto add = [&](Node& object) { MergeNodes(ChildOf(ChildOf(object, "metadata"), key), pairs); };
    add(resource.node);
    if (reaches_pods && !Contains(resource.Group(), ".")) ForFields(resource.node, "spec/template", false, add);
  }
}

void Scale(const Node& entry, Build& build) {
  bool is_found = false;
  const auto set = [&](Node& field) {
    Assign(field, entry["count"]);
    is_found = true;
  };
  for (Resource& resource : build.resources) {
    if (!resource.HasId([&](const ResourceId& id) { return id.name == entry["name"].text; })) continue;
    for (const std::string_view kind : {"Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"}) {
      if (resource.Kind() == kind) ForFields(resource.node, "spec/replicas", true, set);
    }
    build.ForCustomFields("replicas", resource, set);
  }
  Resource* stand_in = is_found ? nullptr : build.StandIn(Scalar("Deployment", entry.span), entry["name"]);
  if (stand_in != nullptr) ForFields(stand_in->node, "spec/replicas", true, set);
}

void ChangeImage(const Node& entry, const NamePattern& pattern, Node& image) {
  const std::size_t slash = image.text.find('/');
  const std::size_t end =
      std::min(image.text.find_first_of(":@", slash == std::string::npos ? 0 : slash), image.text.size());
  if (!image.IsScalar() || !(pattern.Fits(std::string_view(image.text).substr(0, end)) || pattern.Fits(image.text)))
    return;
  std::string version = entry["newTag"].text.empty() ? "" : ":" + entry["newTag"].text;
  if (!entry["digest"].text.empty()) version += "@" + entry["digest"].text;
  if (version.empty()) version = entry["tagSuffix"] ? ":" + std::string(1, kHole) : image.text.substr(end);
  SetText(image, (entry["newName"].text.empty() ? image.text.substr(0, end) : entry["newName"].text) + version);
}

void ForImages(Node& node, const std::function<void(Node&)>& visit) {
  if (node.IsList() && (node.key == "containers" || node.key == "initContainers"))
    return ForFields(node, "image", false, visit);
  for (Node& child : node.children) ForImages(child, visit);
}

void ChangeImages(const Node& entry, Build& build) {
  if (entry["name"].text.empty()) return;
  const NamePattern pattern(entry["name"].text);
  const auto change = [&](Node& image) { ChangeImage(entry, pattern, image); };
  for (Resource& resource : build.resources) {
    ForImages(resource.node, change);
    build.ForCustomFields("images", resource, change);
  }
}

/// A LabelTransformer or an AnnotationsTransformer changes the fields that it lists, and no others.
void AddAtListedFields(const Node& transformer, const Node& pairs, Inputs& inputs, Build& build) {
  for (const Node& field : transformer["fieldSpecs"].children) {
    for (Resource& resource : build.resources) {
      if (!resource.IsOfType(field) || !inputs.SpendOn(pairs)) continue;
      ForFields(resource.node, field["path"].text, field["create"].text == "true",
                [&](Node& map) { MergeNodes(map, pairs); });
    }
  }
}

void RunListed(const Node& transformer, Inputs& inputs, Build& build) {
  const std::string kind = transformer["apiVersion"].text == "builtin" ? transformer["kind"].text : "";
  if (kind == "PatchTransformer" || kind == "PatchJson6902Transformer") return RunPatch(transformer, inputs, build);
  if (kind == "ReplacementTransformer") return RunReplacements(transformer["replacements"], inputs, build);
  if (kind == "ImageTagTransformer") return ChangeImages(transformer["imageTag"], build);
  if (kind == "LabelTransformer") return AddAtListedFields(transformer, transformer["labels"], inputs, build);
  if (kind == "AnnotationsTransformer")
    return AddAtListedFields(transformer, transformer["annotations"], inputs, build);
  if (kind == "PatchStrategicMergeTransformer") {
    for (const Node& path : transformer["paths"].children) RunPatch(path, inputs, build);
    if (transformer["patches"]) RunPatch(transformer["patches"], inputs, build);
    return;
  }
  const bool may_rename = Contains(kind, "Prefix") || Contains(kind, "Suffix");
  for (Resource& resource : build.resources) {
    resource.Doubt({Cause::kChangedBy, "a transformer of Kustomize"});
    if (!may_rename || resource.Kind() != "KafkaTopic") continue;
    for (const std::string_view path : {"metadata/name", "spec/topicName", "spec/name"})
      ForFields(resource.node, path, false, [](Node& name) { Blur(name, false); });
  }
}

}  // namespace

void RunTransformers(const Node& kustomization, Inputs& inputs, Build& build) {
  const auto for_each = [&](std::string_view key, const std::function<void(const Node&)>& run) {
    for (const Node& entry : kustomization[key].children) {
      if (inputs.Spend(build.resources.size())) run(entry);
    }
  };
  const auto patch = [&](const Node& entry) { RunPatch(entry, inputs, build); };
  for_each("patchesStrategicMerge", patch);
  for_each("patches", patch);
  if (!kustomization["namespace"].text.empty()) SetNamespace(kustomization["namespace"], build);
  AddAffix(kustomization, "namePrefix", build);
  AddAffix(kustomization, "nameSuffix", build);
  for_each("labels", [&](const Node& entry) { AddMetadata(entry["pairs"], "labels", false, inputs, build); });
  AddMetadata(kustomization["commonLabels"], "labels", false, inputs, build);
  AddMetadata(kustomization["commonAnnotations"], "annotations", true, inputs, build);
  for_each("patchesJson6902", patch);
  for_each("replicas", [&](const Node& entry) { Scale(entry, build); });
  for (const std::string_view key : {"images", "imageTags"})
    for_each(key, [&](const Node& entry) { ChangeImages(entry, build); });
  RunReplacements(kustomization["replacements"], inputs, build);
  for_each("transformers", [&](const Node& path) {
    const Document* document = inputs.DocumentAt(path);
    if (document == nullptr) return RunListed({}, inputs, build);
    for (const Node& transformer : document->roots) {
      if (transformer) RunListed(transformer, inputs, build);
    }
  });
}

}  // namespace kafkalint::kustomize
