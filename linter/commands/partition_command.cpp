#include <fmt/core.h>

#include <filesystem>
#include <memory>
#include <ostream>

#include "kafka/partition/keyless.h"
#include "kafka/partition/partitioner.h"
#include "linter/command_line.h"
#include "linter/commands/figures.h"
#include "linter/commands/line_reader.h"
#include "linter/commands/partition_report.h"
#include "linter/progress.h"
#include "linter/terminal.h"
#include "model/text.h"

namespace kafkalint::partition_command {
namespace {

constexpr int64_t kMostPartitions = 2'000'000;
constexpr int64_t kMostRecords = 100'000'000;
constexpr size_t kLongestKey = size_t{1} << 20;
constexpr size_t kFlushBytes = size_t{1} << 16;

struct PartitionOptions {
  std::string partitioner;
  std::optional<int64_t> partitions;
  std::vector<std::string> keys;
  std::string file;
  std::optional<int64_t> grow_to;
  std::optional<int64_t> top;
  bool summary = false;
  std::string keyless;
  std::optional<int64_t> records;
  std::optional<int64_t> record_size;
  std::optional<int64_t> batch_size;
  std::optional<int64_t> seed;
  std::string format = "text";

  bool Json() const { return format == "json"; }
  KeyHash Hash() const { return FindKeyHash(partitioner).value_or(KeyHash::kMurmur2); }
  int Partitions() const { return static_cast<int>(partitions.value_or(kDefaultOffsetsPartitions)); }
};

void RefuseClashes(const PartitionOptions& options) {
  const int sources =
      (options.keys.empty() ? 0 : 1) + (options.file.empty() ? 0 : 1) + (options.keyless.empty() ? 0 : 1);
  if (sources != 1) throw UsageError("give one of these: keys as arguments, --keys FILE, or --keyless MODE");
  if (!options.partitions && options.Hash() != KeyHash::kConsumerOffsets) {
    throw UsageError("say how many partitions the topic has with --partitions N");
  }
  if (options.grow_to && *options.grow_to <= options.Partitions()) {
    throw UsageError(fmt::format("--grow-to {}: a topic can only grow, and this one has {} partitions",
                                 *options.grow_to, options.Partitions()));
  }
  if (options.keyless.empty() && (options.records || options.record_size || options.batch_size || options.seed)) {
    throw UsageError("--records, --record-size, --batch-size and --seed are only of use with --keyless");
  }
  if (!options.keyless.empty() && (options.grow_to || options.top || !options.partitioner.empty())) {
    throw UsageError("--partitioner, --grow-to and --top are about keys, so --keyless takes none of them");
  }
}

/// Counts keys as they come. JSON lists each one, so it is written as they come too.
class KeyTally {
 public:
  KeyTally(const PartitionOptions& options, std::ostream& out)
      : hash_(options.Hash()), lists_keys_(options.Json() && !options.summary), out_(out) {
    report_.title = NameOf(hash_);
    report_.counts.resize(options.Partitions());
    if (options.grow_to) report_.growth = KeyGrowth{.counts = std::vector<int64_t>(*options.grow_to)};
    if (options.Json()) pending_ = lists_keys_ ? R"({"keys":[)" : "{";
  }

  void Add(std::string_view key) {
    const uint32_t hash = HashKey(hash_, key);
    const uint32_t partition = hash % report_.counts.size();
    ++report_.counts[partition];
    hot_keys_.Add(key, static_cast<int>(partition));
    if (report_.growth) {
      const uint32_t later = hash % report_.growth->counts.size();
      ++report_.growth->counts[later];
      report_.growth->moved += later != partition ? 1 : 0;
    }
    if (lists_keys_) List(key, partition);
    ++count_;
  }

  int64_t Count() const { return count_; }

  PartitionReport Finish(size_t top) && {
    out_ << pending_ << (lists_keys_ ? "]," : "");
    report_.hottest = hot_keys_.Hottest(top);
    return std::move(report_);
  }

 private:
  void List(std::string_view key, uint32_t partition) {
    pending_.append(count_ == 0 ? R"({"key":)" : R"(,{"key":)").append(JsonString(key));
    pending_.append(R"(,"partition":)").append(std::to_string(partition)).push_back('}');
    if (pending_.size() < kFlushBytes) return;
    if (!(out_ << pending_)) throw UsageError("cannot write the output");
    pending_.clear();
  }

