#include "languages/javascript/language.h"

#include <algorithm>

#include "languages/javascript/lowering.h"
#include "languages/javascript/rows.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/code/client_api.h"

namespace kafkalint::javascript {
namespace {

constexpr std::string_view kExtensions[] = {"ts", "js", "mts", "mjs", "cts", "cjs", "tsx", "jsx"};
constexpr std::string_view kComments[] = {"//", "/*", "*"};
/// The last two mark one application of an Nx or a NestJS workspace.
constexpr std::string_view kProjectFiles[] = {"package.json", "project.json", "tsconfig.app.json"};
constexpr std::string_view kVersionFiles[] = {"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock",
                                              "package.json"};
constexpr std::string_view kMainMarks[] = {"require.main", "#!/usr/bin/env", "NestFactory", "createServer(",
                                           ".listen("};

bool IsTestOrOutput(std::string_view name) {
  const std::string_view stem = Stem(name);
  return Contains(stem, ".") &&
         IsAmong(AfterLast(stem, '.'), "test spec e2e-spec int-spec e2e mock d min bundle stories");
}

/// The steps of a path that a compiler keeps.
std::vector<std::string_view> KeptSteps(std::string_view path) {
  if (std::ranges::count(kExtensions, Extension(path)) > 0) path.remove_suffix(Extension(path).size() + 1);
  std::vector<std::string_view> steps = Split(path, '/');
  std::erase_if(steps, [](std::string_view step) { return IsAmong(step, "src dist build lib out"); });
  return steps;
}

/// "dist/apps/billing/main" names "apps/billing/src/main.ts".
std::size_t NamesScript(std::string_view word, std::string_view path) {
  if (!Contains(word, "/") && Extension(word).empty() && !IsAmong(word, "index main server app")) return 0;
  const std::vector<std::string_view> said = KeptSteps(word);
  std::vector<std::string_view> real = KeptSteps(path);
  if (!said.empty() && said.back() != "index" && real.size() > 1 && real.back() == "index") real.pop_back();
  std::size_t length = 0;
  auto own = real.rbegin();
  for (auto step = said.rbegin(); step != said.rend() && own != real.rend() && *step == *own; ++step, ++own)
    length += step->size() + 1;
  // Of several `index.js`, a plain one means that nearest to the project's folder.
  return length == 0 ? 0 : 64 * length - std::min<std::size_t>(real.size(), 63);
}

}  // namespace

const ApiTable& Rows() {
  static const ApiTable kTable(WithClientRows(kLanguage.name, {ContainerRows(), ObjectRows(), ArrayRows(), TextRows(),
                                                               PromiseRows(), NodeRows(), SchemaRows(), ConfigRows()}));
  return kTable;
}

constexpr Language kLanguage = {
    .name = "javascript",
    .extensions = kExtensions,
    .parse = Parse,
    .comment_openers = kComments,
    .is_test = IsTestOrOutput,
    .project_files = kProjectFiles,
    .version_files = kVersionFiles,
    .main_marks = kMainMarks,
    .names_program = NamesScript,
    .read_codebase = ReadCodebase,
};

}  // namespace kafkalint::javascript
