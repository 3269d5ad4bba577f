#include "kafka/catalog/other_keys.h"

#include <algorithm>
#include <span>

#include "kafka/catalog/catalog.h"
#include "kafka/catalog/java_constants.h"
#include "model/text.h"

namespace kafkalint {
namespace {

// In these lists a name that ends in a dot or an underscore is a prefix.
constexpr std::string_view kClientKeys[] = {
    // Kafka's own classes read these from the raw settings.
    "config.providers", "config.providers.", "key.serializer.encoding", "value.serializer.encoding",
    "serializer.encoding", "key.deserializer.encoding", "value.deserializer.encoding", "deserializer.encoding",
    "default.list.key.serde.inner", "default.list.key.serde.type", "default.list.value.serde.inner",
    "default.list.value.serde.type", "windowed.inner.class.serde", "windowed.inner.serializer.class",
    "windowed.inner.deserializer.class", "window.size.ms", "metrics.context.", "metrics.jmx.", "internal.", "__",
    // Schema registries.
    "schema.registry.", "basic.auth.", "bearer.auth.", "rule.executors.", "rule.actions.", "request.header.",
    "apicurio.", "confluent.", "schemaAutoRegistrationEnabled", "registry.name",
    // Cloud providers' logins, Strimzi's OAuth and tracing agents.
    "aws.", "awsRegion", "azure.", "oauth.", "otel.", "opentracing.", "strimzi."};

constexpr std::string_view kStreamsKeys[] = {"client.tag.", "rocksdb.", "spring.cloud.stream."};

constexpr std::string_view kBrokerKeys[] = {
    "listener.name.", "config.providers", "config.providers.", "metrics.context.", "metrics.jmx.",
    // Authorizers, reporters and tiered storage.
    "super.users", "allow.everyone.if.no.acl.found", "authorizer.", "opa.", "ranger.", "ldap.", "kafka.metrics.",
    "kafka.csv.metrics.", "kafka.prometheus.", "prometheus.", "cruise.control.", "client.quota.callback.",
    "remote.log.metadata.", "rsm.config.", "rlmm.config.",
    // Vendors' brokers and operators.
    "confluent.", "kafka.rest.", "strimzi.", "oauth.", "automq.", "s3.", "elasticstream.", "autobalancer.",
    "remote.log.msk."};

constexpr std::string_view kTopicKeys[] = {
    // Confluent, Amazon MSK, Aiven, AutoMQ, WarpStream and Redpanda.
    "confluent.",
    "remote.log.msk.",
    "diskless.",
    "inkless.",
    "automq.",
    "elasticstream.",
    "warpstream.",
    "redpanda.",
    "retention.local.target.",
    "initial.retention.local.target.",
    "write.caching",
    "flush.bytes",
    "compaction.strategy"};

bool IsPrefix(std::string_view name) { return name.ends_with('.') || name.ends_with('_'); }

bool Lists(std::span<const std::string_view> names, std::string_view key) {
  return std::ranges::any_of(
      names, [&](std::string_view name) { return IsPrefix(name) ? key.starts_with(name) : key == name; });
}

std::span<const std::string_view> ListedKeys(Role role) {
  if (role == Role::kTopic) return kTopicKeys;
  if (role == Role::kBroker) return kBrokerKeys;
  return kClientKeys;
}

}  // namespace

std::vector<std::string_view> PluginKeys(Role role) {
  std::vector<std::string_view> keys;
  std::ranges::remove_copy_if(ListedKeys(role), std::back_inserter(keys), IsPrefix);
  if (role == Role::kTopic || role == Role::kBroker) return keys;
  for (const NamedConstant& constant : GeneratedConstants()) {
    if (constant.value.starts_with("spring.")) keys.push_back(constant.value);
  }
  for (const NamedConstant& constant : ConfluentConstants()) keys.push_back(constant.value);
  return keys;
}

bool IsPluginKey(Role role, std::string_view key) {
  return Lists(ListedKeys(role), key) || (role == Role::kStreams && Lists(kStreamsKeys, key)) ||
         Lists(PluginKeys(role), key);
}

}  // namespace kafkalint
