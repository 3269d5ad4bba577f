#include "model/path.h"
#include "model/text.h"
#include "resolve/coverage/choices.h"
#include "resolve/coverage/searches.h"
#include "resolve/coverage/text_lines.h"

namespace kafkalint {
namespace {

/// Settings or commands for a program that no reader imitates. Each text is a list of choices.
struct ToolSign {
  std::string_view name;
  std::string_view extensions;
  /// The file holds one of each of these two. The finding points at the first.
  std::string_view marks;
  std::string_view company;
  /// It is no gap in a file that gave one of these.
  unsigned unless = 0;
  Gap::Kind kind = Gap::Kind::kTool;
};

constexpr std::string_view kScripts = "sh|bash|bat|cmd|ps1|yml|yaml";
constexpr auto kOfLibrary = Gap::Kind::kLibrary;

constexpr ToolSign kToolSigns[] = {
    {"Quarkus or SmallRye", "properties|yml|yaml", "smallrye-kafka|quarkus.kafka", "", UsedPlaces::kSetting,
     Gap::Kind::kNoClient},
    {"Helidon or Liberty", "properties|yml|yaml", "helidon-kafka|liberty-kafka", "", 0, kOfLibrary},
    {"Quarkus or SmallRye", "properties", "mp.messaging.", "kafka.", 0, Gap::Kind::kNoClient},
    {"Camel", "properties|yml|yaml|xml", "camel.component.kafka|uri=\"kafka:|uri: \"kafka:|uri: kafka:", "", 0,
     kOfLibrary},
    {"Akka or Pekko", "conf", "akka.kafka|pekko.kafka", "", 0, kOfLibrary},
    {"Spring's XML beans", "xml", "\"org.springframework.kafka.|<int-kafka:", "<bean"},
    {"a logger's Kafka appender", "xml|properties", "KafkaAppender|KafkaLog4jAppender|<Kafka name"},
    {"MirrorMaker 2", "properties", ".bootstrap.servers", "->"},
    {"Debezium Server", "properties", "debezium.sink.kafka"},
    {"Logstash", "conf", "kafka {|kafka{", "input|output"},
    {"Fluentd", "conf", "@type kafka|@type rdkafka"},
    {"Fluent Bit", "conf", " kafka", "[OUTPUT]|[INPUT]"},
    {"Beats", "yml|yaml", "output.kafka"},
    {"Telegraf", "conf|toml", "[[outputs.kafka|[[inputs.kafka_consumer"},
    {"Vector", "toml|yml|yaml", "type = \"kafka\"|type: kafka|type: \"kafka\"", "bootstrap_servers"},
    {"the OpenTelemetry Collector", "yml|yaml", " kafka:| kafka/", "exporters:"},
    {"Benthos or Redpanda Connect", "yml|yaml", " kafka_franz:| kafka:", "\ninput:|\noutput:"},
    {"Ansible", "yml|yaml", " kafka_topic:| kafka_topics:| kafka_lib:| kafka_acl:", "bootstrap_servers:"},
    {"CloudFormation", "yml|yaml|json", "AWS::MSK::|SelfManagedKafka"},
    {"ksqlDB", "sql|ksql", "KAFKA_TOPIC|kafka_topic", "STREAM|stream"},
    {"ClickHouse", "sql", "= Kafka|=Kafka"},
    {"Flink SQL", "sql", "'kafka'|'upsert-kafka'", "'connector'"},
    {"kafka-topics --create", kScripts, "kafka-topics", "--create", UsedPlaces::kResource},
    {"kafka-topics --alter", kScripts, "--alter", "kafka-topics", UsedPlaces::kResource},
    {"kafka-configs", kScripts, "kafka-configs", "--alter"},
    {"kafka-acls", kScripts, "kafka-acls", "--add", UsedPlaces::kResource},
    {"rpk", kScripts, "rpk topic create"},
    {"the Confluent CLI", kScripts, " kafka topic create"},
};

constexpr std::string_view kBrokerKeys =
    "bootstrap.servers|bootstrap-servers|bootstrap_servers|bootstrapServers|BootstrapServers|BOOTSTRAP_SERVERS|"
    "metadata.broker.list|KAFKA_BROKER=|KAFKA_BROKER:|KAFKA_BROKERS|KAFKA_BROKER_URL|KAFKA_BROKER_LIST|"
    "KAFKA_BROKER_HOST|KAFKA_BROKER_ADDR|kafka.brokers|kafka_brokers|kafkaBrokers";
constexpr std::string_view kSettingsExtensions = "properties|yml|yaml|toml|json|conf|config|cfg|ini|env";

/// It configures a build or describes an interface.
bool DeploysNothing(std::string_view path, std::string_view text) {
  return HasChoice(path, ".github/|.gitlab-ci|.circleci/|kafkalint") ||
         HasChoice(text, "asyncapi|openapi|openAPIV3Schema|\"$schema\"|\"swagger\"");
}

void SearchSigns(const GapSearch& search, const TextLines& text) {
  const std::string extension = Lower(Extension(search.file.path));
  const bool is_makefile = FileName(search.file.path) == "Makefile";
  for (const ToolSign& sign : kToolSigns) {
    if (is_makefile ? sign.extensions != kScripts : !IsChoice(extension, sign.extensions)) continue;
    if (search.used.InFile(search.file.id, sign.unless)) continue;
    const std::optional<std::string_view> mark = text.FindChoice(sign.marks);
    if (mark && (sign.company.empty() || text.FindChoice(sign.company)))
      search.Add(sign.kind, sign.name, text.SpanOf(Trim(*mark)));
  }
  if (!search.gaps.empty() || search.used.InFile(search.file.id)) return;
  if (!IsChoice(extension, kSettingsExtensions) && SyntaxOf(search.file.path) != Syntax::kDotEnv) return;
  std::optional<std::string_view> key = text.FindChoice(kBrokerKeys);
  if (!key && text.FindChoice("kafka:|[kafka]|\"kafka\":|\"Kafka\":")) key = text.FindChoice("brokers|Brokers");
  if (key) search.Add(Gap::Kind::kSettings, "", text.SpanOf(*key));
}

}  // namespace

void SearchToolFile(const GapSearch& search) {
  search.loader.Scan(search.file.id, [&](std::string_view bytes) {
    SearchSigns(search, TextLines(search.file.id, bytes, "#|//|-- |<!--|;|rem |REM |::"));
    if (!search.gaps.empty() && DeploysNothing(search.file.path, bytes)) search.gaps.clear();
  });
}

}  // namespace kafkalint
