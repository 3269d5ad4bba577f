// Which ways to start an application are worth judging.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "frameworks/spring/catalog/boot_catalog.h"
#include "frameworks/spring/settings/active_profiles.h"
#include "frameworks/spring/settings/environment_sources.h"
#include "frameworks/spring/settings/sources.h"
#include "frameworks/spring/settings/stray_characters.h"
#include "frameworks/spring/settings/test_profiles.h"
#include "kafka/library/key_spelling.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/containers/compose_files.h"
#include "resolve/settings/profiles.h"
#include "resolve/settings/relaxed_naming.h"
#include "resolve/settings/undefined_keys.h"

namespace kafkalint {
namespace {

using Profiles = std::vector<std::string>;

constexpr std::size_t kMostCombinations = 64;
constexpr std::size_t kMostProfilesInExpression = 8;

bool Has(const Profiles& profiles, std::string_view profile) {
  return std::ranges::find(profiles, profile) != profiles.end();
}

// Stages exclude each other, where a profile such as "ssl" is usually added to one.
bool IsStage(std::string_view profile) {
  constexpr std::string_view kStages[] = {"dev", "local", "test", "qa",  "uat",        "sit",   "stag",   "stg",
                                          "pre", "prod",  "prd",  "k8s", "kubernetes", "cloud", "docker", "live"};
  return Lower(profile) == "pro" ||
         std::ranges::any_of(kStages, [&](std::string_view stage) { return ContainsIgnoreCase(profile, stage); });
}

// A slip in the root key hides all the lines below it, but `kafka` at the root is often a program's own.
bool MayMeanSpring(const Property& property) {
  return property.uniform.starts_with("spring.") || Contains(property.uniform, ".kafka.") ||
         Contains(property.uniform, ".cloud.stream.") || ForeignCharacterIn(property.key);
}

bool BearsOnKafka(const Property& property) {
  return IsBelow(property.uniform, "spring.kafka") || IsBelow(property.uniform, "spring.cloud.stream") ||
         (MayMeanSpring(property) && MeantForKafka(property.key, property.name, std::nullopt));
}

bool MayHoldKafkaProperties(const SourceFile& file, const Module& module) {
  if (!file.mentions_kafka) return false;
  const bool is_reachable = IsSpringPropertyFile(file.path) || Contains(file.path, "src/main/resources/") ||
                            (!module.build_file && Folder(file.path) == module.folder);
  return is_reachable && SpringSyntax(Extension(file.path));
}

bool FileBearsOnKafka(Loader& loader, const SourceFile& file) {
  const Syntax syntax = *SpringSyntax(Extension(file.path));
  const Document& document = loader.ReadDocument(file.id, syntax);
  if (document.problem && IsSpringPropertyFile(file.path) && Contains(loader.Text(file.id), "spring")) return true;
  if (!IsSpringPropertyFile(file.path) && IsComposeFile(file.path, document)) return false;
  return std::ranges::any_of(document.roots, [&](const Node& root) {
    return std::ranges::any_of(FlattenDocument(root, syntax).properties(), BearsOnKafka);
  });
}

class Launcher {
 public:
  Launcher(Loader& loader, const Module& module, const SpringInputs& inputs)
      : files_(std::make_shared<ConfigFiles>(loader, module)), inputs_(inputs) {}

  std::vector<SpringEnvironment> Run() {
    if (!inputs_.chosen_profiles.empty()) {
      AddChosen(Profiles(inputs_.chosen_profiles.begin(), inputs_.chosen_profiles.end()));
      return std::move(environments_);
    }
    for (const Workload* workload : inputs_.workloads) Add({.workload = workload}, true);
    AddCombinations(std::nullopt);
    AddUnreadFiles();
    return std::move(environments_);
  }

 private:
  ConfigData Load(const Launch& launch) { return LoadConfigData(*files_, launch, inputs_.property_sources); }

  void Add(const Launch& launch, bool is_stated) {
    ConfigData data = Load(launch);
    const bool may_be_partial = !is_stated && std::ranges::none_of(data.active, IsStage);
    environments_.emplace_back(
        std::make_unique<SpringEnvironment::Sources>(files_, std::move(data), launch.workload, may_be_partial));
  }

  void AddChosen(const Profiles& chosen) {
    for (const Workload* workload : inputs_.workloads) {
      const Profiles active = Load({.workload = workload}).active;
      if (std::ranges::all_of(chosen, [&](const std::string& profile) { return Has(active, profile); })) {
        Add({.workload = workload}, true);
      }
    }
    if (environments_.empty()) Add({.profiles = chosen}, true);
  }

  template <typename Predicate>
  bool AnySince(std::size_t first, Predicate predicate) const {
    return std::ranges::any_of(std::span(environments_).subspan(first), predicate);
  }

