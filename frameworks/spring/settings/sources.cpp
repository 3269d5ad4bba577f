#include "frameworks/spring/settings/sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "frameworks/spring/settings/yaml_scalar.h"
#include "model/text.h"

namespace kafkalint {
namespace {

void Flatten(const Node& node, const std::string& key, Span key_span, Syntax syntax, PropertySource& source) {
  if (node.IsMap()) {
    for (const Node& child : node.children) {
      const bool joins_directly = key.empty() || child.key.starts_with('[');
      Flatten(child, key + (joins_directly ? "" : ".") + child.key, child.key_span, syntax, source);
    }
  } else if (node.IsList() && !node.children.empty()) {
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      Flatten(node.children[i], fmt::format("{}[{}]", key, i), key_span, syntax, source);
    }
  } else if (syntax == Syntax::kSpringProperties && key.ends_with("[]")) {
    std::size_t index = 0;
    for (const std::string_view item : Split(node.text, ',')) {
      const std::string item_key = fmt::format("{}[{}]", key.substr(0, key.size() - 2), index++);
      source.Add({item_key, key_span, Value::Known(std::string(Trim(item)), node.span)});
    }
  } else if (!key.empty()) {
    Value value = syntax == Syntax::kYaml ? YamlScalarValue(node) : Value::Known(node.text, node.span);
    if (!value.span.InSource()) value.span = key_span;
    source.Add({key, key_span, std::move(value)});
  }
}

// The words of `line` that look like MARKERkey=value.
void AddOptions(const Value& line, std::string_view marker, PropertySource& source) {
  for (std::string_view word : Split(line.text, ' ')) {
    word = Trim(word);
    const std::size_t equals = word.find('=');
    if (!word.starts_with(marker) || equals == std::string_view::npos) continue;
    Value value = line;
    value.text = ReplaceAll(word.substr(equals + 1), "\"", "");
    if (value.text.find(kHole) == std::string::npos)
      value.certainty = std::min(line.certainty, Certainty::kReplaceable);
    source.Add({std::string(word.substr(marker.size(), equals - marker.size())), line.span, std::move(value)});
  }
}

PropertySource InlineJson(Loader& loader, const Setting* variable) {
  if (variable == nullptr || !variable->value.IsKnown()) return PropertySource(kRelaxedNaming);
  const Node scalar{.kind = Node::Kind::kScalar, .text = variable->value.text, .span = variable->value.span};
  const Document& document = loader.ReadEmbedded(scalar, Syntax::kJson);
  return document.roots.empty() ? PropertySource(kRelaxedNaming)
                                : FlattenDocument(document.roots.front(), Syntax::kJson);
}

}  // namespace

bool IsUnderKafka(const Property& line) {
  return IsBelow(line.uniform, "spring.kafka") || IsBelow(line.uniform, "spring.cloud.stream");
}

PropertySource FlattenDocument(const Node& root, Syntax syntax) {
  PropertySource source(kRelaxedNaming);
  if (root.IsMap()) Flatten(root, "", {}, syntax, source);
  return source;
}

std::vector<PropertySource> WorkloadSources(Loader& loader, const Workload& workload) {
  PropertySource arguments(kRelaxedNaming);
  PropertySource options(kRelaxedNaming);
  PropertySource variables(kRelaxedNaming);
  for (const Setting& variable : workload.variables) {
    variables.Add({variable.key, variable.key_span, variable.value, true});
    const bool holds_options = variable.key.ends_with("_OPTS") || variable.key.ends_with("_OPTIONS");
    if (holds_options && Contains(variable.key, "JAVA")) AddOptions(variable.value, "-D", options);
  }
  for (const Value& word : workload.command) {
    AddOptions(word, "--", arguments);
    AddOptions(word, "-D", options);
  }
  return {std::move(arguments), InlineJson(loader, workload.variables.Find("SPRING_APPLICATION_JSON")),
          std::move(options), std::move(variables)};
}

}  // namespace kafkalint
