#include "resolve/platform/kubernetes/kustomize/selector.h"

#include <re2/re2.h>

#include <algorithm>

#include "model/text.h"

namespace kafkalint::kustomize {
namespace {

/// One requirement of a Kubernetes label selector, such as `tier=web`, `!canary` or `zone in (a, b)`.
bool Meets(const Node& labels, std::string_view requirement) {
  if (requirement.starts_with('!')) return !labels[Trim(requirement.substr(1))];
  const std::size_t end = std::min(requirement.find_first_of(" !=<>"), requirement.size());
  const Node& label = labels[requirement.substr(0, end)];
  const std::string_view rest = Trim(requirement.substr(end));
  if (rest.empty()) return static_cast<bool>(label);
  const std::size_t start = rest.ends_with(')') ? rest.find('(') + 1 : rest.find_first_not_of("!=<>");
  std::string_view values = rest.substr(std::min(start, rest.size()));
  if (values.ends_with(')')) values.remove_suffix(1);
  if (rest[0] == '<' || rest[0] == '>') {
    const std::optional<std::int64_t> own = ParseInteger(label.text);
    return own && (rest[0] == '<' ? own < ParseInteger(Trim(values)) : own > ParseInteger(Trim(values)));
  }
  const auto is_its_value = [&](std::string_view value) { return label && Trim(value) == label.text; };
  return std::ranges::any_of(Split(values, ','), is_its_value) != (rest[0] == '!' || rest.starts_with("notin"));
}

bool MeetsAll(const Node& labels, std::string_view selector) {
  bool in_set = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= selector.size(); ++at) {
    const char c = at < selector.size() ? selector[at] : ',';
    if (c == '(' || c == ')') in_set = c == '(';
    if (c != ',' || in_set) continue;
    const std::string_view requirement = Trim(selector.substr(start, at - start));
    if (!requirement.empty() && !Meets(labels, requirement)) return false;
    start = at + 1;
  }
  return true;
}

}  // namespace

NamePattern::NamePattern(const std::string& pattern) : pattern_(pattern) {
  if (pattern.find_first_of(".*+?|[({^$\\") != std::string::npos)
    expression_ = std::make_shared<RE2>(pattern, RE2::Quiet);
}

bool NamePattern::Fits(std::string_view text) const {
  return expression_ != nullptr ? RE2::FullMatch(text, *expression_) : pattern_.empty() || pattern_ == text;
}

Selector::Selector(const Node& written)
    : written_(written),
      group_(written["group"].text),
      version_(written["version"].text),
      kind_(written["kind"].text),
      name_(written["name"].text),
      space_(written["namespace"].text) {}

bool Selector::FitsType(const Resource& resource) const {
  return kind_.Fits(resource.Kind()) && group_.Fits(resource.Group()) && version_.Fits(resource.ApiVersion());
}

bool Selector::Selects(const Resource& resource) const {
  if (!FitsType(resource)) return false;
  const ResourceId first = resource.FirstId();
  const ResourceId present = resource.Id();
  return (name_.Fits(first.name) || name_.Fits(present.name)) &&
         (space_.Fits(first.space) || space_.Fits(present.space)) && FitsLabels(resource);
}

bool Selector::SelectsAnyId(const Resource& resource) const {
  return FitsType(resource) &&
         resource.HasId([&](const ResourceId& id) { return name_.Fits(id.name) && space_.Fits(id.space); });
}

bool Selector::FitsLabels(const Resource& resource) const {
  const Node& metadata = resource.node["metadata"];
  return MeetsAll(metadata["labels"], written_["labelSelector"].text) &&
         MeetsAll(metadata["annotations"], written_["annotationSelector"].text);
}

bool Selector::HasLabels() const { return written_["labelSelector"] || written_["annotationSelector"]; }

bool Selector::HasId() const {
  return written_["group"] || written_["version"] || written_["kind"] || written_["name"] || written_["namespace"];
}

}  // namespace kafkalint::kustomize
