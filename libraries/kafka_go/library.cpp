#include "libraries/kafka_go/library.h"

#include "kafka/partition/client_partitioner.h"
#include "libraries/kafka_go/checks.h"
#include "libraries/kafka_go/fields.h"
#include "libraries/kafka_go/rows.h"
#include "model/text.h"
#include "resolve/code/client_api.h"

// segmentio's kafka-go.
namespace kafkalint::kafka_go {
namespace {

constexpr NamedAssignor kBalancers[] = {{"RangeGroupBalancer", Assignor::kRange},
                                        {"RoundRobinGroupBalancer", Assignor::kRoundRobin}};
constexpr Assignor kDefaultBalancers[] = {Assignor::kRange, Assignor::kRoundRobin};
constexpr NamedPartitioner kPartitioners[] = {{"RoundRobin"},
                                              {"LeastBytes"},
                                              {"Hash", kFnv1a},
                                              {"ReferenceHash", kMaskedFnv1a},
                                              {"CRC32Balancer", kCrc32},
                                              {"Murmur2Balancer", kMurmur2}};

/// A zero stands for the default.
BatchTimer BatchTimeoutOf(const Client& writer) {
  const Effective timeout = EffectiveValue(writer, "BatchTimeout");
  const std::optional<std::int64_t> size = Amount(EffectiveValue(writer, "BatchSize"));
  if (!Amount(timeout) || size.value_or(1) == 1) return {};
  return {timeout, (*Amount(timeout) > 0 ? *Amount(timeout) : kSecond) / kMillisecond, "5 * time.Millisecond"};
}

constexpr std::string_view kImportWords[] = {"segmentio/kafka-go"};
constexpr ClientApi kApi = {.language = "go",
                            .rows = Rows,
                            .import_words = kImportWords,
                            .package = "kafka-go",
                            .is_import = [](std::string_view path) { return path == "github.com/segmentio/kafka-go"; },
                            .distribution = "segmentio/kafka-go"};

constexpr ClientLibrary kDescription = {
    .name = "kafka-go",
    .catalog = FieldCatalog<kFields>(kReleases),
    .checks = {.invalid_values = InvalidValues, .constraints = Constraints, .missing_keys = MissingKeys},
    .groups = {.assignors = kBalancers,
               .default_assignors = kDefaultBalancers,
               .assignors_are_code = true,
               // It starts afresh with each topic.
               .has_own_round_robin = true,
               .assignors_option = "GroupBalancers"},
    .producers = {.partitioners = kPartitioners,
                  .murmur2_remedy = "set Balancer to kafka.Murmur2Balancer{}",
                  .murmur2_since = {0, 3, 1}},
    .sending = {.flush_call = "Close",
                .closing_flushes = true,
                .check_remedy = "act on the error of WriteMessages, or set Completion where Async is true",
                .batch_timer = BatchTimeoutOf},
    .reading = {.auto_commit = [](const Client& /*reader*/) { return AutoCommit{AutoCommit::Kind::kNothing}; },
                .commit_call = "CommitMessages",
                .manual_remedy = "read with FetchMessage"},
    .api = &kApi};

}  // namespace

const ClientLibrary& Description() { return kDescription; }

}  // namespace kafkalint::kafka_go
