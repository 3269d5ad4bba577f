#include <fmt/core.h>

#include "kafka/broker/cluster_settings.h"
#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "kafka/library/releases.h"
#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::null_key_to_compacted_topic {
namespace {

/// An interceptor can add a key, and a serializer of the project's own can make bytes of null.
bool MayAddKey(const Client& producer) {
  const Setting* serializer = producer.settings.Find(producer.library->producers.key_serializer_key);
  return producer.settings.Find("interceptor.classes") != nullptr ||
         (serializer != nullptr && serializer->value.IsKnown() &&
          !serializer->value.text.starts_with("org.apache.kafka.") &&
          !serializer->value.text.starts_with("org.springframework.") &&
          !serializer->value.text.starts_with("io.confluent."));
}

void CheckSend(const Application& application, const Send& send, Findings& findings) {
  const Topic* topic = send.topic.declaration;
  if (send.key_kind != KeyKind::kNull || topic == nullptr ||
      (send.client && MayAddKey(application.clients[*send.client])))
    return;
  const Effective policy = TopicValue(*topic, topic->cluster, "cleanup.policy");
  if (!policy.value.IsKnown() || !Contains(policy.value.text, "compact")) return;
  findings.push_back(
      {.severity = Severity::kError,
       .span = send.span,
       .subject = send.topic.name.text,
       .message = fmt::format(R"(this record has no key and topic "{}" is compacted, so the broker refuses it)",
                              send.topic.name.text),
       .label = "no key",
       .help = "give the record a key, or set the topic's cleanup.policy to delete (records older than retention.ms "
               "are then lost)",
       .related = {{policy.value.span, "the topic is compacted"}},
       .profiles = application.profiles});
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const Send& send : application.sends) CheckSend(application, send, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "null-key-to-compacted-topic",
    .severity = Severity::kError,
    .summary = "A record without a key is sent to a compacted topic.",
    .why = R"(Compaction keeps the last record of each key, so the broker refuses every record that has none, with
`compact,delete` too. A producer that does not look at the result of `send` loses them without a word.)",
    .exception = "org.apache.kafka.common.InvalidRecordException: Compacted topic cannot accept message without key",
    .bad = R"(-- src/main/java/Seeder.java --
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.serialization.StringSerializer;

public class Seeder {
  public static void main(String[] args) throws Exception {
    Map<String, Object> settings = Map.of("bootstrap.servers", "kafka.example.com:9092");
    try (var admin = Admin.create(settings);
        var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      NewTopic topic = new NewTopic("prices", 3, (short) 1).configs(Map.of("cleanup.policy", "compact"));
      admin.createTopics(List.of(topic)).all().get();
      producer.send(new ProducerRecord<>("prices", "4.99")).get();
    }
  }
}
)",
    .good = R"(-- src/main/java/Seeder.java --
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.serialization.StringSerializer;

public class Seeder {
  public static void main(String[] args) throws Exception {
    Map<String, Object> settings = Map.of("bootstrap.servers", "kafka.example.com:9092");
    try (var admin = Admin.create(settings);
        var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      NewTopic topic = new NewTopic("prices", 3, (short) 1).configs(Map.of("cleanup.policy", "compact"));
      admin.createTopics(List.of(topic)).all().get();
      producer.send(new ProducerRecord<>("prices", "sku-17", "4.99")).get();
    }
  }
}
)",
    .check = Check,
};

}  // namespace kafkalint::null_key_to_compacted_topic
