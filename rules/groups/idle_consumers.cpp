#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/assignor_change.h"
#include "rules/support/group_tasks.h"
#include "rules/support/group_wording.h"

namespace kafkalint::idle_consumers {
namespace {

/// A listener that stops at the partition count starts more threads as it gets more partitions.
int64_t ThreadsHeldBack(const LoadVerdict& verdict) {
  int64_t held_back = 0;
  for (const Headcount& count : verdict.counts) {
    const Listener* listener = count.set->listener;
    if (listener == nullptr || !listener->capped_at_partitions || !listener->container ||
        listener->threads.span != count.set->threads.span)
      continue;
    const int64_t written = listener->container->concurrency->AsInteger().value_or(count.threads);
    held_back += count.replicas * (std::min<int64_t>(written, INT32_MAX) - count.threads);
  }
  return held_back;
}

void WordAsIdle(Diagnostic& finding, const Group& group, const LoadVerdict& verdict) {
  const int64_t idle = BalanceOf(verdict.best.loads).idle;
  const int64_t consumers = std::ssize(verdict.best.loads);
  finding.label = fmt::format("only {} of {} can get a partition", consumers - idle, Counted(consumers, "consumer"));
  finding.help = fmt::format("run at most {}, or add {} {}", Counted(consumers - idle, "consumer"),
                             Counted(idle + ThreadsHeldBack(verdict), "partition"), kGrowthCaution);
  std::string worse;
  if (const int64_t really_idle = verdict.actual ? BalanceOf(verdict.actual->loads).idle : 0; really_idle > idle) {
    worse = fmt::format(" under any assignor, and {} under {}", really_idle, NameOf(verdict.actual->assignor));
    finding.help += "; and " + BalanceRemedy(group, verdict.actual->assignor);
    finding.chart.push_back({std::string(NameOf(verdict.best.assignor)), verdict.best.loads});
  }
  finding.message =
      fmt::format("{} leaves {}{} idle{}{}: {}", GroupName(group), verdict.at_least ? "at least " : "",
                  Counted(idle, "consumer"), worse, AtScale(verdict.scale), LoadArithmetic(verdict.counts));
}

void WordAsFailover(Diagnostic& finding, const Group& group, const LoadVerdict& verdict) {
  finding.severity = Severity::kInfo;
  finding.message = fmt::format("one consumer of {} only stands by{}: {}", GroupName(group), AtScale(verdict.scale),
                                LoadArithmetic(verdict.counts));
  finding.label = "one reads, the other waits to take over";
  finding.help =
      fmt::format("nothing to change if this is for failover; to share the work, add a partition {}", kGrowthCaution);
}

void WordAsCappedCeiling(Diagnostic& finding, const Group& group, const LoadVerdict& verdict) {
  const int64_t partitions = SizeOf(verdict.counts).partitions;
  finding.severity = Severity::kInfo;
  finding.message = fmt::format("{} never reaches its ceiling, as the autoscaler stops at the partition count: {}",
                                GroupName(group), LoadArithmetic(verdict.counts));
  finding.label = fmt::format("stops at {}", partitions);
  finding.help =
      fmt::format("lower the ceiling to {}, or add partitions to let it scale further {}", partitions, kGrowthCaution);
}

/// "6 tasks", or "3 + 3 = 6 tasks" for two sub-topologies.
std::string TaskArithmetic(const TaskVerdict& verdict) {
  constexpr std::size_t kMostTerms = 6;
  std::vector<std::string> terms;
  terms.reserve(verdict.topology->sub_topologies.size());
  for (const SubTopology& part : verdict.topology->sub_topologies) terms.push_back(part.tasks.text);
  std::string text = terms.size() > 1 && terms.size() <= kMostTerms ? Join(terms, " + ") + " = " : "";
  text += Counted(verdict.tasks, "task");
  return verdict.standbys == 0 ? text : fmt::format("{} and up to {}", text, Counted(verdict.standbys, "standby task"));
}

Diagnostic IdleThreads(const Group& group, const TaskVerdict& verdict) {
  const std::int64_t busy = verdict.threads - verdict.Idle();
  const std::string arithmetic = fmt::format("{}: {}, {}", AtScale(verdict.scale),
                                             ConsumerArithmetic(verdict.counts, "thread"), TaskArithmetic(verdict));
  Diagnostic finding = {
      .span = SizeSpan(verdict.counts, verdict.scale),
      .subject = group.identity + " tasks",
      .message = fmt::format(R"(Streams application "{}" leaves {}{} idle{})", Display(group.id),
                             verdict.at_least ? "at least " : "", Counted(verdict.Idle(), "thread"), arithmetic),
      .label = fmt::format("only {} of {} can get a task", busy, Counted(verdict.threads, "thread")),
      .help = fmt::format("run at most {} in all, with fewer instances or a lower num.stream.threads",
                          Counted(busy, "thread")),
      .related = LoadPlaces(verdict.counts, verdict.scale),
      .profiles = group.profiles,
      .weight = verdict.Idle(),
      .extent = verdict.Idle(),
      .spans_files = true};
  if (verdict.tasks == 1 && verdict.threads == 2 && verdict.counts.front().replicas == 2) {
    finding.severity = Severity::kInfo;
    finding.message =
        fmt::format(R"(one instance of Streams application "{}" only stands by{})", Display(group.id), arithmetic);
    finding.label = "one works, the other waits to take over";
    finding.help = "nothing to change if this is for failover";
  }
  return finding;
}

void Check(const System& system, Findings& findings) {
  for (const Group& group : system.groups) {
    if (const std::optional<TaskVerdict> verdict = JudgeTasks(group)) findings.push_back(IdleThreads(group, *verdict));
    const std::optional<GroupAssignor> assignor = AssignorOf(group);
    for (const LoadVerdict& verdict : JudgeLoad(group, assignor)) {
      Diagnostic finding = LoadFinding(group, verdict, assignor);
      if (verdict.fault == LoadFault::kIdle) {
        WordAsIdle(finding, group, verdict);
      } else if (verdict.fault == LoadFault::kFailover) {
        WordAsFailover(finding, group, verdict);
      } else if (verdict.fault == LoadFault::kCappedCeiling) {
        WordAsCappedCeiling(finding, group, verdict);
      } else {
        continue;
      }
      finding.extent = finding.weight = BalanceOf(verdict.best.loads).idle;
      findings.push_back(std::move(finding));
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "idle-consumers",
    .severity = Severity::kWarning,
    .summary = "A group has consumers that get no partition under any assignor.",
    .why = R"(A partition goes to one consumer of a group. Consumers beyond the partition count read nothing, yet they
hold threads and connections and take part in every rebalance, and adding more of them never lowers the lag.

A group's size is replicas times threads, summed over the listeners that read the same topics. It is judged at an
autoscaler's floor and at its ceiling. A count that is unknown is taken for one, and the finding says "at least".

It is only an info for two replicas of one consumer on one partition, which is how failover is done, and for a ceiling
that KEDA never goes to because it stops at the partition count. Where different handlers read one topic,
`handlers-share-group` is reported instead.

Kafka Streams deals out tasks to its threads. Each sub-topology has as many tasks as its largest topic has partitions.
Threads beyond the tasks and their standbys are idle. Lower the threads there. More partitions move keys away from their
state, and Streams then refuses its internal topics until the application is reset.)",
    .bad = R"(-- kafkalint.toml --
[topics.invoices]
partitions = 4

[groups.billing]
members = 6
topics = ["invoices"]
)",
    .good = R"(-- kafkalint.toml --
[topics.invoices]
partitions = 6

[groups.billing]
members = 6
topics = ["invoices"]
)",
    .check = Check,
};

}  // namespace kafkalint::idle_consumers
