#include "resolve/build/bazel.h"

#include <algorithm>
#include <set>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostPackages = 256;

/// The "a/b" of each label "//a/b" or "//a/b:c".
std::vector<std::string> PackagesNamedIn(Loader& loader, std::string_view folder) {
  std::vector<std::string> packages;
  for (const char* name : {"BUILD", "BUILD.bazel"}) {
    const SourceFile* file = loader.Find(JoinPath(folder, name).value_or(""));
    if (file == nullptr) continue;
    for (std::string_view line : Split(loader.Text(file->id), '\n')) {
      line = line.substr(0, line.find('#'));
      if (Contains(line, "visibility")) continue;
      const std::string double_quoted = ReplaceAll(line, "'", "\"");
      for (const std::string_view piece : Split(double_quoted, '"')) {
        const bool is_label = piece.starts_with("//") && !piece.ends_with("__");
        if (is_label) packages.emplace_back(piece.substr(2, piece.find(':') - 2));
      }
    }
  }
  return packages;
}

}  // namespace

std::vector<std::string> BazelDependencies(Loader& loader, std::string_view folder) {
  std::vector<std::string> found;
  std::set<std::string> seen = {std::string(folder)};
  for (std::vector<std::string> left = {std::string(folder)}; !left.empty() && seen.size() < kMostPackages;) {
    const std::vector<std::string> named = PackagesNamedIn(loader, left.back());
    left.pop_back();
    for (const std::string& package : named) {
      if (!seen.insert(package).second) continue;
      const bool has_sources = !loader.Below(JoinPath(package, "src/main").value_or(package)).empty();
      (has_sources ? found : left).push_back(package);
    }
  }
  return found;
}

}  // namespace kafkalint
