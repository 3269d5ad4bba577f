#include <algorithm>

#include "model/text.h"
#include "resolve/coverage/choices.h"
#include "resolve/coverage/searches.h"
#include "resolve/coverage/text_lines.h"
#include "resolve/platform/releases/charts.h"
#include "resolve/platform/terraform/modules.h"

namespace kafkalint {
namespace {

/// Words in the API group, kind or type of a resource that is about Kafka.
constexpr std::string_view kKafkaVendors = "kafka|strimzi|redpanda|aws_msk_";
/// Their resources only watch, route to or log in to something that is named Kafka.
constexpr std::string_view kBystanders = "monitoring.|grafana|cert-manager|istio|secret|kustomize|skaffold";

/// Whether a custom resource of a general platform has a section for Kafka, or picks Kafka as its type or chart.
bool ConfiguresKafka(const Node& node) {
  if (node.IsScalar()) return IsChoice(node.key, "type|chart") && SaysKafka(node.text);
  return std::ranges::any_of(node.children, [](const Node& child) {
    const bool is_empty = !child.IsScalar() && child.children.empty() && child.key == "kafkaTopics";
    return (!is_empty && IsChoice(child.key, "kafka|kafkaTopics|bootstrapServers")) || ConfiguresKafka(child);
  });
}

/// From its first key to the end of its last value.
Span ExtentOf(const Node& object) {
  Span extent = object.children.front().key_span;
  for (const Node* last = &object; !last->children.empty();) {
    last = &last->children.back();
    if (last->span.file == extent.file) extent.end = std::max(extent.end, last->span.end);
  }
  return extent;
}

void SearchObject(const GapSearch& search, const Node& object) {
  const Node& kind = object["kind"];
  const std::string& version = object["apiVersion"].text;
  if (!kind.IsScalar() || version.empty()) return;
  // A List or an OpenShift Template.
  for (const std::string_view key : {"items", "objects"}) {
    for (const Node& inner : object[key].children) SearchObject(search, inner);
  }
  const std::string group = version.substr(0, version.rfind('/'));
  if (!Contains(group, ".") || group.ends_with(".k8s.io") || HasChoice(group, kBystanders)) return;
  const bool is_for_kafka = HasChoice(Lower(group + kind.text), kKafkaVendors) || group == "platform.confluent.io";
  if ((is_for_kafka || ConfiguresKafka(object["spec"])) && !search.used.HasResource(ExtentOf(object)))
    search.Add(Gap::Kind::kResource, kind.text, kind.span, group);
}

void SearchTerraform(const GapSearch& search, const TextLines& text) {
  constexpr std::string_view kOpening = "resource \"";
  for (std::optional<std::string_view> found = text.Find(kOpening); found;) {
    const Span opening = text.SpanOf(*found);
    const std::string_view rest = text.text().substr(opening.end);
    const std::string_view type = rest.substr(0, rest.find_first_of("\"\n"));
    found = text.Find(kOpening, opening.end);
    const Span block = {opening.file, opening.begin, found ? text.SpanOf(*found).begin - 1 : text.SpanOf(rest).end};
    if (HasChoice(type, kKafkaVendors) && !search.used.HasResource(block))
      search.Add(Gap::Kind::kResource, type, text.SpanOf(type), "Terraform");
  }
}

}  // namespace

void SearchResources(const GapSearch& search) {
  const std::optional<Syntax> syntax = SyntaxOf(search.file.path);
  if (syntax == Syntax::kHcl && !terraform::IsOverride(search.file.path)) {
    search.loader.Scan(search.file.id, [&](std::string_view text) {
      SearchTerraform(search, TextLines(search.file.id, text, "#|//"));
    });
  }
  static constexpr std::string_view kRead[] = {"kind: KafkaTopic",    "kind: KafkaUser", "kind: KafkaConnect",
                                               "kind: KafkaNodePool", "kind: Kafka\n",   "kind: Kafka\r"};
  // What a template gives is judged with its chart.
  if (IsChartTemplate(search.loader, search.file.path) && search.loader.Mentions(search.file.id, kRead)) return;
  static constexpr std::string_view kObject[] = {"apiVersion"};
  static constexpr std::string_view kDefinition[] = {"openAPIV3Schema"};
  if (syntax != Syntax::kYaml || !search.file.mentions_kafka || !search.loader.Mentions(search.file.id, kObject) ||
      search.loader.Mentions(search.file.id, kDefinition))
    return;
  for (const Node& root : search.loader.ReadDocument(search.file.id, Syntax::kYaml).roots) SearchObject(search, root);
}

}  // namespace kafkalint
