#include "linter/since/git_tree.h"

#include <fmt/core.h>
#include <re2/re2.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "linter/command_line.h"
#include "linter/files/git.h"
#include "linter/files/kafka_mention.h"
#include "linter/files/read_file.h"
#include "linter/parallel.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// So many are read from git in less time than another process takes to start.
constexpr std::size_t kFewFiles = 64;

/// What git prints; nothing where it fails.
std::optional<std::string> GitOutput(const std::string& folder, const std::vector<std::string>& arguments,
                                     std::string_view input = "") {
  std::optional<ChildResult> git = RunGit(folder, arguments, input);
  if (!git) throw UsageError("--since needs git, which could not be run");
  return git->ExitedWith(0) ? std::optional(std::move(git->output)) : std::nullopt;
}

using Instant = std::pair<std::int64_t, std::int64_t>;

struct IndexEntry {
  std::string_view path;
  std::string_view object;
  bool is_left_out = false;
  Instant modified;
  std::int64_t size = -1;
};

/// What follows the label, up to a tab or the end of the line.
std::string_view FieldAfter(std::string_view text, std::string_view label) {
  const std::size_t at = text.find(label);
  if (at == std::string_view::npos) return "";
  text.remove_prefix(at + label.size());
  return text.substr(0, text.find_first_of("\t\n"));
}

/// Reads `git ls-files -z -t --stage --debug`. `git diff` would say the same, but runs the repository's filters.
/// Each entry is "TAG MODE OBJECT STAGE<tab>PATH<nul>", and then indented lines. Where those are not understood, the
/// file is only compared by its content.
std::vector<IndexEntry> ParseIndex(std::string_view text) {
  std::vector<IndexEntry> entries;
  for (std::size_t end = text.find('\0'); end != std::string_view::npos; end = text.find('\0')) {
    const std::string_view head = text.substr(0, end);
    std::size_t next = end + 1;
    while (next < text.size() && text[next] == ' ') next = std::min(text.find('\n', next), text.size() - 1) + 1;
    const std::string_view status = text.substr(end, next - end);
    text.remove_prefix(next);
    const std::vector<std::string_view> fields = Split(head.substr(0, head.find('\t')), ' ');
    const std::string_view time = FieldAfter(status, "mtime: ");
    if (fields.size() < 4) continue;
    entries.push_back(
        {head.substr(head.find('\t') + 1),
         fields[2],
         fields[0] == "S",
         {ParseInteger(time.substr(0, time.find(':'))).value_or(0), ParseInteger(AfterLast(time, ':')).value_or(0)},
         ParseInteger(FieldAfter(status, "size: ")).value_or(-1)});
  }
  return entries;
}

/// A copied work tree has an index whose times are all stale. To hash files is faster than to unpack their objects.
void CompareByHash(const std::string& folder, const std::vector<GitFile*>& doubtful) {
  std::string paths;
  for (const GitFile* file : doubtful) paths.append(folder).append(file->path, file->prefix).append("\n");
  const std::string listing = GitOutput(folder, {"hash-object", "--no-filters", "--stdin-paths"}, paths).value_or("");
  const std::vector<std::string_view> objects = Split(listing, '\n');
  for (std::size_t i = 0; i < std::min(objects.size(), doubtful.size()); ++i)
    doubtful[i]->is_unchanged = objects[i] == doubtful[i]->object;
}

