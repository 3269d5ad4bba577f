#pragma once

#include <map>
#include <string>
#include <vector>

namespace kafkalint {

/// The text of each file by its path.
using ProjectFiles = std::map<std::string, std::string>;

/// Every `.txtar` under `fixtures/`, sorted.
std::vector<std::string> FixturePaths();
/// A fixture's path as the name of a test.
std::string FixtureName(const std::string& path);
/// The project as the steps of a fixture see it, once for each change.
std::vector<ProjectFiles> StagesOf(const std::string& path);

}  // namespace kafkalint
