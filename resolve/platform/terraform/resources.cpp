#include "resolve/platform/terraform/resources.h"

#include <algorithm>
#include <array>

#include "model/expression.h"
#include "model/text.h"
#include "resolve/platform/access/principals.h"
#include "resolve/platform/connect.h"
#include "resolve/platform/managed_cluster.h"
#include "resolve/platform/nodes.h"

namespace kafkalint::terraform {
namespace {

struct TopicResource {
  std::string_view type;
  std::string_view name;
  std::string_view partitions;
  std::string_view replication;
  std::string_view config;
};

constexpr auto kTopicResources = std::to_array<TopicResource>({
    {"kafka_topic", "name", "partitions", "replication_factor", "config"},
    {"confluent_kafka_topic", "topic_name", "partitions_count", "", "config"},
    {"aiven_kafka_topic", "topic_name", "partitions", "replication", "config"},
    {"google_managed_kafka_topic", "topic_id", "partition_count", "replication_factor", "configs"},
});

Value ValueOf(const Node& result, Span written) {
  Value value = result.ToValue();
  if (!value.IsKnown()) value.cause = {Cause::kSuppliedBy, "Terraform"};
  if (!value.span.InSource()) value.span = written;
  NoteOrigin(value, Value::Known("", written));
  return value;
}

Value Attribute(Scope& scope, const Node& body, std::string_view name) {
  return ValueOf(scope.Evaluate(body[name]).ToNode(), body[name].span);
}

/// The text of `a.b.c`, to tell references apart.
std::string ReferenceOf(const Node& expression) {
  if (form::Is(expression, form::kSelect))
    return ReferenceOf(expression.children[0]) + "." + ReferenceOf(expression.children[1]);
  return form::Is(expression, form::kVariable) ? expression.children[0].text : expression.text;
}

Settings ResourceConfig(Scope& scope, const Node& written) {
  const Term config = scope.Evaluate(written);
  Settings settings = SettingsOf(config.ToNode());
  for (Setting& setting : settings) {
    const Term& given = *config.Find(setting.key);
    // The provider takes texts, and Terraform makes none of a list.
    if (given.IsSequence()) setting.value = Value::Unknown({}, setting.value.span);
    NoteOrigin(setting.value, Value::Known("", given.reference));
    if (!setting.value.IsKnown()) setting.value.cause = {Cause::kSuppliedBy, "Terraform"};
  }
  return settings;
}

Topic ResourceTopic(Scope& scope, const TopicResource& resource, const Node& body, const Run& run) {
  Topic topic = {.name = Attribute(scope, body, resource.name),
                 .partitions = Attribute(scope, body, resource.partitions),
                 .replication_factor = Attribute(scope, body, resource.replication),
                 .resource = run.address.value_or(""),
                 .settings = ResourceConfig(scope, body[resource.config]),
                 .environment = run.environment};
  topic.span = topic.name.span.InSource() ? topic.name.span : body.key_span;
  if (body["dynamic"]) topic.settings.Open({Cause::kAddedBy, "a dynamic block"}, body["dynamic"].key_span);
  if (resource.type == "kafka_topic") {
    topic.hint =
        body["provider"] ? ClusterHint{.name = ReferenceOf(body["provider"])} : ClusterHint{.bootstrap = run.bootstrap};
    if (!run.bootstrap.span.InSource()) topic.hint.bootstrap.span = body.key_span;
    return topic;
  }
  // A cloud's cluster is never one that the repository describes.
  topic.hint.name = "cloud:" + ReferenceOf(body["kafka_cluster"]["id"]) + ReferenceOf(body["service_name"]) +
                    ReferenceOf(body["cluster"]);
  if (resource.type == "confluent_kafka_topic" && !body[resource.partitions])
    topic.partitions = Value::Number(6, body.key_span);
  if (resource.type != "aiven_kafka_topic") return topic;
  for (Setting& setting : topic.settings) {
    setting.key = ReplaceAll(setting.key, "_", ".");
    setting.route = Route::kConverted;
  }
  for (const std::string_view own : {"diskless.enable", "inkless.enable"}) topic.settings.Remove(own);
  return topic;
}

Principal ResourceAcl(Scope& scope, std::string_view type, const Node& body, const Run& run) {
  const bool is_cloud = type != "kafka_acl";
  const auto field = [&](const std::string& name) { return Attribute(scope, body, is_cloud ? name : "acl_" + name); };
  const std::string_view pattern = is_cloud ? "pattern_type" : "resource_pattern_type_filter";
  Principal principal = PrincipalNamed(field("principal"), is_cloud ? AclTool::kConfluentCloud : AclTool::kTerraform);
  principal.span = principal.acls_span = body.key_span;
  principal.environment = run.environment;
  principal.hint = is_cloud           ? ClusterHint{.name = "cloud:" + ReferenceOf(body["kafka_cluster"]["id"])}
                   : body["provider"] ? ClusterHint{.name = ReferenceOf(body["provider"])}
                                      : ClusterHint{.bootstrap = run.bootstrap};
  const Value name = Attribute(scope, body, "resource_name");
  principal.acls = {{.span = name.span.Or(body.key_span),
                     .resource = Attribute(scope, body, "resource_type"),
                     .name = name,
                     .pattern = body[pattern] ? Attribute(scope, body, pattern) : Value::Known("Literal"),
                     .operation = field("operation"),
                     .permission = field(is_cloud ? "permission" : "permission_type"),
                     .host = field("host")}};
  return principal;
}

/// The properties are read where they are written, and then get what was put into them.
Settings ServerProperties(Loader& loader, const Term& text) {
  Settings settings;
  const std::string_view written =
      text.span.InSource() ? loader.Text(text.span.file).substr(text.span.begin, text.span.end - text.span.begin) : "";
  const bool is_quoted = written.starts_with('"');
  if (!text.Is(Term::Type::kString) || !text.is_written || Contains(written, "%{") ||
      (is_quoted && !text.items.empty())) {
    settings.Open({Cause::kSuppliedBy, "Terraform"}, text.span);
    return settings;
  }
  Node raw = Scalar(is_quoted ? text.text : std::string(written), text.span);
  raw.quoted = is_quoted;
  for (Node root : loader.ReadEmbedded(raw, Syntax::kProperties).roots) {
    for (Node& entry : root.children) {
      for (const Term& inserted : text.items) {
        const Span place = inserted.key_span;
        if (!entry.span.Contains(place)) continue;
        entry.text = ReplaceAll(entry.text, written.substr(place.begin - text.span.begin, place.end - place.begin),
                                inserted.text);
      }
    }
    settings = SettingsOf(root);
  }
  return settings;
}

Cluster MskCluster(Scope& scope, const Node& body, const Run& run) {
  Settings settings;
  if (const Node& arn = body["configuration_info"]["arn"]; arn || body["dynamic"]) {
    const std::string reference = ReferenceOf(arn);
    const std::vector<std::string_view> parts = Split(reference, '.');
    const Node* configuration = parts.size() > 2 ? scope.module().Find(parts[0], parts[1]) : nullptr;
    settings = ServerProperties(scope.loader(), configuration == nullptr
                                                    ? Term::Unknown(arn.span)
                                                    : scope.Evaluate((*configuration)["server_properties"]));
  }
  LeaveReplicationToOperator(settings);
  Cluster cluster = ManagedCluster(body.key, body.key_span, run.environment, std::move(settings));
  cluster.version = ParseVersion(Attribute(scope, body, "kafka_version").text);
  cluster.broker_count = Attribute(scope, body, "number_of_broker_nodes");
  cluster.addresses = {"*.kafka.*.amazonaws.com"};
  return cluster;
}

}  // namespace

bool IsKafkaResource(std::string_view type) {
  return IsAmong(type, "aws_msk_cluster kafka-connect_connector aiven_kafka_connector kafka_acl confluent_kafka_acl") ||
         std::ranges::find(kTopicResources, type, &TopicResource::type) != kTopicResources.end();
}

void ReadResource(Scope& scope, std::string_view type, const Node& body, const Run& run, Inventory& inventory) {
  if (type == "aws_msk_cluster") {
    inventory.clusters.push_back(MskCluster(scope, body, run));
  } else if (type.ends_with("_acl")) {
    inventory.principals.push_back(ResourceAcl(scope, type, body, run));
  } else if (type.ends_with("_connector")) {
    const Value name = Attribute(scope, body, body["name"] ? "name" : "connector_name");
    inventory.connectors.push_back(MakeConnector(name.IsKnown() ? name.text : body.key, body.key_span,
                                                 ResourceConfig(scope, body["config"]), run.environment));
    inventory.connectors.back().is_applied = true;
  } else {
    inventory.topics.push_back(
        ResourceTopic(scope, *std::ranges::find(kTopicResources, type, &TopicResource::type), body, run));
  }
}

}  // namespace kafkalint::terraform
