#include "libraries/kafka_python/library.h"

#include "kafka/partition/client_partitioner.h"
#include "libraries/kafka_python/arguments.h"
#include "libraries/kafka_python/checks.h"
#include "libraries/kafka_python/rows.h"
#include "resolve/code/client_api.h"

namespace kafkalint::kafka_python {
namespace {

template <Package kPackage>
std::vector<KnownKey> KeysOf(Role role, Version release) {
  std::vector<KnownKey> keys;
  for (const Argument& key : AllArguments(kPackage)) {
    if (key.role != role || !key.releases.Has(release)) continue;
    keys.push_back({.name = std::string(key.name),
                    .default_text = key.kind == Argument::Default::kPlain ? std::optional<std::string>(key.default_text)
                                                                          : std::nullopt,
                    .deprecated = key.kind == Argument::Default::kIgnored});
  }
  return keys;
}

bool Knows(const Client& client, const Setting& setting, Version release) {
  return FindArgument(PackageOf(client), client.role, setting.key, release) != nullptr;
}

constexpr Version kKafkaPythonReleases[] = {
#include "libraries/kafka_python/generated/kafka_python_releases.inc"
};
constexpr Version kAiokafkaReleases[] = {
#include "libraries/kafka_python/generated/aiokafka_releases.inc"
};

/// kafka-python 2.0.2 has a sticky assignor too, but it fails to encode what a member owns.
constexpr NamedAssignor kKafkaPythonAssignors[] = {{"RangePartitionAssignor", Assignor::kRange},
                                                   {"RoundRobinPartitionAssignor", Assignor::kRoundRobin},
                                                   {"StickyPartitionAssignor", Assignor::kSticky, {2, 0, 3}},
                                                   {"CooperativeStickyAssignor", Assignor::kCooperativeSticky, {3, 0}}};
constexpr NamedAssignor kAiokafkaAssignors[] = {{"RangePartitionAssignor", Assignor::kRange},
                                                {"RoundRobinPartitionAssignor", Assignor::kRoundRobin},
                                                {"StickyPartitionAssignor", Assignor::kSticky, {0, 9}}};
constexpr NamedPartitioner kPartitioners[] = {{"DefaultPartitioner", kMurmur2}, {"StickyPartitioner", kMurmur2}};
constexpr VerificationSwitch kVerification[] = {{"ssl_check_hostname", "false"}};

constexpr CodecSupport kKafkaPythonCodecs[] = {{"snappy", {}, {}, "python-snappy"},
                                               {"lz4", {}, {}, "lz4|lz4tools|py-lz4framed"},
                                               {"zstd", {2, 0}, {}, "zstandard"}};
/// Later releases take zstd from Python itself, where that has it.
constexpr CodecSupport kAiokafkaCodecs[] = {{"snappy", {0, 9}, {}, "cramjam"},
                                            {"snappy", {0, 8}, Version{0, 9}, "python-snappy"},
                                            {"lz4", {0, 11}, {}, "cramjam"},
                                            {"lz4", {0, 8}, Version{0, 11}, "lz4|lz4tools|py-lz4framed"},
                                            {"zstd", {0, 9}, Version{0, 13}, "cramjam"},
                                            {"zstd", {0, 8}, Version{0, 9}, "zstandard"}};

constexpr std::string_view kKafkaPythonWords[] = {"from kafka", "import kafka", ", kafka"};
constexpr ClientApi kKafkaPythonApi = {.language = "python",
                                       .rows = Rows,
                                       .import_words = kKafkaPythonWords,
                                       .package = "kafka",
                                       .distribution = "kafka-python"};
constexpr std::string_view kAiokafkaWords[] = {"aiokafka"};
constexpr ClientApi kAiokafkaApi = {.language = "python",
                                    .rows = Rows,
                                    .import_words = kAiokafkaWords,
                                    .package = "aiokafka",
                                    .distribution = "aiokafka"};

ClientLibrary Aiokafka() {
  return {
      .name = "aiokafka",
      .catalog = {.releases = kAiokafkaReleases,
                  .knows = Knows,
                  .value = ArgumentValue,
                  .keys = KeysOf<Package::kAiokafka>,
                  .has_keywords = true},
      .checks = kChecks,
      .groups = {.assignors = kAiokafkaAssignors,
                 .assignors_are_code = true,
                 .subscribes_without_group = true,
                 .assignors_option = "partition_assignment_strategy"},
      .producers = {.partitioners = std::span(kPartitioners).first(1), .key_serializer_key = "key_serializer"},
      .sending = {.flush_call = "await stop()",
                  .closing_flushes = true,
                  .check_remedy = "use send_and_wait(), or await the future that send() gives",
                  .batch_timer = LingerOf},
      .reading = {.auto_commit =
                      [](const Client& consumer) { return AutoCommitBySwitch(consumer, AutoCommit::Kind::kPolled); },
                  .commit_call = "commit()",
                  .manual_remedy = "set enable_auto_commit to False",
                  .poll_interval_key = "max.poll.interval.ms",
                  .event_loop_session_key = "session.timeout.ms"},
      .codecs = kAiokafkaCodecs,
      .api = &kAiokafkaApi};
}

ClientLibrary KafkaPython() {
  ClientLibrary library = Aiokafka();
  library.name = "kafka-python";
  library.catalog.releases = kKafkaPythonReleases;
  library.catalog.oldest_current = {2, 0};
  library.catalog.keys = KeysOf<Package::kKafkaPython>;
  library.groups.assignors = kKafkaPythonAssignors;
  library.groups.refuses_mixed_protocols = true;
  library.producers.partitioners = kPartitioners;
  library.producers.buffer_removed_in = Version{2, 1};
  library.producers.pipelines_idempotently_since = {3, 0};
  library.sending.flush_call = "flush()";
  library.sending.check_remedy = "call add_errback() or get() on the future that send() returns";
  library.reading.auto_commit = [](const Client& consumer) {
    return AutoCommitBySwitch(consumer, AutoCommit::Kind::kPreviousPoll);
  };
  library.sending.after_close = "raises";
  library.sending.flushes_at_exit_since = Version{3, 0, 7};
  library.reading.idle_limit_key = "consumer_timeout_ms";
  library.reading.closing_commits = true;
  library.reading.poll_size_key = "max.poll.records";
  library.reading.event_loop_session_key = "";
  library.security.verification = kVerification;
  library.codecs = kKafkaPythonCodecs;
  library.api = &kKafkaPythonApi;
  return library;
}

}  // namespace

std::span<const ClientLibrary> Descriptions() {
  static const ClientLibrary kBoth[] = {KafkaPython(), Aiokafka()};
  return kBoth;
}

}  // namespace kafkalint::kafka_python
