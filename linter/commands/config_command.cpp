#include <memory>

#include "linter/command_line.h"
#include "linter/commands/analysis_flags.h"
#include "linter/report/config_view.h"

namespace kafkalint::config_command {
namespace {

struct ConfigFlags {
  AnalysisFlags analysis;
  std::string format = "text";
};

Action Declare(Flags& flags) {
  auto given = std::make_shared<ConfigFlags>();
  given->analysis.Declare(flags);
  flags.Add("--format", given->format, "Output format", {"text", "json"});
  return [given](Console& console) {
    const std::deque<Project> projects = Analyse(given->analysis.Options(console.in), console.terminal);
    if (given->format == "json") {
      WriteConfigJson(projects, console.out);
    } else {
      WriteConfigText(projects, console.color, console.out);
    }
    return 0;
  };
}

}  // namespace

extern const Command kCommand = {"config", "Print the effective settings, and what stayed unknown", Declare};

}  // namespace kafkalint::config_command
