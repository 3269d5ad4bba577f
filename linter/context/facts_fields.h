#pragma once

#include <array>
#include <string_view>

#include "model/exported.h"

// The fields of a facts file, for its reader, its writer and its visitor alike. This is a stored format: a name here
// keeps its meaning. An absent field is false, empty or unknown.
namespace kafkalint::facts {

using Names = std::string_view;

// The names of an enumeration's values, in their order.
constexpr Names NamesOf(Role /*any*/) { return "producer consumer admin streams topic broker"; }
constexpr Names NamesOf(Usage /*any*/) { return "used unknown unused"; }
constexpr Names NamesOf(KeyKind /*any*/) { return "null constant varying unknown"; }
constexpr Names NamesOf(Route /*any*/) { return "verbatim code converted implied"; }
constexpr Names NamesOf(Visibility /*any*/) { return "closed partial open"; }
constexpr Names NamesOf(ValueType /*any*/) { return "text short int long double bool class list null object"; }
constexpr Names NamesOf(AclTool /*any*/) { return "strimzi terraform confluent-cloud jikkou julie-ops script"; }

void Fields(auto& field, Setting& setting) {
  field("key", setting.key);
  field("location", setting.key_span);
  field("value", setting.value);
  field("route", setting.route);
}

void Fields(auto& field, ClusterHint& hint) {
  field("name", hint.name);
  field("bootstrap", hint.bootstrap);
}

void Fields(auto& field, Topic& topic) {
  field("name", topic.name);
  field("location", topic.span);
  field("partitions", topic.partitions);
  field("replication_factor", topic.replication_factor);
  field("settings", topic.settings);
  field("environment", topic.environment);
  field("cluster", topic.hint);
  field("if_absent", topic.if_absent);
  field("grows_to", topic.grows_to);
  field("created_once", topic.created_once);
  field("observed", topic.observed);
}

void Fields(auto& field, Wiring::Port& port) {
  field("published", port.published);
  field("target", port.target);
}

void Fields(auto& field, Wiring& wiring) {
  field("hosts", wiring.hosts);
  field("networks", wiring.networks);
  field("ports", wiring.ports);
  field("isolated", wiring.isolated);
}

void Fields(auto& field, Broker& broker) {
  field("name", broker.name);
  field("location", broker.span);
  field("settings", broker.settings);
  field("compose", broker.wiring);
}

void Fields(auto& field, Endpoint& endpoint) {
  field("name", endpoint.name);
  field("location", endpoint.span);
  field("addresses", endpoint.addresses);
  field("tls", endpoint.tls);
  field("authentication", endpoint.authentication);
}

void Fields(auto& field, Cluster& cluster) {
  field("name", cluster.name);
  field("location", cluster.span);
  field("environment", cluster.environment);
  field("kafka_version", cluster.version);
  field("broker_count", cluster.broker_count);
  field("brokers", cluster.brokers);
  field("addresses", cluster.addresses);
  field("managed", cluster.managed);
  field("listeners", cluster.endpoints);
  field("authorization", cluster.authorization);
  field("super_users", cluster.super_users);
}

void Fields(auto& field, std::pair<std::int64_t, std::int64_t>& range) {
  field("first", range.first);
  field("last", range.second);
}

void Fields(auto& field, PartitionCap& cap) {
  field("copies", cap.copies);
  field("topics", cap.topics);
  field("group", cap.group);
  field("partitions", cap.ranges);
}

void Fields(auto& field, Replicas& replicas) {
  field("count", replicas.count);
  field("ceiling", replicas.ceiling);
  field("caps", replicas.caps);
  field("noun", replicas.noun);
}

void Fields(auto& field, Subscription& subscription) {
  field("group", subscription.group);
  field("topics", subscription.topics);
  field("bootstrap", subscription.bootstrap);
}

void Fields(auto& field, MountedFile& file) { field("path", file.path); }

void Fields(auto& field, Workload& workload) {
  field("id", workload.id);
  field("name", workload.name);
  field("location", workload.span);
  field("environment", workload.environment);
  field("replicas", workload.replicas);
  field("image", workload.image);
  field("aliases", workload.aliases);
  field("sidecar", workload.is_sidecar);
  field("secret_names", workload.secrets);
  field("variables", workload.variables);
  field("command", workload.command);
  field("mounts", workload.files);
  field("module", workload.module);
  field("compose", workload.wiring);
  field("bootstraps", workload.bootstraps);
  field("subscriptions", workload.subscriptions);
}

void Fields(auto& field, Acl& acl) {
  field("location", acl.span);
  field("resource", acl.resource);
  field("name", acl.name);
  field("pattern", acl.pattern);
  field("operation", acl.operation);
  field("permission", acl.permission);
  field("host", acl.host);
  field("implied", acl.is_implied);
}

void Fields(auto& field, Principal& principal) {
  field("name", principal.name);
  field("type", principal.type);
  field("location", principal.span);
  field("tool", principal.tool);
  field("environment", principal.environment);
  field("cluster", principal.hint);
  field("secret_name", principal.secret);
  field("authentication", principal.authentication);
  field("acls", principal.acls);
  field("asks_for_authorizer", principal.asks_for_authorizer);
  field("acls_location", principal.acls_span);
  field("more_acls", principal.gap);
}

void Fields(auto& field, Client& client) {
  field("role", client.role);
  field("name", client.name);
  field("location", client.span);
  field("library", client.library);
  field("maker", client.maker);
  field("usage", client.usage);
  field("user", client.login.name);
  field("transaction_id_prefix", client.transaction_id_prefix);
  field("settings", client.settings);
}

void Fields(auto& field, TopicRef& topic) { field("name", topic.name); }

void Fields(auto& field, Listener& listener) {
  field("name", listener.name);
  field("location", listener.span);
  field("client", listener.client);
  field("group", listener.group);
  field("topics", listener.topics);
  field("topics_location", listener.topics_span);
  field("pattern", listener.pattern);
  field("threads", listener.threads);
  field("threads_up_to_partitions", listener.capped_at_partitions);
  field("assigns_manually", listener.assigns_manually);
  field("share_group", listener.shares_partitions);
  field("not_counted", listener.is_doubted);
}

void Fields(auto& field, Send& send) {
  field("location", send.span);
  field("client", send.client);
  field("topic", send.topic.name);
  field("key", send.key_kind);
  field("names_partition", send.names_partition);
}

void Fields(auto& field, PartitionUse& use) {
  field("topic", use.topic.name);
  field("highest", use.highest);
  field("sends", use.is_send);
}

void Fields(auto& field, StreamsJoin& join) {
  field("location", join.span);
  field("left", join.left.name);
  field("right", join.right.name);
}

void Fields(auto& field, ExportedProgram& program) {
  Application& application = program.application;
  field("name", application.name);
  field("folder", application.folder);
  field("module", program.module);
  field("profiles", application.profiles);
  field("workload", application.workload_id);
  field("replicas", application.replicas);
  field("variable_prefix", program.variable_prefix);
  field("clients", application.clients);
  field("consumers", application.listeners);
  field("producers", application.sends);
  field("named_partitions", application.partition_uses);
  field("joins", application.joins);
  field("topics", application.topics);
}

void Fields(auto& field, Exported& exported) {
  field("topics", exported.topics);
  field("clusters", exported.clusters);
  field("workloads", exported.workloads);
  field("possible_workloads", exported.possible_workloads);
  field("principals", exported.principals);
  field("applications", exported.programs);
}

inline constexpr std::array kMakers = {&kFileMaker, &kCodeMaker, &kExportedMaker};

}  // namespace kafkalint::facts
