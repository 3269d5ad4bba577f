#include "resolve/platform/kubernetes/template_file.h"

#include <algorithm>
#include <utility>

#include "model/template_actions.h"
#include "model/text.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

std::size_t OffsetOf(const Node& node) {
  if (node.key_span.InSource()) return node.key_span.begin;
  return node.IsMap() && !node.children.empty() ? OffsetOf(node.children[0]) : node.span.begin;
}

const Node* LastBefore(const std::vector<Node>& nodes, std::size_t offset) {
  const auto next = std::ranges::partition_point(nodes, [&](const Node& node) { return OffsetOf(node) < offset; });
  return next == nodes.begin() ? nullptr : &*std::prev(next);
}

/// Text that is parsed again must stay as it is written, as its places are found in the file.
bool IsDocumentOrScript(const Node& scalar, std::string_view owner) {
  return Contains(scalar.text, "\n") || scalar.text.starts_with('{') ||
         ((owner == "command" || owner == "args") && Contains(scalar.text, " "));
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

class TemplateFile::Filler {
 public:
  /// One way in which a part of the file comes to be written.
  struct Turn {
    TemplateScope scope;
    bool is_sure = true;
  };

  explicit Filler(const TemplateFile& file) : file_(file) {}

  /// The turns of what stands in `branch`, given one turn of `outer`.
  std::vector<Turn> TurnsOf(const Action* branch, const Action* outer, const TemplateScope& scope, int depth = 0) {
    constexpr int kDeepestBlock = 50;
    if (branch == outer || branch == nullptr) return {{scope}};
    if (depth > kDeepestBlock || steps_ > kMostSteps) return {{.is_sure = false}};
    std::vector<Turn> turns;
    for (const Turn& turn : TurnsOf(branch->within, outer, scope, depth + 1)) Enter(*branch, turn, turns);
    return turns;
  }

  Node Fill(const Node& node, const Action* branch, const TemplateScope& scope, std::string_view owner) {
    Node filled = {
        .kind = node.kind, .quoted = node.quoted, .key = node.key, .key_span = node.key_span, .span = node.span};
    filled.text = node.text;
    if (HasHole(node.key)) filled.key = Substitute(node.key, node.key_span, scope, false);
    if (HasHole(node.text) && !IsDocumentOrScript(node, owner)) FillScalar(filled, scope);
    const auto found = file_.additions_.find(&node);
    const Actions additions = found != file_.additions_.end() ? found->second : Actions();
    auto next = additions.begin();
    for (const Node& child : node.children) {
      for (; next != additions.end() && (*next)->begin < OffsetOf(child); ++next) Add(**next, branch, scope, filled);
      const Action* own = file_.BranchAt(OffsetOf(child));
      for (const Turn& turn : TurnsOf(own, branch, scope)) {
        if (++steps_ > kMostSteps) {
          AddUnknownEntry(filled, node.span);
          return filled;
        }
        Node& added = filled.children.emplace_back(Fill(child, own, turn.scope, node.key));
        if (!turn.is_sure) Blur(added, true, node.IsList());
      }
    }
    for (; next != additions.end(); ++next) Add(**next, branch, scope, filled);
    return filled;
  }

  const Node* Evaluate(std::string_view expression, const TemplateScope& scope) {
    return ++steps_ > kMostSteps ? nullptr : EvaluatePlain(expression, scope, store_);
  }

 private:
  static constexpr std::size_t kMostSteps = 100'000;

  const Node* SubjectOf(const Action& branch, const TemplateScope& scope) {
    const std::string_view text = branch.text.expression;
    return Evaluate(Contains(text, ":=") ? text.substr(text.find(":=") + 2) : text, scope);
  }

  void Enter(const Action& branch, Turn turn, std::vector<Turn>& turns) {
    for (const Action* other = branch.previous; other != nullptr && steps_ <= kMostSteps; other = other->previous) {
      const std::optional<bool> is_taken = IsTrueInTemplate(SubjectOf(*other, turn.scope));
      if (is_taken == true) return;
      turn.is_sure = turn.is_sure && is_taken.has_value();
    }
    const ActionKind kind = branch.text.kind;
    if (kind == ActionKind::kElse && branch.text.expression.empty()) return turns.push_back(std::move(turn));
    const Node* subject = SubjectOf(branch, turn.scope);
    const std::optional<bool> is_taken = IsTrueInTemplate(subject);
    if (is_taken == false) return;
    const bool loops = kind == ActionKind::kRange && is_taken.has_value() && !subject->IsScalar();
    turn.is_sure = turn.is_sure && is_taken.has_value() && loops == (kind == ActionKind::kRange);
    if (kind != ActionKind::kIf && (kind != ActionKind::kElse || branch.text.expression.starts_with("with")))
      turn.scope.dot = kind == ActionKind::kWith ? subject : nullptr;
    if (!loops) return turns.push_back(std::move(turn));
    const std::string_view text = branch.text.expression;
    const auto names =
        Contains(text, ":=") ? Split(text.substr(0, text.find(":=")), ',') : std::vector<std::string_view>();
    for (const Node& item : subject->children) {
      ++steps_;
      TemplateScope& scope = turns.emplace_back(turn).scope;
      scope.dot = &item;
      if (!names.empty()) scope.variables[Trim(names.back())] = &item;
      if (names.size() > 1)
        scope.variables[Trim(names[0])] =
            subject->IsMap() ? &store_.emplace_back(Scalar(item.key, item.key_span)) : nullptr;
    }
  }

  /// An empty value is taken for one that is given when the chart is installed.
  static bool IsGiven(const Node* value) { return value != nullptr && value->IsScalar() && !value->text.empty(); }

  std::string Substitute(const std::string& text, Span span, const TemplateScope& scope, bool is_name) {
    constexpr std::size_t kLongestPart = 4096;
    const Actions actions = file_.In(span);
    const std::vector<std::string_view> pieces = Split(text, kHole);
    const auto is_output = [](const Action* action) { return action->text.kind == ActionKind::kOutput; };
    if (actions.size() + 1 != pieces.size() || !std::ranges::all_of(actions, is_output)) return {kHole};
    std::string filled(pieces[0]);
    for (std::size_t i = 0; i < actions.size(); ++i) {
      const std::string_view expression = actions[i]->text.expression;
      const Node* value = Evaluate(expression, scope);
      const bool is_plain = IsGiven(value) && value->text.size() < kLongestPart;
      filled.append(is_plain  ? value->text
                    : is_name ? SymbolFor(expression)
                              : std::string(1, kHole))
          .append(pieces[i + 1]);
    }
    return filled;
  }

  /// Counts the nodes, so that a loop cannot copy a large value without end.
  bool MayCopy(const Node& value) {
    steps_ += 1 + value.text.size() / 100;
    return steps_ <= kMostSteps &&
           std::ranges::all_of(value.children, [&](const Node& child) { return MayCopy(child); });
  }

  void FillScalar(Node& scalar, const TemplateScope& scope) {
    const Actions actions = file_.In(scalar.span);
    const bool is_whole = scalar.text.size() == 1 && actions.size() == 1;
    const Node* value = is_whole ? Evaluate(actions[0]->text.expression, scope) : nullptr;
    const bool is_collection = value != nullptr && (value->IsMap() || value->IsList());
    if ((!IsGiven(value) && !is_collection) || !MayCopy(*value)) {
      scalar.text = Substitute(scalar.text, scalar.span, scope, scalar.key == "name");
      return;
    }
    std::tie(scalar.kind, scalar.text, scalar.children) = std::tie(value->kind, value->text, value->children);
    if (value->span.InSource()) scalar.span = value->span;
  }

  void Add(const Action& action, const Action* branch, const TemplateScope& scope, Node& host) {
    const Span where = host.key_span.InSource() ? host.key_span : host.span;
    for (const Turn& turn : TurnsOf(action.within, branch, scope)) {
      const Node* value = Evaluate(action.text.expression, turn.scope);
      if (value == nullptr || value->IsScalar() || host.IsScalar() || !MayCopy(*value)) {
        AddUnknownEntry(host, where);
        continue;
      }
      if (!host) host.kind = value->kind;
      if (host.kind != value->kind) continue;
      for (const Node& child : value->children) {
        Node& added = host.children.emplace_back(child);
        if (!turn.is_sure) Blur(added, true, host.IsList());
      }
    }
  }

  const TemplateFile& file_;
  std::deque<Node> store_;
  std::size_t steps_ = 0;
};

TemplateFile::TemplateFile(std::string_view text, const Document& document) : text_(text) {
  const Action* open = nullptr;
  for (const TemplateAction& found : FindTemplateActions(text)) {
    const ActionText written = ReadAction(text.substr(found.begin, found.end - found.begin));
    Action& action = actions_.emplace_back(Action{.begin = found.begin, .text = written, .within = open});
    if (open != nullptr && written.kind >= ActionKind::kElse) {
      action.previous = open;
      action.within = open = open->within;
    }
    if (written.kind >= ActionKind::kIf && written.kind != ActionKind::kEnd) open = &action;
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

std::vector<Node> TemplateFile::Fill(const Node& object, const Node* root) const {
  Filler filler(*this);
  const Action* branch = BranchAt(OffsetOf(object["kind"]));
  std::vector<Node> objects;
  for (const Filler::Turn& turn : filler.TurnsOf(branch, nullptr, {root, root})) {
    Node& filled = objects.emplace_back(filler.Fill(object, branch, turn.scope, ""));
    // What may not exist is still right about itself, but not about the workload that it scales or feeds.
    if (turn.is_sure) continue;
    if (filled["spec"]["scaleTargetRef"]) {
      Blur(ChildOf(filled, "spec"), true);
      AddUnknownEntry(ChildOf(filled, "spec"), object.span);
    }
    if (filled["data"]) Blur(ChildOf(filled, "data"), false);
  }
  return objects;
}

void TemplateFile::FillScalars(Node& node, const Node* root) const {
  for (Node& child : node.children) FillScalars(child, root);
  const Actions actions = node.text == std::string(1, kHole) ? In(node.span) : Actions();
  if (actions.size() != 1) return;
  // Within `with` or `range`, a path that starts with `.Values` would fail.
  const bool is_from_root = Contains(actions[0]->text.expression, ".Values.");
  std::deque<Node> store;
  const Node* value = is_from_root ? EvaluatePlain(actions[0]->text.expression, {root, root}, store) : nullptr;
  if (value == nullptr || !value->IsScalar() || value->text.empty()) return;
  node.text = value->text;
  if (value->span.InSource()) node.span = value->span;
}

}  // namespace kafkalint
