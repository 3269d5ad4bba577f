#include <algorithm>
#include <array>

#include "languages/javascript/properties.h"
#include "languages/javascript/rows.h"
#include "model/infrastructure.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"
#include "resolve/evidence/package_scripts.h"

// The process, its variables and its files.
namespace kafkalint::javascript {
namespace {

const Value& DotEnvName() {
  static const Value kName = Value::Known(".env");
  return kName;
}

Datum LoadDotEnv(Call& call) {
  const Datum options = call.Given("", 0);
  const Datum paths = PropertyOf(call, options, "path");
  const bool overrides = PropertyOf(call, options, "override").value.Is("true");
  for (const Datum& path : ItemsOf(paths))
    LoadEnvironmentFile(call, path.IsNull() ? DotEnvName() : PathOf(path), overrides);
  const Datum result = NewMap(call.run, {}, call.span);
  SetProperty(call, result, KnownDatum("parsed", {}), Environment(call));
  return result;
}

/// dotenv-flow also loads the files of NODE_ENV, the most particular first.
Datum LoadDotEnvFlow(Call& call) {
  const Value stage = EnvironmentVariable(call, KnownDatum("NODE_ENV", call.span)).value;
  const std::string staged = ".env." + stage.text;
  if (stage.IsKnown() && !stage.text.empty()) {
    for (const std::string& name : {staged + ".local", staged}) LoadEnvironmentFile(call, Value::Known(name), false);
  }
  for (const char* name : {".env.local", ".env", ".env.defaults"}) LoadEnvironmentFile(call, Value::Known(name), false);
  return call.Unknown();
}

/// `path.join` keeps what stands before an absolute piece.
Datum JoinPieces(Call& call) {
  std::vector<Datum> pieces = call.arguments;
  for (Datum& piece : pieces) {
    if (call.name == "path.join" && &piece != pieces.data() && piece.value.text.starts_with('/'))
      piece.value.text.erase(0, 1);
  }
  return JoinedPath(call, pieces);
}

Datum WorkingFolder(Call& call) { return KnownDatum(".", call.span); }

constexpr auto kNodeRows = std::to_array<ApiRow>({
    {"=", "process.env|Bun.env", Environment},
    {"::", "dotenv.config|dotenv.load|dotenv.configDotenv|dotenv-safe.config|@dotenvx/dotenvx.config", LoadDotEnv},
    {"<require>", "dotenv/config|dotenv/config.js|dotenv-safe/config", LoadDotEnv},
    {"::", "dotenv-flow.config", LoadDotEnvFlow},
    {"<require>", "dotenv-flow/config", LoadDotEnvFlow},
    {"::", "dotenv.parse",
     [](Call& call) { return NewMap(call.run, EnvironmentFile(call, PathOf(call[0])), call.span); }},
    {"::", "process.loadEnvFile",
     [](Call& call) {
       LoadEnvironmentFile(call, call.size() > 0 ? PathOf(call[0]) : DotEnvName(), false);
       return call.Unknown();
     }},
    {"::", "process.cwd", WorkingFolder},
    {"::", "path.join|path.resolve", JoinPieces},
    {"::", "path.dirname", [](Call& call) { return FolderOf(call, call[0]); }},
    {"::", "fs.readFileSync|fs.promises.readFile|fs-extra.readFileSync",
     [](Call& call) { return NewProgramFile(call, call[0]); }},
    {"::", "fs.existsSync", [](Call& call) { return FileExists(call, call[0]); }},
    {"::", "js-yaml.load|js-yaml.safeLoad|yaml.parse", [](Call& call) { return ReadAs(call, call[0], Syntax::kYaml); }},
    {"::", "toml.parse|@iarna/toml.parse", [](Call& call) { return ReadAs(call, call[0], Syntax::kToml); }},
});

}  // namespace

std::span<const ApiRow> NodeRows() { return kNodeRows; }

void PreloadVariables(Call& call) {
  const Application& application = call.run.recorder().application();
  const auto words_of = [&](std::span<const Value> command) {
    return WithPackageScripts(call.run.program().loader(), Folder(application.name), command);
  };
  const bool is_deployed = application.workload != nullptr && !application.workload->is_guess;
  std::vector<std::string> words =
      is_deployed ? words_of(application.workload->command) : words_of(std::array{Value::Known("npm start")});
  if (!is_deployed && words.size() == 2) words = words_of(std::array{Value::Known("npm run dev")});
  std::vector<std::string_view> files;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (Contains(words[i], "dotenv-flow/config")) LoadDotEnvFlow(call);
    if (Contains(words[i], "dotenv/config")) LoadDotEnv(call);
    if (!words[i].starts_with("--env-file")) continue;
    if (Contains(words[i], "=") || i + 1 < words.size())
      files.push_back(Contains(words[i], "=") ? AfterLast(words[i], '=') : std::string_view(words[i + 1]));
  }
  // Node lets a later file override an earlier one.
  std::ranges::reverse(files);
  for (const std::string_view file : files) LoadEnvironmentFile(call, Value::Known(std::string(file)), false);
}

}  // namespace kafkalint::javascript