  // Every profile gets an environment; with extra files, only those that they know.
  void AddCombinations(const std::optional<ConfigLocation>& extra) {
    const std::size_t first = extra ? environments_.size() : 0;
    ConfigData plain = Load({.extra = extra});
    const auto same = [&](const SpringEnvironment& other) { return other.Profiles() == plain.active; };
    const bool has_plain_file = !extra || !files_->Find(*extra, "").empty();
    if (has_plain_file && !AnySince(first, same)) Add({.extra = extra}, !plain.active.empty());

    Profiles stated;
    for (const Value& profile : plain.resolver.BindList("spring.profiles.active")) {
      if (profile.IsKnown()) stated.push_back(profile.text);
    }
    // Loading a profile's files can bring further profiles to light.
    std::set<std::string> tried;
    for (Profiles wanted = Wanted(plain, extra); tried.size() < wanted.size(); wanted = Wanted(plain, extra)) {
      for (const std::string& expression : wanted) {
        const auto accepts = [&](const SpringEnvironment& other) { return other.Accepts(expression); };
        if (!tried.insert(expression).second || AnySince(first, accepts)) continue;
        if (environments_.size() >= inputs_.workloads.size() + kMostCombinations) return ReportLimit(plain);
        if (const auto profiles = Satisfying(expression, stated)) {
          Add({.profiles = profiles, .extra = extra}, false);
          LeaveRoomForTests(*profiles, plain, environments_.back().sources().data);
        }
      }
    }
  }

  // Nothing deploys these profiles. Where tests start one, what it lacks may be on their class path.
  void LeaveRoomForTests(const Profiles& profiles, const ConfigData& plain, ConfigData& data) {
    const bool has_own_settings = std::ranges::any_of(data.resolver.sources, [&](const PropertySource* source) {
      return !source->properties().empty() && source->properties().front().key_span.InSource() &&
             std::ranges::count(plain.resolver.sources, source) == 0;
    });
    const auto is_for_tests = [&](const std::string& profile) {
      return !Has(plain.active, profile) &&
             IsStartedByTests(files_->loader(), files_->module(), profile, has_own_settings);
    };
    if (!data.resolver.gap && std::ranges::any_of(profiles, is_for_tests))
      data.resolver.gap = Value::Unknown({Cause::kAddedBy, "the tests that start this profile"});
  }

  void ReportLimit(const ConfigData& plain) {
    for (const PropertySource* source : plain.resolver.sources) {
      if (source->properties().empty()) continue;
      const std::string message = fmt::format(
          "only the first {} combinations of profiles are judged; choose others with --profile", kMostCombinations);
      return files_->loader().Report({FileProblem::Kind::kLimit, message, source->properties().front().key_span});
    }
  }

  // Groups come first, so that their members need no environment of their own.
  Profiles Wanted(const ConfigData& plain, const std::optional<ConfigLocation>& extra) {
    Profiles wanted;
    std::set<std::string> seen;
    const auto want = [&](const std::string& expression) {
      if (seen.insert(expression).second) wanted.push_back(expression);
    };
    if (!extra) {
      for (const NameElement& group : plain.resolver.NamesBelow("spring.profiles.group")) want(group.text);
      std::ranges::for_each(inputs_.code_profiles, want);
    }
    for (const std::string& profile : Profiles(files_->profiles())) {
      if (!extra || !files_->Find(*extra, profile).empty()) want(profile);
    }
    for (const PropertySource* document : files_->Documents()) {
      if (document->properties().empty()) continue;
      const std::string_view path = files_->loader().Path(document->properties().front().key_span.file);
      if (extra && (Folder(path) != extra->path || !Stem(path).starts_with(extra->names.front()))) continue;
      std::ranges::for_each(ActivationOf(*document, files_->module().framework_version), want);
    }
    return wanted;
  }

  // The fewest of an expression's profiles that make it hold, beside the stated ones that they do not replace.
  std::optional<Profiles> Satisfying(const std::string& expression, const Profiles& stated) {
    const Profiles names = ProfilesIn(expression);
    if (names.size() > kMostProfilesInExpression) return std::nullopt;
    std::optional<Profiles> fewest;
    for (unsigned subset = 0; subset < 1U << names.size(); ++subset) {
      Profiles profiles;
      for (std::size_t i = 0; i < names.size(); ++i) {
        if ((subset >> i & 1U) != 0) profiles.push_back(names[i]);
      }
      if (MatchesProfiles(expression, profiles) && (!fewest || profiles.size() < fewest->size())) fewest = profiles;
    }
    if (!fewest) return std::nullopt;
    Profiles kept;
    for (const std::string& profile : stated) {
      const auto replaces = [&](const std::string& other) { return AreAlternatives(profile, other); };
      if (!Has(names, profile) && std::ranges::none_of(*fewest, replaces)) kept.push_back(profile);
    }
    kept.insert(kept.end(), fewest->begin(), fewest->end());
    return kept;
  }

