#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <set>

#include "kafka/assign/group_assignor.h"
#include "kafka/partition/partitioner.h"
#include "linter/analysis.h"
#include "linter/command_line.h"
#include "linter/commands/assign_scenario.h"
#include "linter/report/cause_wording.h"
#include "linter/terminal.h"
#include "model/text.h"
#include "rules/support/group_wording.h"

namespace kafkalint {
namespace {

// --topic gives a count, or the subscription where the project shows none; --replicas or --consumers the size.
void ApplyFlags(const GroupFlags& flags, Group& group) {
  for (MemberSet& set : group.members) {
    if (flags.replicas) set.replicas = {.count = Value::Number(*flags.replicas), .noun = "pod"};
    const bool takes_all = !KnowsTopicNames(set);
    if (takes_all && !flags.topics.empty()) set.topics.clear();
    for (const std::string& text : flags.topics) {
      const TopicSpec stated = ParseTopicFlag("--topic", text);
      if (takes_all) set.topics.push_back({.name = Value::Known(stated.name)});
      for (TopicRef& topic : set.topics) {
        if (topic.name.Is(stated.name)) topic.partitions = Value::Number(stated.partitions);
      }
    }
  }
  if (!flags.consumers || group.members.empty()) return;
  for (MemberSet& set : group.members) {
    if (TopicNamesOf(set) != TopicNamesOf(group.members.front())) {
      throw UsageError("its consumers subscribe differently, so --consumers cannot size it; use --join or --leave");
    }
    set.replicas = {};
    set.threads = Value::Number(&set == &group.members.front() ? *flags.consumers : 0);
  }
}

std::string Because(const Value& unknown) {
  return unknown.cause.empty() ? "" : fmt::format(" ({})", Explain(unknown.cause));
}

void RequireKnown(const MemberSet& set) {
  if (!KnowsTopicNames(set)) throw UsageError("its topics are not known; give them with --topic NAME:PARTITIONS");
  for (const TopicRef& topic : set.topics) {
    if (PartitionsOf(topic)) continue;
    throw UsageError(fmt::format("the partition count of \"{0}\" is not known{1}; give it with --topic {0}:PARTITIONS",
                                 topic.name.text, Because(topic.partitions)));
  }
  if (!KnowsCounts(set)) {
    throw UsageError(fmt::format("its size is not known{}; give it with {} N",
                                 Because(set.threads.IsKnown() ? set.replicas.count : set.threads),
                                 set.threads.IsKnown() ? "--replicas" : "--consumers"));
  }
}

void RequireTopicsRead(const GroupFlags& flags, const GroupSpec& spec) {
  for (const std::string& text : flags.topics) {
    const std::string name = ParseTopicFlag("--topic", text).name;
    if (std::ranges::find(spec.topics, name, &TopicSpec::name) == spec.topics.end()) {
      throw UsageError(fmt::format("it does not read \"{}\", which --topic names", name));
    }
  }
}

int OffsetsPartitions(const Group& group) {
  if (group.cluster == nullptr || group.cluster->brokers.empty()) return kDefaultOffsetsPartitions;
  const Setting* setting = group.cluster->brokers.front().settings.Find("offsets.topic.num.partitions");
  const std::optional<int64_t> count = setting != nullptr ? setting->value.AsInteger() : std::nullopt;
  return count > 0 && count <= INT32_MAX ? static_cast<int>(*count) : kDefaultOffsetsPartitions;
}

std::vector<std::string> OriginsOf(const std::vector<Headcount>& counts) {
  std::vector<std::string> origins;
  if (counts.size() == 1) return origins;
  for (const Headcount& count : counts) {
    origins.insert(origins.end(), count.Consumers(), count.set->listener != nullptr ? count.set->listener->name : "");
  }
  return origins;
}

std::string InProfiles(const Group& group) {
  return group.profiles.empty() ? "" : fmt::format(" in profile {}", Join(group.profiles, ", "));
}

std::vector<Scenario> ScenariosOf(Group group, const GroupFlags& flags, bool strategy_given) {
  ApplyFlags(flags, group);
  const std::vector<const MemberSet*> sets = ConsumerSetsOf(group);
  if (sets.empty()) throw UsageError("it has no running consumers that these assignors serve");
  for (const MemberSet* set : sets) RequireKnown(*set);
  const std::optional<GroupAssignor> assignor = AssignorOf(group);
  std::vector<Scenario> scenarios;
  for (const Scale scale : ScalesOf(sets)) {
    const std::vector<Headcount> counts = RunningAt(sets, scale);
    RequireWithinLimits(SizeOf(counts));
    Scenario& scenario = scenarios.emplace_back(Scenario{
        .group = PlanGroup(counts),
        .assignor = assignor ? assignor->assignor : Assignor::kRange,
        .title =
            fmt::format("{}{}{}: {}{}", GroupName(group), InProfiles(group), AtScale(scale), LoadArithmetic(counts),
                        assignor || strategy_given ? "" : "; its assignor is not known, so range is shown"),
        .origins = OriginsOf(counts),
        .forced_eager = assignor && assignor->eager && !strategy_given,
        .at_ceiling = scale == Scale::kCeiling,
        .offsets_partitions = OffsetsPartitions(group)});
    RequireTopicsRead(flags, scenario.group);
  }
  return scenarios;
}

bool RunAlike(const Scenario& a, const Scenario& b) {
  return a.group == b.group && a.assignor == b.assignor && a.forced_eager == b.forced_eager;
}

[[noreturn]] void RefuseMissingGroup(const std::string& wanted, const std::set<std::string_view>& ids) {
  const std::vector<std::string_view> names(ids.begin(), ids.end());
  const std::optional<std::string_view> nearest = NearestWord(wanted, names);
  throw UsageError(fmt::format("the project has no group \"{}\"; {}", wanted,
                               nearest         ? fmt::format("did you mean \"{}\"?", *nearest)
                               : names.empty() ? "no groups were found"
                                               : "it has " + QuotedNames(names)));
}

}  // namespace

std::vector<Scenario> ScenariosFromProject(const GroupFlags& flags, bool strategy_given, Console& console) {
  if (!flags.members.empty()) throw UsageError("--member describes a group, so it needs --topic as well");
  const std::deque<Project> projects =
      Analyse({.paths = flags.paths, .contexts = flags.contexts, .profiles = flags.profiles}, console.terminal);
  std::vector<Scenario> scenarios;
  std::set<std::string> problems;
  std::set<std::string_view> ids;
  for (const Project& project : projects) {
    std::vector<const Group*> named;
    for (const std::vector<Group>* groups : {&project.system.groups, &project.system.share_groups}) {
      for (const Group& group : *groups) {
        if (group.id.IsKnown()) ids.insert(group.id.text);
        if (group.id.Is(flags.group)) named.push_back(&group);
      }
    }
    for (const Group* group : named) {
      try {
        for (Scenario& scenario : ScenariosOf(*group, flags, strategy_given)) {
          const auto is_alike = [&](const Scenario& other) { return RunAlike(scenario, other); };
          if (std::ranges::none_of(scenarios, is_alike)) scenarios.push_back(std::move(scenario));
        }
      } catch (const UsageError& error) {
        problems.insert(fmt::format("{}{}: {}", GroupName(*group), InProfiles(*group), error.what()));
      }
    }
  }
  if (!ids.contains(flags.group)) RefuseMissingGroup(flags.group, ids);
  if (scenarios.empty()) throw UsageError(*problems.begin());
  for (const std::string& problem : problems) console.err << "kafkalint: not shown: " << Printable(problem) << '\n';
  return scenarios;
}

}  // namespace kafkalint
