#include "resolve/platform/terraform/scope.h"

#include <algorithm>

#include "model/expression.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/nodes.h"
#include "resolve/platform/terraform/values.h"

namespace kafkalint {
namespace {

constexpr int kDeepestEvaluation = 200;
constexpr std::int64_t kMostInstances = 10'000;

Node MapEntry(std::string_view key, Node value, Span key_span = {}) {
  value.key = key;
  value.key_span = key_span;
  return value;
}

std::string_view VariableName(const Node& expression) {
  return form::Is(expression, form::kVariable) ? std::string_view(expression.children[0].text) : "";
}

}  // namespace

TerraformScope::TerraformScope(Loader& loader, std::string_view folder, const std::vector<const Node*>& blocks,
                               Named inputs, std::size_t& steps)
    : loader_(loader), folder_(folder), variables_(std::move(inputs)), steps_(steps) {
  for (const Node* block : blocks) {
    for (const Node& entry : block->children) {
      if (block->key == "locals") local_sources_[entry.key] = &entry;
      if (block->key == "variable" && entry.Find("default") != nullptr) defaults_[entry.key] = entry.Find("default");
      if (block->key == "resource" && !entry.children.empty())
        resources_[{entry.key, entry.children[0].key}] = entry.children.data();
    }
  }
}

const Node* TerraformScope::Resource(std::string_view type, std::string_view name) const {
  const auto found = resources_.find({type, name});
  return found == resources_.end() ? nullptr : found->second;
}

void TerraformScope::Charge(const Node& value, int depth) {
  steps_ += depth > kDeepestEvaluation ? kMostSteps : 1 + value.text.size() / 64;
  for (const Node& child : value.children) Charge(child, depth + 1);
}

Node TerraformScope::Evaluate(const Node& expression) {
  if (steps_ > kMostSteps || depth_ > kDeepestEvaluation) return UnknownAt(expression.span);
  ++depth_;
  Node storage;
  Node value = Resolve(expression, storage);
  --depth_;
  Charge(value, 0);
  return value;
}

const Node& TerraformScope::Remembered(Named& cache, const std::map<std::string_view, const Node*>& sources,
                                       const Node& name) {
  // It is unknown while it is being worked out, which ends a cycle.
  const auto [entry, is_new] = cache.try_emplace(name.text, UnknownAt(name.span));
  if (const auto source = sources.find(name.text); is_new && source != sources.end()) {
    Named outer = std::exchange(bound_, {});
    entry->second = Evaluate(*source->second);
    bound_ = std::move(outer);
  }
  return entry->second;
}

/// Follows a chain of selections without copying the collections on the way.
const Node& TerraformScope::Resolve(const Node& expression, Node& storage) {
  if (const auto bound = bound_.find(VariableName(expression)); bound != bound_.end()) return bound->second;
  if (!form::Is(expression, form::kSelect)) return storage = Compute(expression);
  const Node index = Evaluate(expression.children[1]);
  const std::string_view root = VariableName(expression.children[0]);
  if (root == "var") return Remembered(variables_, defaults_, index);
  if (root == "local") return Remembered(locals_, local_sources_, index);
  if (root == "path") return storage = TextAt(".", expression.span);
  const Node& collection = Resolve(expression.children[0], storage);
  const std::int64_t position = ParseInteger(index.text).value_or(-1);
  if (collection.IsList() && position >= 0 && position < std::ssize(collection.children)) {
    return collection.children[static_cast<std::size_t>(position)];
  }
  const bool is_missing = !collection || (collection.IsMap() && collection.Find(std::string(1, kHole)) == nullptr);
  if (!IsUnknown(index) && (collection.Find(index.text) != nullptr || is_missing)) return collection[index.text];
  return storage = UnknownAt(expression.span);
}

Node TerraformScope::Compute(const Node& expression) {
  if (!expression.IsList() && !expression.IsMap()) return expression;
  if (form::Is(expression, form::kJoin)) return Join(expression);
  if (form::Is(expression, form::kCall)) return Call(expression);
  if (form::Is(expression, form::kComprehension)) return Comprehend(expression);
  const std::vector<Node>& parts = expression.children;
  Node value = {.kind = form::Is(expression, "") ? Node::Kind::kList : Node::Kind::kMap, .span = expression.span};
  if (form::Is(expression, form::kObject)) {
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
      value.children.push_back(MapEntry(Evaluate(parts[i]).text, Evaluate(parts[i + 1]), parts[i].span));
    }
  } else if (expression.text.empty()) {
    for (const Node& part : parts) value.children.push_back(MapEntry(part.key, Evaluate(part), part.key_span));
  } else {
    return UnknownAt(expression.span);
  }
  return value;
}

