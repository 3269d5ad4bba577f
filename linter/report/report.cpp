#include "linter/report/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "linter/context/contexts.h"
#include "linter/parallel.h"
#include "linter/report/selection.h"
#include "linter/report/unresolved.h"
#include "linter/report/walk.h"
#include "linter/stable_hash.h"
#include "model/context.h"
#include "model/text.h"
#include "rules/support/unknown_consumers.h"

namespace kafkalint {
namespace {

void AddFingerprints(std::vector<ReportedFinding>& findings) {
  std::map<std::string, int> seen;
  for (ReportedFinding& finding : findings) {
    const Diagnostic& diagnostic = finding.diagnostic;
    const std::string identity = fmt::format(
        "{}\n{}\n{}", diagnostic.rule, finding.project->workspace->Path(diagnostic.span.file), diagnostic.subject);
    finding.fingerprint = fmt::format("{:016x}", StableHash(fmt::format("{}\n{}", identity, seen[identity]++)));
  }
}

/// What several profiles share is counted once.
void Count(const Project& project, Summary& summary) {
  const System& system = project.system;
  const auto is_foreign = [&](FileId file) { return file == kNoFile || IsContext(project.workspace->Path(file)); };
  const Filter none;
  const Selection own(project, none);
  std::unordered_set<FileId> files;
  std::set<std::tuple<std::string_view, std::string_view, Role, std::string_view>> clients;
  std::set<std::pair<Span, std::string_view>> topics;
  std::set<std::string_view> groups;
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      if (client.usage == Usage::kUnused || !own.Has(client)) continue;
      clients.emplace(application.folder, application.name, client.role, client.name);
      files.insert(client.span.file);
    }
    for (const Listener& listener : application.listeners) files.insert(listener.span.file);
    for (const Send& send : application.sends) files.insert(send.span.file);
  }
  ForEachTopic(system, [&](const Topic& topic) {
    if (own.Has(topic)) topics.emplace(topic.span, topic.name.text);
    files.insert(topic.span.file);
  });
  ForEachSetting(system, [&](const Setting& setting) { files.insert(setting.key_span.file); });
  for (const Cluster& cluster : system.clusters) files.insert(cluster.span.file);
  for (const FileProblem& problem : system.problems) files.insert(problem.span.file);
  for (const Group& group : system.groups) {
    if (own.Has(group)) groups.insert(group.identity);
    files.insert(group.id.span.file);
    for (const MemberSet& members : group.members) files.insert(members.replicas.count.span.file);
  }
  for (const Principal& principal : system.principals) files.insert(principal.span.file);
  for (const Application& application : system.applications) {
    if (IsContext(application.folder) && application.workload != nullptr) files.insert(application.workload->span.file);
  }
  std::erase_if(files, is_foreign);
  summary.files += files.size();
  summary.clients += clients.size();
  summary.topics += topics.size();
  summary.groups += groups.size();
  for (const Unresolved& item : ListUnresolved(system)) summary.unresolved += own.HasPlace(item.span) ? 1 : 0;
  const ConsumerCount consumers = CountConsumers(system);
  summary.consumers += consumers.all;
  summary.unknown_consumers += consumers.unknown.size();
}

void CountSystems(const std::deque<Project>& projects, Summary& summary) {
  std::set<std::string_view> roots;
  std::set<std::string_view> unread;
  for (const Project& project : projects) {
    if (!project.system.applications.empty() || !project.kafka_files.empty()) roots.insert(project.workspace->root());
    unread.insert(project.unread_context_files.begin(), project.unread_context_files.end());
    if (const Contexts* contexts = project.workspace->contexts()) {
      summary.contexts = std::max(summary.contexts, contexts->folders.size());
      summary.replaced_contexts = std::max(summary.replaced_contexts, contexts->replaced);
    }
  }
  summary.systems = roots.size();
  summary.unread_context_files = unread.size();
}

void CountLevels(Report& report) {
  Summary& summary = report.summary;
  summary.errors = summary.warnings = summary.infos = summary.not_analysed = 0;
  for (const ReportedFinding& finding : report.findings) {
    if (finding.diagnostic.rule == "not-analysed") ++summary.not_analysed;
    const Severity severity = finding.diagnostic.severity;
    ++(severity == Severity::kError     ? summary.errors
       : severity == Severity::kWarning ? summary.warnings
                                        : summary.infos);
  }
}

}  // namespace

Report BuildReport(const std::deque<Project>& projects, const RuleChoice& choice) {
  Report report = {.projects = &projects};
  for (const Project& project : projects) {
    std::vector<Diagnostic> diagnostics;
    ParallelFor(2, JobsFor(project), 1, [&](std::size_t task) {
      if (task == 0) diagnostics = RunRules(project, choice);
      if (task == 1) Count(project, report.summary);
    });
    if (!project.named_files) report.summary.gaps += project.system.gaps.size();
    for (Diagnostic& diagnostic : diagnostics) {
      Location location = project.workspace->Locate(diagnostic.span);
      report.findings.push_back({std::move(diagnostic), &project, std::move(location)});
    }
  }
  CountSystems(projects, report.summary);
  // Folders that overlap give the same finding twice.
  const auto key = [](const ReportedFinding& finding) {
    return std::tie(finding.location, finding.diagnostic.rule, finding.diagnostic.message);
  };
  std::ranges::stable_sort(report.findings, {}, key);
  report.findings.erase(std::ranges::unique(report.findings, {}, key).begin(), report.findings.end());
  AddFingerprints(report.findings);
  CountLevels(report);
  return report;
}

std::string ProfileNote(const Diagnostic& diagnostic) {
  const std::vector<std::string>& profiles = diagnostic.profiles;
  if (profiles.empty() || std::ranges::count(profiles, "default") > 0) return "";
  return fmt::format("in profile{} {}", profiles.size() == 1 ? "" : "s", Join(profiles, ", "));
}

std::size_t DropFindings(Report& report, const std::function<bool(std::size_t)>& is_dropped) {
  std::vector<ReportedFinding> all = std::exchange(report.findings, {});
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!is_dropped(i)) report.findings.push_back(std::move(all[i]));
  }
  CountLevels(report);
  return all.size() - report.findings.size();
}

}  // namespace kafkalint
