#include "linter/commands/partition_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "linter/commands/figures.h"
#include "linter/terminal.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr int kSkewBarWidth = 40;
constexpr size_t kMostRows = 256;
constexpr size_t kBusiestRows = 20;

int64_t Total(const std::vector<int64_t>& counts) { return std::reduce(counts.begin(), counts.end()); }

double Ratio(int64_t part, int64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::string Percent(int64_t part, int64_t whole) { return fmt::format("{:.1f}%", 100 * Ratio(part, whole)); }

// The busiest partition's count over the mean.
double Skew(const std::vector<int64_t>& counts) {
  return Ratio(std::ranges::max(counts) * std::ssize(counts), Total(counts));
}

std::string SkewWords(const std::vector<int64_t>& counts) {
  const auto busiest = std::ranges::max_element(counts);
  const int64_t empty = std::ranges::count(counts, 0);
  return fmt::format("partition {} gets {:.2f} times the mean{}", busiest - counts.begin(), Skew(counts),
                     empty == 0 ? "" : fmt::format(", and {} {} nothing", empty, empty == 1 ? "gets" : "get"));
}

std::string Histogram(const PartitionReport& report, bool color) {
  const std::vector<int64_t>& counts = report.counts;
  std::vector<size_t> shown(counts.size());
  std::iota(shown.begin(), shown.end(), 0);
  const bool too_many = counts.size() > kMostRows;
  if (too_many) {
    std::ranges::stable_sort(shown, std::greater(), [&](size_t partition) { return counts[partition]; });
    shown.resize(kBusiestRows);
  }
  const int64_t total = Total(counts);
  const int64_t most = std::ranges::max(counts);
  std::vector<TableRow> rows = {{"partition", report.noun + 's', "share", ""}};
  for (const size_t partition : shown) {
    rows.push_back({std::to_string(partition), std::to_string(counts[partition]), Percent(counts[partition], total),
                    Bar(counts[partition], most, kSkewBarWidth)});
  }
  return fmt::format("{}: {} over {}{}\n\n{}\nskew: {}\n", Styled(report.title, Style::kBold, color),
                     Counted(total, report.noun), Counted(std::ssize(counts), "partition"),
                     too_many ? fmt::format("; the {} busiest are shown", kBusiestRows) : "", Table(rows, color),
                     SkewWords(counts));
}

std::string HottestTable(const PartitionReport& report, bool color) {
  const int64_t total = Total(report.counts);
  std::vector<TableRow> rows = {{"count", "share", "partition", "hottest keys"}};
  for (const HotKey& hot : report.hottest) {
    rows.push_back({fmt::format("{}{}", hot.count, hot.missed > 0 ? "+" : ""), Percent(hot.count, total),
                    std::to_string(hot.partition), fmt::format("\"{}{}\"", Printable(hot.key), hot.cut ? "…" : "")});
  }
  return Table(rows, color);
}

}  // namespace

std::string PartitionText(const PartitionReport& report, bool with_histogram, bool color) {
  std::vector<std::string> sections;
  if (with_histogram) sections.push_back(Histogram(report, color));
  if (with_histogram && !report.hottest.empty()) sections.push_back(HottestTable(report, color));
  if (report.growth) {
    const int64_t total = Total(report.counts);
    sections.push_back(fmt::format("growing to {} partitions moves {} of {} ({}){}\n", report.growth->counts.size(),
                                   report.growth->moved, Counted(total, "key"), Percent(report.growth->moved, total),
                                   with_histogram ? "; then " + SkewWords(report.growth->counts) : ""));
  }
  return Join(sections, "\n");
}

std::string PartitionJsonFields(const PartitionReport& report) {
  std::vector<std::string> hottest;
  hottest.reserve(report.hottest.size());
  for (const HotKey& hot : report.hottest) {
    hottest.push_back(fmt::format(R"({{"key":{},"partition":{},"count":{},"exact":{}}})",
                                  JsonString(hot.key + (hot.cut ? "…" : "")), hot.partition, hot.count,
                                  hot.missed == 0));
  }
  const int64_t total = Total(report.counts);
  std::string fields = fmt::format(R"("counts":[{}],"total":{},"skew":{:.4f},"hottest":[{}])",
                                   fmt::join(report.counts, ","), total, Skew(report.counts), fmt::join(hottest, ","));
  if (!report.growth) return fields;
  const KeyGrowth& growth = *report.growth;
  return fmt::format(R"({},"grow":{{"partitions":{},"moved":{},"share":{:.4f},"counts":[{}]}})", fields,
                     growth.counts.size(), growth.moved, Ratio(growth.moved, total), fmt::join(growth.counts, ","));
}

}  // namespace kafkalint
