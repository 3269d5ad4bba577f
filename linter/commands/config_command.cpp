#include <memory>

#include "linter/command_line.h"
#include "linter/commands/analysis_flags.h"
#include "linter/report/config_view.h"

namespace kafkalint::config_command {
namespace {

struct ConfigFlags {
  AnalysisFlags analysis;
  Filter filter;
  std::string format = "text";
};

Action Declare(Flags& flags) {
  auto given = std::make_shared<ConfigFlags>();
  given->analysis.Declare(flags);
  flags.Add("--application", given->filter.applications, "Show only this application, by its name or its folder");
  flags.Add("--topic", given->filter.topics, "Show only this topic, and what writes and reads it");
  flags.Add("--group", given->filter.groups, "Show only this consumer group, and its members");
  flags.Add("--format", given->format, "Output format", {"text", "json"});
  return [given](Console& console) {
    const std::deque<Project> projects = Analyse(given->analysis.Options(console.in), console.terminal);
    if (given->format == "json") {
      WriteConfigJson(projects, given->filter, console.out);
    } else {
      WriteConfigText(projects, given->filter, console.color, console.out);
    }
    return 0;
  };
}

}  // namespace

extern const Command kCommand = {"config", "Print the effective settings, and what stayed unknown", Declare};

}  // namespace kafkalint::config_command
