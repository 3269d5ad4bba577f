#include "support/stages.h"

#include <algorithm>
#include <filesystem>

#include "linter/rule_page.h"
#include "support/sandbox.h"

namespace kafkalint {

std::vector<std::string> FixturePaths() {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("fixtures")) {
    if (entry.path().extension().string() == ".txtar") paths.push_back(entry.path().string());
  }
  std::ranges::sort(paths);
  return paths;
}

std::string FixtureName(const std::string& path) {
  std::string name = std::filesystem::path(path).lexically_relative("fixtures").replace_extension().string();
  std::ranges::replace_if(name, [](char c) { return c == '/' || c == '-' || c == '.'; }, '_');
  return name;
}

std::vector<ProjectFiles> StagesOf(const std::string& path) {
  const std::string archive = ReadWholeFile(path);
  std::vector<ProjectFiles> stages;
  ProjectFiles files;
  for (const auto& [heading, text] : SplitFiles(archive)) {
    const std::string_view word = heading.substr(0, heading.find(' '));
    if (word == "commit" || word == "remove" || word == "move") continue;
    if (word != "findings" && word != "kafkalint") {
      files[std::string(heading)] = text;
    } else if (stages.empty() || stages.back() != files) {
      stages.push_back(files);
    }
  }
  return stages;
}

}  // namespace kafkalint
