#include "resolve/units/importers.h"

#include <algorithm>
#include <utility>

#include "model/context.h"
#include "model/path.h"
#include "resolve/build/package_name.h"
#include "resolve/code/client_api.h"
#include "resolve/code/wrappers.h"

namespace kafkalint {
namespace {

/// Kafka code further than this from its program is run on its own.
constexpr int kMostImportRounds = 4;
constexpr std::size_t kMostFilesSearched = 2'000;
constexpr std::size_t kMostWords = 64;

using Imports = std::map<FileId, std::set<FileId>>;

void ReadImports(Loader& loader, const std::vector<FileId>& files, const ImportRules& rules, Imports& imports) {
  std::vector<std::set<FileId>> found(files.size());
  loader.ForEach(files.size(), [&](std::size_t i) {
    for (const Import& import : loader.ReadCode(files[i]).imports) {
      for (const FileId target : rules.targets(files[i], import)) found[i].insert(target);
    }
  });
  for (std::size_t i = 0; i < files.size(); ++i) imports[files[i]] = std::move(found[i]);
}

/// How another repository's imports of the file may start: with the name of its package, or of its first folder.
void AddPackageWords(Loader& loader, std::string_view path, std::string_view project, std::set<std::string>& words) {
  std::string_view below = path.substr(project.size() + 1);
  if (below.starts_with("src/")) below.remove_prefix(4);
  words.insert({std::string(Stem(below.substr(0, below.find('/')))), PackageNameOf(loader, project)});
  words.erase("");
}

/// The unread files that name one of `files`, in their projects. The file of a context may be that of a library, so
/// the checked repository is searched for it too.
std::vector<FileId> FilesNaming(Loader& loader, const std::vector<FileId>& files, const ImportRules& rules,
                                const Imports& read) {
  std::map<std::string_view, std::set<std::string>> words;
  std::set<std::string> packages;
  for (const FileId file : files) {
    const std::string_view path = loader.Path(file);
    const std::string_view project = ProjectFolder(loader, path, rules.language.project_files);
    words[project].insert(rules.word_for(path));
    if (IsContext(path)) AddPackageWords(loader, path, project, packages);
  }
  std::vector<std::pair<FileId, std::vector<std::string_view>>> searches;
  const auto search = [&](std::string_view folder, const std::set<std::string>& names) {
    std::vector<FileId> unread;
    for (const SourceFile& file : loader.Below(folder)) {
      if (LanguageOf(file.path) == &rules.language && !read.contains(file.id) &&
          RepositoryOf(file.path) == RepositoryOf(folder))
        unread.push_back(file.id);
    }
    if (unread.size() > kMostFilesSearched) return;
    for (const FileId file : unread)
      searches.emplace_back(file, std::vector<std::string_view>(names.begin(), names.end()));
  };
  for (const auto& [folder, names] : words) {
    if (names.size() <= kMostWords) search(folder, names);
  }
  if (!packages.empty()) search("", packages);
  std::vector<FileId> naming(searches.size(), kNoFile);
  loader.ForEach(searches.size(), [&](std::size_t i) {
    if (loader.Mentions(searches[i].first, searches[i].second)) naming[i] = searches[i].first;
  });
  std::erase(naming, kNoFile);
  return naming;
}

}  // namespace

Imports FindImporters(Loader& loader, std::span<const SourceFile* const> mentioning, const ImportRules& rules) {
  std::vector<std::string_view> library_words = ImportWords(rules.language.name);
  for (const StatedWrapper& wrapper : rules.wrappers) library_words.emplace_back(wrapper.library);
  const auto is_wrapper = [&](const Import& import) { return IsOfStatedWrapper(rules.wrappers, import.path); };
  std::vector<FileId> added(mentioning.size(), kNoFile);
  loader.ForEach(mentioning.size(), [&](std::size_t i) {
    if (!loader.Mentions(mentioning[i]->id, library_words)) return;
    const CodeFile& code = loader.ReadCode(mentioning[i]->id);
    if (code.problem) loader.Report(*code.problem);
    if (rules.imports_library(*mentioning[i], code) || std::ranges::any_of(code.imports, is_wrapper))
      added[i] = code.id;
  });
  std::erase(added, kNoFile);
  if (added.empty()) return {};
  Imports read;
  std::vector<FileId> ids;
  for (const SourceFile* file : mentioning) ids.push_back(file->id);
  ReadImports(loader, ids, rules, read);
  std::set<FileId> leading(added.begin(), added.end());
  const auto leads = [&](FileId file) { return leading.contains(file); };
  for (int round = 0; round < kMostImportRounds && !added.empty(); ++round) {
    ReadImports(loader, FilesNaming(loader, std::exchange(added, {}), rules, read), rules, read);
    for (const auto& [file, targets] : read) {
      if (!leads(file) && std::ranges::any_of(targets, leads)) added.push_back(file);
    }
    leading.insert(added.begin(), added.end());
  }
  std::erase_if(read, [&](const auto& entry) { return !leads(entry.first); });
  for (auto& [file, targets] : read) std::erase_if(targets, [&](FileId target) { return !leads(target); });
  return read;
}

std::string_view ProjectFolder(const Loader& loader, std::string_view path, std::span<const std::string_view> names) {
  const auto is_here = [&](std::string_view name) { return loader.Find(JoinPath(path, name).value_or("")) != nullptr; };
  do path = Folder(path);
  while (path != RepositoryOf(path) && std::ranges::none_of(names, is_here));
  return path;
}

}  // namespace kafkalint
