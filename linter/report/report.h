#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "linter/analysis.h"
#include "linter/files/workspace.h"
#include "linter/plan/plan.h"
#include "linter/run_rules.h"
#include "model/diagnostic.h"

namespace kafkalint {

struct ReportedFinding {
  Diagnostic diagnostic;
  const Project* project = nullptr;
  Location location;
  /// Stays the same when lines move.
  std::string fingerprint;
  /// It is at or above the level that makes the exit status 1.
  bool fails_run = false;
};

struct Summary {
  /// Those that gave a setting, a topic, a listener or a problem.
  std::size_t files = 0;
  std::size_t clients = 0;
  std::size_t topics = 0;
  std::size_t groups = 0;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t infos = 0;
  std::size_t unresolved = 0;
  std::size_t consumers = 0;
  /// Those whose group or topic is not known.
  std::size_t unknown_consumers = 0;
  /// The findings of that rule.
  std::size_t not_analysed = 0;
  /// The uses of Kafka that were not analysed, whether or not their findings are shown. None where files were named.
  std::size_t gaps = 0;
  /// The roots that were checked, each as a system of its own.
  std::size_t systems = 0;
  std::size_t contexts = 0;
  /// Facts files that were left out, as their repositories were read themselves.
  std::size_t replaced_contexts = 0;
  std::size_t unread_context_files = 0;
};

/// A finding as a baseline remembers it.
struct KnownFinding {
  std::string file;
  std::string rule;
  std::string subject;
  Severity severity = Severity::kWarning;
  std::string message;
  std::optional<std::int64_t> extent;

  auto operator<=>(const KnownFinding&) const = default;
};

struct BaselineOutcome {
  /// Findings that were left out of the report.
  std::size_t matched = 0;
  /// The files, for a message.
  std::string names;
  /// Entries whose findings are gone, with paths relative to the working folder.
  std::vector<KnownFinding> stale;
};

struct Report {
  const std::deque<Project>* projects = nullptr;
  /// In the order of their places.
  std::vector<ReportedFinding> findings;
  Summary summary;
  std::optional<BaselineOutcome> baseline;
  /// The findings that were left out because the earlier state had them too.
  std::optional<std::size_t> not_new;
  /// Present where an earlier state was compared.
  std::optional<Plan> plan;
};

Report BuildReport(const std::deque<Project>& projects, const RuleChoice& choice);
/// Takes findings out by their positions, and says how many.
std::size_t DropFindings(Report& report, const std::function<bool(std::size_t)>& is_dropped);

/// "in profile prod"; empty for a finding that holds without any.
std::string ProfileNote(const Diagnostic& diagnostic);

}  // namespace kafkalint