/// The text keeps what was put into it as its children, each with the place of its `${...}` as its key's span.
Node TerraformScope::Join(const Node& expression) {
  std::string text;
  std::vector<Node> inserted;
  for (const Node& part : expression.children) {
    Node piece = Evaluate(part);
    if (expression.children.size() == 1) return piece;
    if (!piece.IsScalar()) piece = UnknownAt(part.span);
    text += piece.text;
    piece.children.clear();
    if (part.key_span.InSource()) inserted.push_back(MapEntry("", std::move(piece), part.key_span));
  }
  Node joined = TextAt(std::move(text), expression.span);
  joined.children = std::move(inserted);
  return joined;
}

Node TerraformScope::Call(const Node& expression) {
  const std::string& name = expression.children[0].text;
  const std::span<const Node> operands = std::span(expression.children).subspan(1);
  if (name == "?" && operands.size() == 3) {
    const std::optional<bool> holds = Evaluate(operands[0]).ToValue().AsBool();
    return holds ? Evaluate(operands[*holds ? 1 : 2]) : UnknownAt(expression.span);
  }
  if (operands.size() == 1 && (name == "file" || name == "yamldecode" || name == "jsondecode"))
    return ReadFile(name, operands[0]);
  std::vector<Node> arguments;
  for (const Node& operand : operands) arguments.push_back(Evaluate(operand));
  return CallFunction(name, arguments, expression.span);
}

Node TerraformScope::ReadFile(std::string_view function, const Node& argument) {
  const bool decodes = function != "file";
  const bool wraps_file =
      form::Is(argument, form::kCall) && argument.children.size() == 2 && argument.children[0].text == "file";
  if (decodes && !wraps_file) return UnknownAt(argument.span);
  const SourceFile* file =
      loader_.Find(JoinPath(folder_, Evaluate(decodes ? argument.children[1] : argument).text).value_or(""));
  if (file == nullptr) return UnknownAt(argument.span);
  read_files_.push_back(file->id);
  if (!decodes) {
    const std::string_view text = loader_.Text(file->id);
    return TextAt(std::string(text), {file->id, 0, static_cast<std::uint32_t>(text.size())});
  }
  const Document& document = loader_.ReadDocument(file->id, function == "yamldecode" ? Syntax::kYaml : Syntax::kJson);
  return document.roots.size() == 1 ? document.roots[0] : UnknownAt(argument.span);
}

Node TerraformScope::Comprehend(const Node& expression) {
  const std::vector<Node>& parts = expression.children;
  const Node collection = Evaluate(parts[2]);
  if (!collection.IsList() && !collection.IsMap()) return UnknownAt(expression.span);
  Node result = {.kind = parts.size() > 5 ? Node::Kind::kMap : Node::Kind::kList, .span = expression.span};
  const Named outer = bound_;
  for (const Node& item : collection.children) {
    const std::string position = std::to_string(&item - collection.children.data());
    if (parts[0])
      bound_[parts[0].text] = collection.IsMap() ? TextAt(item.key, item.key_span) : TextAt(position, item.span);
    bound_[parts[1].text] = item;
    const std::optional<bool> is_kept = Evaluate(parts[3]).ToValue().AsBool();
    if (!is_kept) result = UnknownAt(expression.span);
    if (!is_kept) break;
    const Node key = result.IsMap() && *is_kept ? Evaluate(parts[5]) : Node();
    if (*is_kept) result.children.push_back(MapEntry(key.text, Evaluate(parts[4]), key.span));
  }
  bound_ = outer;
  return result;
}

std::vector<TerraformScope::Named> TerraformScope::InstancesOf(const Node& block) {
  Enter({});
  std::vector<Named> instances;
  if (block["for_each"]) {
    const Node collection = Evaluate(block["for_each"]);
    if (!collection.IsMap()) return {{{"each", UnknownAt(collection.span)}}};
    for (const Node& entry : collection.children) {
      Node each = {.kind = Node::Kind::kMap,
                   .children = {MapEntry("key", TextAt(entry.key, entry.key_span)), MapEntry("value", entry)}};
      instances.push_back({{"each", std::move(each)}});
    }
    return instances;
  }
  const std::optional<std::int64_t> count = block["count"] ? Evaluate(block["count"]).ToValue().AsInteger() : 1;
  if (!count || *count > kMostInstances) return {{{"count", UnknownAt(block["count"].span)}}};
  for (std::int64_t i = 0; i < *count; ++i) {
    instances.push_back(
        {{"count",
          {.kind = Node::Kind::kMap, .children = {MapEntry("index", TextAt(std::to_string(i), block.span))}}}});
  }
  return instances;
}

}  // namespace kafkalint
