#include "resolve/evidence/workloads.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/code.h"
#include "model/context.h"
#include "model/framework.h"
#include "model/language.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/build/msbuild.h"
#include "resolve/build/nearest.h"
#include "resolve/build/package_name.h"
#include "resolve/evidence/words.h"
#include "resolve/platform/containers/image.h"

namespace kafkalint {
namespace {

using Programs = std::vector<const Module*>;

void Assign(Deployed& deployed, std::string_view folder, Evidence evidence) {
  deployed.workload.module = folder;
  deployed.workload.module_evidence = evidence;
}

bool HasSources(const Module& module) {
  return std::ranges::any_of(module.files, [](const SourceFile* file) {
    return file->path.ends_with(".java") || file->path.ends_with(".kt") || IsFrameworkFile(file->path);
  });
}

bool HasOtherKafkaCode(const Module& module) {
  const auto has_it = [](const Module* part) {
    return std::ranges::any_of(
        part->files, [](const SourceFile* file) { return file->mentions_kafka && IsImportedCode(file->path); });
  };
  return has_it(&module) || std::ranges::any_of(module.libraries, has_it);
}

bool UsesKafka(const Module& module) {
  const auto mentions = [](const Module* part) {
    return std::ranges::any_of(part->files, [](const SourceFile* file) {
      const bool is_jvm_or_settings =
          Contains(file->path, "src/main/") || LanguageOf(file->path) != nullptr || SyntaxOf(file->path);
      return file->mentions_kafka &&
             ((Contains(file->path, "src/") && is_jvm_or_settings) || IsFrameworkFile(file->path));
    });
  };
  return mentions(&module) || HasOtherKafkaCode(module) || std::ranges::any_of(module.libraries, mentions);
}

/// Most often that is somebody's tool, beside a program that runs on the host.
bool IsPulledByCompose(const Deployed& deployed) {
  return deployed.workload.wiring && Contains(deployed.workload.image, "/");
}

class Matcher {
 public:
  Matcher(Loader& loader, const Candidates& candidates) : loader_(loader) {
    for (const Module& module : candidates.exported) {
      by_folder_.emplace(module.folder, &module);
      with_programs_.insert(RepositoryOf(module.folder));
      for (const std::string_view name : {std::string_view(module.name), FileName(module.folder)})
        Name(name, &module, by_name_);
    }
    for (const Module& module : candidates.modules) {
      const Module* program = &module;
      while (program->runs_as != nullptr) program = program->runs_as;
      const bool is_jvm = HasSources(*program) || program->packages != nullptr;
      if (!is_jvm && !HasOtherKafkaCode(module)) continue;
      by_folder_.emplace(module.folder, program);
      if (program->is_library) continue;
      if (program == &module) (is_jvm ? programs_ : other_programs_).push_back(program);
      for (const std::string_view name : {std::string_view(module.name), FileName(module.folder)})
        Name(name, program, by_name_);
      if (module.folder.empty() && !candidates.repository.empty()) Name(candidates.repository, program, by_name_);
      // The folder at a root has whatever name it was cloned to.
      if (!is_jvm && module.folder == RepositoryOf(module.folder))
        Name(PackageNameOf(loader, module.folder), program, by_name_);
      with_programs_.insert(RepositoryOf(module.folder));
      if (loader.Shared<MsBuildProjects>().by_folder().contains(module.folder)) NameAssembly(program);
    }
    std::ranges::sort(programs_, {}, &Module::folder);
    std::ranges::sort(other_programs_, {}, &Module::folder);
  }

  void ByBuild(Deployed& deployed) {
    if (!deployed.build_context) return;
    // A Dockerfile that many services share at the root builds whichever its arguments name.
    const Module* module = ModuleAbove(Folder(deployed.dockerfile), *deployed.build_context);
    const Module* named = Named(deployed, by_name_, false);
    Evidence evidence = Evidence::kBuildContext;
    if (named != nullptr && IsInside(named->folder, *deployed.build_context) &&
        (module == nullptr || module->folder == *deployed.build_context)) {
      if (named != module) evidence = Evidence::kSameName;
      module = named;
    }
    if (const Module* assembly = AssemblyRunBy(deployed)) {
      module = assembly;
      evidence = Evidence::kBuildContext;
    }
    if (module == nullptr) return;
    Assign(deployed, module->folder, evidence);
    for (const std::string& name : NamesOf(deployed)) Name(name, module, by_alias_);
  }

