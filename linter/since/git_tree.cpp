#include "linter/since/git_tree.h"

#include <fmt/core.h>
#include <unistd.h>

#include <optional>
#include <vector>

#include "linter/command_line.h"
#include "linter/files/git.h"
#include "linter/files/read_file.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// What git prints; nothing where it fails.
std::optional<std::string> GitOutput(const std::string& folder, const std::vector<std::string>& arguments,
                                     std::string_view input = "") {
  std::optional<ChildResult> git = RunGit(folder, arguments, input);
  if (!git) throw UsageError("--since needs git, which could not be run");
  return git->ExitedWith(0) ? std::optional(std::move(git->output)) : std::nullopt;
}

/// Adds the files of the repository at `root`/`prefix`. False where it does not know the ref.
bool AddTree(const std::string& root, const std::string& prefix, const std::string& ref, const PathTest& wanted,
             GitTree& tree) {
  const std::string folder = root + "/" + prefix;
  const std::optional<std::string> listing =
      GitOutput(folder, {"ls-tree", "-r", "-z", "--long", "--end-of-options", ref});
  if (!listing) return false;
  std::vector<std::pair<std::string, std::size_t>> entries;
  std::string objects;
  for (const std::string_view line : Split(*listing, '\0')) {
    // "MODE TYPE OBJECT   SIZE<tab>PATH", where a mode of 100... is a regular file's.
    const std::vector<std::string_view> fields = Split(line.substr(0, line.find('\t')), ' ');
    if (fields.size() < 4) continue;
    const std::string path = prefix + std::string(line.substr(line.find('\t') + 1));
    if (fields[1] == "commit") {
      // Without its own .git, git would answer for the repository around it.
      const bool is_checked_out =
          JoinPath("", path) == path && access(fmt::format("{}/{}/.git", root, path).c_str(), F_OK) == 0;
      if (!is_checked_out || !AddTree(root, path + "/", std::string(fields[2]), wanted, tree))
        tree.missing_submodules.push_back(path);
    }
    if (!fields[0].starts_with("100")) continue;
    const auto size = static_cast<std::size_t>(ParseInteger(fields.back()).value_or(-1));
    if (size > kLargestFile || !wanted(path)) continue;
    entries.emplace_back(path, size);
    objects.append(fields[2]).append("\n");
  }
  // With an empty format, each object comes between two line breaks.
  const std::string contents = GitOutput(folder, {"cat-file", "--batch="}, objects).value_or("");
  std::size_t at = 0;
  for (const auto& [path, size] : entries) {
    if (at + size + 2 > contents.size()) throw UsageError(fmt::format("--since: git cannot read {} at {}", path, ref));
    tree.files.emplace(path, contents.substr(at + 1, size));
    at += size + 2;
  }
  return true;
}

}  // namespace

GitTree TreeAtRef(const std::string& folder, const std::string& ref, const PathTest& wanted) {
  GitTree tree;
  if (AddTree(folder, "", ref, wanted, tree)) return tree;
  throw UsageError(
      fmt::format("--since: {} is no git ref in {}; a shallow clone may have to fetch it first", ref, folder));
}

}  // namespace kafkalint
