#include "resolve/plain/chart_syntax.h"

#include <re2/re2.h>

#include <string>

#include "model/text.h"

namespace kafkalint {
namespace {

bool IsForChart(const Node& scalar, std::string_view key) {
  static const RE2 kRewritten(R"(|[\[{('"].*|[\d.]+ ?[a-zA-Z]{1,7}|[\d.]+e\+?\d+|[\d *]+\*[\d *]+)", RE2::Latin1);
  const auto is_about = [key](std::string_view word) { return ContainsIgnoreCase(key, word); };
  // Helm's `default` takes 0 for no value.
  return RE2::FullMatch(scalar.text, kRewritten) ||
         (scalar.text == "0" && (is_about("partition") || is_about("replica"))) ||
         ((is_about("servers") || is_about("broker")) && !Contains(scalar.text, ":") && !ParseInteger(scalar.text));
}

void HideChartSyntax(Node& node, std::string_view key) {
  if (node.IsScalar() && IsForChart(node, key)) node.text = std::string(1, kHole);
  for (Node& child : node.children) HideChartSyntax(child, node.IsList() ? key : child.key);
}

}  // namespace

Node WithoutChartSyntax(Node values) {
  HideChartSyntax(values, "");
  return values;
}

}  // namespace kafkalint
