#include "linter/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cstdlib>
#include <ostream>

#include "linter/terminal.h"

namespace kafkalint {

#define KAFKALINT_COMMAND(name)  \
  namespace name {               \
  extern const Command kCommand; \
  }
#include "command_list.inc"
#undef KAFKALINT_COMMAND

namespace {

constexpr int kCouldNotRun = 2;

constexpr std::array kCommands = {
#define KAFKALINT_COMMAND(name) &name::kCommand,
#include "command_list.inc"
#undef KAFKALINT_COMMAND
};

bool NamesCommandOrAsksAboutProgram(const std::string& word) {
  return word == "--help" || word == "-h" || word == "--version" ||
         std::ranges::any_of(kCommands, [&](const Command* command) { return word == command->name; });
}

bool WantsColor(const std::string& choice, bool is_terminal) {
  const char* no_color = std::getenv("NO_COLOR");
  return choice == "always" || (choice == "auto" && is_terminal && (no_color == nullptr || *no_color == '\0'));
}

void DeclareCommands(CLI::App& program, std::string& color, Action& chosen) {
  for (const Command* command : kCommands) {
    CLI::App* parser = program.add_subcommand(command->name, command->summary);
    Flags flags(*parser);
    parser->callback([&chosen, action = command->declare(flags)] { chosen = action; });
    flags.Add("--color", color, "When to use colour", {"auto", "always", "never"});
  }
}

int Fail(Console& console, const std::string& message) {
  console.err << "kafkalint: " << Printable(message) << '\n';
  return kCouldNotRun;
}

}  // namespace

void Flags::Add(const std::string& name, std::string& target, const std::string& help,
                const std::vector<std::string>& choices) {
  CLI::Option* option = command_.add_option(name, target, help)->capture_default_str();
  if (!choices.empty()) option->check(CLI::IsMember(choices));
}

void Flags::Add(const std::string& name, std::vector<std::string>& target, const std::string& help) {
  // A callback gets the words as they are, where binding the vector would split one that stands in brackets.
  const auto keep = [&target](const CLI::results_t& words) {
    target = words;
    return true;
  };
  CLI::Option* option = command_.add_option(name, keep, help)->type_name("TEXT")->take_all();
  if (option->get_positional()) option->expected(1, -1)->allow_extra_args();
}

void Flags::Add(const std::string& name, std::optional<std::int64_t>& target, const std::string& help,
                std::int64_t least, std::int64_t most) {
  command_.add_option(name, target, help)->check(CLI::Range(least, most).description(""));
}

void Flags::Add(const std::string& name, bool& target, const std::string& help) {
  command_.add_flag(name, target, help);
}

void Flags::AddWithOptionalValue(const std::string& name, std::vector<std::string>& target, const std::string& help) {
  const auto keep = [&target](const std::string& word) { target.push_back(word); };
  command_.add_option_function<std::string>(name, keep, help)->expected(0, 1)->trigger_on_parse();
}

std::string_view ProgramVersion() { return KAFKALINT_VERSION; }

std::vector<CommandInfo> DescribeCommands() {
  CLI::App program;
  std::string color;
  Action chosen;
  DeclareCommands(program, color, chosen);
  std::vector<CommandInfo> commands;
  for (const Command* command : kCommands) {
    CommandInfo& info = commands.emplace_back(CommandInfo{command->name, command->summary});
    for (const CLI::Option* option : program.get_subcommand(command->name)->get_options()) {
      FlagInfo& flag = info.flags.emplace_back(
          FlagInfo{option->get_name(), option->get_description(), option->get_items_expected_max() > 0});
      // CLI11 shows the choices only in the name of the type, as in "TEXT:{text,json}".
      const std::string type = option->get_type_name();
      if (const std::size_t open = type.find('{'); open != std::string::npos)
        flag.choices = CLI::detail::split(type.substr(open + 1, type.find('}') - open - 1), ',');
    }
  }
  return commands;
}

int RunCommandLine(std::vector<std::string> arguments, Console console) {
  CLI::App program("Tells what Kafka will really do with a repository. Without a command, it runs check.", "kafkalint");
  program.set_version_flag("--version", "kafkalint " KAFKALINT_VERSION);
  program.require_subcommand(1);
  std::string color = "auto";
  Action chosen;
  DeclareCommands(program, color, chosen);
  if (arguments.empty() || !NamesCommandOrAsksAboutProgram(arguments.front())) {
    arguments.insert(arguments.begin(), "check");
  }
  std::ranges::reverse(arguments);
  try {
    program.parse(arguments);
    console.color = WantsColor(color, console.color);
    const int status = chosen(console);
    return console.out.flush() ? status : Fail(console, "cannot write the output");
  } catch (const CLI::Success& request) {
    return program.exit(request, console.out, console.err);
  } catch (const CLI::ParseError& error) {
    return Fail(console, std::string(error.what()) + " (see --help)");
  } catch (const UsageError& error) {
    return Fail(console, error.what());
  }
}

}  // namespace kafkalint
