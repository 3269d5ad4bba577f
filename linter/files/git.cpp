#include "linter/files/git.h"

#include <filesystem>

#include "model/text.h"

namespace kafkalint {

std::optional<ChildResult> RunGit(const std::string& folder, const std::vector<std::string>& arguments,
                                  std::string_view input) {
  // With no protocol allowed, a partial clone cannot fetch what it lacks, which could run a command of its choosing.
  std::vector<std::string> words = {
      "env", "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "git", "-C", folder, "-c", "core.fsmonitor=false",
      "-c",  "core.hooksPath=/dev/null"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::optional<ChildResult> git = RunChild(std::move(words), input);
  return git && !git->ExitedWith(127) ? git : std::nullopt;
}

std::optional<std::string> WorkTreeOf(const std::string& folder) {
  std::error_code ignored;
  for (std::filesystem::path at = folder; at.has_relative_path(); at = at.parent_path()) {
    if (std::filesystem::exists(at / ".git", ignored)) return at;
  }
  return std::nullopt;
}

std::vector<std::string> TrackedIgnoredFiles(const std::string& folder) {
  const std::optional<ChildResult> git =
      RunGit(folder, {"ls-files", "-z", "--cached", "--ignored", "--exclude-standard"});
  std::vector<std::string> files;
  if (!git || !git->ExitedWith(0)) return files;
  for (const std::string_view path : Split(git->output, '\0')) {
    if (!path.empty()) files.emplace_back(path);
  }
  return files;
}

}  // namespace kafkalint