  KeyHash hash_;
  bool lists_keys_;
  std::ostream& out_;
  std::string pending_;
  int64_t count_ = 0;
  PartitionReport report_;
  HotKeys hot_keys_;
};

void TallyFile(const std::string& path, KeyTally& tally, Console& console) {
  std::ifstream file;
  LineReader lines(OpenInput(path, file, console.in), path, kLongestKey);
  Progress progress(console.terminal);
  std::error_code not_a_file;
  const std::uintmax_t size = std::filesystem::file_size(path, not_a_file);
  progress.Begin("reading keys", not_a_file || path == "-" ? 0 : size);
  while (const std::optional<std::string_view> key = lines.Next()) {
    if (!key->empty()) tally.Add(*key);
    progress.Advance(key->size() + 1);
  }
  if (tally.Count() == 0) throw UsageError(fmt::format("{} holds no keys", path == "-" ? "standard input" : path));
}

std::string KeyTable(const PartitionOptions& options, bool color) {
  std::vector<TableRow> rows = {{"partition", options.grow_to ? fmt::format("of {}", *options.grow_to) : "",
                                 options.Hash() == KeyHash::kConsumerOffsets ? "group" : "key"}};
  for (const std::string& key : options.keys) {
    const auto in = [&](int64_t count) {
      return std::to_string(PartitionOfKey(options.Hash(), key, static_cast<int>(count)));
    };
    rows.push_back({in(options.Partitions()), options.grow_to ? in(*options.grow_to) : "", '"' + Printable(key) + '"'});
  }
  return Table(rows, color) + (options.grow_to ? "\n" : "");
}

PartitionReport MapKeys(const PartitionOptions& options, Console& console) {
  KeyTally tally(options, console.out);
  for (const std::string& key : options.keys) tally.Add(key);
  if (!options.file.empty()) TallyFile(options.file, tally, console);
  return std::move(tally).Finish(options.top.value_or(10));
}

PartitionReport SimulateKeyless(const PartitionOptions& options) {
  KeylessRun run{.partitions = options.Partitions()};
  if (options.keyless != "sticky")
    run.mode = options.keyless == "random" ? KeylessMode::kRandom : KeylessMode::kRoundRobin;
  run.records = options.records.value_or(run.records);
  run.record_size = static_cast<int>(options.record_size.value_or(run.record_size));
  run.batch_size = static_cast<int>(options.batch_size.value_or(run.batch_size));
  run.seed = options.seed.value_or(run.seed);
  const std::string stay = fmt::format(", {} at a time", Counted(RecordsPerChoice(run), "record"));
  return {.title = options.keyless + (run.mode == KeylessMode::kSticky ? stay : ""),
          .noun = "record",
          .counts = SpreadKeyless(run)};
}

int Run(const PartitionOptions& options, Console& console) {
  RefuseClashes(options);
  const bool keyless = !options.keyless.empty();
  const PartitionReport report = keyless ? SimulateKeyless(options) : MapKeys(options, console);
  if (options.Json()) {
    console.out << (keyless ? R"({"keys":[],)" : "") << PartitionJsonFields(report) << "}\n";
    return 0;
  }
  const bool lists_keys = !options.keys.empty() && !options.summary;
  console.out << (lists_keys ? KeyTable(options, console.color) : "")
              << PartitionText(report, !lists_keys, console.color);
  return 0;
}

Action Declare(Flags& flags) {
  auto options = std::make_shared<PartitionOptions>();
  flags.Add("KEY", options->keys, "Keys, or group ids for consumer-offsets");
  flags.Add("--partitioner", options->partitioner, "murmur2, the default, is Java's and crc32 is librdkafka's",
            {"murmur2", "crc32", "fnv1a", "consumer-offsets", "kafkajs-legacy"});
  flags.Add("--partitions", options->partitions, "The topic's partition count; 50 for consumer-offsets", 1,
            kMostPartitions);
  flags.Add("--keys", options->file, "A file with one key a line, or - for standard input");
  flags.Add("--grow-to", options->grow_to, "Count the keys that move if the topic grows to this count", 1,
            kMostPartitions);
  flags.Add("--top", options->top, "How many of the hottest keys to show; 10 by default", 0, 1000);
  flags.Add("--summary", options->summary, "Show only the totals, not each key");
  flags.Add("--keyless", options->keyless, "Simulate records without keys", {"round-robin", "random", "sticky"});
  flags.Add("--records", options->records, "For --keyless; 100000 by default", 1, kMostRecords);
  flags.Add("--record-size", options->record_size, "For --keyless, in bytes; 100 by default", 1, INT32_MAX);
  flags.Add("--batch-size", options->batch_size, "For --keyless, in bytes; 16384 by default", 0, INT32_MAX);
  flags.Add("--seed", options->seed, "For --keyless; 1 by default", 0, INT64_MAX);
  flags.Add("--format", options->format, "The form of the output", {"text", "json"});
  return [options](Console& console) { return Run(*options, console); };
}

}  // namespace

extern const Command kCommand = {"partition", "Map keys to partitions and show the skew", Declare};

}  // namespace kafkalint::partition_command
