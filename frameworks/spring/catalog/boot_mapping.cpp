#include "frameworks/spring/catalog/boot_mapping.h"

namespace kafkalint {
namespace {

constexpr BootMapping kCommon[] = {
    {"bootstrap-servers", "bootstrap.servers"},
    {"client-id", "client.id"},
};

constexpr BootMapping kProducer[] = {
    {"acks", "acks"},
    {"batch-size", "batch.size"},
    {"bootstrap-servers", "bootstrap.servers"},
    {"buffer-memory", "buffer.memory"},
    {"client-id", "client.id"},
    {"compression-type", "compression.type"},
    {"key-serializer", "key.serializer"},
    {"retries", "retries"},
    {"value-serializer", "value.serializer"},
};

constexpr BootMapping kConsumer[] = {
    {"auto-commit-interval", "auto.commit.interval.ms"},
    {"auto-offset-reset", "auto.offset.reset"},
    {"bootstrap-servers", "bootstrap.servers"},
    {"client-id", "client.id"},
    {"enable-auto-commit", "enable.auto.commit"},
    {"fetch-max-wait", "fetch.max.wait.ms"},
    {"fetch-min-size", "fetch.min.bytes"},
    {"group-id", "group.id"},
    {"heartbeat-interval", "heartbeat.interval.ms"},
    {"isolation-level", "isolation.level"},
    {"key-deserializer", "key.deserializer"},
    {"value-deserializer", "value.deserializer"},
    {"max-poll-records", "max.poll.records"},
    {"max-poll-interval", "max.poll.interval.ms"},
};

constexpr BootMapping kAdmin[] = {
    {"client-id", "client.id"},
};

constexpr BootMapping kStreams[] = {
    {"application-id", "application.id"},
    {"bootstrap-servers", "bootstrap.servers"},
    {"cache-max-bytes-buffering", "cache.max.bytes.buffering"},
    {"cache-max-size-buffering", "cache.max.bytes.buffering"},
    {"state-store-cache-max-size", "statestore.cache.max.bytes"},
    {"client-id", "client.id"},
    {"replication-factor", "replication.factor"},
    {"state-dir", "state.dir"},
};

constexpr BootMapping kSsl[] = {
    {"ssl.key-password", "ssl.key.password"},
    {"ssl.key-store-certificate-chain", "ssl.keystore.certificate.chain"},
    {"ssl.key-store-key", "ssl.keystore.key"},
    {"ssl.key-store-location", "ssl.keystore.location"},
    {"ssl.key-store-password", "ssl.keystore.password"},
    {"ssl.key-store-type", "ssl.keystore.type"},
    {"ssl.trust-store-certificates", "ssl.truststore.certificates"},
    {"ssl.trust-store-location", "ssl.truststore.location"},
    {"ssl.trust-store-password", "ssl.truststore.password"},
    {"ssl.trust-store-type", "ssl.truststore.type"},
    {"ssl.protocol", "ssl.protocol"},
};

}  // namespace

std::span<const BootMapping> CommonMappings() { return kCommon; }

std::span<const BootMapping> MappingsOf(Role role) {
  if (role == Role::kProducer) return kProducer;
  if (role == Role::kConsumer) return kConsumer;
  if (role == Role::kStreams) return kStreams;
  return kAdmin;
}

std::span<const BootMapping> SslMappings() { return kSsl; }

}  // namespace kafkalint
