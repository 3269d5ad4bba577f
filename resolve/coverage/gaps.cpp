#include "resolve/coverage/gaps.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "model/context.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/coverage/choices.h"
#include "resolve/coverage/searches.h"
#include "resolve/coverage/text_lines.h"
#include "resolve/coverage/wrapper_hints.h"

namespace kafkalint {
namespace {

using GapFolders = std::set<std::string_view>;

std::optional<std::string_view> NearestOf(const GapFolders& folders, std::string_view path) {
  while (!path.empty() && !folders.contains(path)) path = Folder(path);
  return folders.contains(path) ? std::optional(path) : std::nullopt;
}

class GapFinder {
 public:
  GapFinder(Loader& loader, const std::deque<Module>& modules, const System& system) : loader_(loader), used_(system) {
    for (const Module& module : modules) {
      module_folders_.insert(module.folder);
      module_names_.insert(module.name);
      for (const SourceFile* file : module.files) Plan(*file, module);
    }
    FindModulesWithClients(modules, system);
    // One package.json may serve several modules below it.
    for (const auto& [ecosystem, manifests] : projects_) {
      if (ecosystem->reader != "javascript") continue;
      for (const std::string_view folder : std::vector(with_clients_.begin(), with_clients_.end())) {
        if (const std::optional<std::string_view> manifest = NearestOf(manifests, folder))
          with_clients_.insert(*manifest);
      }
    }
  }

  std::vector<Gap> Find(const System& system) {
    loader_.ForEach(tasks_.size(), [&](std::size_t i) { Run(tasks_[i]); });
    // A manifest names a library better than an import does.
    std::ranges::stable_partition(tasks_, &Task::is_manifest);
    for (Task& task : tasks_) {
      for (Gap& gap : task.gaps) Keep(std::move(gap), task.ecosystem);
    }
    for (const std::string_view chart : charts_) NoteChart(chart);
    for (const Application& application : system.applications) NoteSubscriptions(application);
    std::vector<Gap> gaps;
    std::map<std::string_view, Gap> unseen_programs;
    for (auto& [key, gap] : gaps_) {
      if (IsExplained(gap)) continue;
      if (gap.kind != Gap::Kind::kChart || !Deploys(gap.folder)) {
        gaps.push_back(gap);
        continue;
      }
      Gap& all = unseen_programs.try_emplace(RepositoryOf(gap.folder), Gap{Gap::Kind::kProgram, "", "", gap.folder})
                     .first->second;
      all.places.push_back(gap.places[0]);
    }
    for (auto& [repository, gap] : unseen_programs) gaps.push_back(std::move(gap));
    return gaps;
  }

 private:
  struct Task {
    const SourceFile* file = nullptr;
    const Module* module = nullptr;
    const Ecosystem* ecosystem = nullptr;
    bool is_manifest = false;
    std::vector<Gap> gaps;
  };

  void Plan(const SourceFile& file, const Module& module) {
    if (file.path.ends_with("Chart.yaml")) charts_.insert(Folder(file.path));
    const Ecosystem* listed = file.id == module.build_file ? &EcosystemNamed("Java") : EcosystemOfManifest(file.path);
    if (listed == nullptr && !file.mentions_kafka) return;
    const Ecosystem* code = EcosystemOf(file.path);
    if ((code == nullptr || code->reader.empty()) && IsTestOrBundle(file.path)) return;
    if (listed != nullptr) {
      projects_[listed].insert(Folder(file.path));
      own_packages_.insert(OwnKafkaPackage(loader_, file));
    }
    tasks_.push_back({&file, &module, listed != nullptr ? listed : code, listed != nullptr});
  }

  void FindModulesWithClients(const std::deque<Module>& modules, const System& system) {
    const auto gave_client = [&](const SourceFile* file) {
      const Ecosystem* code =
          used_.InFile(file->id, UsedPlaces::kClient | UsedPlaces::kListener) ? EcosystemOf(file->path) : nullptr;
      return code != nullptr;
    };
    for (const Application& application : system.applications) {
      if (used_.HasProgram(application.folder)) with_clients_.insert(ModuleFolder(application.folder));
    }
    for (const Module& module : modules) {
      if (!with_clients_.contains(module.folder) && std::ranges::none_of(module.files, gave_client)) continue;
      with_clients_.insert(module.folder);
      for (const Module* library : module.libraries) with_clients_.insert(library->folder);
    }
  }

