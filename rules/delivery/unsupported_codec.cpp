#include <fmt/core.h>

#include <algorithm>

#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/feeds.h"

namespace kafkalint::unsupported_codec {
namespace {

/// The row by which the client lacks the codec; null where it may have it. An unknown release is taken for the newest.
const CodecSupport* Lack(const Client& client, const Value& codec) {
  const Version release = client.library.version.value_or(Version{INT32_MAX});
  for (const CodecSupport& row : client.library->codecs) {
    if (!codec.Is(row.codec) || !row.Covers(release)) continue;
    const bool is_lacking =
        row.packages.empty() || (client.packages && std::ranges::count(client.packages->codecs, row.codec) == 0);
    return is_lacking ? &row : nullptr;
  }
  return nullptr;
}

Value CodecOf(const Client& producer) {
  const Setting* of_streams =
      producer.role == Role::kStreams ? producer.settings.Find("producer.compression.type") : nullptr;
  return of_streams != nullptr ? of_streams->value : EffectiveValue(producer, "compression.type").value;
}

/// What the topic or its brokers make of every batch. Absent where they keep the producer's codec.
std::optional<Value> StoredCodec(const TopicRef& topic, const Client& consumer) {
  const Setting* stated = topic.declaration != nullptr ? topic.declaration->settings.Find("compression.type") : nullptr;
  const Cluster* cluster = consumer.cluster;
  if (stated == nullptr && cluster != nullptr && !cluster->brokers.empty())
    stated = cluster->brokers[0].settings.Find("compression.type");
  return stated != nullptr && !stated->value.Is("producer") ? std::optional(stated->value) : std::nullopt;
}

std::string_view UsualPackage(const CodecSupport& lack) { return Split(lack.packages, '|')[0]; }

Diagnostic AtDependency(const Application& application, const Client& client, const CodecSupport& lack) {
  const bool is_too_old = lack.packages.empty();
  const std::string_view library = client.library->title.empty() ? client.library->name : client.library->title;
  if (!lack.registry.empty()) {
    return {.severity = Severity::kWarning,
            .span = client.span,
            .subject = std::string(lack.codec),
            .message = fmt::format("{} needs a codec for it, which this program does not register", library),
            .label = fmt::format("without {}", lack.codec),
            .help = fmt::format("add {} to the dependencies, and set {}", UsualPackage(lack), lack.registry),
            .profiles = application.profiles};
  }
  return {.severity = is_too_old || client.packages->is_locked ? Severity::kError : Severity::kWarning,
          .span = client.packages ? client.packages->span : client.span,
          .subject = std::string(lack.codec),
          .message = is_too_old ? fmt::format("{} {} does not have it", library, MinorRelease(*client.library.version))
                                : fmt::format("{} needs {} for it, which is not among the dependencies", library,
                                              UsualPackage(lack)),
          .label = is_too_old ? "too old" : fmt::format("without {}", UsualPackage(lack)),
          .help = is_too_old ? fmt::format("upgrade {} to {} or later", library, MinorRelease(*lack.until))
                             : fmt::format("add {} to the dependencies", UsualPackage(lack)),
          .related = {{client.span, fmt::format("the {} is made here", RoleName(client.role))}},
          .profiles = application.profiles};
}

void CheckReader(const FedTopic& topic, Findings& findings) {
  const Client* consumer = ConsumerOf(topic);
  if (consumer == nullptr || consumer->library->codecs.empty()) return;
  std::optional<Value> codec = StoredCodec(*topic.topic, *consumer);
  std::optional<FaultyFeed> faulty;
  if (!codec) {
    faulty = FindFaultyFeed(topic, [&](const Feed& feed) {
      return ProducerOf(feed) != nullptr && Lack(*consumer, CodecOf(*ProducerOf(feed))) != nullptr;
    });
    if (faulty) codec = CodecOf(*ProducerOf(*faulty->feed));
  }
  const CodecSupport* lack = codec ? Lack(*consumer, *codec) : nullptr;
  if (lack == nullptr) return;
  Diagnostic finding = AtDependency(*topic.reader, *consumer, *lack);
  if (faulty && !faulty->feed->is_firm) finding.severity = Severity::kWarning;
  finding.message = fmt::format("topic \"{}\" is compressed with {}, and {}, so {} stops at the first such batch",
                                Display(topic.topic->name), lack->codec, finding.message, topic.listener->name);
  finding.help += ": another codec at the writer would not help with the batches that are already stored";
  finding.related.push_back({codec->span, "the codec is chosen here"});
  if (faulty) finding.related.push_back({faulty->feed->send->span, "sent here"});
  finding.related.push_back({topic.listener->topics_span, "read here"});
  finding.weight = 1;
  findings.push_back(std::move(finding));
}

void CheckProducer(const Application& application, const Client& producer, Findings& findings) {
  const Value codec = CodecOf(producer);
  const CodecSupport* lack = Lack(producer, codec);
  // A release that does not know the codec's name refuses the setting, which invalid-value reports.
  if (lack == nullptr || lack->packages.empty()) return;
  Diagnostic finding = AtDependency(application, producer, *lack);
  finding.message = fmt::format("the producer asks for {}, and {}, so {}", lack->codec, finding.message,
                                lack->registry.empty() ? "it cannot be created" : "each such send fails");
  finding.related.push_back({codec.span, "the codec is chosen here"});
  findings.push_back(std::move(finding));
}

void Check(const System& system, Findings& findings) {
  for (const FedTopic& topic : system.fed_topics) CheckReader(topic, findings);
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      if (!application.is_guess && client.role == Role::kProducer && client.packages)
        CheckProducer(application, client, findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "unsupported-codec",
    .severity = Severity::kError,
    .summary = "A client lacks the codec with which its topic is written.",
    .why =
        R"(A broker stores batches in the producer's codec, or in the one that the topic's `compression.type` names. Each
consumer must unpack them itself. kafka-python and aiokafka have only gzip built in, and need a package for each other
codec. Without it a consumer throws at the first such batch, and again after each restart. A producer that asks for the
codec cannot be created. The Java client before 2.1 has no zstd at all.

| Codec | kafka-python | aiokafka |
| --- | --- | --- |
| snappy | `python-snappy` | `cramjam`; in 0.8 `python-snappy` |
| lz4 | `lz4` | `cramjam`; before 0.11 `lz4` |
| zstd | `zstandard` | `cramjam`; in 0.8 `zstandard`. Later releases than 0.12 are not judged, as Python 3.14 has it |

KafkaJS has only gzip too. The program must put any other codec in `CompressionCodecs`. That is always a warning, as a
dependency may do so.

It is an error where a lock file lists all that is installed. It is a warning for a plain list such as
`requirements.txt`, as another dependency may bring the package. It is also a warning where producer and consumer have
only a topic's name and a developer's machine in common. Nothing is reported where the list includes another one.)",
    .exception = "Libraries for snappy compression codec not found",
    .bad = R"(-- audit.py --
from kafka import KafkaConsumer

consumer = KafkaConsumer("clicks", bootstrap_servers="kafka.example.com:9092", auto_offset_reset="earliest")
print(next(consumer).value)
-- topics.sh --
kafka-topics.sh --bootstrap-server kafka.example.com:9092 --create --topic clicks --config compression.type=snappy
-- poetry.lock --
[[package]]
name = "kafka-python"
version = "2.2.21"
)",
    .good = R"(-- poetry.lock --
[[package]]
name = "kafka-python"
version = "2.2.21"

[[package]]
name = "python-snappy"
version = "0.7.3"
)",
    .check = Check,
};

}  // namespace kafkalint::unsupported_codec
