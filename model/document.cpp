#include "model/document.h"

#include <algorithm>
#include <utility>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

Value FromText(std::string text, Span span, ValueType type) {
  if (text.find(kHole) == std::string::npos) return Value::Known(std::move(text), span, type);
  if (text.find_first_not_of(kHole) == std::string::npos) return Value::Unknown({Cause::kTemplate}, span);
  return {
      .certainty = Certainty::kHoles, .type = type, .text = std::move(text), .span = span, .cause = {Cause::kTemplate}};
}

}  // namespace

const Node* Node::Find(std::string_view name) const {
  if (!IsMap()) return nullptr;
  const auto found = std::find_if(children.rbegin(), children.rend(), [name](const Node& c) { return c.key == name; });
  return found == children.rend() ? nullptr : &*found;
}

const Node& Node::operator[](std::string_view name) const {
  static const Node kAbsent;
  const Node* child = Find(name);
  return child != nullptr ? *child : kAbsent;
}

Value Node::ToValue() const {
  if (tag == Tag::kGuess) return Value::Unknown({Cause::kTemplate}, span);
  if (IsScalar()) {
    Value value = FromText(text, span, ValueType::kText);
    if (tag == Tag::kReplaceable) value.certainty = std::max(value.certainty, Certainty::kReplaceable);
    return value;
  }
  if (kind == Kind::kNull) return Value::Unknown({Cause::kNotSet}, span);
  if (IsMap() || !std::ranges::all_of(children, &Node::IsScalar))
    return Value::Unknown({Cause::kUnsupportedForm}, span);
  std::vector<std::string> items;
  items.reserve(children.size());
  for (const Node& child : children) items.push_back(child.text);
  return FromText(Join(items, ","), span, ValueType::kList);
}

std::optional<Syntax> SyntaxOf(std::string_view path) {
  const std::string lower = Lower(Extension(path));
  // A view compares lengths first, and this runs for every file.
  const std::string_view extension = lower;
  if (extension == "properties") return Syntax::kProperties;
  if (extension == "yml" || extension == "yaml") return Syntax::kYaml;
  if (extension == "toml") return Syntax::kToml;
  if (extension == "json") return Syntax::kJson;
  if (extension == "xml") return Syntax::kXml;
  if (extension == "tf" || extension == "tofu" || extension == "tfvars") return Syntax::kHcl;
  if (extension == "sh" || extension == "bash") return Syntax::kShell;
  if (extension == "env" || FileName(path).starts_with(".env.")) return Syntax::kDotEnv;
  return std::nullopt;
}

}  // namespace kafkalint
