#include "fuzz.h"

#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <sstream>

#include "linter/command_line.h"
#include "linter/report/config_view.h"
#include "linter/report/formats.h"

namespace kafkalint {

void Require(bool holds) {
  if (!holds) std::abort();
}

void CheckProject(const std::map<std::string, std::string>& files) {
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const auto& [path, text] : files) paths.push_back(path);
  const auto workspace = std::make_shared<Workspace>("/nonexistent", paths, 1);
  std::vector<FileId> ids(paths.size());
  std::iota(ids.begin(), ids.end(), 0);
  for (const FileId id : ids) workspace->Supply(id, files.at(paths[id]));
  std::ostringstream out;
  try {
    const std::deque<Project> projects = AnalyseFiles(workspace, ids);
    const Report report = BuildReport(projects, {.preset = "production"});
    WriteText(report, {out});
    WriteJson(report, {out});
    WriteConfigText(projects, {}, false, out);
  } catch (const UsageError& refusal) {
    Require(*refusal.what() != '\0');
  }
  Require(out.str().find('\x1b') == std::string::npos);
}

}  // namespace kafkalint

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  kafkalint::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