  void ByName(Deployed& deployed) {
    const Module* module = Named(deployed, by_name_, false);
    if (module == nullptr) module = Named(deployed, by_alias_, false);
    if (const Module* assembly = module == nullptr ? Named(deployed, by_assembly_, false) : nullptr) {
      // A chart's other workloads go by the chart's name too.
      const auto [image, is_first] =
          images_.try_emplace({deployed.workload.environment, assembly}, deployed.workload.image);
      if (is_first || image->second == deployed.workload.image) module = assembly;
    }
    if (module != nullptr) {
      Assign(deployed, module->folder, Evidence::kSameName);
    } else if (std::ranges::any_of(NamesOf(deployed),
                                   [&](const std::string& name) { return by_name_.contains(KeyOf(name)); })) {
      deployed.workload.module_evidence = Evidence::kSeveralCandidates;
    }
  }

  /// All workloads of a chart go by the chart's name. Where one has the module's own, those of other images do not run
  /// it.
  static void DropNamesakes(std::vector<Deployed>& workloads) {
    const auto key_of = [](const Deployed& each) {
      return std::pair<std::string, std::string>(each.workload.environment, each.workload.module.value_or(""));
    };
    const auto has_own_name = [](const Deployed& each) {
      const std::string key = KeyOf(FileName(each.workload.module.value_or("")));
      return !key.empty() && (KeyOf(each.workload.name) == key || KeyOf(ParseImage(each.workload.image).name) == key);
    };
    std::map<std::pair<std::string, std::string>, std::string> images;
    for (const Deployed& each : workloads) {
      if (each.workload.module_evidence == Evidence::kSameName && has_own_name(each))
        images.emplace(key_of(each), each.workload.image);
    }
    for (Deployed& each : workloads) {
      const auto own = images.find(key_of(each));
      if (own == images.end() || each.workload.module_evidence != Evidence::kSameName || each.build_context ||
          has_own_name(each) || !Contains(each.workload.image, "/") ||
          each.workload.image.find(kHole) != std::string::npos ||
          ParseImage(each.workload.image).name == ParseImage(own->second).name)
        continue;
      each.workload.module.reset();
      each.workload.module_evidence = Evidence::kDeployedAlready;
    }
  }

  /// "shop-billing" runs "billing", unless something else in its environment does.
  void ByEndOfName(Deployed& deployed) {
    const Module* module = Named(deployed, by_name_, true);
    if (module == nullptr) return;
    if (deployed_.contains({deployed.workload.environment, module})) {
      deployed.workload.module_evidence = Evidence::kDeployedAlready;
    } else {
      Assign(deployed, module->folder, Evidence::kEndOfName);
    }
  }

  void NoteDeployed(const std::vector<Deployed>& workloads) {
    for (const Deployed& deployed : workloads) {
      if (deployed.workload.module && by_folder_.contains(*deployed.workload.module)) {
        deployed_.emplace(deployed.workload.environment, by_folder_.at(*deployed.workload.module));
      }
    }
  }

  /// The one program in the nearest folder above the workloads that has any.
  void ByBeingAlone(const std::vector<Deployed*>& workloads) {
    const Deployed& first = *workloads[0];
    const auto shares_image = [&](const Deployed* other) {
      return ParseImage(other->workload.image).name == ParseImage(first.workload.image).name;
    };
    if (!std::ranges::all_of(workloads, shares_image)) return;
    Programs near;
    for (std::string_view folder = loader_.Path(first.file); near.empty() && folder != RepositoryOf(folder);) {
      near = ProgramsIn(programs_, folder = Folder(folder));
      // Beside a JVM program, a script is more likely a tool than the thing that is deployed.
      if (near.empty()) near = ProgramsIn(other_programs_, folder);
    }
    if (near.size() != 1 || deployed_.contains({first.workload.environment, near[0]}) || !UsesKafka(*near[0])) return;
    const bool is_tool = IsPulledByCompose(first) && !SetsVariableOf(first, *near[0]);
    for (Deployed* deployed : workloads) {
      if (is_tool) {
        deployed->workload.module_evidence = Evidence::kPulledImage;
      } else {
        Assign(*deployed, near[0]->folder, Evidence::kOnlyCandidate);
      }
    }
  }

 private:
  using Index = std::map<std::string, Programs>;

