#include "resolve/platform/kubernetes/mounted_files.h"

#include <algorithm>

#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

MountedFile FileOfEntry(std::string path, const Node& entry) {
  // Kustomize's generator leaves a whole document in its own file.
  if (entry.span.InSource() && entry.span.end == 0) return {std::move(path), entry.span.file};
  if (!entry.IsScalar() || entry.text.ends_with(kHole) || (HasHole(entry.text) && !entry.rendering))
    return {std::move(path)};
  return {std::move(path), entry.span.file, std::make_shared<Node>(entry)};
}

}  // namespace

std::vector<MountedFile> FilesOfMount(const Pod& pod, const Node& mount, const Manifest& manifest,
                                      const ManifestIndex& index) {
  const std::string& path = mount["mountPath"].text;
  const Node* source = nullptr;
  for (const Node* volume : pod.volumes != nullptr ? ItemsOf(*pod.volumes) : std::vector<const Node*>()) {
    if ((*volume)["name"].text == mount["name"].text) source = volume->Find("configMap");
  }
  const std::vector<const Manifest*> maps =
      source != nullptr ? index.Find("ConfigMap", (*source)["name"].text, manifest) : std::vector<const Manifest*>();
  if (maps.size() != 1 || maps[0]->partial || !maps[0]->doubt.empty() || mount["subPathExpr"]) return {{path}};
  std::vector<MountedFile> files;
  const std::vector<Node>& items = (*source)["items"].children;
  for (const Node& entry : (*maps[0]->root)["data"].children) {
    const auto item = std::ranges::find_if(items, [&](const Node& each) { return each["key"].text == entry.key; });
    if (!items.empty() && item == items.end()) continue;
    const std::string& name = items.empty() ? entry.key : (*item)["path"].text;
    if (!mount["subPath"])
      files.push_back(FileOfEntry(std::string(path).append(path.ends_with('/') ? "" : "/").append(name), entry));
    if (mount["subPath"].text == name) files.push_back(FileOfEntry(path, entry));
  }
  if (files.empty()) files.push_back({path});
  return files;
}

}  // namespace kafkalint
