#include <memory>

#include "linter/command_line.h"
#include "linter/lsp/server.h"

namespace kafkalint::lsp_command {
namespace {

struct LspFlags {
  RuleChoice rules;
  bool stdio = false;
};

Action Declare(Flags& flags) {
  auto given = std::make_shared<LspFlags>();
  flags.Add("--preset", given->rules.preset, "Also run this set of opinions", {"production"});
  flags.Add("--stdio", given->stdio, "Changes nothing; many editors pass it");
  return [given](Console& console) { return ServeEditor(given->rules, console.in, console.out); };
}

}  // namespace

extern const Command kCommand = {"lsp", "Serve an editor on standard input and output", Declare};

}  // namespace kafkalint::lsp_command
