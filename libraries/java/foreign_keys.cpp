#include "libraries/java/foreign_keys.h"

#include <algorithm>

#include "kafka/catalog/catalog.h"
#include "libraries/librdkafka/properties.h"
#include "model/text.h"

namespace kafkalint::java_client {
namespace {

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

std::string_view UnitOf(std::string_view key) {
  for (const std::string_view unit : {"kbytes", "bytes", "ms", "seconds", "minutes", "hours"}) {
    if (key.ends_with(unit)) return unit;
  }
  return "";
}

}  // namespace

const ForeignKey* FindForeignKey(std::string_view key) {
  static const std::vector<ForeignKey> kAll = [] {
    std::vector<ForeignKey> keys(std::begin(kForeignKeys), std::end(kForeignKeys));
    for (const librdkafka::Property& property : librdkafka::AllProperties()) {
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

bool TakesSameValue(std::string_view written, std::string_view counterpart) {
  // Without a unit to go by, two libraries' keys may take quite different values, as a password and a JAAS line do.
  static constexpr std::string_view kSynonyms[] = {
      "auto.commit.enable", "compression.codec",    "max.in.flight",         "message.send.max.retries",
      "message.max.bytes",  "metadata.broker.list", "request.required.acks", "sasl.mechanisms"};
  const bool needs_unit = FindForeignKey(written) != nullptr;
  return std::ranges::count(kSynonyms, written) > 0 ||
         (UnitOf(written) == UnitOf(counterpart) && !(needs_unit && UnitOf(counterpart).empty()));
}

}  // namespace kafkalint::java_client