  /// "Acme.Orders.Worker" is deployed as "orders-worker", and "Orders" as "orders-api".
  void NameAssembly(const Module* program) {
    const std::string name = Lower(program->name);
    for (std::size_t at = 0; at < name.size() && (at == 0 || Contains(name.substr(at), "."));
         at = name.find('.', at) + 1) {
      const std::string rest = ReplaceAll(name.substr(at), ".", "-");
      for (const std::string& alias : {rest, rest + "-api"}) {
        if (KeyOf(alias) != KeyOf(program->name)) Name(alias, program, by_assembly_);
      }
      if (!Contains(name.substr(at), ".")) break;
    }
  }

  /// The one .NET program in the build's context whose assembly the command or else the Dockerfile names.
  const Module* AssemblyRunBy(const Deployed& deployed) const {
    const auto& projects = loader_.Shared<MsBuildProjects>().by_folder();
    const SourceFile* dockerfile = projects.empty() ? nullptr : loader_.Find(deployed.dockerfile);
    std::string text;
    for (const Value& word : deployed.workload.command) text += " " + word.text;
    if (dockerfile != nullptr && !Contains(text, ".dll")) text = loader_.Text(dockerfile->id);
    std::ranges::replace_if(text, [](char c) { return c <= ' ' || c == '"' || c == '\'' || c == '/'; }, ' ');
    // A script may start it, and then the Dockerfile names only its folder or its project.
    const bool names_assembly = Contains(text, ".dll");
    Programs named;
    for (const Module* program : names_assembly || Contains(text, "dotnet ") ? other_programs_ : Programs()) {
      const auto project = projects.find(program->folder);
      if (project == projects.end() || !project->second.is_program ||
          !IsInside(program->folder, *deployed.build_context))
        continue;
      if (Contains(text,
                   " " + (names_assembly ? program->name + ".dll" : std::string(FileName(program->folder)) + " ")))
        named.push_back(program);
    }
    return named.empty() ? nullptr : Pick(named, deployed.dockerfile);
  }

  bool SetsVariableOf(const Deployed& deployed, const Module& module) const {
    std::vector<std::string_view> names;
    for (const Setting& variable : deployed.workload.variables) names.emplace_back(variable.key);
    const auto configures_framework = [](std::string_view name) {
      return std::ranges::any_of(Frameworks(), [name](const Framework* each) {
        return !each->variable_prefix.empty() && name.starts_with(each->variable_prefix);
      });
    };
    return std::ranges::any_of(names, configures_framework) ||
           std::ranges::any_of(module.files, [&](const SourceFile* file) {
             return file->id != deployed.file && (LanguageOf(file->path) || IsFrameworkFile(file->path)) &&
                    loader_.Mentions(file->id, names);
           });
  }

  static std::string KeyOf(std::string_view name) { return Join(DistinctiveWords(name), ""); }

  static void Name(std::string_view name, const Module* module, Index& index) {
    Programs& same_name = index[KeyOf(name)];
    const auto at = std::ranges::lower_bound(same_name, module->folder, {}, &Module::folder);
    if (at == same_name.end() || *at != module) same_name.insert(at, module);
  }

  static std::vector<std::string> NamesOf(const Deployed& deployed) {
    std::vector<std::string> names = {ParseImage(deployed.workload.image).name};
    if (!deployed.workload.is_sidecar) names.push_back(deployed.workload.name);
    names.insert(names.end(), deployed.workload.aliases.begin(), deployed.workload.aliases.end());
    return names;
  }

  /// At most two, which is all that it takes to tell one from several.
  static Programs ProgramsIn(const Programs& all, std::string_view folder) {
    Programs found;
    const auto own = std::ranges::lower_bound(all, folder, {}, &Module::folder);
    if (own != all.end() && (*own)->folder == folder) found.push_back(*own);
    auto next = std::ranges::upper_bound(all, folder.empty() ? "" : std::string(folder) + "/", {}, &Module::folder);
    for (; next != all.end() && found.size() < 2 && IsInside((*next)->folder, folder); ++next) {
      if (RepositoryOf((*next)->folder) == RepositoryOf(folder)) found.push_back(*next);
    }
    return found;
  }

  const Module* ModuleAbove(std::string_view folder, std::string_view context) const {
    if (IsBuildFolder(FileName(context))) context = Folder(context);
    while (!by_folder_.contains(folder) && folder != context && IsInside(folder, context)) folder = Folder(folder);
    if (!by_folder_.contains(folder) || !IsInside(folder, context)) folder = context;
    return by_folder_.contains(folder) ? by_folder_.at(folder) : nullptr;
  }

