#include <algorithm>
#include <set>
#include <utility>

#include "rules/delivery/payload/checks.h"
#include "rules/support/wire_formats.h"

namespace kafkalint::payload_type_mismatch {
namespace {

constexpr RecordPart kParts[] = {RecordPart::kKey, RecordPart::kValue};

/// The parts of topics for which another finding names the cause.
using Explained = std::set<std::pair<const TopicRef*, RecordPart>>;

bool Add(std::optional<Diagnostic> finding, Findings& findings) {
  if (!finding) return false;
  findings.push_back(*std::move(finding));
  return true;
}

void CheckApplication(const Programs& programs, const Application& application, Explained& explained,
                      Findings& findings) {
  for (const Send& send : application.sends) {
    for (const Payload& payload : send.client ? send.payloads : std::vector<Payload>()) {
      Add(payload.route == Payload::Route::kSerializerClass
              ? CheckSentType(programs, application, send, payload)
              : CheckSerializerFunction(application.clients[*send.client], send, payload),
          findings);
    }
  }
  for (const StreamsTopology& topology : application.topologies) CheckSerdeUses(application, topology, findings);
  for (const Listener& listener : application.listeners) {
    if (!listener.is_doubted) Add(CheckDeadLetterType(programs, application, listener), findings);
    const auto is_explained = [&](const TopicRef& topic) { return explained.contains({&topic, RecordPart::kValue}); };
    if (listener.retries || std::ranges::any_of(listener.topics, is_explained)) continue;
    if (!Add(CheckExpectedType(programs, application, listener), findings)) continue;
    for (const TopicRef& topic : listener.topics) explained.insert({&topic, RecordPart::kValue});
  }
}

void Check(const System& system, Findings& findings) {
  const Programs programs = ProgramsOf(system);
  Explained explained;
  for (const Flow& flow : Flows(system)) {
    for (const RecordPart part : kParts) {
      // wrong-serializer-kind reports it.
      if (FormatsDisagree(flow, part)) explained.insert({flow.topic, part});
    }
  }
  for (const Application& application : system.applications) {
    if (!application.is_guess) CheckApplication(programs, application, explained, findings);
  }
  for (const FedTopic& topic : system.fed_topics) {
    for (const RecordPart part : kParts) {
      if (topic.feeds.empty() || explained.contains({topic.topic, part})) continue;
      if (Add(CheckFormat(programs, topic, part), findings) || Add(CheckEnvelope(programs, topic, part), findings))
        continue;
      Add(CheckTypeHeader(programs, topic, part), findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "payload-type-mismatch",
    .severity = Severity::kError,
    .summary = "A key or value cannot pass its serializer or serde, or a consumer cannot read what is written.",
    .why = R"(Settings name serializers, so no compiler compares them with the code. The first record shows the fault.

- **A send.** Boot's default `StringSerializer` throws on any object. kafka-python and aiokafka take only bytes unless
  they have a serializer. Cloud Stream hands its serializer bytes, unless native encoding is on.
- **A listener.** Its parameter is of a class that its deserializer does not make, and nothing converts it.
- **A connector.** Its converter, or its worker's, takes another format than the topic's other end. `JsonConverter`
  also wants a schema in each record, unless `schemas.enable` is false.
- **Dead letters.** The recoverer's template cannot write the failed record's value, or its raw bytes.
- **Two programs.** One writes a long and the other reads text, or one writes Avro and the other reads JSON.
- **A type header.** Spring's JSON serializer writes the sender's class into a header. The header outranks the
  consumer's default type, so a consumer with its own copy of the class fails on every record. Without a header it
  needs a default type.
- **Kafka Streams.** An operator that may change a type forgets the serde, and the next store or topic gets the
  default. From 3.0 on there is no default unless the settings name one.

It is an error where the real software throws. It is a warning where records are only garbled, where the code does not
show that there is a key, for dead letters, and for Confluent's serializers. It is also a warning where two programs
have only a topic's name and a developer's machine in common, or where another writer of the topic fits.

Nothing is reported for a type such as `Object`, for a serializer that is not known, or behind an interceptor or a
message converter. [Payloads](../payloads.md) has the details.)",
    .exception =
        "Can't convert value of class java.lang.Long to class "
        "org.apache.kafka.common.serialization.StringSerializer specified in value.serializer",
    .bad = R"(-- src/main/java/Meter.java --
import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

public class Meter {
  public static void main(String[] args) throws Exception {
    Properties settings = new Properties();
    settings.load(Meter.class.getResourceAsStream("/meter.properties"));
    try (KafkaProducer<String, Long> producer = new KafkaProducer<>(settings)) {
      producer.send(new ProducerRecord<>("readings", "hall", System.nanoTime())).get();
    }
  }
}
-- src/main/resources/meter.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
)",
    .good = R"(-- src/main/resources/meter.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.LongSerializer
)",
    .check = Check,
};

}  // namespace kafkalint::payload_type_mismatch
