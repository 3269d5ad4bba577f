#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libraries/kafkajs/clients.h"
#include "libraries/librdkafka/node.h"
#include "model/text.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/evaluator.h"

// Confluent's imitation of KafkaJS. It turns the options of the `kafkaJS` block into librdkafka's settings, and refuses
// those that it does not know. One that it refuses is kept as a setting with "kafkaJS." or its call in front.
namespace kafkalint::librdkafka {
namespace {

struct BlockOption {
  std::string_view name;
  /// Absent where every client takes it.
  std::optional<Role> role;
  /// Empty where it gives no setting that is judged.
  std::string_view key;
  /// What it sets without the option.
  std::string_view usual;
  /// For a switch, the words that false and true become.
  std::array<std::string_view, 2> words;
};

constexpr std::optional<Role> kAnyRole;
constexpr BlockOption kBlockOptions[] = {
    {"brokers", kAnyRole, "bootstrap.servers"},
    {"clientId", kAnyRole, "client.id"},
    {"ssl"},
    {"sasl"},
    {"retry"},
    {"requestTimeout"},
    {"enforceRequestTimeout"},
    {"connectionTimeout"},
    {"authenticationTimeout"},
    {"logLevel"},
    {"logger"},
    {"metadataMaxAge", Role::kProducer, "topic.metadata.refresh.interval.ms"},
    {"allowAutoTopicCreation", Role::kProducer, "allow.auto.create.topics"},
    {"transactionTimeout", Role::kProducer, "transaction.timeout.ms"},
    {"idempotent", Role::kProducer, "enable.idempotence"},
    {"maxInFlightRequests", Role::kProducer, "max.in.flight"},
    {"transactionalId", Role::kProducer, "transactional.id"},
    {"compression", Role::kProducer, "compression.codec"},
    {"acks", Role::kProducer, "acks"},
    {"timeout", Role::kProducer, "request.timeout.ms"},
    {"groupId", Role::kConsumer, "group.id"},
    {"partitionAssignors", Role::kConsumer, "partition.assignment.strategy", "roundrobin"},
    {"partitionAssigners", Role::kConsumer, "partition.assignment.strategy"},
    {"sessionTimeout", Role::kConsumer, "session.timeout.ms", "30000"},
    {"rebalanceTimeout", Role::kConsumer},
    {"heartbeatInterval", Role::kConsumer, "heartbeat.interval.ms"},
    {"metadataMaxAge", Role::kConsumer, "topic.metadata.refresh.interval.ms"},
    {"allowAutoTopicCreation", Role::kConsumer, "allow.auto.create.topics", "true"},
    {"maxBytesPerPartition", Role::kConsumer},
    {"maxWaitTimeInMs", Role::kConsumer, "fetch.wait.max.ms"},
    {"minBytes", Role::kConsumer, "fetch.min.bytes"},
    {"maxBytes", Role::kConsumer, "fetch.message.max.bytes", "10485760"},
    {"readUncommitted", Role::kConsumer, "isolation.level", "", {"read_committed", "read_uncommitted"}},
    {"maxInFlightRequests", Role::kConsumer, "max.in.flight"},
    {"rackId", Role::kConsumer, "client.rack"},
    {"fromBeginning", Role::kConsumer, "auto.offset.reset", "", {"latest", "earliest"}},
    {"autoCommit", Role::kConsumer, "enable.auto.commit"},
    {"autoCommitInterval", Role::kConsumer, "auto.commit.interval.ms"},
};

Setting ImpliedLine(std::string_view key, std::string_view text) {
  return {.key = std::string(key), .value = Value::Known(std::string(text)), .route = Route::kImplied};
}

Setting Renamed(Setting line, std::string key, Route route = Route::kConverted) {
  line.key = std::move(key);
  line.route = route;
  return line;
}

/// Lays the lines of an object over the others. Those of an object in it come with its name in front.
void Flatten(const Call& call, const Datum& object, Settings& lines) {
  if (object.unassigned || object.IsNull()) return;
  const Settings own = SettingsOf(object, call.span);
  lines.Overlay(own);
  for (const Setting& line : own) {
    const Datum value = kafkajs::OptionIn(object, line.key);
    if (value.IsFunction())
      std::ranges::find(lines, line.key, &Setting::key)->value =
          Value::Known("function", line.value.span, ValueType::kObject);
    if (!IsAmong(line.key, "sasl retry") || value.As("Map") == nullptr) continue;
    for (const Setting& part : value.object->settings) lines.Set(Renamed(part, line.key + '.' + part.key, part.route));
    if (value.object->settings.visibility() == Visibility::kClosed && !value.object->incomplete) lines.Remove(line.key);
  }
}

void AddSecurity(const Settings& block, Settings& settings) {
  const Setting* ssl = block.Find("ssl");
  const Setting* mechanism = block.Find("sasl.mechanism");
  const Setting* unseen_login = block.Find("sasl");
  for (const char* key : {"sasl.mechanism", "sasl.username", "sasl.password"}) {
    if (const Setting* line = block.Find(key)) settings.Set(Renamed(*line, key));
    if (unseen_login != nullptr) settings.Set({.key = key, .value = unseen_login->value, .route = Route::kImplied});
  }
  for (Setting& line : settings) {
    if (line.key == "sasl.mechanism" && line.value.IsKnown()) line.value.text = Upper(line.value.text);
  }
  const Setting* decider = unseen_login != nullptr ? unseen_login : mechanism != nullptr ? mechanism : ssl;
  if (decider == nullptr) return;
  Setting protocol = {
      .key = "security.protocol", .value = Value::Unknown({Cause::kCondition}), .route = Route::kImplied};
  if (const std::optional<bool> has_tls = ssl != nullptr ? ssl->value.AsBool() : false;
      has_tls && unseen_login == nullptr)
    protocol.value =
        Value::Known(fmt::format("{}{}", mechanism != nullptr ? "sasl_" : "", *has_tls ? "ssl" : "plaintext"));
  protocol.value.span = decider->value.span;
  settings.Set(std::move(protocol));
}

void AddOption(const BlockOption& option, const Setting* line, Settings& settings) {
  if (line == nullptr && !option.usual.empty()) settings.Set(ImpliedLine(option.key, option.usual));
  if (line == nullptr || option.key.empty()) return;
  Setting converted = Renamed(*line, std::string(option.key));
  if (!option.words[0].empty() && line->value.IsKnown()) {
    const std::optional<bool> is_on = line->value.type == ValueType::kBool ? line->value.AsBool() : std::nullopt;
    converted.value = is_on ? Value::Known(std::string(option.words.at(*is_on ? 1 : 0)), line->value.span) : Value();
  }
  settings.Remove(option.key);
  settings.Set(std::move(converted));
}

Settings SettingsOfBlock(const Settings& block, Role role, bool is_classic) {
  Settings settings;
  if (block.visibility() == Visibility::kOpen) settings.Open(block.gap().cause, block.gap().span);
  if (block.empty()) return settings;
  const auto serves = [&](const BlockOption& option) { return option.role.value_or(role) == role; };
  for (const BlockOption& option : kBlockOptions) {
    const Setting* line = block.Find(option.name);
    const bool has_default = block.visibility() != Visibility::kOpen &&
                             (is_classic || !IsAmong(option.name, "partitionAssignors sessionTimeout"));
    if (serves(option) && (line != nullptr || has_default)) AddOption(option, line, settings);
  }
  if (role == Role::kProducer) {
    settings.Set(ImpliedLine("partitioner", "murmur2_random"));
    const Setting* retries = block.Find("retry.retries");
    settings.Set(retries != nullptr ? Renamed(*retries, "retries") : ImpliedLine("retries", "5"));
  }
  AddSecurity(block, settings);
  for (const Setting& line : block) {
    const auto takes_it = [&](const BlockOption& option) { return serves(option) && option.name == line.key; };
    const bool is_part =
        line.key.starts_with("retry.") || (line.key.starts_with("sasl.") && block.Find("sasl") == nullptr);
    const bool is_refused_part = IsAmong(line.key, "retry.factor retry.multiplier retry.restartOnFailure") &&
                                 line.value.type != ValueType::kNull;
    if (is_refused_part ||
        (!is_part && !line.key.starts_with("sasl.") && std::ranges::none_of(kBlockOptions, takes_it)))
      settings.Set(Renamed(line, "kafkaJS." + line.key, line.route));
  }
  return settings;
}

/// What `new Kafka()` was given, and over that what the client's own call was.
template <Role kRole>
Datum NewPromiseClient(Call& call) {
  Settings block;
  Settings own;
  const Datum given = call.size() > 0 ? call[0] : Datum{.unassigned = true};
  for (const Datum& config : {call.self()["<config>"], given}) {
    Flatten(call, config, own);
    Flatten(call, kafkajs::OptionIn(config, "kafkaJS"), block);
  }
  own.Remove("kafkaJS");
  const Setting* protocol = own.Find("group.protocol");
  Settings settings = SettingsOfBlock(block, kRole, protocol == nullptr || protocol->value.Is("classic"));
  if (kRole == Role::kConsumer) settings.Set(ImpliedLine("enable.auto.offset.store", "false"));
  settings.Overlay(own);
  return NewNodeClient(call, kafkajs::ApiOf(kRole), kRole, Wrapper::kConfluentPromises, std::move(settings), given);
}

Datum PromiseConstant(Call& call) {
  const std::string_view name = AfterLast(call.name, '.');
  return KnownDatum(name == "cooperativeSticky" ? "cooperative-sticky" : Lower(name), call.span);
}

#define KAFKALINT_MEMBER(name) "@confluentinc/kafka-javascript.KafkaJS." name
#define KAFKALINT_ASSIGNOR(name) \
  KAFKALINT_MEMBER("PartitionAssigners." name) "|" KAFKALINT_MEMBER("PartitionAssignors." name)

constexpr auto kNodePromiseRows = std::to_array<ApiRow>({
    {"::", KAFKALINT_MEMBER("Kafka"),
     [](Call& call) {
       Datum kafka = call.run.NewObject("ConfluentKafka", call.span);
       kafka.object->fields["<config>"].datum = call.size() > 0 ? call[0] : Datum{.unassigned = true};
       return kafka;
     }},
    {"ConfluentKafka", "producer", NewPromiseClient<Role::kProducer>},
    {"ConfluentKafka", "consumer", NewPromiseClient<Role::kConsumer>},
    {"ConfluentKafka", "admin", NewPromiseClient<Role::kAdmin>},
    {"=", KAFKALINT_ASSIGNOR("roundRobin") "|" KAFKALINT_ASSIGNOR("range") "|" KAFKALINT_ASSIGNOR("cooperativeSticky"),
     PromiseConstant},
    {"=",
     KAFKALINT_MEMBER("CompressionTypes.None") "|" KAFKALINT_MEMBER("CompressionTypes.GZIP") "|" KAFKALINT_MEMBER(
         "CompressionTypes.SNAPPY") "|" KAFKALINT_MEMBER("CompressionTypes.LZ4") "|" KAFKALINT_MEMBER("CompressionTypes"
                                                                                                      ".ZSTD"),
     PromiseConstant},
});

#undef KAFKALINT_ASSIGNOR
#undef KAFKALINT_MEMBER

}  // namespace

std::span<const ApiRow> NodePromiseRows() { return kNodePromiseRows; }

}  // namespace kafkalint::librdkafka
