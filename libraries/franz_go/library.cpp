#include "libraries/franz_go/library.h"

#include "kafka/partition/client_partitioner.h"
#include "libraries/franz_go/checks.h"
#include "libraries/franz_go/options.h"
#include "libraries/franz_go/rows.h"
#include "resolve/code/client_api.h"

// twmb's franz-go.
namespace kafkalint::franz_go {
namespace {

constexpr NamedAssignor kBalancers[] = {{"RangeBalancer", Assignor::kRange},
                                        {"RoundRobinBalancer", Assignor::kRoundRobin},
                                        {"StickyBalancer", Assignor::kSticky},
                                        {"CooperativeStickyBalancer", Assignor::kCooperativeSticky}};
constexpr Assignor kDefaultBalancers[] = {Assignor::kCooperativeSticky};
constexpr NamedPartitioner kPartitioners[] = {{"UniformBytesPartitioner", kMurmur2},
                                              {"StickyKeyPartitioner", kMurmur2},
                                              {"StickyPartitioner"},
                                              {"RoundRobinPartitioner"},
                                              {"LeastBackupPartitioner"}};

/// An option that is not given is unknown, unless all of them are in view.
AutoCommit AutoCommitOf(const Client& consumer) {
  using enum AutoCommit::Kind;
  if (consumer.settings.visibility() != Visibility::kClosed) return {};
  for (const auto& [option, kind] : {std::pair("kgo.DisableAutoCommit", kNothing),
                                     {"kgo.TransactionalID", kNothing},
                                     {"kgo.AutoCommitMarks", kStored},
                                     {"kgo.GreedyAutoCommit", kPolled}}) {
    const Effective given = EffectiveValue(consumer, option);
    if (given.setting != nullptr) return {given.value.IsKnown() ? kind : kUnknown, given};
  }
  return {kPreviousPoll};
}

constexpr std::string_view kImportWords[] = {"twmb/franz-go"};
constexpr ClientApi kApi = {
    .language = "go",
    .rows = Rows,
    .import_words = kImportWords,
    .package = "kgo",
    .is_import = [](std::string_view path) { return path == "github.com/twmb/franz-go/pkg/kgo"; },
    .distribution = "twmb/franz-go"};

constexpr ClientLibrary kDescription = {
    .name = "franz-go",
    .catalog = FieldCatalog<kOptions>(kReleases),
    .checks = {.invalid_values = InvalidValues,
               .constraints = Constraints,
               .idempotence_obstacles = IdempotenceObstacles,
               .missing_keys = MissingKeys},
    .groups = {.assignors = kBalancers,
               .default_assignors = kDefaultBalancers,
               .assignors_are_code = true,
               .can_cooperate = true,
               .assignors_option = "kgo.Balancers"},
    .producers = {.partitioners = kPartitioners, .murmur2_remedy = "remove kgo.RecordPartitioner"},
    .sending = {.flush_call = "Flush",
                .check_remedy = "give Produce a function that acts on the error",
                .outlives_its_variable = true},
    .reading = {.auto_commit = AutoCommitOf,
                .commit_call = "CommitRecords",
                .store_call = "MarkCommitRecords",
                .manual_remedy = "add kgo.DisableAutoCommit()"},
    .transactions = {"kgo.TransactionalID", "kgo.FetchIsolationLevel", "ReadUncommitted", "kgo.ReadCommitted()"},
    .api = &kApi};

}  // namespace

const ClientLibrary& Description() { return kDescription; }

}  // namespace kafkalint::franz_go
