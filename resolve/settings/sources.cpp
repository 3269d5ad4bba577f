#include "resolve/settings/sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/text.h"
#include "resolve/settings/yaml_scalar.h"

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

}  // namespace

PropertySource FlattenDocument(const Node& root, Syntax syntax, const Naming& naming) {
  PropertySource source(naming);
  if (root.IsMap()) Flatten(root, "", {}, syntax, source);
  return source;
}

PropertySource VariablesOf(const Workload& workload, const Naming& naming) {
  PropertySource variables(naming);
  for (const Setting& variable : workload.variables)
    variables.Add({variable.key, variable.key_span, variable.value, true});
  return variables;
}

PropertySource JvmOptionsOf(const Workload& workload, const Naming& naming) {
  PropertySource options(naming);
  for (const Setting& variable : workload.variables) {
    const std::string_view name = variable.key;
    const bool holds_options = name.ends_with("_OPTS") || name.ends_with("_OPTIONS") || name.ends_with("_OPTS_APPEND");
    if (holds_options && Contains(name, "JAVA")) AddOptions(variable.value, "-D", options);
  }
  for (const Value& word : workload.command) AddOptions(word, "-D", options);
  return options;
}

PropertySource ArgumentsOf(const Workload& workload, const Naming& naming) {
  PropertySource arguments(naming);
  for (const Value& word : workload.command) AddOptions(word, "--", arguments);
  return arguments;
}

void NarrowGapOfVariables(Application& application) {
  if (application.workload == nullptr) return;
  const Value& gap = application.workload->variables.gap();
  if (gap.cause.kind == Cause::kTooManySettings) return;
  for (Client& client : application.clients) {
    if (client.settings.visibility() != Visibility::kOpen || client.settings.gap().span != gap.span ||
        client.settings.gap().cause != gap.cause)
      continue;
    Settings narrowed;
    narrowed.MarkPartial();
    for (const Setting& setting : client.settings) narrowed.Set(setting);
    for (const char* key : {"bootstrap.servers", "security.protocol", "sasl.mechanism", "sasl.jaas.config"}) {
      if (narrowed.Find(key) == nullptr)
        narrowed.Set({.key = key, .value = gap, .route = Route::kImplied, .shared = true});
    }
    client.settings = std::move(narrowed);
  }
}

}  // namespace kafkalint