/// Marks the files that are unchanged, and drops those that a sparse checkout leaves out.
void CompareWithIndex(const std::string& root, const std::string& prefix, std::string_view listing,
                      std::vector<GitFile>& files) {
  std::vector<GitFile*> doubtful(files.size());
  const std::vector<IndexEntry> index = ParseIndex(listing);
  // A file of the index's last instant may have changed again within that instant.
  const Instant last = index.empty() ? Instant() : std::ranges::max(index, {}, &IndexEntry::modified).modified;
  ParallelFor(files.size(), 0, 1024, [&](std::size_t i) {
    GitFile& file = files[i];
    const std::string_view path = std::string_view(file.path).substr(file.prefix);
    const auto entry = std::ranges::lower_bound(index, path, {}, &IndexEntry::path);
    if (entry == index.end() || entry->path != path) return;
    struct stat status = {};
    if (lstat(fmt::format("{}/{}", root, file.path).c_str(), &status) != 0) {
      if (entry->is_left_out) file.path.clear();
      return;
    }
    if (entry->object != file.object || entry->size != status.st_size) return;
    file.is_unchanged =
        entry->modified < last && entry->modified == Instant(status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    if (!file.is_unchanged && S_ISREG(status.st_mode) && KindOfFile(file.path) != FileKind::kOther &&
        std::cmp_less_equal(status.st_size, kLargestFile) &&
        (root + file.path).find_first_of("\r\n") == std::string::npos)
      doubtful[i] = &file;
  });
  std::erase(doubtful, nullptr);
  if (doubtful.size() > kFewFiles) CompareByHash(fmt::format("{}/{}", root, prefix), doubtful);
  std::erase_if(files, [](const GitFile& file) { return file.path.empty(); });
}

/// Adds the files of the repository at `root`/`prefix`. False where it does not know the ref.
bool AddTree(const std::string& root, const std::string& prefix, const std::string& ref, GitTree& tree) {
  const std::array<std::vector<std::string>, 2> commands = {
      {{"ls-tree", "-r", "-z", "--end-of-options", ref}, {"ls-files", "-z", "-t", "--stage", "--debug"}}};
  std::array<std::optional<std::string>, 2> listings;
  ParallelFor(2, 0, 1, [&](std::size_t i) { listings.at(i) = GitOutput(root + "/" + prefix, commands.at(i)); });
  if (!listings[0]) return false;
  std::vector<GitFile> files;
  for (const std::string_view line : Split(*listings[0], '\0')) {
    // "MODE TYPE OBJECT<tab>PATH"
    const std::vector<std::string_view> fields = Split(line.substr(0, line.find('\t')), ' ');
    if (fields.size() < 3) continue;
    std::string path = prefix + std::string(line.substr(line.find('\t') + 1));
    if (JoinPath("", path) != path) continue;
    if (fields[1] == "blob") {
      files.push_back({std::move(path), std::string(fields[2]), prefix.size(), fields[0] == "120000"});
      continue;
    }
    // Without its own .git, git would answer for the repository around it.
    const bool is_checked_out = access(fmt::format("{}/{}/.git", root, path).c_str(), F_OK) == 0;
    if (!is_checked_out || !AddTree(root, path + "/", std::string(fields[2]), tree))
      tree.missing_submodules.push_back(path);
  }
  CompareWithIndex(root, prefix, listings[1].value_or(""), files);
  std::ranges::move(files, std::back_inserter(tree.files));
  return true;
}

/// A ref comes into the command only where a shell would take it as one plain word.
std::string FetchAdvice(const std::string& ref, bool is_shallow) {
  static const RE2 kAncestor(R"(HEAD(?:~(\d{1,6})|[~^]))");
  static const RE2 kPlainRef(R"((?:(origin|upstream)/)?(\w[\w./-]*))");
  const std::string_view depth = is_shallow ? " --depth=1" : "";
  std::string first;
  std::string second;
  if (is_shallow && RE2::FullMatch(ref, kAncestor, &first))
    return fmt::format("run `git fetch --deepen={}`", first.empty() ? "1" : first);
  if (!RE2::FullMatch(ref, kPlainRef, &first, &second)) return is_shallow ? "run `git fetch --unshallow`" : "";
  if (!first.empty()) return fmt::format("run `git fetch{0} {1} {2}:refs/remotes/{1}/{2}`", depth, first, second);
  return fmt::format("run `git fetch{} origin {}`, and then use --since FETCH_HEAD", depth, second);
}

[[noreturn]] void RefuseRef(const std::string& folder, const std::string& ref) {
  const std::optional<std::string> shallow = GitOutput(folder, {"rev-parse", "--is-shallow-repository"});
  const std::string problem = fmt::format("--since: {} is no git ref in {}", ref, folder);
  if (!shallow) throw UsageError(problem + ", which is no git repository that git will read");
  const bool is_shallow = Trim(*shallow) == "true";
  const std::string advice = FetchAdvice(ref, is_shallow);
  if (is_shallow) throw UsageError(fmt::format("{}, which is a shallow clone; {}", problem, advice));
  throw UsageError(advice.empty() ? problem : fmt::format("{}; if it was not fetched yet, {}", problem, advice));
}

[[noreturn]] void RefuseObject(const GitFile& file) {
  throw UsageError(fmt::format(
      "--since: git lacks the earlier {}; in a partial clone, `git diff --stat REF` fetches what has changed",
      file.path));
}

void ReadFromRepository(const std::string& folder, std::span<const GitFile> files,
                        const std::vector<std::size_t>& wanted, std::vector<std::optional<std::string>>& texts) {
  std::string objects;
  for (const std::size_t i : wanted) objects.append(files[i].object).append("\n");
  const std::string listing = GitOutput(folder, {"cat-file", "--batch-check=%(objectsize)"}, objects).value_or("");
  const std::vector<std::string_view> sizes = Split(listing, '\n');
  std::vector<std::pair<std::size_t, std::size_t>> small;
  objects.clear();
  for (std::size_t line = 0; line < wanted.size(); ++line) {
    const std::optional<std::int64_t> size = line < sizes.size() ? ParseInteger(sizes[line]) : std::nullopt;
    if (!size) RefuseObject(files[wanted[line]]);
    if (static_cast<std::size_t>(*size) > kLargestFile) continue;
    small.emplace_back(wanted[line], *size);
    objects.append(files[wanted[line]].object).append("\n");
  }
  // With an empty format, each object comes between two line breaks.
  const std::string contents = GitOutput(folder, {"cat-file", "--batch="}, objects).value_or("");
  std::size_t at = 0;
  for (const auto& [i, size] : small) {
    if (at + size + 2 > contents.size()) RefuseObject(files[i]);
    texts[i] = contents.substr(at + 1, size);
    at += size + 2;
  }
}

}  // namespace

GitTree TreeAtRef(const std::string& folder, const std::string& ref) {
  GitTree tree;
  if (!AddTree(folder, "", ref, tree)) RefuseRef(folder, ref);
  std::ranges::sort(tree.files, {}, &GitFile::path);
  return tree;
}

std::vector<std::optional<std::string>> ReadGitFiles(const std::string& folder, std::span<const GitFile> files) {
  std::map<std::string, std::vector<std::size_t>> by_repository;
  for (std::size_t i = 0; i < files.size(); ++i) by_repository[files[i].path.substr(0, files[i].prefix)].push_back(i);
  std::vector<std::optional<std::string>> texts(files.size());
  for (const auto& [prefix, wanted] : by_repository)
    ReadFromRepository(fmt::format("{}/{}", folder, prefix), files, wanted, texts);
  return texts;
}

}  // namespace kafkalint
