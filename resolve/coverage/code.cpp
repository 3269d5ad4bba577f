#include <algorithm>
#include <cctype>

#include "model/path.h"
#include "model/text.h"
#include "resolve/code/client_api.h"
#include "resolve/coverage/choices.h"
#include "resolve/coverage/searches.h"
#include "resolve/coverage/text_lines.h"

namespace kafkalint {
namespace {

/// A library in a language that is read.
struct KnownLibrary {
  std::string_view reader;
  std::string_view name;
  /// Choices of what an import of it holds, and of what its package's name holds.
  std::string_view imports;
  std::string_view packages;
  bool is_read = false;
};

/// The first row that fits counts. Other languages' readers name their own libraries.
constexpr KnownLibrary kKnownLibraries[] = {
    {"jvm", "Quarkus or SmallRye", "io.quarkus.kafka|smallrye.reactive.messaging.kafka", "io.quarkus:|io.smallrye",
     true},
    {"jvm", "Micronaut", "io.micronaut.configuration.kafka", "io.micronaut", true},
    {"jvm", "Reactor Kafka", " reactor.kafka.|kafka.core.reactive.", ":reactor-kafka|binder-kafka-reactive", true},
    {"jvm", "Spring Integration", "springframework.integration.kafka", ":spring-integration-kafka"},
    {"jvm", "Vert.x", "io.vertx.kafka|io.vertx.mutiny.kafka|io.vertx.reactivex.kafka|io.vertx.rxjava3.kafka",
     "io.vertx:", true},
    {"jvm", "Camel", "camel.component.kafka", "org.apache.camel"},
    {"jvm", "Flink", "flink.connector.kafka|flink.streaming.connectors.kafka", "org.apache.flink:"},
    {"jvm", "Spark", "spark.streaming.kafka", "org.apache.spark:"},
    {"jvm", "Beam", "beam.sdk.io.kafka", "org.apache.beam:"},
    {"jvm", "Storm", "apache.storm.kafka", "org.apache.storm:"},
    {"jvm", "Akka or Pekko", " akka.kafka|pekko.kafka", "com.typesafe.akka:|org.apache.pekko:"},
    {"jvm", "Kafka's old Scala client", " kafka.javaapi.| kafka.consumer.ConsumerConfig| kafka.producer.KeyedMessage"},
    {"jvm", "Spring Kafka", "org.springframework.kafka.", "org.springframework.kafka:|org.springframework.boot:", true},
    {"jvm", "Spring Cloud Stream", "", "org.springframework.cloud:", true},
    {"jvm", "Kafka's Java client", "org.apache.kafka.clients.|org.apache.kafka.streams.", "org.apache.kafka:", true},
    {"python", "FastStream", "", "faststream[", true},
    {"python", "pykafka", "pykafka", "pykafka"},
    {"python", "Faust", "", "faust", true},
    {"python", "Quix Streams", "quixstreams", "quixstreams"},
    {"python", "Flink", "pyflink.datastream.connectors.kafka"},
    {"python", "Bytewax", "bytewax.connectors.kafka", "bytewax["},
    {"python", "Airflow", "providers.apache.kafka", "apache-airflow"},
    {"python", "kafka-python", "", "kafka-python|kafka_python", true},
    {"python", "confluent-kafka", "", "confluent-kafka", true},
    {"csharp", "KafkaFlow", " KafkaFlow", "KafkaFlow"},
    {"csharp", "MassTransit", "MassTransit.KafkaIntegration", "MassTransit.Kafka"},
    {"csharp", "Streamiz", " Streamiz.Kafka", "Streamiz.Kafka"},
    {"csharp", "Silverback", "Silverback.Messaging.Configuration.Kafka", "Silverback.Integration.Kafka"},
    {"csharp", "Wolverine", " Wolverine.Kafka", "WolverineFx.Kafka"},
    {"csharp", "kafka-net", " KafkaNet", "kafka-net"},
    {"go", "Goka", "lovoo/goka", "lovoo/goka"},
    {"go", "Go CDK", "kafkapubsub", "kafkapubsub"},
    {"rust", "rskafka", "rskafka", "rskafka"},
    {"rust", "samsa", " samsa::", "samsa"},
};

/// A call or an annotation that should have given a client or a listener.
struct MakerCall {
  /// Choices of what the file must import.
  std::string_view imports;
  std::string_view names;
  unsigned yields = UsedPlaces::kClient | UsedPlaces::kListener;
};

constexpr MakerCall kMakerCalls[] = {
    {"apache.kafka.clients.consumer.Kafka|apache.kafka.clients.consumer.*", "KafkaConsumer|KafkaShareConsumer"},
    {"apache.kafka.clients.producer.Kafka|apache.kafka.clients.producer.*", "KafkaProducer"},
    {"io.vertx.", "KafkaConsumer.create|KafkaProducer.create"},
    {"apache.kafka.streams.", "KafkaStreams"},
    {"springframework.kafka.annotation.", "@KafkaListener", UsedPlaces::kListener},
    {"springframework.kafka.",
     "ConcurrentMessageListenerContainer|KafkaMessageListenerContainer|MethodKafkaListenerEndpoint|.createContainer",
     UsedPlaces::kListener},
    {"io.micronaut.configuration.kafka.", "@KafkaListener"},
    {"reactor.kafka.", "KafkaReceiver.create|KafkaSender.create"},
    {"kafka.core.reactive.", "ReactiveKafkaConsumerTemplate|ReactiveKafkaProducerTemplate"},
    {"from kafka|import kafka", "KafkaConsumer|KafkaProducer"},
    {"aiokafka", "AIOKafkaConsumer|AIOKafkaProducer"},
    {"confluent_kafka", "Consumer|Producer|DeserializingConsumer|SerializingProducer|AvroConsumer|AvroProducer"},
    {"/confluent-kafka-go", "kafka.NewConsumer|kafka.NewProducer"},
    {"segmentio/kafka-go", "kafka.NewReader|kafka.NewWriter"},
    {"/sarama", "sarama.NewConsumerGroup|sarama.NewConsumer|sarama.NewSyncProducer|sarama.NewAsyncProducer"},
    {"/watermill-kafka", "kafka.NewSubscriber|kafka.NewPublisher"},
    {"Confluent.Kafka", "ConsumerBuilder|ProducerBuilder"},
    {"twmb/franz-go", "kgo.NewClient"},
    {"rdkafka", "rd_kafka_new|KafkaConsumer::create|Producer::create"},
};

bool IsNameLetter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// The name around `part`, which is a view into `line`.
std::string_view NameAround(std::string_view line, std::string_view part) {
  const auto is_in_name = [](char c) { return IsNameLetter(c) || Contains("@/.:-\\", {&c, 1}); };
  auto begin = static_cast<std::size_t>(part.data() - line.data());
  std::size_t end = begin + part.size();
  while (begin < end && line[begin] == ' ') ++begin;
  while (begin > 0 && is_in_name(line[begin]) && is_in_name(line[begin - 1])) --begin;
  while (end < line.size() && is_in_name(line[end])) ++end;
  while (end > begin + 1 && !IsNameLetter(line[end - 1])) --end;
  return line.substr(begin, end - begin);
}

std::optional<std::string_view> FindChoiceIn(std::string_view line, std::string_view choices) {
  std::size_t at = std::string_view::npos;
  std::size_t size = 0;
  AnyChoice(choices, [&](std::string_view word) {
    size = word.size();
    return (at = line.find(word)) != std::string_view::npos;
  });
  return at != std::string_view::npos ? std::optional(line.substr(at, size)) : std::nullopt;
}

/// The name that a call or an annotation has at `name`: type arguments and a parenthesis follow, and it defines
/// nothing.
bool IsCallAt(std::string_view text, std::string_view name) {
  const auto at = static_cast<std::size_t>(name.data() - text.data());
  const std::string_view before = text.substr(0, at);
  if (!before.empty() && IsNameLetter(before.back()) && IsNameLetter(name.front())) return false;
  if (AnyChoice("def |class |fun ", [before](std::string_view word) { return before.ends_with(word); })) return false;
  std::string_view after = text.substr(at + name.size(), 200);
  for (int depth = 0; !after.empty() && (depth > 0 || after.front() == '<'); after.remove_prefix(1))
    depth += static_cast<int>(after.front() == '<') - static_cast<int>(after.front() == '>');
  return after.starts_with('(');
}

void SearchMakerCalls(const GapSearch& search, const TextLines& text, std::string_view imports) {
  for (const MakerCall& call : kMakerCalls) {
    if (search.used.InFile(search.file.id, call.yields) || !HasChoice(imports, call.imports)) continue;
    // These listen only by way of another class, which may override them.
    if (call.names.starts_with('@') && HasChoice(text.text(), "interface |annotation class|abstract class")) continue;
    AnyChoice(call.names, [&](std::string_view name) {
      if (name == Stem(search.file.path)) return false;
      std::optional<std::string_view> found = text.Find(name);
      while (found && !IsCallAt(text.text(), *found)) found = text.Find(name, text.SpanOf(*found).end);
      if (found) search.Add(Gap::Kind::kClient, name.substr(name.starts_with('.') ? 1 : 0), text.SpanOf(*found));
      return found.has_value();
    });
  }
}

/// One of the libraries that describe themselves, as in `from kafka import` and not in `from kafka_helpers import`.
std::optional<std::string_view> FindReadLibrary(std::string_view line, std::span<const std::string_view> words) {
  for (const std::string_view word : words) {
    // A variable may be named after the package that stands in quotes.
    const std::size_t quoted = line.find(word, line.find_first_of("'\""));
    const std::size_t at = quoted != std::string_view::npos ? quoted : line.find(word);
    const std::size_t end = at + word.size();
    if (at == std::string_view::npos || (Contains(word, " ") && end < line.size() && IsNameLetter(line[end]))) continue;
    return line.substr(at, word.size()).substr(word.find(' ') + 1);
  }
  return std::nullopt;
}

void SearchReadCode(const GapSearch& search, const Ecosystem& ecosystem, const TextLines& text) {
  const std::vector<std::string_view> read_words = ImportWords(ecosystem.reader);
  std::string imports;
  for (const std::string_view line : text.Lines()) {
    if (!HasChoice(line, ecosystem.import_marks) || (ecosystem.reader == "jvm" && !SaysKafka(line))) continue;
    imports.append(line).append("\n");
    std::optional<std::string_view> found;
    const auto* known = std::ranges::find_if(kKnownLibraries, [&](const KnownLibrary& library) {
      return library.reader == ecosystem.reader && (found = FindChoiceIn(line, library.imports));
    });
    if (found) {
      search.Add(known->is_read ? Gap::Kind::kNoClient : Gap::Kind::kLibrary, known->name,
                 text.SpanOf(NameAround(line, *found)));
    } else if (const std::optional<std::string_view> read = FindReadLibrary(line, read_words)) {
      search.Add(Gap::Kind::kNoClient, NameAround(line, *read), text.SpanOf(NameAround(line, *read)));
    }
  }
  SearchMakerCalls(search, text, imports);
}

void SearchUnreadCode(const GapSearch& search, const Ecosystem& ecosystem, const TextLines& text) {
  for (const std::string_view line : text.Lines()) {
    const std::optional<std::string_view> mark = FindChoiceIn(line, ecosystem.import_marks);
    if (!mark) continue;
    const std::string_view rest = line.substr(mark->data() - line.data() + mark->size(), 200);
    const std::size_t begin = rest.find_first_not_of(" ('\"");
    if (begin == std::string_view::npos) continue;
    const std::string_view name = NameAround(rest, rest.substr(begin, 1));
    const bool is_own_file = name.starts_with('.') || name.starts_with("@/") || Contains("~#$", rest.substr(begin, 1));
    if (is_own_file || !IsKafkaPackage(name)) continue;
    return search.Add(Gap::Kind::kLanguage, ecosystem.name, text.SpanOf(name), name);
  }
}

}  // namespace

void SearchCode(const GapSearch& search, const Ecosystem& ecosystem) {
  search.loader.Scan(search.file.id, [&](std::string_view bytes) {
    const TextLines text(search.file.id, bytes, ecosystem.comments);
    if (!ecosystem.reader.empty()) return SearchReadCode(search, ecosystem, text);
    SearchUnreadCode(search, ecosystem, text);
  });
}

void NotePackage(const GapSearch& search, const Ecosystem& ecosystem, const Package& package) {
  if (ecosystem.reader.empty()) return search.Add(Gap::Kind::kLanguage, ecosystem.name, package.span, package.name);
  const auto* known = std::ranges::find_if(kKnownLibraries, [&](const KnownLibrary& library) {
    return library.reader == ecosystem.reader && HasChoice(package.name, library.packages);
  });
  if (known != std::end(kKnownLibraries))
    return search.Add(known->is_read ? Gap::Kind::kNoClient : Gap::Kind::kLibrary, known->name, package.span);
  const bool is_read = FindReadLibrary(package.name, ImportWords(ecosystem.reader)) ||
                       (package.name == "kafka" && ecosystem.reader != "rust");
  search.Add(is_read ? Gap::Kind::kNoClient : Gap::Kind::kLibrary, package.name, package.span);
}

}  // namespace kafkalint