  // Two profiles that set the same key are not meant to be active together.
  bool AreAlternatives(const std::string& one, const std::string& other) {
    if ((IsStage(one) && IsStage(other)) || other == "default") return true;
    const auto sources = [this](Profiles profiles) { return Load({.profiles = std::move(profiles)}).resolver.sources; };
    const std::vector<const PropertySource*> ones = sources({one});
    const std::vector<const PropertySource*> others = sources({other});
    for (const PropertySource* source : ones) {
      if (std::ranges::count(others, source) > 0) continue;
      for (const Property& property : source->properties()) {
        if (IsBelow(property.uniform, "spring.config") || property.uniform.starts_with("spring.profiles")) continue;
        const auto also_sets = [&](const PropertySource* rival) {
          return std::ranges::count(ones, rival) == 0 && rival->Find(Want(property.key)) != nullptr;
        };
        if (std::ranges::any_of(others, also_sets)) return true;
      }
    }
    return false;
  }

  // Files such as deploy/application-prod.yml, which reach the application in a way that no file shows.
  void AddUnreadFiles() {
    const Module& module = files_->module();
    if (FindDependency(module, "config-server") != nullptr) return;
    std::vector<const SourceFile*> candidates;
    std::ranges::copy_if(module.files, std::back_inserter(candidates),
                         [&](const SourceFile* file) { return MayHoldKafkaProperties(*file, module); });
    // A file comes before its variants for profiles.
    std::ranges::stable_sort(candidates, {}, [](const SourceFile* file) { return Stem(file->path).size(); });
    std::set<std::pair<std::string_view, std::string_view>> tried;
    for (const SourceFile* file : candidates) {
      const std::string_view stem = Stem(file->path);
      const std::string_view name = IsSpringPropertyFile(file->path) ? stem.substr(0, stem.find('-')) : stem;
      if (files_->WasRead(file->id) || name == "bootstrap" || environments_.size() >= kMostCombinations ||
          !tried.emplace(Folder(file->path), name).second || !FileBearsOnKafka(files_->loader(), *file)) {
        continue;
      }
      const ConfigLocation location{.path = std::string(Folder(file->path)), .names = {std::string(name)}};
      if (name == "application" || !module.build_file || module.is_library) {
        AddCombinations(location);
      } else {
        NoteUnimported(location);
      }
    }
  }

  // A file under another name that the application does not import may be dead, so it is not judged as its settings.
  void NoteUnimported(const ConfigLocation& location) {
    SpringEnvironment::Sources& first = environments_.front().sources();
    const bool is_named = first.data.resolver.gap || IsFileNamedElsewhere(*files_, location.names.front());
    for (const ConfigFile& file : files_->Find(location, "")) {
      for (const PropertySource& document : files_->Read(file)) {
        if (!is_named) first.data.never_loaded.push_back(&document);
      }
    }
  }

  std::shared_ptr<ConfigFiles> files_;
  const SpringInputs& inputs_;
  std::vector<SpringEnvironment> environments_;
};

}  // namespace

bool IsSpringPropertyFile(std::string_view path) {
  const std::string_view stem = Stem(path);
  const std::string_view name = stem.substr(0, stem.find('-'));
  return (name == "application" || name == "bootstrap") && SpringSyntax(Extension(path));
}

bool HasSpringKafkaProperties(Loader& loader, const Module& module) {
  if (FindDependency(module, "config-server") != nullptr && FindDependency(module, "kafka") == nullptr) return false;
  if (FindDependency(module, "stream-kafka") != nullptr || FindDependency(module, "binder-kafka") != nullptr)
    return true;
  const bool has_spring_kafka =
      FindDependency(module, "spring-kafka") != nullptr || FindDependency(module, "starter-kafka") != nullptr;
  const auto has_some = [&](const Module* each) {
    return std::ranges::any_of(each->files, [&](const SourceFile* file) {
      if (has_spring_kafka && IsSpringPropertyFile(file->path)) return true;
      return MayHoldKafkaProperties(*file, *each) && FileBearsOnKafka(loader, *file);
    });
  };
  return has_some(&module) || std::ranges::any_of(module.libraries, has_some);
}

std::vector<SpringEnvironment> LoadSpringEnvironments(Loader& loader, const Module& module,
                                                      const SpringInputs& inputs) {
  return Launcher(loader, module, inputs).Run();
}

}  // namespace kafkalint
