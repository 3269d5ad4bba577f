#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "rules/support/fixes.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::uncommitted_reads {
namespace {

/// One end of a topic.
struct End {
  const Application* application = nullptr;
  const Client* client = nullptr;
  const TopicRef* topic = nullptr;
  Span span;
  /// Null for a reader, and for a sink of Streams.
  const Send* send = nullptr;
};

using WritesByTopic = std::multimap<std::string_view, End>;

WritesByTopic AllWrites(const System& system) {
  WritesByTopic writes;
  for (const Application& application : system.applications) {
    const auto add = [&](std::optional<std::size_t> client, const TopicRef& topic, Span span, const Send* send) {
      if (client && topic.name.IsKnown() && !application.is_guess)
        writes.emplace(topic.name.text, End{&application, &application.clients[*client], &topic, span, send});
    };
    for (const Send& send : application.sends) add(send.client, send.topic, send.span, &send);
    for (const StreamsTopology& topology : application.topologies) {
      for (const StreamsTopic& each : topology.topics) {
        if (each.kind == StreamsTopic::Kind::kSink) add(topology.client, each.topic, each.span, nullptr);
      }
    }
  }
  return writes;
}

bool HaveSameBrokers(const Client& one, const Client& other) {
  if (one.cluster != nullptr && other.cluster != nullptr) return one.cluster == other.cluster;
  const Setting* ours = FindSetting(one, "bootstrap.servers");
  const Setting* theirs = FindSetting(other, "bootstrap.servers");
  return ours != nullptr && theirs != nullptr && ours->value.IsKnown() && theirs->value.Is(ours->value.text);
}

/// Linking finds the sends that feed a topic. For a sink, and within one folder, the same brokers are enough.
bool Reaches(const End& write, const End& read, const std::vector<Feed>& feeds) {
  if (write.application->folder == read.application->folder && write.application->name == read.application->name)
    return write.application == read.application;
  if (write.topic->declaration != nullptr && read.topic->declaration != nullptr)
    return write.topic->declaration == read.topic->declaration;
  if (write.send != nullptr && std::ranges::count(feeds, write.send, &Feed::send) > 0) return true;
  return (write.send == nullptr || write.application->folder == read.application->folder) &&
         HaveSameBrokers(*write.client, *read.client);
}

/// Streams passes the setting on to its consumer, unless exactly-once replaces it.
Effective IsolationOf(const Client& reader) {
  if (reader.role != Role::kStreams) return EffectiveValue(reader, reader.library->transactions.isolation);
  if (!EffectiveValue(reader, "processing.guarantee").Is("at_least_once")) return {};
  for (const char* key : {"main.consumer.isolation.level", "consumer.isolation.level"}) {
    if (reader.settings.Find(key) != nullptr) return EffectiveValue(reader, key);
  }
  return EffectiveValue(reader.settings, Role::kConsumer, reader.library.version, "isolation.level");
}

std::optional<Fix> IsolationFix(const System& system, const End& read, const Effective& isolation) {
  const std::string committed(read.client->library->transactions.committed);
  const FrameworkAdvice* advice = AdviceForOwn(*read.client);
  if (advice == nullptr || read.client->role != Role::kConsumer || isolation.value.span.InSource()) return std::nullopt;
  const std::optional<Change> change =
      advice->add_consumer_setting(system, *read.application, *read.client, isolation.key, committed);
  if (!change) return std::nullopt;
  return Fix{.title = fmt::format("set {} to {}", change->to, committed), .changes = {*change}};
}

void CheckRead(const System& system, const WritesByTopic& writes, const FedTopic& fed, Findings& findings) {
  const End read{fed.reader, &fed.reader->clients[*fed.listener->client], fed.topic};
  const std::string& topic = read.topic->name.text;
  const auto [first, last] = writes.equal_range(topic);
  const auto found = std::find_if(first, last, [&](const auto& entry) {
    return TransactionsOf(*entry.second.client) && Reaches(entry.second, read, fed.feeds);
  });
  if (found == last) return;
  const TransactionKeys& keys = read.client->library->transactions;
  const Effective isolation = IsolationOf(*read.client);
  if (!isolation.Is(keys.uncommitted)) return;
  findings.push_back(
      {.span = isolation.value.span.InSource() ? isolation.value.span : read.topic->name.span,
       .subject = topic,
       .message = fmt::format(R"(topic "{}" is written in transactions, and {} also delivers the aborted ones)", topic,
                              Describe(isolation)),
       .help = fmt::format("set {} to {}", isolation.key, keys.committed),
       .related = {{TransactionsOf(*found->second.client)->span, "transactions are turned on here"},
                   {found->second.span, "written here"}},
       .profiles = read.application->profiles,
       .fix = IsolationFix(system, read, isolation)});
}

void Check(const System& system, Findings& findings) {
  const WritesByTopic writes = AllWrites(system);
  for (const FedTopic& fed : system.fed_topics) {
    if (fed.listener->client && !fed.listener->shares_partitions) CheckRead(system, writes, fed, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "uncommitted-reads",
    .severity = Severity::kWarning,
    .summary = "A topic is written in transactions and read without waiting for them.",
    .why = R"(Most consumers have the `isolation.level` `read_uncommitted` by default, so they also get the records of
transactions that are still open or were aborted. The producer's transactions then protect nothing. librdkafka's default
is `read_committed`.

It is reported where the topic's writer is in view: a producer with a transactional id, Spring's `transaction-id-prefix`,
or a Streams application with exactly-once. A writer in another program counts where it is linked to the reader, as
`docs/inputs.md` describes. The setting can be changed one consumer at a time.)",
    .bad = R"(-- src/main/java/com/example/Orders.java --
package com.example;

import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.stereotype.Component;

@Component
public class Orders {
  private final KafkaTemplate<String, String> template;

  Orders(KafkaTemplate<String, String> template) {
    this.template = template;
  }

  @KafkaListener(topics = "orders")
  void bill(String order) {
    template.send("invoices", order);
  }

  @KafkaListener(topics = "invoices", groupId = "mail")
  void mail(String invoice) {}
}
-- src/main/resources/application.properties --
spring.kafka.consumer.group-id=billing
spring.kafka.producer.transaction-id-prefix=billing-${HOSTNAME}-
)",
    .good = R"(-- src/main/resources/application.properties --
spring.kafka.consumer.group-id=billing
spring.kafka.producer.transaction-id-prefix=billing-${HOSTNAME}-
spring.kafka.consumer.isolation-level=read_committed
)",
    .check = Check,
};

}  // namespace kafkalint::uncommitted_reads
