#include "resolve/platform/kubernetes/template_file.h"

#include <algorithm>
#include <utility>

#include "model/template_actions.h"
#include "model/text.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

/// In a larger map, keys are not searched for one that comes twice.
constexpr std::size_t kMostRivals = 200;

std::size_t OffsetOf(const Node& node) {
  if (node.key_span.InSource()) return node.key_span.begin;
  return node.IsMap() && !node.children.empty() ? OffsetOf(node.children[0]) : node.span.begin;
}

const Node* LastBefore(const std::vector<Node>& nodes, std::size_t offset) {
  const auto next = std::ranges::partition_point(nodes, [&](const Node& node) { return OffsetOf(node) < offset; });
  return next == nodes.begin() ? nullptr : &*std::prev(next);
}

void AddUnknownEntry(Node& host, Span where) {
  Node unknown = Scalar(std::string(1, kHole), where);
  if (!host) host.kind = Node::Kind::kList;
  if (host.IsMap()) std::tie(unknown.key, unknown.key_span) = std::tie(unknown.text, where);
  if (host.IsScalar()) {
    host.text += kHole;
  } else {
    host.children.push_back(std::move(unknown));
  }
}

}  // namespace

TemplateFile::TemplateFile(std::string_view text, const Document& document) : text_(text) {
  const Action* open = nullptr;
  for (const TemplateAction& found : FindTemplateActions(text)) {
    const ActionText written = ReadAction(text.substr(found.begin, found.end - found.begin));
    Action& action = actions_.emplace_back(Action{.begin = found.begin, .text = written, .within = open});
    if (open != nullptr && written.kind >= ActionKind::kElse) action.within = open = open->within;
    if (written.kind >= ActionKind::kBlock && written.kind != ActionKind::kEnd) open = &action;
    action.after = open;
    const Node* root = LastBefore(document.roots, found.begin);
    if (written.kind == ActionKind::kOutput && root != nullptr) Attach(action, *root);
  }
}

TemplateFile::Actions TemplateFile::In(Span span) const {
  Actions inside;
  auto action = std::ranges::lower_bound(actions_, span.begin, {}, &Action::begin);
  for (; action != actions_.end() && action->begin < span.end; ++action) inside.push_back(&*action);
  return inside;
}

const TemplateFile::Action* TemplateFile::BranchAt(std::size_t offset) const {
  const auto next = std::ranges::lower_bound(actions_, offset, {}, &Action::begin);
  return next == actions_.begin() ? nullptr : std::prev(next)->after;
}

/// Its indentation tells what it adds to. A list may stand as far left as its key, so that can be two nodes.
void TemplateFile::Attach(const Action& action, const Node& root) {
  const auto column = [&](std::size_t offset) {
    constexpr std::size_t kWidest = 200;
    const std::string_view before = text_.substr(offset - std::min(offset, kWidest), std::min(offset, kWidest));
    return std::ssize(AfterLast(before, '\n'));
  };
  const std::int64_t indent = action.text.indent.value_or(column(action.begin));
  std::vector<const Node*> hosts;
  bool is_placed = false;
  // GCC 12 loops forever here if `child` is declared in the condition.
  for (const Node *node = &root, *child = nullptr;; node = child) {
    child = LastBefore(node->children, action.begin + 1);
    if (child == nullptr) break;
    const bool is_in_key = child->key_span.InSource() && action.begin < child->key_span.end;
    if (is_in_key || (child->IsScalar() && action.begin < child->span.end)) return;
    if (!node->IsMap() || is_placed) continue;
    const std::int64_t own = column(OffsetOf(*child));
    if (own < indent) hosts = {child};
    if (own == indent) hosts = {node};
    if (own == indent && (child->IsList() || !*child)) hosts.push_back(child);
    is_placed = own >= indent;
  }
  for (const Node* host : hosts) additions_[host].push_back(&action);
}

void TemplateFile::FillScalar(Node& scalar) const {
  const Actions actions = In(scalar.span);
  const auto is_output = [](const Action* action) { return action->text.kind == ActionKind::kOutput; };
  if (!std::ranges::all_of(actions, is_output)) {
    // Text that is parsed again must stay as it is written, as its places are found in the file.
    scalar.text = Contains(scalar.text, "\n") ? scalar.text + kHole : std::string(1, kHole);
    return;
  }
  const std::vector<std::string_view> pieces = Split(scalar.text, kHole);
  if (scalar.key != "name" || actions.size() + 1 != pieces.size()) return;
  std::string name(pieces[0]);
  for (std::size_t i = 0; i < actions.size(); ++i)
    name.append(SymbolFor(actions[i]->text.expression)).append(pieces[i + 1]);
  scalar.text = std::move(name);
}

Node TemplateFile::Fill(const Node& node, const Action* branch) const {
  Node filled = {.kind = node.kind,
                 .quoted = node.quoted,
                 .key = node.key,
                 .key_span = node.key_span,
                 .text = node.text,
                 .span = node.span};
  if (node.IsScalar()) FillScalar(filled);
  const Span where = node.key_span.InSource() ? node.key_span : node.span;
  const auto found = additions_.find(&node);
  const Actions additions = found != additions_.end() ? found->second : Actions();
  auto next = additions.begin();
  filled.children.reserve(node.children.size());
  for (const Node& child : node.children) {
    for (; next != additions.end() && (*next)->begin < OffsetOf(child); ++next) AddUnknownEntry(filled, where);
    const Action* own = BranchAt(OffsetOf(child));
    const Action* outer = branch;
    while (outer != nullptr && outer != own) outer = outer->within;
    Node added = Fill(child, own);
    // Where both sides of a condition give the key, not even a name is known.
    if (outer != own)
      Blur(added, filled.children.size() > kMostRivals || filled.Find(child.key) == nullptr, node.IsList());
    filled.children.push_back(std::move(added));
  }
  if (next != additions.end()) AddUnknownEntry(filled, where);
  return filled;
}

Node TemplateFile::Fill(const Node& object) const {
  const Action* branch = object["kind"] ? BranchAt(OffsetOf(object["kind"])) : nullptr;
  Node filled = Fill(object, branch);
  if (branch == nullptr) return filled;
  ChildOf(filled, "kind").text = object["kind"].text;
  // What may not exist is still right about itself, but not about the workload that it scales or feeds.
  if (filled["spec"]["scaleTargetRef"]) {
    Blur(ChildOf(filled, "spec"), true);
    AddUnknownEntry(ChildOf(filled, "spec"), object.span);
  }
  if (filled["data"]) Blur(ChildOf(filled, "data"), false);
  return filled;
}

}  // namespace kafkalint
