#include "linter/context/value_variables.h"

#include <re2/re2.h>

#include <algorithm>

#include "linter/files/workspace.h"
#include "model/exported.h"
#include "model/text.h"

namespace kafkalint {
namespace {

class Variables {
 public:
  void Add(const std::string& name, bool is_whole) {
    static const RE2 kName("[A-Za-z_][A-Za-z0-9_]*");
    if (!RE2::FullMatch(name, kName)) return;
    if (std::ranges::count(names_, name) == 0) names_.push_back(name);
    are_whole_ = are_whole_ && is_whole;
  }

  Cause AsCause() const {
    if (names_.empty()) return {};
    return {are_whole_ ? Cause::kVariable : Cause::kChangedBy, Join(names_, {&kVariableSeparator, 1})};
  }

 private:
  std::vector<std::string> names_;
  bool are_whole_ = true;
};

/// Every framework takes a property from the variable of its name in capitals.
std::string VariableFor(std::string_view property) {
  return ReplaceAll(ReplaceAll(Upper(property), ".", "_"), "-", "_");
}

/// A fallback stands on one line with its variable, as in `${TOPIC:orders}` or `getenv("TOPIC", "orders")`.
void AddFallbackVariables(const Value& value, std::string_view line, Variables& variables) {
  static const RE2 kVariable(R"((?:\$\{\??|["'`]|env\.)([A-Z][A-Z0-9_]+)\b)");
  const RE2 whole(R"((?:[:"'`,|?-]\s*))" + RE2::QuoteMeta(value.text) + R"(\s*(?:[}"'`),;]|$))");
  const bool is_whole = RE2::PartialMatch({line.data(), line.size()}, whole);
  re2::StringPiece rest(line.data(), line.size());
  for (std::string name; RE2::FindAndConsume(&rest, kVariable, &name);) {
    if (name != value.text) variables.Add(name, is_whole);
  }
}

}  // namespace

Cause VariablesBehind(const Value& value, const Application& application, Workspace& workspace) {
  Variables variables;
  std::vector<Span> origins = value.via;
  origins.push_back(value.span);
  std::erase_if(origins, [](Span span) { return !span.InSource(); });
  if (application.framework_facts) {
    for (const FrameworkProperty& line : application.framework_facts->properties) {
      if (!line.shadowed && std::ranges::any_of(origins, [&](Span span) { return line.value.span.Contains(span); }))
        variables.Add(VariableFor(line.key), line.value.text == value.text || Contains(line.value.text, "${"));
    }
  }
  const bool is_whole = value.certainty == Certainty::kUnknown;
  if (value.cause.kind == Cause::kUndefinedPlaceholder) variables.Add(VariableFor(value.cause.name), is_whole);
  if (!value.IsKnown() && (value.cause.kind == Cause::kVariable || value.cause.kind == Cause::kVariablePlaceholder))
    variables.Add(value.cause.name, is_whole);
  if (value.certainty == Certainty::kReplaceable) {
    for (const Span origin : origins) {
      const Span line = workspace.Line(origin.file, workspace.Locate(origin).line);
      AddFallbackVariables(value, workspace.Text(line.file).substr(line.begin, line.end - line.begin), variables);
    }
  }
  return variables.AsCause();
}

}  // namespace kafkalint
