#include "resolve/builtins/likely_files.h"

#include <algorithm>
#include <map>

#include "model/framework.h"
#include "model/language.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// A larger repository is searched only near the module.
constexpr std::size_t kMostFilesSearchedFar = 10'000;

enum class Nearness : std::uint8_t {
  kElsewhere,
  kAboveModule,
  kInLibrary,
  kNamedAfterModule,
  kInModule,
  kNamedAfterProgram
};

class FileFinder {
 public:
  FileFinder(Loader& loader, const Module& module, const Application& application, const FileSearch& search)
      : loader_(loader), module_(module), application_(application), search_(search) {}

  /// Those in the module, else the nearest others.
  std::vector<LikelyFile> Find() {
    std::map<Nearness, std::vector<const SourceFile*>> files;
    const bool goes_far = search_.goes_far && loader_.Below("").size() <= kMostFilesSearchedFar;
    for (const SourceFile& file : loader_.Below("")) {
      const Nearness nearness = NearnessOf(file.path);
      if ((goes_far || nearness > Nearness::kElsewhere) && search_.may_hold(file.path))
        files[nearness].push_back(&file);
    }
    for (auto tier = files.rbegin(); tier != files.rend(); ++tier) {
      if (!found_.empty() && tier->first < Nearness::kInModule) break;
      std::ranges::stable_sort(tier->second, {}, [](const SourceFile* file) { return file->path.size(); });
      for (const SourceFile* file : tier->second) AddFile(*file);
      if (search_.takes_workloads && application_.workload == nullptr) AddWorkloads(tier->first);
      if (tier->first == Nearness::kElsewhere && !found_.empty() && OthersReadThem()) return {};
    }
    return std::move(found_);
  }

 private:
  bool IsInLibrary(std::string_view path) const {
    return std::ranges::any_of(module_.libraries, [&](const Module* each) { return IsInside(path, each->folder); });
  }

  Nearness NearnessOf(std::string_view path) const {
    const std::string_view program =
        Stem(application_.name) == "main" ? FileName(Folder(application_.name)) : Stem(application_.name);
    if (IsInside(path, module_.folder)) {
      const bool is_named = !program.empty() && Contains(path.substr(module_.folder.size()), program);
      return is_named ? Nearness::kNamedAfterProgram : Nearness::kInModule;
    }
    if (Contains(path, FileName(module_.folder))) return Nearness::kNamedAfterModule;
    if (IsInLibrary(path)) return Nearness::kInLibrary;
    return IsInside(module_.folder, Folder(path)) ? Nearness::kAboveModule : Nearness::kElsewhere;
  }

  void AddFile(const SourceFile& file) {
    if (found_.size() == search_.most || !loader_.Mentions(file.id, search_.words)) return;
    for (Settings& entries : search_.read(file)) Add({file.id, std::move(entries)});
  }

  /// A workload has its chart's values and its ConfigMaps filled in.
  void AddWorkloads(Nearness nearness) {
    for (const Workload* workload : module_.all_workloads()) {
      const bool is_free = workload->module.value_or(module_.folder) == module_.folder && workload->span.InSource();
      if (!is_free || NearnessOf(loader_.Path(workload->span.file)) != nearness) continue;
      LikelyFile file = {workload->span.file};
      for (const Setting& variable : workload->variables) {
        if (variable.value.IsKnown()) file.entries.Set(variable);
      }
      Add(std::move(file));
    }
  }

  void Add(LikelyFile file) {
    std::vector<std::string> values;
    for (const Setting& entry : file.entries) {
      if (entry.value.IsKnown() && search_.is_wanted(entry.key)) values.push_back(entry.key + "=" + entry.value.text);
    }
    std::ranges::sort(values);
    if (!values.empty() && found_.size() < search_.most && seen_.insert(std::move(values)).second)
      found_.push_back(std::move(file));
  }

  /// A file far away is for this module only if no other module has the words.
  bool OthersReadThem() const {
    return std::ranges::any_of(loader_.Below(""), [&](const SourceFile& file) {
      return (LanguageOf(file.path) != nullptr || IsFrameworkFile(file.path)) && !IsInside(file.path, module_.folder) &&
             !IsInLibrary(file.path) && std::ranges::count(found_, file.id, &LikelyFile::file) == 0 &&
             loader_.Mentions(file.id, search_.words);
    });
  }

  Loader& loader_;
  const Module& module_;
  const Application& application_;
  const FileSearch& search_;
  std::vector<LikelyFile> found_;
  std::set<std::vector<std::string>> seen_;
};

}  // namespace

std::vector<LikelyFile> FindLikelyFiles(Loader& loader, const Module& module, const Application& application,
                                        const FileSearch& search) {
  return FileFinder(loader, module, application, search).Find();
}

}  // namespace kafkalint
