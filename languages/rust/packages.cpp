#include "languages/rust/packages.h"

#include <algorithm>
#include <array>

#include "model/path.h"
#include "model/text.h"
#include "resolve/build/nearest.h"

namespace kafkalint::rust {
namespace {

const SourceFile* FileIn(const Loader& loader, std::string_view folder, std::string_view name) {
  const std::optional<std::string> path = JoinPath(folder, name);
  return path ? loader.Find(*path) : nullptr;
}

/// The files of this name in the folders above a file, the nearest first.
std::vector<FileId> FilesAbove(const Loader& loader, std::string_view path, std::string_view name) {
  std::vector<FileId> files;
  while (!path.empty()) {
    path = Folder(path);
    if (const SourceFile* file = FileIn(loader, path, name)) files.push_back(file->id);
  }
  return files;
}

const Node& Manifest(Loader& loader, FileId file) {
  static const Node kEmpty;
  const std::vector<Node>& roots = loader.ReadDocument(file, Syntax::kToml).roots;
  return roots.empty() ? kEmpty : roots[0];
}

/// For `name.workspace = true`, what the workspace says of the dependency.
const Node* Inherited(Loader& loader, FileId manifest, const Node& dependency) {
  if (!dependency["workspace"]) return &dependency;
  for (const FileId above : FilesAbove(loader, loader.Path(manifest), "Cargo.toml")) {
    if (const Node& stated = Manifest(loader, above)["workspace"]["dependencies"][dependency.key]) return &stated;
  }
  return &dependency;
}

}  // namespace

Packages::Packages(Loader& loader) {
  std::vector<std::pair<FileId, Package*>> manifests;
  std::map<std::string, std::vector<std::string_view>> folders;
  for (const SourceFile& file : loader.Below("")) {
    if (FileName(file.path) != "Cargo.toml") continue;
    const Node& root = Manifest(loader, file.id);
    if (!root["package"]) continue;
    Package package = {Folder(file.path), root["package"]["name"].text};
    package.crate = ReplaceAll(root["lib"]["name"] ? root["lib"]["name"].text : package.name, "-", "_");
    const Node& path = root["lib"]["path"];
    if (const SourceFile* library = FileIn(loader, package.folder, path ? path.text : "src/lib.rs"))
      package.library = library->id;
    folders[package.name].push_back(package.folder);
    manifests.emplace_back(file.id, &(by_folder_[Folder(file.path)] = std::move(package)));
  }
  for (auto& [name, each] : folders) std::ranges::sort(each);
  for (const auto& [manifest, package] : manifests) {
    package->dependencies[package->crate] = package;
    for (const char* table : {"dependencies", "dev-dependencies"}) {
      for (const Node& entry : Manifest(loader, manifest)[table].children) {
        const Node& stated = *Inherited(loader, manifest, entry);
        const auto named = folders.find(stated["package"] ? stated["package"].text : entry.key);
        if (named == folders.end() || (!stated["path"] && !stated["git"])) continue;
        const Package& other = by_folder_.at(
            *Nearest(named->second, loader.Path(manifest), [](std::string_view folder) { return folder; }));
        package->dependencies[stated["package"] ? ReplaceAll(entry.key, "-", "_") : other.crate] = &other;
      }
    }
  }
}

const Package* Packages::Of(std::string_view path) const {
  while (!path.empty()) {
    path = Folder(path);
    if (const auto found = by_folder_.find(path); found != by_folder_.end()) return &found->second;
  }
  return nullptr;
}

std::string LockedVersion(Loader& loader, FileId source, std::string_view package) {
  const std::vector<FileId> locks = FilesAbove(loader, loader.Path(source), "Cargo.lock");
  if (locks.empty()) return "";
  const std::string_view text = loader.Text(locks[0]);
  const std::string name = "name = \"" + std::string(package) + '"';
  const std::size_t at = text.find(name);
  if (at == std::string_view::npos || text.find(name, at + 1) != std::string_view::npos) return "";
  const std::vector<std::string_view> pieces = Split(text.substr(at + name.size(), 100), '"');
  return pieces.size() > 2 && Trim(pieces[0]) == "version =" ? std::string(pieces[1]) : "";
}

bool ManifestMentions(Loader& loader, FileId source, std::string_view word) {
  return std::ranges::any_of(FilesAbove(loader, loader.Path(source), "Cargo.toml"),
                             [&](FileId manifest) { return Contains(loader.Text(manifest), word); });
}

}  // namespace kafkalint::rust
