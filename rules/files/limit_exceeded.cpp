#include "model/limits.h"
#include "rules/rule.h"
#include "rules/support/file_problems.h"
#include "rules/support/group_wording.h"

namespace kafkalint::limit_exceeded {
namespace {

void CheckGroup(const Group& group, Findings& findings) {
  const std::vector<Headcount> counts = RunningAt(ConsumerSetsOf(group), Scale::kCeiling);
  const std::optional<std::string> exceeded = ExceededLimit(SizeOf(counts));
  if (!exceeded) return;
  findings.push_back({.span = SizeSpan(counts, Scale::kCeiling),
                      .subject = group.identity,
                      .message = "the load of " + GroupName(group) + " is not checked: " + *exceeded,
                      .help = "check the counts for a slip",
                      .related = LoadPlaces(counts, Scale::kCeiling),
                      .profiles = group.profiles,
                      .spans_files = true});
}

void CheckSettings(const std::string& owner, const Settings& settings, Findings& findings) {
  const Value& gap = settings.gap();
  if (gap.cause.kind != Cause::kTooManySettings) return;
  findings.push_back({.span = gap.span,
                      .subject = "settings",
                      .message = owner + " is checked only up to here, as it has more than the limit of 2,000 settings",
                      .help = "keep Kafka's settings in a file of their own"});
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) CheckSettings("the client", client.settings, findings);
    for (const Topic& topic : application.topics) CheckSettings("the topic", topic.settings, findings);
  }
  for (const Topic& topic : system.topics) CheckSettings("the topic", topic.settings, findings);
  for (const Cluster& cluster : system.clusters) {
    for (const Broker& broker : cluster.brokers) CheckSettings("the broker", broker.settings, findings);
  }
  for (const Group& group : system.groups) CheckGroup(group, findings);
  ReportFileProblems(system, FileProblem::Kind::kLimit, Severity::kWarning,
                     "split or simplify it, or exclude it in kafkalint.toml", findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "limit-exceeded",
    .severity = Severity::kWarning,
    .summary = "An input is past one of kafkalint's limits, so it was not checked.",
    .why =
        R"(The limits on file size, nesting, expansion, evaluation and group size lie above anything in real use. They keep a
generated or hostile file from stalling a commit. The message names the limit, and the other files are still checked.)",
    .check = Check,
};

}  // namespace kafkalint::limit_exceeded
