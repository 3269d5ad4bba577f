#include <fmt/core.h>

#include <memory>
#include <ostream>

#include "kafka/partition/partitioner.h"
#include "linter/command_line.h"
#include "linter/commands/analysis_flags.h"
#include "linter/commands/assign_answer.h"
#include "linter/commands/line_reader.h"
#include "linter/terminal.h"

namespace kafkalint::assign_command {
namespace {

struct AssignOptions {
  GroupFlags group;
  std::string scenario;
  std::string strategy;
  bool compare = false;
  ChangeFlags change;
  std::string sweep;
  std::string format = "text";

  bool Json() const { return format == "json"; }
};

void RefuseClashes(const AssignOptions& options) {
  const GroupFlags& flags = options.group;
  const bool described = !flags.topics.empty() || flags.consumers || !flags.members.empty() || !flags.group.empty();
  if (!options.scenario.empty() && described) {
    throw UsageError("--scenario describes the whole group, so it takes no --topic, --consumers, --member or --group");
  }
  if (flags.group.empty() && (!flags.paths.empty() || !flags.profiles.empty())) {
    throw UsageError(fmt::format("{} is only of use with --group", flags.paths.empty() ? "--profile" : "a path"));
  }
  if (flags.replicas && (flags.group.empty() || flags.consumers || !flags.members.empty() || !options.sweep.empty()))
    throw UsageError("--replicas sizes a group of the project: it needs --group, and takes no --consumers or --sweep");
  if (!options.sweep.empty() && options.change.Any()) throw UsageError("--sweep takes no --leave, --join or --grow");
}

// With topics and members given and no project named, --group is only the described group's id.
std::vector<Scenario> ReadScenarios(const AssignOptions& options, Console& console) {
  if (!options.scenario.empty()) {
    std::ifstream file;
    return ScenariosFromJson(OpenInput(options.scenario, file, console.in), options.scenario);
  }
  GroupFlags flags = options.group;
  if (!options.sweep.empty() && flags.group.empty() && flags.members.empty()) flags.consumers = 1;
  const bool described = !flags.topics.empty() && (flags.consumers || !flags.members.empty()) && flags.paths.empty();
  if (flags.group.empty() || described) return {ScenarioFromFlags(flags)};
  std::vector<Scenario> scenarios = ScenariosFromProject(flags, !options.strategy.empty(), console);
  if (!options.sweep.empty()) std::erase_if(scenarios, [](const Scenario& scenario) { return scenario.at_ceiling; });
  return scenarios;
}

AssignAnswer Answer(Assignor assignor, const Scenario& scenario, const GroupChange* change) {
  AssignAnswer answer{.assignor = assignor,
                      .eager = !IsCooperative(assignor) || (scenario.forced_eager && assignor == scenario.assignor)};
  if (change == nullptr) {
    answer.assignment = RunAssignor(assignor, scenario.group);
    answer.moved = std::ssize(MovesFromOwned(scenario.group, answer.assignment));
    return answer;
  }
  answer.changed = SimulateChange(assignor, scenario.group, *change);
  answer.assignment = std::move(answer.changed->after);
  answer.moved = answer.changed->rebalance.moved;
  answer.paused_if_cooperative =
      IsCooperative(assignor)
          ? answer.changed->rebalance.ChangingHands()
          : SimulateChange(Assignor::kCooperativeSticky, scenario.group, *change).rebalance.ChangingHands();
  return answer;
}

std::vector<Assignor> AssignorsFor(const AssignOptions& options, const Scenario& scenario) {
  if (options.compare) return AssignorsBeside(scenario.assignor);
  return {scenario.assignor};
}

std::string Assignments(const AssignOptions& options, const Scenario& scenario, bool color) {
  if (scenario.assignor == Assignor::kShare && options.change.Any())
    throw UsageError(
        "a share group takes no --leave, --join or --grow; give its new size with --replicas or --consumers");
  const GroupChange change = ParseChange(options.change, scenario.group);
  std::vector<AssignAnswer> answers;
  for (const Assignor assignor : AssignorsFor(options, scenario)) {
    answers.push_back(Answer(assignor, scenario, options.change.Any() ? &change : nullptr));
  }
  if (!options.Json()) {
    return options.compare ? ComparisonText(scenario, change, answers, color)
                           : AnswerText(scenario, change, answers[0], color);
  }
  const bool detailed = options.compare || options.change.Any() || scenario.group_id;
  std::string lines;
  for (const AssignAnswer& answer : answers) lines += AnswerJson(scenario, answer, detailed);
  return lines;
}

std::string Sweeps(const AssignOptions& options, const Scenario& scenario, bool color) {
  std::string output;
  for (const GroupSpec& subscription : SubscriptionsToSweep(scenario.group)) {
    std::vector<SweepAnswer> answers;
    for (const Assignor assignor : AssignorsFor(options, scenario)) {
      answers.push_back({assignor, Sweep(assignor, subscription, options.sweep)});
      if (options.Json()) output += SweepJson(scenario, subscription, answers.back());
    }
    if (!options.Json()) output += (output.empty() ? "" : "\n") + SweepText(subscription, answers, color);
  }
  return output;
}

std::string Preamble(const Scenario& scenario, bool one_of_several) {
  std::string text =
      scenario.title.empty() || !(one_of_several || scenario.group_id) ? "" : Printable(scenario.title) + '\n';
  if (!scenario.group_id || scenario.assignor == Assignor::kShare) return text;
  return fmt::format("{}the group's offsets are in partition {} of __consumer_offsets, which has {}\n\n", text,
                     PartitionOfKey(KeyHash::kConsumerOffsets, *scenario.group_id, scenario.offsets_partitions),
                     scenario.offsets_partitions);
}

int Run(const AssignOptions& options, Console& console) {
  RefuseClashes(options);
  const std::optional<Assignor> chosen =
      options.strategy.empty() ? std::nullopt : std::optional(RequireAssignor(options.strategy));
  std::vector<Scenario> scenarios = ReadScenarios(options, console);
  for (Scenario& scenario : scenarios) {
    scenario.assignor = chosen.value_or(scenario.assignor);
    if (!options.group.group.empty()) scenario.group_id = options.group.group;
    const std::string result = options.sweep.empty() ? Assignments(options, scenario, console.color)
                                                     : Sweeps(options, scenario, console.color);
    if (!options.Json())
      console.out << (&scenario == &scenarios.front() ? "" : "\n") << Preamble(scenario, scenarios.size() > 1);
    console.out << result;
  }
  return 0;
}

Action Declare(Flags& flags) {
  auto options = std::make_shared<AssignOptions>();
  GroupFlags& group = options->group;
  flags.Add("--strategy", options->strategy,
            "range, roundrobin, sticky, cooperative-sticky, uniform, server-range, kafkajs or share; else the group's "
            "own, or range");
  flags.Add("--topic", group.topics, "NAME:PARTITIONS; repeat it for each topic");
  flags.Add("--consumers", group.consumers, "How many consumers read all the topics", 1, kMaxGroupMembers);
  flags.Add("--replicas", group.replicas, "With --group: how many pods run, each with its own threads", 1,
            kMaxGroupMembers);
  flags.Add("--member", group.members, "ID:TOPIC,TOPIC; a consumer with a subscription of its own");
  flags.Add("--scenario", options->scenario, "A file with one JSON scenario a line, or - for standard input");
  flags.Add("--group", group.group, "Take this group from the project");
  flags.Add("PATH", group.paths, "The project for --group; the working folder by default");
  DeclareContexts(flags, group.contexts);
  flags.Add("--profile", group.profiles, "The Spring profile for --group");
  flags.Add("--compare", options->compare, "Show all strategies side by side");
  flags.AddWithOptionalValue("--leave", options->change.leave,
                             "Rebalance after the last member leaves, or this one, or this many");
  flags.AddWithOptionalValue("--join", options->change.join,
                             "Rebalance after a member joins, or one of this name, or this many");
  flags.Add("--grow", options->change.grow, "TOPIC:PARTITIONS; rebalance after the topic grows to this count");
  flags.Add("--sweep", options->sweep, "FROM..TO; show the load for each group size");
  flags.Add("--format", options->format, "The form of the output", {"text", "json"});
  return [options](Console& console) { return Run(*options, console); };
}

}  // namespace

extern const Command kCommand = {"assign", "Show which consumer gets which partitions, and what a change moves",
                                 Declare};

}  // namespace kafkalint::assign_command
