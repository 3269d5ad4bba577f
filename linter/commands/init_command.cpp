#include <fmt/core.h>

#include <filesystem>
#include <memory>
#include <ostream>

#include "linter/command_line.h"
#include "linter/config_template.h"
#include "linter/files/write_file.h"
#include "linter/terminal.h"

namespace kafkalint::init_command {
namespace fs = std::filesystem;
namespace {

struct InitFlags {
  std::string folder = ".";
  bool print = false;
};

int Init(const InitFlags& flags, Console& console) {
  std::error_code ignored;
  if (!fs::is_directory(flags.folder, ignored)) throw UsageError(flags.folder + " is not a folder");
  const std::string path = (fs::path(flags.folder) / kProjectFile).lexically_normal();
  if (!flags.print && fs::exists(fs::symlink_status(path, ignored))) {
    throw UsageError(path + " is there already; --print shows what a new one would hold");
  }
  const std::deque<Project> projects = Analyse({.paths = {flags.folder}}, console.terminal);
  const std::string text = ConfigTemplate(BuildReport(projects, {}));
  if (flags.print) {
    console.out << text;
  } else {
    StagedFile(path, text).Commit();
    console.err << fmt::format("kafkalint: wrote {}; fill in the facts that it lists as unknown\n", Printable(path));
  }
  return 0;
}

Action Declare(Flags& flags) {
  auto given = std::make_shared<InitFlags>();
  flags.Add("FOLDER", given->folder, "The project's root");
  flags.Add("--print", given->print, "Print it instead of writing it");
  return [given](Console& console) { return Init(*given, console); };
}

}  // namespace

extern const Command kCommand = {"init", "Write a commented kafkalint.toml, with a place for each unknown fact",
                                 Declare};

}  // namespace kafkalint::init_command