  std::string_view ModuleFolder(std::string_view path) const { return NearestOf(module_folders_, path).value_or(""); }

  void Run(Task& task) const {
    const GapSearch search = {loader_, used_, *task.file, task.gaps};
    bool is_utf16 = false;
    if (task.file->mentions_kafka)
      loader_.Scan(task.file->id, [&](std::string_view text) { is_utf16 = IsUtf16(text); });
    if (is_utf16) {
      search.Add(Gap::Kind::kEncoding, "UTF-16", {task.file->id});
    } else if (task.file->id == task.module->build_file) {
      SearchBuild(search, *task.module, *task.ecosystem);
    } else if (task.is_manifest) {
      for (const Package& package : KafkaPackagesIn(loader_, *task.file)) NotePackage(search, *task.ecosystem, package);
    } else if (task.ecosystem != nullptr) {
      SearchCode(search, *task.ecosystem);
    } else {
      SearchResources(search);
      SearchToolFile(search);
    }
    const auto is_wrapper = [&](const Gap& gap) { return gap.kind == Gap::Kind::kLibrary && task.is_manifest; };
    std::erase_if(task.gaps, [&](const Gap& gap) { return is_wrapper(gap) && IsDescribed(gap.name, *task.module); });
    // A package of the workspace is read like any other code.
    std::erase_if(task.gaps,
                  [&](const Gap& gap) { return gap.kind == Gap::Kind::kLibrary && own_packages_.contains(gap.name); });
    for (Gap& gap : task.gaps) {
      gap.folder = FolderFor(task, gap);
      if (is_wrapper(gap)) gap.detail = SuggestWrapper(loader_, gap.name, *task.module);
    }
  }

  void SearchBuild(const GapSearch& search, const Module& module, const Ecosystem& java) const {
    const auto is_code = [](const SourceFile* file) { return Contains(file->path, "src/main/"); };
    if (std::ranges::none_of(module.files, is_code)) return;
    const auto mentions = [&](const SourceFile* file) { return file->mentions_kafka && is_code(file); };
    for (const Dependency& dependency : module.dependencies) {
      if (!IsKafkaPackage(dependency.artifact) || module_names_.contains(dependency.artifact)) continue;
      // A parent gives it to every module, whether or not that has a use for it.
      if (dependency.span.file != search.file.id && std::ranges::none_of(module.files, mentions)) continue;
      NotePackage(search, java, {dependency.group + ":" + dependency.artifact, dependency.span});
    }
  }

  std::string_view FolderFor(const Task& task, const Gap& gap) const {
    if (gap.kind != Gap::Kind::kLanguage) return NearestOf(charts_, task.file->path).value_or(task.module->folder);
    const auto projects = projects_.find(task.ecosystem);
    if (projects == projects_.end()) return task.module->folder;
    return NearestOf(projects->second, task.file->path).value_or(task.module->folder);
  }

  void Keep(Gap gap, const Ecosystem* ecosystem = nullptr) {
    if (gap.kind == Gap::Kind::kNoClient && with_clients_.contains(gap.folder)) return;
    // Which of a module's libraries stands for all those of its language makes no other cause.
    const Ecosystem& language = ecosystem != nullptr ? *ecosystem : EcosystemNamed("Java");
    std::string cause = gap.kind == Gap::Kind::kNoClient ? std::string(language.reader) : gap.name;
    const auto [kept, is_new] = gaps_.try_emplace({gap.folder, gap.kind, std::move(cause)}, gap);
    std::vector<Span>& places = kept->second.places;
    if (!is_new && places.back().file != gap.places[0].file) places.push_back(gap.places[0]);
  }

