#include "linter/since/file_moves.h"

#include <fmt/core.h>

#include <algorithm>

#include "linter/files/line_diff.h"
#include "linter/since/renames.h"
#include "model/context.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

using Texts = std::vector<std::string_view>;

Texts Trimmed(Texts lines) {
  for (std::string_view& line : lines) line = Trim(line);
  return lines;
}

/// For each earlier line, its number today. A line that is gone gets that of the line in its place.
std::vector<std::size_t> LineNumbersNow(const Texts& before, const Texts& after) {
  std::vector<std::size_t> numbers;
  std::vector<std::size_t> removed;
  std::map<std::string_view, std::vector<std::size_t>> added;
  std::size_t next = 0;
  for (const Difference& difference : CompareLines(before, after)) {
    while (numbers.size() < difference.old_begin) numbers.push_back(next++);
    for (std::size_t line = difference.new_begin; line < difference.new_end; ++line) added[after[line]].push_back(line);
    while (numbers.size() < difference.old_end) {
      removed.push_back(numbers.size());
      numbers.push_back(next + 1 < difference.new_end ? next++ : next);
    }
    next = difference.new_end;
  }
  while (numbers.size() < before.size()) numbers.push_back(next++);
  // A line that goes in one place and comes in one other has moved.
  for (const std::size_t line : removed) {
    if (const auto same = added.find(before[line]); same != added.end() && same->second.size() == 1)
      numbers[line] = same->second[0];
  }
  for (std::size_t& number : numbers) number = std::min(number, after.size() - 1);
  return numbers;
}

}  // namespace

FileMoves::FileMoves(std::shared_ptr<Workspace> earlier, std::shared_ptr<Workspace> today,
                     std::span<const FileId> files, std::span<const FileId> gone)
    : earlier_(std::move(earlier)), today_(std::move(today)) {
  if (gone.empty()) return;
  std::vector<FileId> added;
  for (const FileId file : today_->listed()) {
    if (!IsContext(today_->Path(file)) && !std::ranges::binary_search(files, file)) added.push_back(file);
  }
  renames_ = FindRenames(*earlier_, gone, *today_, added);
  for (const auto& [file, now] : renames_) paths_.emplace(earlier_->Path(file), today_->Path(now));
  FindFolders(files);
}

// A folder has moved to where more than half of its files went.
void FileMoves::FindFolders(std::span<const FileId> files) {
  std::map<std::string_view, std::map<std::string_view, std::size_t>> votes;
  for (const auto& [file, now] : renames_) {
    std::string_view from = Folder(earlier_->Path(file));
    std::string_view to = Folder(today_->Path(now));
    for (++votes[from][to]; !from.empty() && FileName(from) == FileName(to); ++votes[from][to]) {
      from = Folder(from);
      to = Folder(to);
    }
    // Packages may have been renamed below it.
    const std::size_t sources = from.find("/src/");
    if (sources != std::string_view::npos && Contains(to, "/src/"))
      ++votes[from.substr(0, sources)][to.substr(0, to.find("/src/"))];
  }
  std::map<std::string_view, std::size_t> sizes;
  for (const FileId file : files) {
    std::string_view path = earlier_->Path(file);
    while (!path.empty()) {
      path = Folder(path);
      if (votes.contains(path)) ++sizes[path];
    }
  }
  for (const auto& [folder, targets] : votes) {
    for (const auto& [target, count] : targets) {
      if (2 * count > sizes[folder]) paths_.emplace(folder, target);
    }
  }
}

std::string FileMoves::PathNow(std::string_view earlier) const {
  const auto found = paths_.find(earlier);
  return found != paths_.end() ? found->second : std::string(earlier);
}

const std::vector<FileMoves::MovedLine>& FileMoves::LinesOf(FileId file, FileId now) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = lines_.try_emplace(file);
  const std::string_view old_text = earlier_->Text(file);
  const std::string_view text = today_->Text(now);
  if (!is_new || old_text == text) return entry->second;
  const Texts before = LinesWithEndings(old_text);
  const Texts after = LinesWithEndings(text);
  if (before.empty() || after.empty()) return entry->second = {{}};
  const std::vector<std::size_t> numbers = LineNumbersNow(Trimmed(before), Trimmed(after));
  for (std::size_t line = 0; line < before.size(); ++line) {
    const std::string_view there = after[numbers[line]];
    const bool is_same = before[line] == there;
    entry->second.push_back({static_cast<std::uint32_t>(before[line].data() - old_text.data()),
                             static_cast<std::uint32_t>((is_same ? there : Trim(there)).data() - text.data()),
                             is_same});
  }
  return entry->second;
}

Span FileMoves::SpanNow(Span earlier) const {
  if (earlier_ == today_) return earlier;
  if (!today_->IsListed(earlier.file)) return {};
  const auto renamed = renames_.find(earlier.file);
  const FileId file = renamed != renames_.end() ? renamed->second : earlier.file;
  const std::vector<MovedLine>& lines = LinesOf(earlier.file, file);
  if (lines.empty()) return {file, earlier.begin, earlier.end};
  const MovedLine& line = *std::prev(std::ranges::upper_bound(lines, earlier.begin, {}, &MovedLine::begin));
  const std::string_view text = today_->Text(file);
  const auto end = static_cast<std::uint32_t>(std::min(text.find_first_of("\r\n", line.now), text.size()));
  if (!line.is_same) return {file, line.now, end};
  const std::uint32_t begin = std::min(line.now + earlier.begin - line.begin, end);
  return {file, begin, std::min(begin + earlier.end - earlier.begin, end)};
}

std::string FileMoves::LineOf(Span today) const { return fmt::format("{}:{}", today.file, today_->Locate(today).line); }

}  // namespace kafkalint
