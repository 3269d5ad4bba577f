#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace kafkalint {

/// The run cannot be done. The message goes to standard error, and the exit status is 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Console {
  std::istream& in;
  /// Results only.
  std::ostream& out;
  std::ostream& err;
  /// Whether `out` takes colour: --color, NO_COLOR and the terminal are already weighed.
  bool color = false;
  /// `err` where that is a terminal, which can show progress.
  std::ostream* terminal = nullptr;
  /// Where a command may leave a large result, for a caller that ends the process rather than free it.
  std::shared_ptr<const void>* leftovers = nullptr;
};

/// Declares a command's flags. It keeps CLI11, which is slow to compile, in one file.
class Flags {
 public:
  explicit Flags(CLI::App& command) : command_(command) {}

  /// A name without dashes is positional.
  void Add(const std::string& name, std::string& target, const std::string& help,
           const std::vector<std::string>& choices = {});
  /// Repeatable, one value each time; a positional takes all that are left.
  void Add(const std::string& name, std::vector<std::string>& target, const std::string& help);
  void Add(const std::string& name, std::optional<std::int64_t>& target, const std::string& help, std::int64_t least,
           std::int64_t most);
  void Add(const std::string& name, bool& target, const std::string& help);
  /// Repeatable; given without a value, it adds an empty one.
  void AddWithOptionalValue(const std::string& name, std::vector<std::string>& target, const std::string& help);

 private:
  CLI::App& command_;
};

/// Runs with the parsed flags and returns the exit status.
using Action = std::function<int(Console&)>;

/// `linter/commands/name_command.cpp` defines `name_command::kCommand`, which the build lists.
struct Command {
  const char* name;
  const char* summary;
  Action (*declare)(Flags& flags);
};

std::string_view ProgramVersion();

struct FlagInfo {
  /// With its dashes, or the name of a positional argument.
  std::string name;
  std::string help;
  bool takes_value = false;
  std::vector<std::string> choices;
};

struct CommandInfo {
  std::string name;
  std::string summary;
  std::vector<FlagInfo> flags;
};

/// Every command with the flags that it really declares, for the man page and shell completions.
std::vector<CommandInfo> DescribeCommands();

/// The whole program. `arguments` does not hold the program's name; `console.color` says whether `out` is a terminal.
int RunCommandLine(std::vector<std::string> arguments, Console console);

}  // namespace kafkalint
