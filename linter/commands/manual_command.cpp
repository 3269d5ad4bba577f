#include <fmt/core.h>

#include <ostream>

#include "linter/command_line.h"
#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::manual_command {
namespace {

constexpr std::string_view kOpening = R"(.SH NAME
kafkalint \- tell what Kafka will really do with a repository
.SH SYNOPSIS
.B kafkalint
.RI [ COMMAND ]
.RI [ FLAG ...]
.RI [ PATH ...]
.SH DESCRIPTION
.B kafkalint
works out every Kafka client's effective settings, joins clients to topics, brokers and replica counts, and reports
what will fail, idle or be ignored.
It uses no network and runs nothing from the repository.
Without a command, it runs
.BR check .
.SH COMMANDS
)";

constexpr std::string_view kClosing = R"(.SH EXIT STATUS
.TP
.B 0
Nothing was found at or above the level of
.BR \-\-fail\-on .
.TP
.B 1
There are findings.
.TP
.B 2
The run could not be done.
.SH ENVIRONMENT
.TP
.B KAFKALINT_CLANG
The program that reads C and C++, in place of the
.B kafkalint\-clang
beside this one.
.TP
.B NO_COLOR
Turns colour off unless
.B \-\-color always
is given.
.SH FILES
.TP
.I kafkalint.toml
Tunes the rules, and states facts that the repository does not show.
.B kafkalint init
writes one.
)";

/// A line of text that roff takes no part of for a request.
std::string Roff(std::string_view text) {
  return "\\&" + ReplaceAll(ReplaceAll(ReplaceAll(text, "\\", "\\e"), "-", "\\-"), "`", "");
}

void PrintCommand(const CommandInfo& command, std::ostream& out) {
  out << fmt::format(".SS kafkalint {}\n{}.\n", command.name, Roff(command.summary));
  for (const FlagInfo& flag : command.flags) {
    if (flag.name == "--help") continue;
    const bool is_positional = !flag.name.starts_with('-');
    std::string value = is_positional ? Upper(flag.name) : flag.takes_value ? "VALUE" : "";
    if (!flag.choices.empty()) value = Join(flag.choices, "|");
    out << fmt::format(".TP\n{}\\fI{}\\fR\n{}\n", is_positional ? "" : fmt::format("\\fB{}\\fR ", Roff(flag.name)),
                       Roff(value), Roff(flag.help));
  }
}

int PrintManual(Console& console) {
  console.out << fmt::format(".TH KAFKALINT 1 \"\" \"kafkalint {}\"\n", ProgramVersion()) << kOpening;
  for (const CommandInfo& command : DescribeCommands()) PrintCommand(command, console.out);
  console.out << ".SH RULES\n.B kafkalint explain\n.I RULE\nprints a rule's page.\n";
  for (const Rule* rule : AllRules()) {
    console.out << fmt::format(".TP\n\\fB{}\\fR ({})\n{}\n", Roff(rule->id), SeverityName(rule->severity),
                               Roff(rule->summary));
  }
  console.out << kClosing;
  return 0;
}

}  // namespace

extern const Command kCommand = {"manual", "Print the man page", [](Flags&) -> Action { return PrintManual; }};

}  // namespace kafkalint::manual_command
