#include "frameworks/spring/settings/sources.h"

namespace kafkalint {
namespace {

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

std::vector<PropertySource> WorkloadSources(Loader& loader, const Workload& workload) {
  return {ArgumentsOf(workload, kRelaxedNaming), InlineJson(loader, workload.variables.Find("SPRING_APPLICATION_JSON")),
          JvmOptionsOf(workload, kRelaxedNaming), VariablesOf(workload, kRelaxedNaming)};
}

}  // namespace kafkalint
