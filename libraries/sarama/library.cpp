#include "libraries/sarama/library.h"

#include "kafka/partition/client_partitioner.h"
#include "libraries/sarama/rows.h"
#include "model/text.h"
#include "resolve/code/client_api.h"

// Only the fields that groups and partitioning depend on are settings, under Kafka's keys.
namespace kafkalint::sarama {
namespace {

constexpr NamedAssignor kStrategies[] = {{"NewBalanceStrategyRange", Assignor::kRange},
                                         {"BalanceStrategyRange", Assignor::kRange},
                                         {"NewBalanceStrategyRoundRobin", Assignor::kRoundRobin},
                                         {"BalanceStrategyRoundRobin", Assignor::kRoundRobin},
                                         {"NewBalanceStrategySticky", Assignor::kSticky},
                                         {"BalanceStrategySticky", Assignor::kSticky},
                                         {"NewBalanceStrategyCooperativeSticky", Assignor::kCooperativeSticky}};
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
constexpr ClientApi kApi = {
    .language = "go", .rows = Rows, .import_words = kImportWords, .package = "sarama", .is_import = IsImport};

constexpr ClientLibrary kDescription = {
    .name = "sarama",
    .groups = {.assignors = kStrategies,
               .default_assignors = kDefaultStrategies,
               .assignors_are_code = true,
               .assignors_option = "Consumer.Group.Rebalance.GroupStrategies"},
    .producers = {.partitioners = kPartitioners,
                  .murmur2_remedy = "set Producer.Partitioner to sarama.NewMurmur2Partitioner"},
    .api = &kApi};

}  // namespace

const ClientLibrary& Description() { return kDescription; }

}  // namespace kafkalint::sarama
