#include "kafka/catalog/other_keys.h"

#include <algorithm>
#include <span>

#include "kafka/catalog/catalog.h"
#include "kafka/catalog/java_constants.h"
#include "kafka/librdkafka/properties.h"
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

constexpr std::string_view kLibrdkafkaName = "librdkafka";
constexpr std::string_view kOldClients = "Kafka's clients before 2.0";

constexpr ForeignKey kForeignKeys[] = {
    {"auto.commit.enable", kOldClients, "enable.auto.commit"},
    {"batch.num.messages", kLibrdkafkaName, "batch.size"},
    {"block.on.buffer.full", kOldClients, "max.block.ms"},
    {"compression.codec", kLibrdkafkaName, "compression.type"},
    {"consumer.timeout.ms", kOldClients, ""},
    {"fetch.message.max.bytes", kLibrdkafkaName, "max.partition.fetch.bytes"},
    {"fetch.wait.max.ms", kLibrdkafkaName, "fetch.max.wait.ms"},
    {"key.serializer.class", kOldClients, "key.serializer"},
    {"max.in.flight", kLibrdkafkaName, "max.in.flight.requests.per.connection"},
    {"message.max.bytes", kLibrdkafkaName, "max.request.size"},
    {"message.send.max.retries", kLibrdkafkaName, "retries"},
    {"message.timeout.ms", kLibrdkafkaName, "delivery.timeout.ms"},
    {"metadata.broker.list", kLibrdkafkaName, "bootstrap.servers"},
    {"metadata.fetch.timeout.ms", kOldClients, "max.block.ms"},
    {"partitioner", kLibrdkafkaName, "partitioner.class"},
    {"producer.type", kOldClients, ""},
    {"queue.buffering.max.kbytes", kLibrdkafkaName, "buffer.memory"},
    {"queue.buffering.max.messages", kLibrdkafkaName, "buffer.memory"},
    {"queue.buffering.max.ms", kLibrdkafkaName, "linger.ms"},
    {"queued.max.messages.kbytes", kLibrdkafkaName, "fetch.max.bytes"},
    {"request.required.acks", kLibrdkafkaName, "acks"},
    {"sasl.mechanisms", kLibrdkafkaName, "sasl.mechanism"},
    {"sasl.password", kLibrdkafkaName, "sasl.jaas.config"},
    {"sasl.username", kLibrdkafkaName, "sasl.jaas.config"},
    {"serializer.class", kOldClients, "value.serializer"},
    {"socket.receive.buffer.bytes", kLibrdkafkaName, "receive.buffer.bytes"},
    {"socket.send.buffer.bytes", kLibrdkafkaName, "send.buffer.bytes"},
    {"socket.timeout.ms", kLibrdkafkaName, "request.timeout.ms"},
    {"ssl.ca.location", kLibrdkafkaName, "ssl.truststore.location"},
    {"ssl.ca.pem", kLibrdkafkaName, "ssl.truststore.certificates"},
    {"ssl.certificate.location", kLibrdkafkaName, "ssl.keystore.location"},
    {"ssl.certificate.pem", kLibrdkafkaName, "ssl.keystore.certificate.chain"},
    {"ssl.key.location", kLibrdkafkaName, "ssl.keystore.location"},
    {"ssl.key.pem", kLibrdkafkaName, "ssl.keystore.key"},
    {"timeout.ms", kOldClients, "request.timeout.ms"},
    {"topic.metadata.refresh.interval.ms", kLibrdkafkaName, "metadata.max.age.ms"},
    {"zookeeper.connect", kOldClients, "bootstrap.servers"},
};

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

const ForeignKey* FindForeignKey(std::string_view key) {
  static const std::vector<ForeignKey> kAll = [] {
    std::vector<ForeignKey> keys(std::begin(kForeignKeys), std::end(kForeignKeys));
    for (const Property& property : AllProperties()) {
      if (Contains(property.name, ".") && KeyHistory(property.name).empty())
        keys.push_back({property.name, kLibrdkafkaName});
    }
    return keys;
  }();
  const auto found = std::ranges::find(kAll, key, &ForeignKey::name);
  return found == kAll.end() ? nullptr : &*found;
}

std::vector<std::string> LibrdkafkaKeysFor(std::string_view java_key) {
  std::vector<std::string> keys;
  for (const ForeignKey& key : kForeignKeys) {
    if (key.origin == kLibrdkafkaName && key.java_key == java_key) keys.emplace_back(key.name);
  }
  return keys;
}

}  // namespace kafkalint
