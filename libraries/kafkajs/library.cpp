#include "libraries/kafkajs/library.h"

#include "kafka/partition/client_partitioner.h"
#include "libraries/kafkajs/checks.h"
#include "libraries/kafkajs/options.h"
#include "libraries/kafkajs/rows.h"
#include "resolve/code/client_api.h"

namespace kafkalint::kafkajs {
namespace {

constexpr Version kJavasHashSince = {2, 0};

std::vector<KnownKey> OptionsFor(Role role, Version release) {
  std::vector<KnownKey> keys;
  for (const Option& option : AllOptions()) {
    if (OptionAt(KeyOf(option), role, release) != &option) continue;
    keys.push_back(
        {.name = KeyOf(option),
         .default_text = option.default_text.empty() ? std::nullopt : std::optional<std::string>(option.default_text),
         .link = "https://kafka.js.org/docs/configuration"});
  }
  return keys;
}

/// Only a version that is pinned is taken to be old.
bool KnowsOption(const Client& /*client*/, const Setting& /*setting*/, Version /*release*/) { return true; }

constexpr NamedAssignor kAssigners[] = {{"roundRobin", Assignor::kKafkaJs}};
constexpr Assignor kDefaultAssigners[] = {Assignor::kKafkaJs};
constexpr NamedPartitioner kPartitioners[] = {
    {"DefaultPartitioner", kMurmur2}, {"JavaCompatiblePartitioner", kMurmur2}, {"LegacyPartitioner", kLegacyMurmur2}};

/// Before 2.0 the name DefaultPartitioner stood for the legacy one.
Effective PartitionerChoice(const Client& producer, const Value& /*topic*/) {
  Effective choice = EffectiveValue(producer, "partitioner");
  if (!choice.IsNull() && !choice.Is("DefaultPartitioner")) return choice;
  if (!producer.library.version) return {};
  if (*producer.library.version >= kJavasHashSince) return choice;
  return {"", Value::Known("LegacyPartitioner", choice.value.span), choice.setting};
}

/// It commits a record when its handler has returned.
AutoCommit CommitsOf(const Client& consumer) {
  AutoCommit commits = AutoCommitBySwitch(consumer, AutoCommit::Kind::kPreviousPoll);
  const Effective resolves = EffectiveValue(consumer, "eachBatchAutoResolve");
  if (commits.kind != AutoCommit::Kind::kPreviousPoll || resolves.Is("true") ||
      FindSetting(consumer, "eachMessage") != nullptr)
    return commits;
  return {resolves.value.IsKnown() ? AutoCommit::Kind::kStored : AutoCommit::Kind::kUnknown, resolves};
}

constexpr VerificationSwitch kVerification[] = {{"ssl.rejectUnauthorized", "false", "any certificate"}};
constexpr CodecSupport kCodecs[] = {{"snappy", {}, {}, "kafkajs-snappy", "CompressionCodecs[CompressionTypes.Snappy]"},
                                    {"lz4", {}, {}, "kafkajs-lz4", "CompressionCodecs[CompressionTypes.LZ4]"},
                                    {"zstd", {}, {}, "@kafkajs/zstd", "CompressionCodecs[CompressionTypes.ZSTD]"}};

constexpr std::string_view kImportWords[] = {"kafkajs"};
constexpr ClientApi kApi = {.language = "javascript",
                            .rows = Rows,
                            .import_words = kImportWords,
                            .package = "kafkajs",
                            .distribution = "kafkajs"};

}  // namespace

const ClientLibrary& Description() {
  static const ClientLibrary kDescription = {
      .name = "kafkajs",
      .title = "KafkaJS",
      .example_version = "2.2",
      .catalog = {.releases = Releases(),
                  .oldest_current = {1, 15},
                  .knows = KnowsOption,
                  .value = OptionValue,
                  .keys = OptionsFor},
      .checks = {UnknownKeys, MisplacedKeys, OutdatedKeys, InvalidValues, MisreadValues, Constraints,
                 IdempotenceObstacles, MissingKeys, IdleSettingsOf},
      .groups = {.assignors = kAssigners,
                 .default_assignors = kDefaultAssigners,
                 .assignors_are_code = true,
                 .has_own_round_robin = true,
                 .assignors_option = "partitionAssigners",
                 .auto_store_key = "enable.auto.offset.store"},
      .producers = {.partitioners = kPartitioners,
                    .partitioner_choice = PartitionerChoice,
                    .murmur2_remedy = "set createPartitioner to Partitioners.DefaultPartitioner",
                    .murmur2_since = kJavasHashSince,
                    .older_murmur2_remedy = "set createPartitioner to Partitioners.JavaCompatiblePartitioner",
                    .all_acks = "-1"},
      .sending = {.flush_call = "await Promise.all() on the sends", .outlives_its_variable = true},
      .reading = {.auto_commit = CommitsOf,
                  .commit_call = "commitOffsets()",
                  .store_call = "resolveOffset()",
                  .manual_remedy = "await the work in the handler; or set autoCommit to false",
                  .poll_interval_key = "max.poll.interval.ms",
                  .earliest = "true",
                  .latest = "false"},
      .security = {.trust = "ssl", .verification = kVerification, .tls_remedy = "set ssl to true"},
      .transactions = {.isolation = "readUncommitted", .uncommitted = "true", .committed = "false"},
      .codecs = kCodecs,
      .api = &kApi};
  return kDescription;
}

}  // namespace kafkalint::kafkajs
