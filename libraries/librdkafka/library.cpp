#include "libraries/librdkafka/library.h"

#include <algorithm>
#include <array>

#include "kafka/partition/client_partitioner.h"
#include "libraries/librdkafka/broker_needs.h"
#include "libraries/librdkafka/checks.h"
#include "libraries/librdkafka/delivery.h"
#include "libraries/librdkafka/node.h"
#include "libraries/librdkafka/properties.h"
#include "libraries/librdkafka/rows.h"
#include "libraries/librdkafka/settings.h"
#include "model/text.h"
#include "resolve/code/client_api.h"

namespace kafkalint::librdkafka {
namespace {

std::vector<KnownKey> LibrdkafkaKeys(Role role, Version release) {
  using Type = Property::Type;
  static constexpr std::array kTypes = {"string", "integer", "float", "boolean", "word", "list of words", "pointer"};
  std::vector<KnownKey> keys;
  for (const Property& key : AllProperties()) {
    const bool serves = key.side == Property::Side::kBoth ||
                        role == (key.side == Property::Side::kProducer ? Role::kProducer : Role::kConsumer);
    if (!serves || FindProperty(key.name, release) != &key || key.Is(Property::kHidden) || key.type == Type::kPointer)
      continue;
    const std::string_view type = kTypes.at(static_cast<std::size_t>(key.type));
    keys.push_back(
        {.name = std::string(key.name),
         .type = key.type == Type::kInteger || key.type == Type::kFloat ? Bounded(type, key.min, key.max)
                                                                        : std::string(type),
         .default_text = key.default_text.empty() ? std::nullopt : std::optional<std::string>(key.default_text),
         .choices = ChoicesIn(key.type == Type::kBoolean ? "true,false" : key.words, ','),
         .deprecated = key.Is(Property::kDeprecated),
         .link = "https://github.com/confluentinc/librdkafka/blob/master/CONFIGURATION.md"});
  }
  return keys;
}

bool Knows(const Client& client, const Setting& setting, Version release) {
  const Property* property = PropertyOf(client, setting, release);
  return property != nullptr && !IsForShareConsumers(*property);
}

Effective OwnValue(const Client& client, std::string_view key, Version release) {
  return LibrdkafkaValue(client, client.settings, key, release);
}

constexpr NamedAssignor kAssignorNames[] = {{"range", Assignor::kRange},
                                            {"roundrobin", Assignor::kRoundRobin},
                                            {"cooperative-sticky", Assignor::kCooperativeSticky, {1, 6}}};
constexpr Assignor kDefaultAssignors[] = {Assignor::kRange, Assignor::kRoundRobin};

constexpr NamedPartitioner kPartitioners[] = {{"consistent_random", kCrc32},
                                              {"consistent", kCrc32},
                                              {"murmur2_random", kMurmur2},
                                              {"murmur2", kMurmur2},
                                              {"fnv1a_random", kFnv1a},
                                              {"fnv1a", kFnv1a},
                                              {"random"}};

Effective PartitionerChoice(const Client& producer, const Value& topic) {
  const auto own = std::ranges::find_if(producer.topic_confs, [&](const TopicConf& conf) {
    return !conf.topic.IsKnown() || conf.topic.text == topic.text;
  });
  const Settings& settings = own != producer.topic_confs.end() ? own->settings : producer.settings;
  const auto is_callback = [](const Setting& setting) { return setting.key.starts_with("partitioner_"); };
  if (std::ranges::any_of(settings, is_callback)) return {};
  const Effective choice = LibrdkafkaValue(producer, settings, "partitioner", Releases().back());
  return choice.value.IsKnown() ? choice : Effective();
}

constexpr VerificationSwitch kVerification[] = {{"ssl.endpoint.identification.algorithm", "none"},
                                                {"enable.ssl.certificate.verification", "false", "any certificate"}};

std::vector<std::string_view> PropertyNames() {
  std::vector<std::string_view> names;
  for (const Property& property : AllProperties()) names.push_back(property.name);
  return names;
}

bool HasProperty(std::string_view key, std::optional<Role> role) {
  const Property* property = FindProperty(key);
  if (property == nullptr || role == Role::kStreams) return false;
  return !role || property->side == Property::Side::kBoth ||
         role == (property->side == Property::Side::kProducer ? Role::kProducer : Role::kConsumer);
}

constexpr std::string_view kLoaderWords[] = {"rdkafka", "cppkafka", "confluent_kafka", "confluent-kafka-go"};
constexpr SettingsFiles kFiles = {"rdkafka", kLoaderWords, PropertyNames, HasProperty};

constexpr std::string_view kCWords[] = {"rdkafka", "rd_kafka_", "RdKafka"};
constexpr ClientApi kCApi = {"c", RdkafkaRows, kCWords};
constexpr std::string_view kCppkafkaWords[] = {"cppkafka"};
constexpr ClientApi kCppkafkaApi = {"c", CppWrapperRows, kCppkafkaWords};
constexpr std::string_view kModernCppWords[] = {"kafka/"};
constexpr ClientApi kModernCppApi = {"c", CppWrapperRows, kModernCppWords};
constexpr std::string_view kPythonWords[] = {"confluent_kafka"};
constexpr ClientApi kPythonApi = {.language = "python",
                                  .rows = PythonRows,
                                  .import_words = kPythonWords,
                                  .package = "confluent_kafka",
                                  .distribution = "confluent-kafka"};
constexpr std::string_view kGoWords[] = {"/confluent-kafka-go"};
constexpr ClientApi kGoApi = {.language = "go",
                              .rows = GoRows,
                              .import_words = kGoWords,
                              .package = "confluent",
                              .is_import =
                                  [](std::string_view path) {
                                    return Contains(path, "confluentinc/confluent-kafka-go") &&
                                           path.ends_with("/kafka");
                                  },
                              .distribution = "confluent-kafka-go"};
constexpr std::string_view kRustWords[] = {"rdkafka"};
constexpr ClientApi kRustApi = {
    .language = "rust",
    .rows = RustRows,
    .import_words = kRustWords,
    .package = "rdkafka",
    .is_import = [](std::string_view path) { return Contains("." + std::string(path) + ".", ".rdkafka."); }};

// With a `global using`, a file names only the types.
constexpr std::string_view kDotnetWords[] = {"Confluent.Kafka", "ConsumerBuilder<", "ProducerBuilder<",
                                             "ConsumeResult<", "ProduceAsync("};
constexpr ClientApi kDotnetApi = {.language = "csharp", .rows = DotnetRows, .import_words = kDotnetWords};

ClientLibrary Binding(std::string_view name, Wrapper wrapper, const ClientApi* api,
                      const SettingsFiles* files = nullptr) {
  return {.name = name,
          .wraps = api == &kCApi ? "" : "librdkafka",
          .example_version = "2.14",
          .catalog = {.releases = Releases(), .knows = Knows, .value = OwnValue, .keys = LibrdkafkaKeys},
          .checks = kChecks,
          .groups = {.assignors = kAssignorNames,
                     .default_assignors = kDefaultAssignors,
                     .skips_empty_names = true,
                     .refuses_mixed_protocols = true,
                     .can_cooperate = true,
                     .matches_racks_since = Version{2, 2},
                     .blocks_conversion_when_cooperative = true,
                     .auto_store_key = "enable.auto.offset.store"},
          .producers = {.partitioners = kPartitioners,
                        .partitioner_choice = PartitionerChoice,
                        .murmur2_remedy = "set partitioner to murmur2_random",
                        .size_limit_key = "message.max.bytes"},
          .sending = SendingOf(wrapper),
          .reading = ReadingOf(wrapper),
          .security = {.verification = kVerification},
          .broker_needs = kBrokerNeeds,
          .files = files,
          .api = api};
}

ClientLibrary NodeBinding(std::string_view name, Wrapper wrapper) {
  return ForNode(Binding(name, wrapper, nullptr), wrapper);
}

}  // namespace

std::span<const ClientLibrary> Descriptions() {
  static const ClientLibrary kAll[] = {Binding("librdkafka", Wrapper::kNone, &kCApi),
                                       Binding("cppkafka", Wrapper::kCppkafka, &kCppkafkaApi),
                                       Binding("modern-cpp-kafka", Wrapper::kModernCpp, &kModernCppApi),
                                       Binding("confluent-kafka-python", Wrapper::kPython, &kPythonApi),
                                       Binding("confluent-kafka-go", Wrapper::kGo, &kGoApi),
                                       NodeBinding("node-rdkafka", Wrapper::kNodeRdkafka),
                                       NodeBinding("confluent-kafka-javascript", Wrapper::kConfluentCallbacks),
                                       NodeBinding("confluent-kafka-javascript", Wrapper::kConfluentPromises),
                                       Binding("confluent-kafka-dotnet", Wrapper::kDotnet, &kDotnetApi),
                                       Binding("rust-rdkafka", Wrapper::kRust, &kRustApi),
                                       Binding("librdkafka", Wrapper::kNone, nullptr, &kFiles)};
  return kAll;
}

}  // namespace kafkalint::librdkafka
