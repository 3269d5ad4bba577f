#include "resolve/platform/kubernetes/parameters.h"

#include <algorithm>
#include <string>
#include <vector>

#include "model/template_actions.h"
#include "model/text.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

constexpr std::size_t kLongestFilled = 4096;

/// What stands between the braces for each hole of a scalar. Empty where they cannot be told.
std::vector<std::string_view> NamesOfHoles(Loader& loader, const Node& scalar) {
  std::vector<std::string_view> names;
  if (!HasHole(scalar.text) || !scalar.span.InSource() || scalar.rendering) return names;
  const std::string_view written = loader.Text(scalar.span.file).substr(0, scalar.span.end);
  for (const TemplateAction& action : FindTemplateActions(written, scalar.span.begin))
    names.push_back(Trim(written.substr(action.begin + 2, action.end - action.begin - 4)));
  if (std::ranges::count(scalar.text, kHole) != std::ssize(names)) names.clear();
  return names;
}

}  // namespace

void FillActions(Loader& loader, Node& node, const std::function<const Node*(std::string_view)>& value_of) {
  for (Node& child : node.children) FillActions(loader, child, value_of);
  const bool is_whole = node.text.size() == 1;
  std::size_t at = 0;
  for (const std::string_view name : NamesOfHoles(loader, node)) {
    at = node.text.find(kHole, at);
    const Node* value = value_of(name);
    const bool is_given = value->IsScalar() && node.text.size() < kLongestFilled;
    if (is_given) node.text.replace(at, 1, value->text);
    if (is_given && is_whole) node.span = value->span;
    at += is_given ? value->text.size() : 1;
  }
}

void FillParameters(Loader& loader, Node& node, const Node& parameters) {
  for (Node& child : node.children) FillParameters(loader, child, parameters);
  if (node.text == std::string{'$', kHole}) {
    for (const std::string_view name : NamesOfHoles(loader, node)) node.text = "${" + std::string(name) + "}";
  }
  for (std::size_t at = node.text.find("${"); at != std::string::npos && node.text.size() < kLongestFilled;
       at = node.text.find("${", at)) {
    const std::size_t end = node.text.find('}', at);
    if (end == std::string::npos) return;
    const std::string_view name = std::string_view(node.text).substr(at + 2, end - at - 2);
    const auto parameter =
        std::ranges::find_if(parameters.children, [&](const Node& each) { return each["name"].text == name; });
    if (parameter == parameters.children.end() || (*parameter)["value"].text.empty()) {
      at = end;
      continue;
    }
    const Node& value = (*parameter)["value"];
    if (at == 0 && end + 1 == node.text.size()) node.span = value.span;
    node.text.replace(at, end + 1 - at, value.text);
    node.tag = Node::Tag::kReplaceable;
    at += value.text.size();
  }
}

}  // namespace kafkalint
