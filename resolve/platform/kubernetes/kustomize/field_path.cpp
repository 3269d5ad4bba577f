#include "resolve/platform/kubernetes/kustomize/field_path.h"

#include <re2/re2.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "model/text.h"
#include "resolve/platform/nodes.h"

namespace kafkalint::kustomize {
namespace {

struct PathStep {
  std::string key;
  /// For `[key=value]`.
  std::optional<std::string> value;
};

/// A dot stays in a key that is in brackets, and after a backslash. Empty for a path that is too long.
std::vector<PathStep> StepsOf(std::string_view path) {
  constexpr std::size_t kMostParts = 100;
  std::vector<PathStep> steps;
  while (!path.empty()) {
    if (steps.size() == kMostParts) return {};
    if (path[0] == '.') path.remove_prefix(1);
    const bool in_brackets = path.starts_with('[') && Contains(path, "]");
    std::size_t end = in_brackets ? std::min(path.find("]."), path.rfind(']')) + 1 : path.find_first_of(".[", 1);
    while (!in_brackets && end != std::string_view::npos && path[end - 1] == '\\') end = path.find('.', end + 1);
    std::string_view part = path.substr(0, end);
    path.remove_prefix(part.size());
    if (in_brackets) part = part.substr(1, part.size() - 2);
    const std::size_t equals = in_brackets ? part.find('=') : std::string_view::npos;
    steps.push_back({ReplaceAll(part.substr(0, equals), "\\.", ".")});
    if (equals != std::string_view::npos) steps.back().value = part.substr(equals + 1);
  }
  return steps;
}

const std::string& TextToMatch(const Node& item, const PathStep& step) {
  return step.key.empty() ? item.text : item[step.key].text;
}

std::vector<Node*> MatchingItems(Node& list, const PathStep& step, bool creates) {
  std::vector<Node*> items;
  const std::optional<std::int64_t> index = step.value ? std::nullopt : ParseInteger(step.key);
  if (creates && index == std::ssize(list.children)) list.children.emplace_back();
  const RE2 pattern(step.value.value_or(""), RE2::Quiet);
  for (Node& item : list.children) {
    const bool is_at_index = step.key == "*" || index == &item - list.children.data();
    if (step.value ? RE2::PartialMatch(TextToMatch(item, step), pattern) : is_at_index) items.push_back(&item);
  }
  if (!items.empty() || !creates || !step.value) return items;
  Node& added = list.children.emplace_back();
  Node& name = step.key.empty() ? added : ChildOf(added, step.key);
  name.kind = Node::Kind::kScalar;
  name.text = *step.value;
  return {&added};
}

void Match(Node& node, std::span<const PathStep> steps, bool creates, const std::function<void(Node&)>& visit) {
  if (steps.empty()) return visit(node);
  if (node.IsScalar()) return Blur(node, false);
  const PathStep& step = steps[0];
  if (!node && creates && (step.value || ParseInteger(step.key))) node.kind = Node::Kind::kList;
  if (node.IsList()) {
    for (Node* item : MatchingItems(node, step, creates)) Match(*item, steps.subspan(1), creates, visit);
  } else if (Node* child = creates ? &ChildOf(node, step.key) : FindChild(node, step.key)) {
    Match(*child, steps.subspan(1), creates, visit);
  }
}

}  // namespace

const Node* FieldAt(const Node& object, std::string_view path) {
  const Node* node = nullptr;
  for (const PathStep& step : StepsOf(path)) {
    const Node& parent = node != nullptr ? *node : object;
    const auto is_named = [&](const Node& item) {
      return step.value ? TextToMatch(item, step) == *step.value
                        : ParseInteger(step.key) == &item - parent.children.data();
    };
    const auto item = parent.IsList() ? std::ranges::find_if(parent.children, is_named) : parent.children.end();
    node = item != parent.children.end() ? &*item : parent.Find(step.key);
    if (node == nullptr) break;
  }
  return node != nullptr && *node ? node : nullptr;
}

void ForMatchingFields(Node& object, std::string_view path, bool creates, const std::function<void(Node&)>& visit) {
  const std::vector<PathStep> steps = StepsOf(path);
  if (!steps.empty()) Match(object, steps, creates, visit);
}

}  // namespace kafkalint::kustomize
