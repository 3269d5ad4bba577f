#include <fmt/core.h>

#include <memory>
#include <ostream>

#include "linter/command_line.h"
#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::completions_command {
namespace {

bool IsPositional(const FlagInfo& flag) { return !flag.name.starts_with('-'); }

/// The words that a value can be, between blanks. Empty where it is a path or free text.
std::string Words(const CommandInfo& command, const FlagInfo& flag) {
  std::vector<std::string> words = flag.choices;
  if (flag.name == "--select" || flag.name == "--ignore" || (command.name == "explain" && IsPositional(flag))) {
    for (const Rule* rule : AllRules()) words.emplace_back(rule->id);
  }
  return Join(words, " ");
}

std::string CommandNames(const std::vector<CommandInfo>& commands, std::string_view separator) {
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const CommandInfo& command : commands) names.push_back(command.name);
  return Join(names, separator);
}

// Where no word fits, `-o default` has bash offer paths.
void PrintBash(const std::vector<CommandInfo>& commands, std::ostream& out) {
  out << "_kafkalint() {\n  local command=check words=\n"
      << fmt::format("  case ${{COMP_WORDS[1]}} in {}) ((COMP_CWORD > 1)) && command=${{COMP_WORDS[1]}} ;; esac\n",
                     CommandNames(commands, "|"))
      << "  case \"$command $3 $2\" in\n";
  for (const CommandInfo& command : commands) {
    std::string flags;
    std::string operands;
    for (const FlagInfo& flag : command.flags) {
      if (IsPositional(flag)) {
        operands = Words(command, flag);
        continue;
      }
      flags += " " + flag.name;
      if (flag.takes_value)
        out << fmt::format("    '{} {} '*) words='{}' ;;\n", command.name, flag.name, Words(command, flag));
    }
    out << fmt::format("    '{} '*' -'*) words='{}' ;;\n", command.name, Trim(flags));
    if (!operands.empty()) out << fmt::format("    '{} '*) words='{}' ;;\n", command.name, operands);
  }
  out << "  esac\n"
      << fmt::format("  ((COMP_CWORD == 1)) && words+=' {} --version'\n", CommandNames(commands, " "))
      << "  COMPREPLY=($(compgen -W \"$words\" -- \"$2\"))\n}\ncomplete -o default -F _kafkalint kafkalint\n";
}

std::string ZshText(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (Contains("[]:\\", {&c, 1})) escaped += '\\';
    escaped += c == '\'' ? std::string("'\\''") : std::string(1, c);
  }
  return escaped;
}

void PrintZsh(const std::vector<CommandInfo>& commands, std::ostream& out) {
  out << "#compdef kafkalint\n\nlocal command=check\nlocal -a commands=(\n";
  for (const CommandInfo& command : commands) out << fmt::format("  '{}:{}'\n", command.name, ZshText(command.summary));
  out << ")\nif ((CURRENT == 2)); then\n  _describe command commands\n"
      << fmt::format("elif [[ $words[2] == ({}) ]]; then\n", CommandNames(commands, "|"))
      << "  command=$words[2]\n  shift words\n  ((CURRENT--))\nfi\ncase $command in\n";
  for (const CommandInfo& command : commands) {
    out << fmt::format("  {}) _arguments", command.name);
    for (const FlagInfo& flag : command.flags) {
      const std::string words = Words(command, flag);
      const std::string value =
          flag.takes_value ? fmt::format(":value:{}", words.empty() ? "_files" : "(" + words + ")") : "";
      out << fmt::format(" \\\n    '*{}{}'",
                         IsPositional(flag) ? "" : fmt::format("{}[{}]", flag.name, ZshText(flag.help)), value);
    }
    out << " ;;\n";
  }
  out << "esac\n";
}

std::string FishText(std::string_view text) { return ReplaceAll(ReplaceAll(text, "\\", "\\\\"), "'", "\\'"); }

void PrintFish(const std::vector<CommandInfo>& commands, std::ostream& out) {
  for (const CommandInfo& command : commands) {
    out << fmt::format("complete -c kafkalint -n __fish_use_subcommand -a {} -d '{}'\n", command.name,
                       FishText(command.summary));
    std::string condition = "__fish_seen_subcommand_from " + command.name;
    if (command.name == "check") condition += "; or not __fish_seen_subcommand_from " + CommandNames(commands, " ");
    for (const FlagInfo& flag : command.flags) {
      const std::string words = Words(command, flag);
      if (IsPositional(flag) && words.empty()) continue;
      out << fmt::format("complete -c kafkalint -n '{}'", condition);
      if (!IsPositional(flag))
        out << fmt::format(" -l {} -d '{}'{}", flag.name.substr(2), FishText(flag.help), flag.takes_value ? " -r" : "");
      out << (words.empty() ? "\n" : fmt::format(" -f -a '{}'\n", words));
    }
  }
}

Action Declare(Flags& flags) {
  auto shell = std::make_shared<std::string>();
  flags.Add("shell", *shell, "The shell to complete in", {"bash", "zsh", "fish"});
  return [shell](Console& console) {
    if (shell->empty()) throw UsageError("name a shell: bash, zsh or fish");
    (*shell == "bash" ? PrintBash : *shell == "zsh" ? PrintZsh : PrintFish)(DescribeCommands(), console.out);
    return 0;
  };
}

}  // namespace

extern const Command kCommand = {"completions", "Print a shell's completion script", Declare};

}  // namespace kafkalint::completions_command
