#include "libraries/java/library.h"

#include <fmt/core.h>

#include <array>

#include "kafka/catalog/classes.h"
#include "kafka/partition/client_partitioner.h"
#include "libraries/java/broker_needs.h"
#include "libraries/java/checks.h"
#include "libraries/java/rows.h"
#include "resolve/code/client_api.h"

namespace kafkalint::java_client {
namespace {

std::vector<std::string> ChoicesOf(const KeyDef& key, Role role, Version release) {
  if (key.type == KeyType::kBoolean) return {"true", "false"};
  std::vector<std::string> choices = ChoicesIn(key.words, ',');
  const std::optional<ClassKind> kind = ClassKindOf(key);
  for (const BuiltInClass& known : BuiltInClasses()) {
    if (known.kind == kind && kind != ClassKind::kOther && known.releases.Has(release))
      choices.emplace_back(known.name);
  }
  // Some releases check a key's words by code, where others list them.
  for (const KeyDef& other : KeyHistory(key.name)) {
    if (choices.empty() && other.Serves(role)) choices = ChoicesIn(other.words, ',');
  }
  return choices;
}

std::vector<KnownKey> JavaKeys(Role role, Version release) {
  static constexpr std::array kTypes = {"boolean", "string", "int",   "short",   "long",
                                        "double",  "list",   "class", "password"};
  std::vector<KnownKey> keys;
  for (const KeyDef& key : AllKeys()) {
    if (!key.Serves(role) || !key.releases.Has(release) || key.Is(KeyDef::kInternal)) continue;
    keys.push_back(
        {.name = std::string(key.name),
         .type = Bounded(kTypes.at(static_cast<std::size_t>(key.type)), key.min, key.max),
         .default_text = key.Is(KeyDef::kNoDefault) ? std::nullopt : std::optional<std::string>(key.default_text),
         .choices = ChoicesOf(key, role, release),
         .deprecated = key.Is(KeyDef::kDeprecated),
         .link = fmt::format("https://kafka.apache.org/documentation/#{}configs_{}",
                             role == Role::kAdmin ? "adminclient" : RoleName(role), key.name)});
  }
  return keys;
}

NamedAssignor ByClass(Assignor assignor) { return {JavaClassOf(assignor), assignor}; }

constexpr NamedPartitioner kPartitioners[] = {
    {"DefaultPartitioner", kMurmur2}, {"RoundRobinPartitioner"}, {"UniformStickyPartitioner"}};

Effective PartitionerChoice(const Client& producer, const Value& /*topic*/) {
  Effective named = EffectiveValue(producer, "partitioner.class");
  const bool is_kafkas = named.setting == nullptr || named.value.text.starts_with("org.apache.kafka.");
  const Setting* ignores = producer.settings.Find("partitioner.ignore.keys");
  return is_kafkas && (ignores == nullptr || ignores->value.AsBool() == false) ? named : Effective();
}

constexpr VerificationSwitch kVerification[] = {{"ssl.endpoint.identification.algorithm", ""}};

constexpr CodecSupport kCodecs[] = {{"zstd", {}, Version{2, 1}}};

std::span<const ApiRow> AllRows() {
  static const std::vector<ApiRow> kAll =
      JoinRows({ClientRows(), VertxClientRows(), SerdeRows(), TopicRows(), StreamsRows()});
  return kAll;
}

constexpr ClientApi kApi = {.language = "jvm", .rows = AllRows};

}  // namespace

const ClientLibrary& Description() {
  static const NamedAssignor kClasses[] = {ByClass(Assignor::kRange), ByClass(Assignor::kRoundRobin),
                                           ByClass(Assignor::kSticky), ByClass(Assignor::kCooperativeSticky)};
  static const ClientLibrary kJava = {
      .name = "java",
      .title = "the Java client",
      .example_version = "3.9",
      .uses_config_def = true,
      .registers_client_id = true,
      .catalog = {.keys = JavaKeys},
      .checks = kChecks,
      .groups = {.assignors = kClasses,
                 .can_cooperate = true,
                 .consumer_protocol_since = {3, 7},
                 .matches_racks_since = Version{3, 5}},
      .producers = {.partitioners = kPartitioners,
                    .partitioner_choice = PartitionerChoice,
                    .on_missing_partition = "waits for max.block.ms and fails"},
      .sending = {.flush_call = "close()",
                  .closing_flushes = true,
                  .check_remedy = "pass a callback to send(), or wait for its future",
                  .batch_timer = LingerOf,
                  .outlives_its_variable = true,
                  .begin_call = "initTransactions() and beginTransaction()",
                  .after_close = "throws IllegalStateException"},
      .reading = {.auto_commit =
                      [](const Client& consumer) {
                        return AutoCommitBySwitch(consumer, AutoCommit::Kind::kPreviousPoll);
                      },
                  .commit_call = "commitSync()",
                  .manual_remedy = "set enable.auto.commit to false",
                  .closing_commits = true,
                  .on_second_thread = "throws ConcurrentModificationException",
                  .stop_remedy = "call only wakeup() from this thread, and close the consumer in the one that polls",
                  .poll_interval_key = "max.poll.interval.ms",
                  .poll_size_key = "max.poll.records"},
      .security = {.login = "sasl.jaas.config", .trust = "ssl.truststore.location", .verification = kVerification},
      .broker_needs = kBrokerNeeds,
      .codecs = kCodecs,
      .api = &kApi};
  return kJava;
}

}  // namespace kafkalint::java_client
