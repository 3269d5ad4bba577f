#include <memory>
#include <nlohmann/json.hpp>
#include <ostream>

#include "linter/command_line.h"
#include "linter/rule_page.h"
#include "linter/terminal.h"
#include "rules/rule.h"

namespace kafkalint::rules_command {
namespace {

nlohmann::ordered_json ToJson(const std::vector<ExampleFile>& files) {
  auto object = nlohmann::ordered_json::object();
  for (const ExampleFile& file : files) object[std::string(file.path)] = file.text;
  return object;
}

void PrintJson(std::ostream& out) {
  auto list = nlohmann::ordered_json::array();
  for (const Rule* rule : AllRules()) {
    list.push_back({{"id", rule->id},
                    {"severity", SeverityName(rule->severity)},
                    {"preset", rule->preset.empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(rule->preset)},
                    {"summary", rule->summary},
                    {"why", rule->why},
                    {"exception", rule->exception},
                    {"earlier", ToJson(SplitFiles(rule->earlier))},
                    {"bad", ToJson(BadProject(*rule))},
                    {"good", ToJson(GoodProject(*rule))}});
  }
  out << list.dump(2) << '\n';
}

void PrintText(const Console& console) {
  for (const Rule* rule : AllRules()) {
    console.out << Styled(Padded(std::string(rule->id), 33), Style::kBold, console.color)
                << Padded(std::string(SeverityName(rule->severity)), 9) << rule->summary;
    if (const std::string flag = FlagThatTurnsOn(*rule); !flag.empty()) console.out << " (" << flag << ')';
    console.out << '\n';
  }
}

Action Declare(Flags& flags) {
  auto format = std::make_shared<std::string>("text");
  flags.Add("--format", *format, "Output format", {"text", "json", "markdown"});
  return [format](Console& console) {
    if (*format == "json") PrintJson(console.out);
    if (*format == "markdown") console.out << RuleIndex();
    if (*format == "text") PrintText(console);
    return 0;
  };
}

}  // namespace

extern const Command kCommand = {"rules", "List the rules", Declare};

}  // namespace kafkalint::rules_command