  /// Of modules with one name, the one that is nearer to the workload's file than all others.
  const Module* Pick(const Programs& same_name, std::string_view path) const {
    const Module* const* nearest =
        Nearest(same_name, path, [](const Module* module) -> std::string_view { return module->folder; });
    const std::string_view shared = CommonFolder((*nearest)->folder, path);
    const auto rivals = [&](const Module* const* other) {
      return CommonFolder((*other)->folder, path).size() >= shared.size();
    };
    const bool has_rival =
        (nearest != same_name.data() && rivals(nearest - 1)) || (nearest != &same_name.back() && rivals(nearest + 1));
    return has_rival ? nullptr : *nearest;
  }

  /// Another team's compose file starts a service only to develop against it.
  bool MayRun(const Deployed& deployed, const Module& module) const {
    const std::string_view repository = RepositoryOf(loader_.Path(deployed.file));
    return repository == RepositoryOf(module.folder) || !deployed.workload.wiring ||
           !with_programs_.contains(repository);
  }

  const Module* Named(const Deployed& deployed, const Index& index, bool by_ending) const {
    for (const std::string& name : NamesOf(deployed)) {
      const std::vector<std::string> words = DistinctiveWords(name);
      for (std::size_t skipped = by_ending ? 1 : 0; skipped < words.size() && (by_ending || skipped == 0); ++skipped) {
        const auto found = index.find(Join(std::span(words).subspan(skipped), ""));
        const Module* module = found == index.end() ? nullptr : Pick(found->second, loader_.Path(deployed.file));
        if (module != nullptr && MayRun(deployed, *module)) return module;
      }
    }
    return nullptr;
  }

  Loader& loader_;
  std::map<std::string_view, const Module*> by_folder_;
  std::set<std::string_view> with_programs_;
  Programs programs_;
  Programs other_programs_;
  Index by_name_;
  /// The names that compose gives to what it builds.
  Index by_alias_;
  Index by_assembly_;
  std::map<std::pair<std::string_view, const Module*>, std::string_view> images_;
  std::set<std::pair<std::string_view, const Module*>> deployed_;
};

bool IsOpenToGuess(const Deployed& deployed) {
  return !deployed.workload.module && !deployed.build_context && !ParseImage(deployed.workload.image).third_party;
}

/// Where kafkalint.toml lists an application's workloads, no other runs it.
void ApplyStated(const StatedEnvironment& stated, std::vector<Deployed>& workloads) {
  for (const StatedApplication& application : stated.applications) {
    if (application.workloads.empty()) continue;
    for (Deployed& deployed : workloads) {
      const bool is_listed =
          std::ranges::find(application.workloads, deployed.workload.name, &Value::text) != application.workloads.end();
      if (is_listed && !deployed.workload.is_sidecar) Assign(deployed, application.folder.text, Evidence::kStated);
      if (!is_listed && stated.profiles.empty() && deployed.workload.module == application.folder.text) {
        deployed.workload.module.reset();
        deployed.workload.module_evidence = Evidence::kStated;
      }
    }
  }
}

}  // namespace

void FindWorkloadModules(Loader& loader, const Candidates& candidates, const StatedFacts& stated,
                         std::vector<Deployed>& workloads) {
  if (workloads.empty()) return;
  Matcher matcher(loader, candidates);
  for (Deployed& deployed : workloads) matcher.ByBuild(deployed);
  for (Deployed& deployed : workloads) {
    if (IsOpenToGuess(deployed)) matcher.ByName(deployed);
  }
  Matcher::DropNamesakes(workloads);
  matcher.NoteDeployed(workloads);
  std::map<std::string_view, std::vector<Deployed*>> left;
  for (Deployed& deployed : workloads) {
    if (IsOpenToGuess(deployed)) matcher.ByEndOfName(deployed);
    if (IsOpenToGuess(deployed) && !deployed.workload.is_sidecar)
      left[deployed.workload.environment].push_back(&deployed);
  }
  matcher.NoteDeployed(workloads);
  for (const auto& [environment, unmatched] : left) matcher.ByBeingAlone(unmatched);
  ApplyStated(stated.everywhere, workloads);
  for (const StatedEnvironment& environment : stated.environments) ApplyStated(environment, workloads);
}

}  // namespace kafkalint
