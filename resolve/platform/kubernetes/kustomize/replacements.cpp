// `replacements`, which copy a field of one object into fields of others.

#include <algorithm>

#include "model/text.h"
#include "resolve/platform/kubernetes/kustomize/build.h"
#include "resolve/platform/kubernetes/kustomize/field_path.h"
#include "resolve/platform/kubernetes/kustomize/selector.h"
#include "resolve/platform/nodes.h"

namespace kafkalint::kustomize {
namespace {

constexpr std::string_view kNameField = "metadata.name";

std::vector<std::string> PiecesOf(std::string_view text, std::string_view delimiter) {
  std::vector<std::string> pieces;
  for (std::size_t end = text.find(delimiter); end != std::string_view::npos; end = text.find(delimiter)) {
    pieces.emplace_back(text.substr(0, end));
    text.remove_prefix(end + delimiter.size());
  }
  pieces.emplace_back(text);
  return pieces;
}

/// An unknown part may hold the delimiter, so no piece of such a text is known.
bool IsPartlyUnknown(const Node& scalar) { return !Filled(scalar).IsKnown(); }

Node ValueToCopy(const Node& replacement, const Build& build) {
  if (replacement["sourceValue"]) return replacement["sourceValue"];
  const Node& source = replacement["source"];
  Node unknown = Scalar(std::string(1, kHole), source.span);
  const auto is_named = [&](const ResourceId& id) {
    return (source["name"].text.empty() || id.name == source["name"].text) &&
           (source["namespace"].text.empty() || id.space == source["namespace"].text);
  };
  const auto found = std::ranges::find_if(
      build.resources, [&](const Resource& resource) { return resource.IsOfType(source) && resource.HasId(is_named); });
  if (found == build.resources.end()) return unknown;
  const std::string_view path = source["fieldPath"] ? std::string_view(source["fieldPath"].text) : kNameField;
  const Node* field = FieldAt(found->node, path);
  if (field == nullptr || (found->Kind() == "Secret" && !path.starts_with("metadata"))) return unknown;
  const std::string& delimiter = source["options"]["delimiter"].text;
  if (delimiter.empty()) return *field;
  const std::vector<std::string> pieces = PiecesOf(field->text, delimiter);
  const std::int64_t index = ParseInteger(source["options"]["index"].text).value_or(0);
  if (IsPartlyUnknown(*field) || index < 0 || index >= std::ssize(pieces)) return unknown;
  std::size_t begin = 0;
  for (std::int64_t i = 0; i < index; ++i) begin += pieces[i].size() + delimiter.size();
  return Substring(*field, begin, pieces[index].size());
}

void CopyInto(Node& field, const Node& value, const Node& options) {
  const std::string& delimiter = options["delimiter"].text;
  if (delimiter.empty()) return Assign(field, value);
  if (field && IsPartlyUnknown(field)) return Blur(field, false);
  std::vector<std::string> pieces = PiecesOf(field.text, delimiter);
  const std::int64_t index = ParseInteger(options["index"].text).value_or(0);
  if (index >= 0 && index < std::ssize(pieces)) {
    pieces[index] = value.text;
  } else {
    pieces.insert(index < 0 ? pieces.begin() : pieces.end(), value.text);
  }
  if (!field) field.span = value.span;
  SetText(field, Join(pieces, delimiter));
}

void CopyToTargets(const Node& value, const Node& target, Inputs& inputs, Build& build) {
  const Selector selector(target["select"]);
  std::vector<Selector> rejects;
  rejects.reserve(target["reject"].children.size());
  for (const Node& reject : target["reject"].children) rejects.emplace_back(reject);
  std::vector<std::string_view> paths;
  for (const Node& path : target["fieldPaths"].children) paths.emplace_back(path.text);
  if (paths.empty()) paths.push_back(kNameField);
  if (!inputs.Spend(build.resources.size() * (1 + rejects.size()))) return;
  for (Resource& resource : build.resources) {
    const auto is_rejected_by = [&](const Selector& reject) {
      return (reject.HasLabels() && reject.FitsLabels(resource)) || (reject.HasId() && reject.SelectsAnyId(resource));
    };
    if (!selector.SelectsAnyId(resource) || !selector.FitsLabels(resource)) continue;
    if (std::ranges::any_of(rejects, is_rejected_by)) continue;
    for (const std::string_view path : paths) {
      ForMatchingFields(resource.node, path, target["options"]["create"].text == "true", [&](Node& field) {
        if (inputs.SpendOn(value)) CopyInto(field, value, target["options"]);
      });
    }
  }
}

void Replace(const Node& replacement, Inputs& inputs, Build& build) {
  if (!inputs.Spend(build.resources.size())) return;
  const Node value = ValueToCopy(replacement, build);
  for (const Node& target : replacement["targets"].children) CopyToTargets(value, target, inputs, build);
}

}  // namespace

void RunReplacements(const Node& entries, Inputs& inputs, Build& build) {
  for (const Node& entry : entries.children) {
    if (!entry["path"]) {
      Replace(entry, inputs, build);
    } else if (const Document* file = inputs.DocumentAt(entry["path"]); file != nullptr && !file->roots.empty()) {
      for (const Node* replacement : ItemsOf(file->roots[0])) Replace(*replacement, inputs, build);
    } else {
      for (Resource& resource : build.resources)
        resource.Doubt({Cause::kChangedBy, "a replacement that cannot be read"});
    }
  }
}

}  // namespace kafkalint::kustomize