  bool Deploys(std::string_view chart) const {
    return std::ranges::any_of(loader_.Below(chart),
                               [&](const SourceFile& file) { return used_.HasWorkload({file.id, 0, UINT32_MAX}); });
  }

  /// A chart whose own files speak of Kafka, and from which nothing was learnt.
  void NoteChart(std::string_view chart) {
    std::vector<const SourceFile*> files;
    for (const SourceFile& file : loader_.Below(chart)) {
      if (NearestOf(charts_, file.path) != chart) continue;
      if (used_.InFile(file.id, UsedPlaces::kResource | UsedPlaces::kClient)) return;
      if (file.mentions_kafka && IsChoice(Extension(file.path), "yaml|yml|tpl")) files.push_back(&file);
    }
    for (const SourceFile* file : files) {
      loader_.Scan(file->id, [&](std::string_view bytes) {
        const TextLines text(file->id, bytes, "#|description:|{{/*|{{- /*");
        const std::optional<std::string_view> word = text.FindChoice("kafka|KAFKA|Kafka");
        if (word) Keep({Gap::Kind::kChart, std::string(FileName(chart)), "", std::string(chart), {text.SpanOf(*word)}});
      });
    }
  }

  /// A consumer that goes to code that was not followed, before anything is seen to subscribe it.
  void NoteSubscriptions(const Application& application) {
    for (std::size_t i = 0; i < application.clients.size(); ++i) {
      const Client& client = application.clients[i];
      if (client.role != Role::kConsumer || !client.maker->is_program || !client.span.InSource()) continue;
      const auto reads = [](const Effect& effect) {
        return effect.kind == Effect::Kind::kHandedOn || effect.kind == Effect::Kind::kPolled;
      };
      // A copy of another script has subscribed, and has no listener of its own.
      if (std::ranges::none_of(client.trace, reads) || !application.copy_of.empty() ||
          std::ranges::count(application.listeners, i, &Listener::client) > 0)
        continue;
      if (used_.InFile(client.span.file, UsedPlaces::kListener)) continue;
      Keep(
          {Gap::Kind::kSubscription, "", "", std::string(ModuleFolder(loader_.Path(client.span.file))), {client.span}});
    }
  }

  bool Has(std::string_view folder, std::initializer_list<Gap::Kind> kinds) const {
    return std::ranges::any_of(kinds, [&](Gap::Kind kind) {
      const auto found = gaps_.lower_bound({std::string(folder), kind, ""});
      return found != gaps_.end() && found->second.folder == folder && found->second.kind == kind;
    });
  }

  /// Another gap of the module is the reason for this one.
  bool IsExplained(const Gap& gap) const {
    using enum Gap::Kind;
    if (gap.kind == kNoClient) return Has(gap.folder, {kLanguage, kLibrary, kClient, kTool});
    if (gap.kind == kResource || gap.kind == kTool) return Has(gap.folder, {kChart});
    if (gap.kind != kSettings) return false;
    // Some program above the file may read it.
    for (std::string_view folder = Folder(loader_.Path(gap.places[0].file));; folder = Folder(folder)) {
      if (with_clients_.contains(folder) || Has(folder, {kLanguage, kLibrary, kNoClient, kClient, kChart})) return true;
      if (folder.size() <= gap.folder.size()) return gap.folder.empty() && !with_clients_.empty();
    }
  }

  Loader& loader_;
  const UsedPlaces used_;
  GapFolders module_folders_;
  std::set<std::string_view> module_names_;
  std::set<std::string> own_packages_;
  GapFolders charts_;
  /// The folders with a manifest of each language.
  std::map<const Ecosystem*, GapFolders> projects_;
  GapFolders with_clients_;
  std::vector<Task> tasks_;
  std::map<std::tuple<std::string, Gap::Kind, std::string>, Gap> gaps_;
};

}  // namespace

std::vector<Gap> FindGaps(Loader& loader, const std::deque<Module>& modules, const System& system) {
  return GapFinder(loader, modules, system).Find(system);
}

}  // namespace kafkalint
