#include "resolve/platform/survey.h"

#include <array>

#include "model/framework.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/access/julie_ops.h"
#include "resolve/platform/broker_files.h"
#include "resolve/platform/connect.h"
#include "resolve/platform/containers/compose_files.h"
#include "resolve/platform/kubernetes/kustomize.h"
#include "resolve/platform/listings.h"
#include "resolve/platform/releases/charts.h"
#include "resolve/platform/scripts/kafka_tools.h"
#include "resolve/platform/terraform/modules.h"
#include "resolve/platform/topic_tools.h"

namespace kafkalint {
namespace {

template <typename... Words>
bool Mentions(Loader& loader, const SourceFile& file, Words... words) {
  return loader.Mentions(file.id, std::array<std::string_view, sizeof...(Words)>{words...});
}

bool DescribesApi(Loader& loader, const SourceFile& file) {
  bool does = false;
  loader.Scan(file.id,
              [&](std::string_view text) { does = text.starts_with("openapi: ") && !Contains(text, "\n---"); });
  return does;
}

void AddTopics(std::vector<Topic> topics, const SourceFile& file, Inventory& inventory) {
  if (!topics.empty()) inventory.files.push_back(file.id);
  for (Topic& topic : topics) {
    topic.environment.insert(0, file.path);
    inventory.topics.push_back(std::move(topic));
  }
}

void AddPrincipals(std::vector<Principal> principals, const SourceFile& file, Inventory& inventory) {
  if (!principals.empty()) inventory.files.push_back(file.id);
  for (Principal& principal : principals) {
    principal.environment = file.path;
    inventory.principals.push_back(std::move(principal));
  }
}

void ReadAlone(const Document& document, const SourceFile& file, Inventory& inventory) {
  for (const Node& root : document.roots) {
    if (!root.IsMap()) continue;
    if (ReadConnectFile(file.path, root, inventory) || ReadKcatOutput(file.path, root, inventory))
      inventory.files.push_back(file.id);
    AddTopics(ReadTopicToolFile(root), file, inventory);
    AddPrincipals(ReadJuliePrincipals(root), file, inventory);
  }
}

Gathered SurveyYaml(Loader& loader, const SourceFile& file, const StatedFacts& stated, Inventory& inventory) {
  if (IsKustomization(file.path)) return Gathered::kKustomization;
  if (IsChartTemplate(loader, file.path)) return Gathered::kHelmTemplate;
  if (IsHelmValues(file.path)) return Gathered::kHelmValues;
  const bool is_named_compose = Contains(FileName(file.path), "compose");
  const bool may_deploy = is_named_compose ||
                          std::ranges::any_of(stated.resources,
                                              [&](const ResourceShape& shape) {
                                                return Mentions(loader, file, std::string_view(shape.group));
                                              }) ||
                          Mentions(loader, file, "containers:", "scaleTargetRef", "ConfigMap", "kind: Secret",
                                   "services:", "kind: Kafka") ||
                          (Mentions(loader, file, "apiVersion") &&
                           Mentions(loader, file, "image", "nais.io/", "HelmRelease", "argoproj.io/"));
  if (!may_deploy && (!file.mentions_kafka || IsFrameworkFile(file.path))) return Gathered::kNone;
  // An operator's own definitions and those of an API are large, and declare nothing that runs.
  if (Mentions(loader, file, "openAPIV3Schema") || DescribesApi(loader, file)) return Gathered::kNone;
  const Document& document = loader.ReadDocument(file.id, Syntax::kYaml);
  const bool is_for_kafka =
      is_named_compose ? file.mentions_kafka && document.problem
                       : document.problem && Mentions(loader, file, "kafka.strimzi.io/", "platform.confluent.io/",
                                                      "kafka.jikkou.io/", "kafka.nais.io/", "kafkaTopics:");
  if (is_for_kafka) loader.Report(*document.problem);
  if (is_for_kafka) inventory.files.push_back(file.id);
  if (!ObjectsOf(document).empty()) return Gathered::kManifest;
  if (IsComposeFile(file.path, document)) return Gathered::kCompose;
  if (!IsFrameworkFile(file.path)) ReadAlone(document, file, inventory);
  return Gathered::kNone;
}

Gathered SurveyJson(Loader& loader, const SourceFile& file, Inventory& inventory) {
  if (!Mentions(loader, file, "\"connector.class\"", "originating_broker", "\"apiVersion\"")) return Gathered::kNone;
  const Document& document = loader.ReadDocument(file.id, Syntax::kJson);
  if (document.problem && Mentions(loader, file, "\"connector.class\"")) loader.Report(*document.problem);
  ReadAlone(document, file, inventory);
  return ObjectsOf(document).empty() ? Gathered::kNone : Gathered::kManifest;
}

Gathered SurveyProperties(Loader& loader, const SourceFile& file, Inventory& inventory) {
  const Document& document = loader.ReadDocument(file.id, Syntax::kProperties);
  if (document.roots.empty()) return Gathered::kNone;
  if (IsBrokerFile(file.path, document.roots[0])) return Gathered::kBroker;
  ReadAlone(document, file, inventory);
  return Gathered::kNone;
}

}  // namespace

bool MayDeploy(const SourceFile& file) {
  const std::optional<Syntax> syntax = SyntaxOf(file.path);
  if (syntax == Syntax::kYaml || terraform::IsTerraformFile(file.path) || IsHelmfile(file.path)) return true;
  if (syntax == Syntax::kProperties) {
    return !IsFrameworkFile(file.path) &&
           (file.mentions_kafka || Contains(Stem(file.path), "server") || Contains(Stem(file.path), "broker"));
  }
  if (syntax == Syntax::kJson) return file.mentions_kafka || ContainsIgnoreCase(Stem(file.path), "kcat");
  return file.mentions_kafka && (syntax == Syntax::kShell || Extension(file.path) == "txt");
}

Gathered SurveyFile(Loader& loader, const SourceFile& file, const StatedFacts& stated, Inventory& inventory) {
  const std::optional<Syntax> syntax = SyntaxOf(file.path);
  if (terraform::IsTerraformFile(file.path)) return Gathered::kTerraform;
  if (IsHelmfile(file.path)) return Gathered::kHelmfile;
  if (syntax == Syntax::kYaml) return SurveyYaml(loader, file, stated, inventory);
  if (syntax == Syntax::kJson) return SurveyJson(loader, file, inventory);
  if (syntax == Syntax::kProperties) return SurveyProperties(loader, file, inventory);
  if (syntax == Syntax::kShell && Mentions(loader, file, "--create", "-principal")) {
    ToolUses uses = ReadScript(loader, file.id);
    AddTopics(std::move(uses.topics), file, inventory);
    AddPrincipals(std::move(uses.principals), file, inventory);
  }
  if (!syntax && Mentions(loader, file, "PartitionCount:"))
    AddTopics(ReadDescribeOutput(loader.Text(file.id), file.id), file, inventory);
  return Gathered::kNone;
}

}  // namespace kafkalint
