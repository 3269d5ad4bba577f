#include "linter/since/past.h"

#include <algorithm>
#include <filesystem>

#include "linter/files/discovery.h"
#include "linter/files/kafka_mention.h"
#include "linter/since/file_moves.h"
#include "model/context.h"

namespace kafkalint {

Past::Past(const std::string& root, const std::string& ref, std::vector<std::string>& paths)
    : root_(root), tree_(TreeAtRef(root, ref)) {
  std::vector<std::string> all;
  all.reserve(tree_.files.size());
  for (const GitFile& file : tree_.files) all.push_back(file.path);
  for (const GitFile& file : tree_.files) {
    // A file that is there but is not analysed today, such as a test, is left out of the past too.
    if (file.is_unchanged || file.is_link || std::ranges::binary_search(paths, file.path)) continue;
    std::error_code ignored;
    if (!IsContext(file.path) && !IsLeftOutOf(all, file.path) &&
        !std::filesystem::is_regular_file(root + "/" + file.path, ignored))
      gone_paths_.push_back(file.path);
  }
  const auto first_added = paths.insert(paths.end(), gone_paths_.begin(), gone_paths_.end());
  std::ranges::inplace_merge(paths, first_added);
}

const GitFile* Past::SourceOf(const GitFile& file) const {
  if (!file.is_link) return &file;
  std::error_code ignored;
  const std::string target = std::filesystem::canonical(root_ + "/" + file.path, ignored).lexically_relative(root_);
  const auto found = std::ranges::lower_bound(tree_.files, target, {}, &GitFile::path);
  return found != tree_.files.end() && found->path == target && !found->is_link ? &*found : nullptr;
}

void Past::SupplyChanged(const std::vector<FileId>& ids, const std::vector<GitFile>& sources, Workspace& today) {
  std::vector<std::optional<std::string>> texts = ReadGitFiles(root_, sources);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    bool is_same = false;
    if (!IsGone(ids[i])) today.Scan(ids[i], [&](std::string_view now) { is_same = texts[i] == now; });
    if (is_same) continue;
    workspace_->Defer(ids[i], [text = std::move(texts[i])] { return text; });
    changed_.push_back(ids[i]);
  }
}

void Past::Open(const std::shared_ptr<Workspace>& today) {
  workspace_ = today->Fork();
  for (const std::string& path : gone_paths_) {
    if (const std::optional<FileId> file = today->Find(path)) gone_.push_back(*file);
  }
  for (const FileId file : gone_) today->MarkGone(file);
  std::vector<FileId> ids;
  std::vector<GitFile> sources;
  for (const GitFile& file : tree_.files) {
    const std::optional<FileId> id = IsContext(file.path) ? std::nullopt : today->Find(file.path);
    const GitFile* source = id ? SourceOf(file) : nullptr;
    if (source == nullptr) continue;
    files_.push_back(*id);
    if (source->is_unchanged) continue;
    // Few files of other kinds are ever read, and many are large.
    if (KindOfFile(file.path) == FileKind::kOther) {
      workspace_->Defer(*id, [root = root_, own = *source] { return ReadGitFiles(root, {&own, 1})[0]; });
    } else {
      ids.push_back(*id);
      sources.push_back(*source);
    }
  }
  SupplyChanged(ids, sources, *today);
  moves_ = std::make_shared<FileMoves>(workspace_, today, files_, gone_);
}

bool Past::IsGone(FileId file) const { return std::ranges::binary_search(gone_, file); }

bool Past::HasChanged(FileId file) const { return std::ranges::binary_search(changed_, file); }

}  // namespace kafkalint
