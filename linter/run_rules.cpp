#include "linter/run_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "kafka/catalog/catalog.h"
#include "linter/context/own_findings.h"
#include "linter/files/workspace.h"
#include "linter/fix/plan.h"
#include "linter/secrets/secret_values.h"
#include "linter/suppress/suppressions.h"

namespace kafkalint {
namespace {

bool Names(const std::vector<std::string>& ids, const Rule& rule) {
  return std::ranges::find(ids, rule.id) != ids.end();
}

/// What the last table that names the rule and matches the file says.
const Level* LevelByPath(const Rule& rule, std::string_view path, const ProjectConfig& config) {
  const Level* last = nullptr;
  for (const PathLevels& table : config.overrides) {
    const auto level = table.levels.find(rule.id);
    if (level != table.levels.end() && table.files.Hides(path)) last = &level->second;
  }
  return last;
}

const Level* GeneralLevel(const Rule& rule, const ProjectConfig& config) {
  const auto level = config.levels.find(rule.id);
  return level != config.levels.end() ? &level->second : nullptr;
}

/// `by_path` may be null. It outranks --select, which outranks `[rules]`.
bool IsOn(const Rule& rule, const Level* by_path, const ProjectConfig& config, const RuleChoice& choice) {
  if (choice.strict && ReportsGap(rule.id)) return !Names(choice.ignore, rule) && (by_path == nullptr || *by_path);
  if (Names(choice.ignore, rule) || (!choice.select.empty() && !Names(choice.select, rule))) return false;
  if (by_path != nullptr) return by_path->has_value();
  if (!choice.select.empty()) return true;
  if (const Level* level = GeneralLevel(rule, config)) return level->has_value();
  return rule.preset.empty() || rule.preset == choice.preset || rule.preset == config.preset;
}

bool IsOnAnywhere(const Rule& rule, const ProjectConfig& config, const RuleChoice& choice) {
  return IsOn(rule, nullptr, config, choice) || std::ranges::any_of(config.overrides, [&](const PathLevels& table) {
           const auto level = table.levels.find(rule.id);
           return level != table.levels.end() && IsOn(rule, &level->second, config, choice);
         });
}

/// Whether the analysis holds all that the rule needs.
bool SeesAll(const Rule& rule, const RuleChoice& choice) {
  return !choice.some_profiles && (rule.needs == Compared::kNothing || rule.needs == choice.compared);
}

/// Leaves each place once and only those in source. False where the finding has no place at all.
bool SettlePlaces(Diagnostic& finding) {
  std::erase_if(finding.related, [](const Place& place) { return !place.span.InSource(); });
  if (!finding.span.InSource()) {
    if (finding.related.empty()) return false;
    finding.span = finding.related.front().span;
    finding.label = finding.related.front().message;
  }
  std::set<Span> seen = {finding.span};
  std::erase_if(finding.related, [&](const Place& place) { return !seen.insert(place.span).second; });
  return true;
}

bool Touches(const Diagnostic& finding, const std::vector<FileId>& files) {
  const auto is_named = [&](Span span) { return std::ranges::binary_search(files, span.file); };
  return is_named(finding.span) || std::ranges::any_of(finding.related, is_named, &Place::span);
}

/// The worst finding about each subject speaks for the others, and lists all their profiles.
Findings MergeByCause(Findings findings) {
  struct Cause {
    Diagnostic* worst = nullptr;
    std::set<std::string> profiles;
    bool without_profile = false;
  };
  std::map<std::pair<std::string_view, Span>, Cause> causes;
  for (Diagnostic& finding : findings) {
    Cause& cause = causes[{finding.subject, finding.spans_files ? Span{} : finding.span}];
    if (cause.worst == nullptr ||
        std::tie(finding.severity, finding.weight) > std::tie(cause.worst->severity, cause.worst->weight)) {
      cause.worst = &finding;
    }
  }
  for (Diagnostic& finding : findings) {
    Cause& cause = causes[{finding.subject, finding.spans_files ? Span{} : finding.span}];
    if (finding.severity != cause.worst->severity) continue;
    cause.profiles.insert(finding.profiles.begin(), finding.profiles.end());
    cause.without_profile = cause.without_profile || finding.profiles.empty();
  }
  Findings merged;
  for (auto& [key, cause] : causes) {
    if (cause.without_profile && !cause.profiles.empty()) cause.profiles.insert("default");
    merged.push_back(std::move(*cause.worst));
    merged.back().profiles.assign(cause.profiles.begin(), cause.profiles.end());
  }
  return merged;
}

/// Whether the subject is a topic, group, listener or service that the line harms. Other subjects name the fault
/// itself, such as a key, and one line may have several of those.
bool SubjectIsVictim(const Diagnostic& finding) {
  static constexpr std::string_view kRules[] = {"ack-mode-conflict",
                                                "auto-created-topic",
                                                "broker-too-old",
                                                "conflicting-topic",
                                                "constant-key",
                                                "dead-letter-mismatch",
                                                "duplicate-member-identity",
                                                "eager-rebalance",
                                                "group-renamed",
                                                "handlers-share-group",
                                                "idle-consumers",
                                                "invalid-topic-name",
                                                "keys-remapped",
                                                "listener-signature-mismatch",
                                                "min-isr-too-high",
                                                "mixed-subscriptions",
                                                "orphan-resource",
                                                "no-common-assignor",
                                                "null-key-to-compacted-topic",
                                                "partition-count-decreased",
                                                "partition-out-of-range",
                                                "partitioner-mismatch",
                                                "range-imbalance",
                                                "replication-above-brokers",
                                                "retention-shortened",
                                                "single-replica",
                                                "uncommitted-reads",
                                                "uneven-partitions",
                                                "unreachable-broker",
                                                "unsafe-rollout",
                                                "wire-format-changed"};
  return std::ranges::count(kRules, finding.rule) > 0 && KeyHistory(finding.subject).empty();
}

/// Adds the places that only `other` has. The first of them carries its message.
void AddPlacesOf(const Diagnostic& other, Diagnostic& finding) {
  bool is_named = false;
  for (const Place& place : other.related) {
    if (std::ranges::count(finding.related, place.span, &Place::span) > 0) continue;
    finding.related.push_back(
        {place.span, std::exchange(is_named, true) ? place.message : "likewise: " + other.message});
  }
}

/// The heaviest of findings that share a line speaks for them.
Diagnostic SpeakFor(std::span<Diagnostic> findings) {
  constexpr std::size_t kMostShown = 10;
  Diagnostic first = findings.front();
  std::set<std::string> profiles;
  for (const Diagnostic& finding : findings) {
    if (first.merged.size() < kMostShown) AddPlacesOf(finding, first);
    first.merged.push_back({finding.subject, finding.message, finding.extent});
    profiles.insert(finding.profiles.begin(), finding.profiles.end());
    if (finding.profiles.empty()) profiles.insert("default");
  }
  if (profiles.size() > 1) first.profiles.assign(profiles.begin(), profiles.end());
  first.message += fmt::format("; and {} more like it from this line", findings.size() - 1);
  return first;
}

/// One line at fault is one finding, however many topics, groups or services it harms.
Findings MergeByLine(Findings findings) {
  const auto line = [](const Diagnostic& finding) {
    return std::tuple(finding.span, finding.severity, SubjectIsVictim(finding));
  };
  std::ranges::stable_sort(findings, {},
                           [&](const Diagnostic& finding) { return std::pair(line(finding), -finding.weight); });
  Findings merged;
  for (auto first = findings.begin(); first != findings.end();) {
    const auto differs = [&](const Diagnostic& other) { return line(other) != line(*first); };
    const auto end = SubjectIsVictim(*first) ? std::find_if(first, findings.end(), differs) : first + 1;
    merged.push_back(end - first > 1 ? SpeakFor({first, end}) : std::move(*first));
    first = end;
  }
  return merged;
}

/// From what a rule found to what the user gets.
void Sift(const Rule& rule, const Project& project, const RuleChoice& choice, Suppressions& suppressions,
          Findings& findings) {
  const auto by_path = [&](const Diagnostic& finding) {
    return LevelByPath(rule, project.workspace->Path(finding.span.file), project.config);
  };
  for (Diagnostic& finding : findings) finding.rule = rule.id;
  const bool wants_opinions = choice.preset == "production" || project.config.preset == "production";
  std::erase_if(findings, [&](Diagnostic& finding) {
    return !SettlePlaces(finding) || !BringHome(*project.workspace, finding) || suppressions.Suppresses(finding) ||
           (finding.is_opinion && !wants_opinions) || !IsOn(rule, by_path(finding), project.config, choice) ||
           (project.named_files && !Touches(finding, *project.named_files));
  });
  findings = MergeByLine(MergeByCause(std::move(findings)));
  for (Diagnostic& finding : findings) {
    const Level* level = by_path(finding);
    if (level == nullptr) level = GeneralLevel(rule, project.config);
    if (level == nullptr || !*level || finding.is_of_context) continue;
    finding.severity = finding.severity == rule.severity ? **level : std::min(finding.severity, **level);
  }
}

}  // namespace

bool ReportsGap(std::string_view rule) {
  return rule == "not-analysed" || rule == "unknown-consumer" || rule == "unreadable-file" ||
         rule == "limit-exceeded" || rule == "syntax-error";
}

std::size_t JobsFor(const Project& project) {
  return project.system.applications.size() < 32 ? 1 : project.workspace->jobs();
}

std::vector<Diagnostic> RunRules(const Project& project, const RuleChoice& choice) {
  Suppressions suppressions = choice.no_inline_ignores ? Suppressions() : Suppressions(project);
  const Rule& unused_rule = *FindRule(kUnusedSuppressionId);
  const bool wants_unused = IsOnAnywhere(unused_rule, project.config, choice);
  std::vector<const Rule*> rules;
  std::ranges::copy_if(AllRules(), std::back_inserter(rules), [&](const Rule* rule) {
    // A rule that is off still runs to tell whether a comment for it is needed.
    return rule->check != nullptr &&
           (IsOnAnywhere(*rule, project.config, choice) || (wants_unused && suppressions.Names(rule->id)));
  });
  std::vector<Findings> by_rule(rules.size());
  const auto check = [&](std::size_t i) { rules[i]->check(project.system, by_rule[i]); };
  project.workspace->ForEach(rules.size(), 1, check, JobsFor(project));
  Findings all;
  const auto keep = [&](const Rule& rule, Findings& findings) {
    Sift(rule, project, choice, suppressions, findings);
    std::ranges::move(findings, std::back_inserter(all));
  };
  for (std::size_t i = 0; i < rules.size(); ++i) keep(*rules[i], by_rule[i]);

  Findings unused = suppressions.Unused([&](std::string_view id) {
    const auto rule = std::ranges::find(rules, id, &Rule::id);
    return rule != rules.end() && SeesAll(**rule, choice);
  });
  // What a broken file would have given is not known.
  std::set<FileId> broken;
  for (const FileProblem& problem : project.system.problems) broken.insert(problem.span.file);
  std::erase_if(unused, [&](const Diagnostic& finding) { return broken.contains(finding.span.file); });
  keep(unused_rule, unused);
  RedactSecrets(project, all);
  PlanFixes(*project.workspace, project.system, all);
  return all;
}

bool WouldReport(const Rule& rule, std::string_view path, const ProjectConfig& config, const RuleChoice& choice) {
  return SeesAll(rule, choice) && IsOn(rule, LevelByPath(rule, path, config), config, choice);
}

}  // namespace kafkalint
