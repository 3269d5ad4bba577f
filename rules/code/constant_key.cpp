#include <fmt/core.h>

#include <algorithm>

#include "kafka/partition/client_partitioner.h"
#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::constant_key {
namespace {

void CheckSend(const Application& application, const Send& send, Findings& findings) {
  const std::int64_t partitions = send.topic.partitions.AsInteger().value_or(0);
  if (send.key_kind != KeyKind::kConstant || !send.in_loop || send.names_partition || partitions < 2) return;
  if (send.client &&
      PartitioningOf(application.clients[*send.client], send.topic.name).kind != Partitioning::Kind::kHashesKey)
    return;
  const auto has_other_key = [&](const Send& other) {
    return other.topic.name.Is(send.topic.name.text) &&
           !(other.key_kind == KeyKind::kConstant && other.key.text == send.key.text);
  };
  if (std::ranges::any_of(application.sends, has_other_key)) return;
  findings.push_back(
      {.severity = Severity::kWarning,
       .span = send.span.Contains(send.key.span) ? send.key.span : send.span,
       .subject = send.topic.name.text,
       .message = fmt::format(
           R"(every record of this loop has the same key, so one of the {} partitions of "{}" takes them all)",
           partitions, send.topic.name.text),
       .label = "the key never changes",
       .help = "use something that differs between records as the key, or no key if their order does not matter",
       .related = {{send.topic.partitions.span, Counted(partitions, "partition")}, {send.key.span, "the key"}},
       .profiles = application.profiles});
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const Send& send : application.sends) CheckSend(application, send, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "constant-key",
    .severity = Severity::kWarning,
    .summary = "A loop sends every record with one constant key to a topic of several partitions.",
    .why =
        R"(The key chooses the partition, so all those records go to one. One broker stores them and one consumer of each
group reads them, however many there are.

A send that names its partition, a producer with its own partitioner, and an application that also sends other keys to
the topic are not reported.)",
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
      NewTopic topic = new NewTopic("orders", 8, (short) 1);
      admin.createTopics(List.of(topic)).all().get();
      for (String id : args) producer.send(new ProducerRecord<>("orders", "order", id));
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
      NewTopic topic = new NewTopic("orders", 8, (short) 1);
      admin.createTopics(List.of(topic)).all().get();
      for (String id : args) producer.send(new ProducerRecord<>("orders", id, "created"));
    }
  }
}
)",
    .check = Check,
};

}  // namespace kafkalint::constant_key
