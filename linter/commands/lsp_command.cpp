#include <filesystem>
#include <memory>

#include "linter/command_line.h"
#include "linter/commands/analysis_flags.h"
#include "linter/lsp/server.h"
#include "model/text.h"

namespace kafkalint::lsp_command {
namespace {

struct LspFlags {
  RuleChoice rules;
  std::vector<std::string> contexts;
  bool stdio = false;
};

Action Declare(Flags& flags) {
  auto given = std::make_shared<LspFlags>();
  flags.Add("--preset", given->rules.preset, "Also run this set of opinions", {"production"});
  DeclareContexts(flags, given->contexts);
  flags.Add("--stdio", given->stdio, "Changes nothing; many editors pass it");
  return [given](Console& console) {
    for (std::string& context : given->contexts) {
      std::error_code error;
      const std::string physical = std::filesystem::canonical(context, error);
      if (error) throw UsageError("--context " + context + ": " + Lower(error.message()));
      context = physical;
    }
    return ServeEditor(given->rules, given->contexts, console.in, console.out);
  };
}

}  // namespace

extern const Command kCommand = {"lsp", "Serve an editor on standard input and output", Declare};

}  // namespace kafkalint::lsp_command
