#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "kafka/broker/cluster_settings.h"
#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::record_size_mismatch {
namespace {

constexpr std::int64_t kJavaDefault = 1'048'576;
constexpr std::string_view kTopicLimit = "max.message.bytes";

/// Null unless it is above what a producer allows by default.
const Setting* RaisedLimit(const Client& client) {
  if (client.usage == Usage::kUnused || (client.role != Role::kProducer && client.role != Role::kStreams))
    return nullptr;
  const Setting* limit = client.settings.Find("producer.max.request.size");
  if (limit == nullptr) limit = FindSetting(client, client.library->producers.size_limit_key);
  return limit != nullptr && limit->value.AsInteger() > kJavaDefault ? limit : nullptr;
}

void Report(const Application& application, const Client& client, const Effective& limit, const Send* send,
            Findings& findings) {
  const Setting& raised = *RaisedLimit(client);
  if (!limit.AsInteger() || raised.value.AsInteger() <= limit.AsInteger()) return;
  const Setting* codec = FindSetting(client, "compression.type");
  const bool compresses = codec != nullptr && !codec->value.Is("none");
  const std::string owner =
      limit.key == kTopicLimit && send != nullptr ? fmt::format("topic \"{}\"", send->topic.name.text) : "the broker";
  Diagnostic& finding = findings.emplace_back(Diagnostic{
      .severity = compresses ? Severity::kInfo : Severity::kWarning,
      .span = raised.value.span,
      .subject = raised.key,
      .message =
          fmt::format("{} ({}) is above {} of {}, so larger records are sent and then refused{}", raised.key,
                      raised.value.text, Describe(limit), owner, compresses ? " unless they compress to fit" : ""),
      .label = fmt::format("only {} bytes get through", limit.value.text),
      .help = fmt::format("raise max.message.bytes on the topic, or message.max.bytes on the broker, to {}",
                          raised.value.text),
      .profiles = application.profiles,
      .weight = -*limit.AsInteger()});
  AddPlaces(finding.related, raised.value, raised.key);
  AddBrokerValue(finding.related, limit, client.cluster);
  if (send == nullptr) return;
  finding.related.push_back({send->span, "sent here"});
  if (send->topic.declaration != nullptr) finding.related.push_back({send->topic.declaration->span, "the topic"});
}

/// A producer that is shared by several topics needs only one of them to take its large records.
void CheckProducer(const Application& application, const Client& client,
                   const std::map<const Cluster*, std::int64_t>& roomiest, Findings& findings) {
  const Send* best_send = nullptr;
  std::optional<Effective> best;
  bool has_unseen_topics = false;
  for (const Send& send : application.sends) {
    if (send.client && &application.clients[*send.client] != &client) continue;
    const Topic* topic = send.topic.declaration;
    has_unseen_topics = has_unseen_topics || (topic == nullptr && !send.topic.auto_created);
    const Effective limit =
        topic != nullptr ? TopicValue(*topic, topic->cluster != nullptr ? topic->cluster : client.cluster, kTopicLimit)
                         : ClusterValue(client.cluster, "message.max.bytes");
    if (!limit.AsInteger()) return;
    if (!best || limit.AsInteger() > best->AsInteger()) std::tie(best, best_send) = std::pair(limit, &send);
  }
  const auto room = roomiest.find(client.cluster);
  if ((!best || has_unseen_topics) && room != roomiest.end() && room->second >= RaisedLimit(client)->value.AsInteger())
    return;
  Report(application, client, best.value_or(ClusterValue(client.cluster, "message.max.bytes")), best_send, findings);
}

void Check(const System& system, Findings& findings) {
  std::map<const Cluster*, std::int64_t> roomiest;
  for (const DeclaredTopic& declared : DeclaredTopics(system)) {
    const Setting* limit = declared.topic.settings.Find(kTopicLimit);
    if (limit == nullptr && declared.topic.settings.visibility() != Visibility::kOpen) continue;
    std::int64_t& room = roomiest[declared.topic.cluster];
    room = std::max(room, limit == nullptr ? INT64_MAX : limit->value.AsInteger().value_or(INT64_MAX));
  }
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      if (RaisedLimit(client) != nullptr) CheckProducer(application, client, roomiest, findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "record-size-mismatch",
    .severity = Severity::kWarning,
    .summary = "A producer's raised size limit is above that of its topics or its broker.",
    .why =
        R"(Raising `max.request.size` only lets the producer try. The broker applies the topic's `max.message.bytes`, or
its own `message.max.bytes` of about 1 MiB, so small records pass the tests and the first large one fails with
RecordTooLargeException.

It is silent where any topic that the producer writes to has the room. It is an info for a producer that compresses, as
the broker measures a batch after compression.)",
    .bad = R"(-- compose.yaml --
services:
  kafka:
    image: apache/kafka:3.9.1
    ports: ["9092:9092"]
-- producer.properties --
bootstrap.servers=localhost:9092
max.request.size=10485760
-- create-topics.sh --
kafka-topics.sh --bootstrap-server localhost:9092 --create --topic scans --partitions 3
)",
    .good = R"(-- create-topics.sh --
kafka-topics.sh --bootstrap-server localhost:9092 --create --topic scans --partitions 3 \
  --config max.message.bytes=10485760
)",
    .check = Check,
};

}  // namespace kafkalint::record_size_mismatch
