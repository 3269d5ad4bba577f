#include "resolve/platform/releases/release.h"

#include <utility>

#include "model/context.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/build/nearest.h"
#include "resolve/evidence/words.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {

ChartIndex::ChartIndex(Loader& loader) : loader_(loader) {
  for (const SourceFile& file : loader.Below("")) {
    if (file.path.ends_with("Chart.yaml") && FileName(file.path) == "Chart.yaml") folders_.push_back(Folder(file.path));
  }
}

std::optional<std::string> ChartIndex::AtPath(std::string_view path, std::string_view from) const {
  const std::string wanted = JoinPath("", path.substr(path.starts_with('/') ? 1 : 0)).value_or("..");
  std::optional<std::string> nearest;
  for (const std::string_view folder : folders_) {
    const bool fits = wanted.empty() ? folder == RepositoryOf(from)
                                     : folder.ends_with(wanted) && (folder.size() == wanted.size() ||
                                                                    folder[folder.size() - wanted.size() - 1] == '/');
    if (!fits) continue;
    const auto nearness = [&](std::string_view one) {
      return std::pair(IsInside(from, one.substr(0, one.size() - std::min(one.size(), wanted.size() + 1))),
                       CommonFolder(one, from).size());
    };
    // Within one repository, the path must start at a folder above the file that names it.
    if (!nearness(folder).first && RepositoryOf(folder) == RepositoryOf(from)) continue;
    if (!nearest || nearness(folder) > nearness(*nearest)) nearest = folder;
  }
  return nearest;
}

std::optional<std::string> ChartIndex::Published(std::string_view name, std::string_view version) const {
  std::optional<std::string> found;
  for (const std::string_view folder : folders_) {
    if (FileName(folder) != name && folder != RepositoryOf(folder)) continue;
    const Node& metadata = helm::RootAt(loader_, folder, "Chart.yaml");
    if (metadata["name"].text != name || (!version.empty() && version != "*" && metadata["version"].text != version))
      continue;
    if (found) return std::nullopt;
    found = folder;
  }
  return found;
}

helm::Layer FileLayer(const Loader& loader, const std::optional<std::string>& path) {
  const SourceFile* file = path ? loader.Find(*path) : nullptr;
  if (file != nullptr) return {.file = file->id};
  const bool is_secret = path && Contains(FileName(*path), "secret");
  return {.kind = is_secret ? helm::Layer::Kind::kSecret : helm::Layer::Kind::kUnknown};
}

helm::Layer InlineLayer(Loader& loader, const Node& values) {
  if (!values.IsScalar()) return {.values = values};
  // Kustomize's generator leaves a whole document in its own file.
  if (values.span.InSource() && values.span.end == 0) return {.file = values.span.file};
  const Document& document = loader.ReadEmbedded(values, Syntax::kYaml);
  if (document.problem || values.text.ends_with(kHole)) return {.kind = helm::Layer::Kind::kUnknown};
  return {.values = document.roots.empty() ? Node() : document.roots[0]};
}

helm::Layer SetLayer(std::string_view path, Node value) {
  // An index replaces a whole list, and the rest of that list is not followed.
  if (Contains(path, "[") || Contains(value.text, ",")) value = Scalar(std::string(1, kHole), value.span);
  helm::Layer layer;
  Node* node = &layer.values;
  const std::string escaped = ReplaceAll(path.substr(0, path.find('[')), "\\.", "\n");
  for (const std::string_view key : Split(std::string_view(escaped).substr(0, 400), '.')) {
    node = &ChildOf(*node, ReplaceAll(key, "\n", "."));
    node->key_span = value.span;
  }
  value.key = node->key;
  value.key_span = value.span;
  *node = std::move(value);
  return layer;
}

}  // namespace kafkalint
