#include <memory>
#include <ostream>

#include "linter/command_line.h"
#include "linter/rule_page.h"
#include "linter/terminal.h"
#include "model/text.h"

namespace kafkalint::explain_command {
namespace {

Action Declare(Flags& flags) {
  auto id = std::make_shared<std::string>();
  flags.Add("RULE", *id, "The rule's id, as `kafkalint rules` lists it");
  return [id](Console& console) {
    if (id->empty()) throw UsageError("name a rule; `kafkalint rules` lists them");
    const std::string page = RulePage(RequireRule(*id));
    bool in_example = false;
    for (const std::string_view line : Split(Trim(page), '\n')) {
      in_example ^= line.starts_with("```");
      console.out << Styled(line, Style::kBold, console.color && !in_example && line.starts_with('#')) << '\n';
    }
    return 0;
  };
}

}  // namespace

extern const Command kCommand = {"explain", "Print a rule's page", Declare};

}  // namespace kafkalint::explain_command
