#include <fmt/core.h>

#include <filesystem>
#include <memory>
#include <ostream>

#include "linter/command_line.h"
#include "linter/commands/analysis_flags.h"
#include "linter/context/contexts.h"
#include "linter/context/export.h"
#include "linter/files/read_file.h"
#include "linter/files/workspace.h"
#include "linter/terminal.h"

namespace kafkalint::export_command {
namespace {

struct ExportFlags {
  std::string path = ".";
  std::string name;
  std::vector<std::string> contexts;
};

void WarnOfUnread(const std::deque<Project>& projects, std::ostream& err) {
  for (const Project& project : projects) {
    for (const FileProblem& problem : project.system.problems) {
      const std::string path = project.workspace->ShownPath(project.workspace->Path(problem.span.file));
      err << "kafkalint: warning: " << Printable(path)
          << " was not read whole, so facts may be missing; `kafkalint check` says why\n";
    }
  }
}

Action Declare(Flags& flags) {
  auto given = std::make_shared<ExportFlags>();
  flags.Add("PATH", given->path, "The repository's folder (default: .)");
  flags.Add("--name", given->name, "The repository's name (default: that of its git origin, or of its folder)");
  DeclareContexts(flags, given->contexts);
  return [given](Console& console) {
    if (std::error_code ignored; std::filesystem::is_regular_file(given->path, ignored))
      throw UsageError("export takes a folder, and " + given->path + " is a file");
    const std::deque<Project> projects =
        Analyse({.paths = {given->path}, .contexts = given->contexts}, console.terminal);
    WarnOfUnread(projects, console.err);
    const std::string& root = projects.front().workspace->root();
    const std::string facts =
        WriteFacts(ExportFacts(projects, given->name.empty() ? RepositoryName(root) : given->name));
    if (facts.size() > kLargestFile) {
      throw UsageError(fmt::format("the facts are larger than the limit of {} MiB; export each of the folders alone",
                                   kLargestFile >> 20U));
    }
    console.out << facts;
    return 0;
  };
}

}  // namespace

extern const Command kCommand = {"export", "Print the facts file that other repositories take as --context", Declare};

}  // namespace kafkalint::export_command
