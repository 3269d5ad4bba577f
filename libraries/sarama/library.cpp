#include "libraries/sarama/library.h"

#include "kafka/partition/client_partitioner.h"
#include "libraries/sarama/checks.h"
#include "libraries/sarama/delivery.h"
#include "libraries/sarama/fields.h"
#include "libraries/sarama/rows.h"
#include "model/text.h"
#include "resolve/code/client_api.h"

namespace kafkalint::sarama {
namespace {

constexpr NamedAssignor kStrategies[] = {
    {"NewBalanceStrategyRange", Assignor::kRange, {1, 40}},
    {"BalanceStrategyRange", Assignor::kRange},
    {"NewBalanceStrategyRoundRobin", Assignor::kRoundRobin, {1, 40}},
    {"BalanceStrategyRoundRobin", Assignor::kRoundRobin},
    {"NewBalanceStrategySticky", Assignor::kSticky, {1, 40}},
    {"BalanceStrategySticky", Assignor::kSticky, {1, 24}},
    {"NewBalanceStrategyCooperativeSticky", Assignor::kCooperativeSticky, {1, 60, 1}}};
constexpr Assignor kDefaultStrategies[] = {Assignor::kRange};
constexpr NamedPartitioner kPartitioners[] = {{"NewHashPartitioner", kFnv1a},
                                              {"NewReferenceHashPartitioner", kMaskedFnv1a},
                                              {"NewConsistentCRCHashPartitioner", kCrc32},
                                              {"NewMurmur2Partitioner", kMurmur2},
                                              {"NewRandomPartitioner"},
                                              {"NewRoundRobinPartitioner"}};

bool IsImport(std::string_view path) {
  return path.ends_with("IBM/sarama") || path.ends_with("Shopify/sarama") || Contains(path, "Shopify/sarama.v");
}

constexpr std::string_view kImportWords[] = {"/sarama"};
constexpr ClientApi kApi = {.language = "go",
                            .rows = Rows,
                            .import_words = kImportWords,
                            .package = "sarama",
                            .is_import = IsImport,
                            .distribution = "sarama"};

constexpr ClientLibrary kDescription = {
    .name = "sarama",
    .catalog = FieldCatalog<kFields>(kReleases),
    .checks = {.invalid_values = InvalidValues,
               .constraints = Constraints,
               .idempotence_obstacles = IdempotenceObstacles,
               .missing_keys = MissingKeys},
    .groups = {.assignors = kStrategies,
               .default_assignors = kDefaultStrategies,
               .assignors_are_code = true,
               .assignors_option = "Consumer.Group.Rebalance.GroupStrategies",
               .lists_assignors_since = {1, 37},
               .single_assignor_option = "Consumer.Group.Rebalance.Strategy"},
    .producers = {.partitioners = kPartitioners,
                  .murmur2_remedy = "set Producer.Partitioner to sarama.NewMurmur2Partitioner",
                  .murmur2_since = {1, 50},
                  .older_murmur2_remedy =
                      "set Producer.Partitioner to sarama.NewCustomPartitioner(sarama.WithAbsFirst(), "
                      "sarama.WithCustomHashFunction(f)), where f makes Java's murmur2 hash",
                  .any_hash_remedy = "remove Producer.Partitioner"},
    .sending = {"Close", true, "act on the error of SendMessage, or read Errors()", ChannelsOf, FlushTimerOf, true},
    .reading = {.auto_commit = AutoCommitOf, .commit_call = "MarkMessage and Commit", .store_call = "MarkMessage"},
    .transactions = {"Producer.Transaction.ID", "Consumer.IsolationLevel", "ReadUncommitted", "sarama.ReadCommitted"},
    .api = &kApi};

}  // namespace

const ClientLibrary& Description() { return kDescription; }

}  // namespace kafkalint::sarama
