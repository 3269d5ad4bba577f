#include "linter/since/renames.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include "linter/files/kafka_mention.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// A line that more files have tells nothing about any of them, and would make the search quadratic.
constexpr std::size_t kMostFilesWithLine = 8;

using LineHashes = std::vector<std::size_t>;

/// Sorted, without repeats and blank lines.
LineHashes HashesOf(Workspace& workspace, FileId file) {
  LineHashes hashes;
  if (KindOfFile(workspace.Path(file)) == FileKind::kOther) return hashes;
  workspace.Scan(file, [&](std::string_view text) {
    for (const std::string_view line : Split(text, '\n')) {
      if (!Trim(line).empty()) hashes.push_back(std::hash<std::string_view>()(Trim(line)));
    }
  });
  std::ranges::sort(hashes);
  hashes.erase(std::ranges::unique(hashes).begin(), hashes.end());
  return hashes;
}

/// The lines, and then each ending of the path. Files are compared only where they share one of these that is rare.
LineHashes CluesOf(LineHashes lines, std::string_view path) {
  for (std::size_t at = 0; at != std::string_view::npos; at = path.find('/', at + 1))
    lines.push_back(~std::hash<std::string_view>()(path.substr(at == 0 ? 0 : at + 1)));
  return lines;
}

/// Files without lines to compare go by their names alone.
double Likeness(const LineHashes& one, const LineHashes& other) {
  if (one.empty() && other.empty()) return 0.5;
  LineHashes common;
  std::ranges::set_intersection(one, other, std::back_inserter(common));
  return common.empty() ? 0
                        : static_cast<double>(common.size()) / static_cast<double>(std::max(one.size(), other.size()));
}

std::ptrdiff_t CommonEnding(std::string_view one, std::string_view other) {
  return std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first - one.rbegin();
}

}  // namespace

std::map<FileId, FileId> FindRenames(Workspace& earlier, std::span<const FileId> gone, Workspace& today,
                                     std::span<const FileId> added) {
  constexpr std::size_t kMostCandidates = 32;
  std::map<FileId, FileId> renames;
  if (gone.empty() || added.empty()) return renames;
  std::unordered_map<FileId, LineHashes> lines;
  std::unordered_map<std::size_t, std::vector<FileId>> by_clue;
  for (const FileId file : added) {
    lines[file] = HashesOf(today, file);
    for (const std::size_t clue : CluesOf(lines[file], today.Path(file))) by_clue[clue].push_back(file);
  }
  std::vector<std::tuple<double, std::ptrdiff_t, FileId, FileId>> matches;
  for (const FileId file : gone) {
    const LineHashes own = HashesOf(earlier, file);
    const LineHashes clues = CluesOf(own, earlier.Path(file));
    std::set<FileId> candidates;
    for (auto clue = clues.rbegin(); clue != clues.rend() && candidates.size() < kMostCandidates; ++clue) {
      const auto files = by_clue.find(*clue);
      if (files != by_clue.end() && files->second.size() <= kMostFilesWithLine)
        candidates.insert(files->second.begin(), files->second.end());
    }
    for (const FileId other : candidates) {
      if (const double likeness = Likeness(own, lines[other]); likeness >= 0.5)
        matches.emplace_back(-likeness, -CommonEnding(earlier.Path(file), today.Path(other)), file, other);
    }
  }
  std::ranges::sort(matches);
  std::set<FileId> taken;
  for (const auto& [likeness, ending, file, other] : matches) {
    if (!renames.contains(file) && taken.insert(other).second) renames.emplace(file, other);
  }
  return renames;
}

}  // namespace kafkalint
