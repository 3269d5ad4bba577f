#include "linter/lsp/roots.h"

#include <algorithm>
#include <filesystem>

#include "linter/files/discovery.h"
#include "linter/files/kafka_mention.h"
#include "model/path.h"

namespace kafkalint {
namespace {

std::string WithoutLastSlash(const std::string& folder) { return folder.substr(0, folder.find_last_not_of('/') + 1); }

std::string PhysicalFolder(const std::string& folder) { return std::string(Folder(PhysicalPath(folder + "/file"))); }

}  // namespace

void Roots::AddFolder(const std::string& folder) {
  const std::string root = PhysicalFolder(folder);
  folders_.insert(root);
  Add(root, WithoutLastSlash(folder));
  RenewContexts();
}

void Roots::RemoveFolder(const std::string& folder) {
  folders_.erase(PhysicalFolder(folder));
  Remove(PhysicalFolder(folder));
  RenewContexts();
}

std::vector<std::string> Roots::ContextsOf(const std::string& root) const {
  std::vector<std::string> contexts = contexts_;
  if (!folders_.contains(root)) return contexts;
  // A folder inside another is read with it already.
  std::ranges::copy_if(folders_, std::back_inserter(contexts), [&](const std::string& other) {
    std::error_code ignored;
    return !WithoutLastSlash(other).empty() && !IsInside(other, root) && !IsInside(root, other) &&
           std::filesystem::is_directory(other, ignored);
  });
  return contexts;
}

bool Roots::Sees(const std::string& root, const std::string& path) const {
  const auto holds = [&](const std::string& folder) { return IsInside(path, folder); };
  return holds(root) || std::ranges::any_of(contexts_, holds) ||
         (folders_.contains(root) && std::ranges::any_of(folders_, holds));
}

OpenFiles Roots::OpenFilesOf(const std::string& root) const {
  OpenFiles seen;
  std::ranges::copy_if(open_, std::inserter(seen, seen.end()),
                       [&](const auto& open) { return Sees(root, open.first); });
  return seen;
}

void Roots::RenewContexts() {
  for (const auto& [root, live] : live_) live->SetContexts(ContextsOf(root), OpenFilesOf(root));
}

void Roots::Add(const std::string& root, const std::string& editor_root, bool is_loose) {
  // An editor that was started at the top of the file system has no project there.
  if (WithoutLastSlash(root).empty() || live_.contains(root)) return;
  {
    const std::lock_guard lock(paths_mutex_);
    paths_.insert(root);
  }
  RunInputs inputs = {root, editor_root, OpenFilesOf(root), rules_, ContextsOf(root), is_loose};
  const auto owns = [this, root](const std::string& path) {
    const std::string owner = OwnerOf(path);
    return owner == root || owner.empty();
  };
  live_[root] = std::make_unique<LiveRoot>(std::move(inputs), owns, sender_);
}

void Roots::Remove(const std::string& root) {
  if (!live_.contains(root)) return;
  live_.at(root)->Withdraw();
  live_.erase(root);
  {
    const std::lock_guard lock(paths_mutex_);
    paths_.erase(root);
  }
  NoteDiskChange(root);
}

std::string Roots::OwnerOf(const std::string& path) const {
  const std::lock_guard lock(paths_mutex_);
  std::string_view folder = Folder(path);
  while (!folder.empty() && !paths_.contains(folder)) folder = Folder(folder);
  return std::string(folder);
}

const OpenFile* Roots::Find(const std::string& path) const {
  return open_.contains(path) ? open_.at(path).get() : nullptr;
}

void Roots::AddProjectOf(const std::string& path, const OpenFile& file) {
  if (std::ranges::any_of(folders_,
                          [&](const std::string& folder) { return IsInside(path, folder) && live_.contains(folder); }))
    return;
  // Looking into a library's source is no reason to read all the files around it.
  if (!folders_.empty() && !MentionsKafka(path, file.text, KindOfFile(path))) return;
  const std::optional<std::string> project = ProjectRootOf(path);
  const std::string root = project.value_or(std::string(Folder(path)));
  Add(root, root, !project && !folders_.empty());
}

void Roots::Edit(const std::string& path, const std::shared_ptr<const OpenFile>& file) {
  open_.erase(path);
  if (file) open_[path] = file;
  for (const auto& [root, live] : live_) {
    if (Sees(root, path)) live->Edit(path, file);
  }
  if (file) return AddProjectOf(path, *file);
  const std::string root = OwnerOf(path);
  const auto is_in_root = [&](const auto& open) { return IsInside(open.first, root); };
  if (!folders_.contains(root) && std::ranges::none_of(open_, is_in_root)) Remove(root);
}

void Roots::NoteDiskChange(const std::string& path) {
  for (const auto& [root, live] : live_) {
    if (Sees(root, path)) live->NoteDiskChange();
  }
}

void Roots::AnswerEdits() {
  for (const auto& [root, live] : live_) live->AnswerEdits();
}

void Roots::Settle() {
  for (const auto& [root, live] : live_) live->Settle();
}

Views Roots::Current(const std::string& path, Sight sight) {
  const std::string root = OwnerOf(path);
  return root.empty() ? Views() : live_.at(root)->Current(path, sight);
}

}  // namespace kafkalint
