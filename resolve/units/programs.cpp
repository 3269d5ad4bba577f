#include "resolve/units/programs.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "model/language.h"
#include "model/path.h"
#include "resolve/builtins/guessed_names.h"
#include "resolve/evidence/commands.h"
#include "resolve/evidence/samples.h"
#include "resolve/ids.h"
#include "resolve/units/codebase.h"
#include "resolve/units/program_run.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostSubclasses = 64;

/// It then counts in no group.
void Doubt(Listener& listener, Cause cause) { listener.group = Value::Unknown(std::move(cause), listener.span); }

/// Functions that no program calls may be alternatives, so of their consumers that are alike only the first counts.
void DoubtAlikeLeftovers(std::span<Application> leftovers) {
  std::map<std::pair<std::string, std::string>, const Application*> seen;
  for (Application& application : leftovers) {
    for (Listener& listener : application.listeners) {
      if (!listener.group || !listener.group->IsKnown()) continue;
      const auto [span, group, topics] = KeyOf(listener);
      const auto [first, is_new] = seen.try_emplace({group, topics}, &application);
      const bool is_alternative = first->second != &application && first->second->name == application.name;
      if (!is_new && !is_alternative) Doubt(listener, {Cause::kNotStarted});
    }
  }
}

/// A line that feeds a producer in one program and a consumer in another is out of place in neither.
void MarkSharedLines(std::vector<Application>& applications) {
  std::map<Span, std::set<Role>> roles;
  for (const Application& application : applications) {
    for (const Client& client : application.clients) {
      for (const Setting& setting : client.settings) roles[setting.key_span].insert(client.role);
    }
  }
  for (Application& application : applications) {
    for (Client& client : application.clients) {
      for (Setting& setting : client.settings) setting.shared |= roles[setting.key_span].size() > 1;
    }
  }
}

class Programs {
 public:
  Programs(Loader& loader, const std::deque<Module>& modules, std::span<const Workload* const> all_workloads,
           std::span<const Codebase> codebases)
      : loader_(loader), codebases_(codebases) {
    for (const Module& module : modules) modules_.emplace(module.folder, &module);
    std::map<std::string_view, std::vector<FileId>> programs;
    for (const Codebase& code : codebases) {
      for (const Start& start : code.starts) programs[ModuleOf(start.file).folder].push_back(start.file);
    }
    std::multimap<FileId, const Workload*> workloads;
    for (const Workload* each : all_workloads) {
      const Workload& workload = *each;
      evidence_.push_back(workload.program_evidence);
      const auto own = workload.module ? programs.find(*workload.module) : programs.end();
      if (own == programs.end()) continue;
      const ProgramMatch match = ProgramRunBy(loader, *modules_.at(own->first), workload, own->second);
      workloads.emplace(match.program, &workload);
      evidence_.back() = match.evidence;
    }
    for (const Codebase& code : codebases) {
      for (const Start& start : code.starts) {
        const Module& module = ModuleOf(start.file);
        std::vector<std::string> unchosen = start.profiles;
        const auto plan = [&](std::string_view folder, const Workload* workload) {
          const std::string profile = start.profiles.empty() ? "" : start.profile_in(workload);
          std::erase(unchosen, profile);
          Plan(code, &start, start.file, folder, workload,
               std::ranges::count(start.profiles, profile) > 0 ? profile : "");
        };
        for (auto [each, end] = workloads.equal_range(start.file); each != end; ++each)
          plan(module.folder, each->second);
        // Programs that only share a module may be separate samples.
        const std::string_view folder =
            programs[module.folder].size() == 1 ? std::string_view(module.folder) : Folder(loader.Path(start.file));
        if (!workloads.contains(start.file)) plan(folder, nullptr);
        for (const std::string& profile : unchosen) Plan(code, &start, start.file, folder, nullptr, profile);
      }
    }
    std::ranges::stable_partition(runs_, [](const Run& run) { return run.workload != nullptr; });
  }

  ModuleApplications Resolve() {
    std::set<Span> called;
    RunEach(0, called, [](Run& run) { run.evaluation->Begin(*run.start); });
    const std::set<Span> called_by_programs = called;
    RunEach(0, called, [&](Run& run) { run.evaluation->Continue(*run.start, called); });
    const std::size_t first_leftover = runs_.size();
    for (const Codebase& code : codebases_) PlanSubclasses(code);
    for (const Codebase& code : codebases_) PlanLeftovers(code, called);
    RunEach(first_leftover, called, [](Run& run) { run.evaluation->Enter(run.entries); });
    std::vector<Application> applications = SplitIntoAlternatives(called_by_programs);
    const auto programs = static_cast<std::size_t>(std::ranges::count_if(runs_, &Run::start));
    DoubtMembers(applications);
    DropRepeats(applications, programs);
    MarkCopiedScripts(applications);
    DoubtAlikeLeftovers(std::span(applications).subspan(programs));
    MarkSharedLines(applications);
    DropRepeats(guessed_, guessed_.size());
    std::ranges::move(guessed_, std::back_inserter(applications));
    std::erase_if(applications, [](const Application& each) {
      const bool has_dead_lines = each.framework_facts && !each.framework_facts->unread.empty();
      return each.clients.empty() && each.topics.empty() && each.listeners.empty() && !has_dead_lines;
    });
    Seal(applications);
    std::vector<FileId> loaded_files;
    for (const Application& application : applications) {
      if (!application.framework_facts) continue;
      for (const auto& line : application.framework_facts->properties) loaded_files.push_back(line.key_span.file);
    }
    return {std::move(applications), std::move(loaded_files), std::move(evidence_)};
  }

 private:
  struct Run {
    std::shared_ptr<ProgramRun> evaluation;
    const Codebase* code = nullptr;
    const Module* module = nullptr;
    /// Null for leftovers, which have `entries`.
    const Start* start = nullptr;
    const Workload* workload = nullptr;
    std::vector<std::string> profiles;
    std::vector<Entry> entries;
  };

  const Module& ModuleOf(FileId file) const {
    std::string_view folder = loader_.Path(file);
    while (!folder.empty() && !modules_.contains(folder)) folder = Folder(folder);
    return *modules_.at(folder);
  }

  Run& Plan(const Codebase& code, const Start* start, FileId file, std::string_view folder, const Workload* workload,
            const std::string& profile = "") {
    const std::vector<std::string> profiles(profile.empty() ? 0 : 1, profile);
    Application application = {.name = std::string(loader_.Path(file)),
                               .folder = std::string(folder),
                               .profiles = profiles,
                               .workload = workload};
    const Module& module = ModuleOf(file);
    return runs_.emplace_back(Run{std::make_shared<ProgramRun>(code, module, std::move(application)), &code, &module,
                                  start, workload, profiles});
  }

  using Finished = std::vector<std::pair<Run, Application*>>;

  static Run RunAgain(Run run, const Application& like, const Choices& choices, const std::set<Span>& called) {
    run.evaluation = std::make_shared<ProgramRun>(
        *run.code, *run.module,
        Application{.name = like.name, .folder = like.folder, .profiles = run.profiles, .workload = run.workload},
        choices);
    if (run.start != nullptr) run.evaluation->Begin(*run.start);
    run.start != nullptr ? run.evaluation->Continue(*run.start, called) : run.evaluation->Enter(run.entries);
    return run;
  }

  /// The run, or those of its alternatives.
  static Finished Finish(const Run& run, const std::set<Span>& called) {
    const Explored first = run.evaluation->Finish();
    Finished tried = {{run, first.application}};
    const auto run_again = [&](const Choices& choices) {
      const Run again = RunAgain(run, *first.application, choices, called);
      Explored result = again.evaluation->Finish();
      tried.emplace_back(again, result.application);
      return result;
    };
    Finished kept;
    for (const std::size_t number : Explore(first, run_again)) kept.push_back(tried[number]);
    return kept;
  }

  /// Finishes each run, and puts those of its alternatives in its place. Returns one application for each.
  std::vector<Application> SplitIntoAlternatives(const std::set<Span>& called) {
    std::vector<Finished> kept(runs_.size());
    std::vector<std::vector<Application>> guessed(runs_.size());
    // A long one that came last would leave the other cores idle.
    std::vector<std::size_t> longest_first(runs_.size());
    std::iota(longest_first.begin(), longest_first.end(), 0);
    std::ranges::sort(longest_first, std::greater(), [&](std::size_t i) { return runs_[i].evaluation->steps(); });
    loader_.ForEach(runs_.size(), [&](std::size_t turn) {
      const std::size_t i = longest_first[turn];
      kept[i] = Finish(runs_[i], called);
      const Application& stated = *kept[i].front().second;
      guessed[i] = GuessNames(loader_, *runs_[i].module, stated, [&](const Workload& guess) {
        Run run = runs_[i];
        run.workload = &guess;
        std::vector<Application> results;
        for (const auto& each : Finish(RunAgain(run, stated, {}, called), called))
          results.push_back(std::move(*each.second));
        return results;
      });
    });
    for (std::vector<Application>& some : guessed) std::ranges::move(some, std::back_inserter(guessed_));
    runs_.clear();
    std::vector<Application> applications;
    for (auto& alternatives : kept) {
      for (auto& [run, application] : alternatives) {
        applications.push_back(std::move(*application));
        runs_.push_back(std::move(run));
      }
    }
    return applications;
  }

  /// A class that inherits a consumer and that no program was seen to make is made by name, or by a framework.
  void PlanSubclasses(const Codebase& code) {
    std::set<const Class*> made;
    for (const Run& run : runs_) {
      for (const ClassRef type : run.evaluation->ClassesMade()) made.insert(type.decl);
    }
    std::size_t planned = 0;
    for (const ClassRef unit : code.units) {
      for (const Class& each : unit.file->classes) {
        if (each.supertypes.empty() || made.contains(&each) || !code.files.contains(each.span.file)) continue;
        const FileId file = each.span.file;
        std::vector<Entry> entries =
            InheritedConsumerCode(code, ModuleOf(file), {unit.file, &each}, loader_.Path(file));
        if (!entries.empty() && ++planned <= kMostSubclasses)
          Plan(code, nullptr, file, Folder(loader_.Path(file)), nullptr).entries = std::move(entries);
      }
    }
  }

  /// What no program ran: by Go's package, or else by file, a header going with its source.
  void PlanLeftovers(const Codebase& code, const std::set<Span>& called) {
    std::map<std::string_view, std::vector<Entry>> parts;
    std::set<Span> planned;
    for (const ClassRef unit : code.units) {
      for (const Entry& entry : FunctionsOf(code, unit)) {
        const std::string_view path = loader_.Path(entry.function->span.file);
        if (called.contains(entry.function->span) || !loader_.Find(path)->mentions_kafka ||
            !planned.insert(entry.function->span).second)
          continue;
        parts[code.units_are_folders ? Folder(path) : path.substr(0, path.rfind('.'))].push_back(entry);
      }
    }
    for (auto& [name, entries] : parts) {
      const FileId file = entries.front().function->span.file;
      Plan(code, nullptr, file, Folder(loader_.Path(file)), nullptr).entries = std::move(entries);
    }
  }

  void RunEach(std::size_t first, std::set<Span>& called, const std::function<void(Run&)>& step) {
    loader_.ForEach(runs_.size() - first, [&](std::size_t i) { step(runs_[first + i]); });
    for (std::size_t i = first; i < runs_.size(); ++i) runs_[i].evaluation->NoteFunctionsRun(called);
  }

  /// A consumer counts only in a program that surely starts it.
  void DoubtMembers(std::vector<Application>& applications) const {
    std::map<ListenerKey, std::set<std::string_view>> programs;
    std::multimap<std::pair<std::string_view, std::string_view>, const Application*> deployed;
    for (const Application& application : applications) {
      for (const Listener& listener : application.listeners) programs[KeyOf(listener)].insert(application.name);
      if (application.workload != nullptr)
        deployed.emplace(
            std::pair<std::string_view, std::string_view>(application.name, application.workload->environment),
            &application);
    }
    std::vector<Listener*> chosen_by_command;
    for (std::size_t i = 0; i < applications.size(); ++i) {
      std::vector<Listener>& listeners = applications[i].listeners;
      for (Listener& listener : std::span(listeners).subspan(runs_[i].evaluation->sure_listeners())) {
        if (runs_[i].start != nullptr && programs[KeyOf(listener)].size() > 1)
          Doubt(listener, {Cause::kUnknownStarter});
      }
      const Workload* workload = applications[i].workload;
      if (workload == nullptr) continue;
      for (auto [other, end] = deployed.equal_range({applications[i].name, workload->environment}); other != end;
           ++other) {
        const Application& twin = *other->second;
        if (std::ranges::equal(workload->command, twin.workload->command, {}, &Value::text, &Value::text)) continue;
        // Where both commands seem to start it, what they choose was not followed.
        for (Listener& listener : listeners) {
          if (std::ranges::count(twin.listeners, KeyOf(listener), KeyOf) > 0) chosen_by_command.push_back(&listener);
        }
      }
    }
    for (Listener* listener : chosen_by_command)
      listener->threads = Value::Unknown({Cause::kCondition, "what the program does"}, listener->span);
  }

  /// Code that several programs share, or that leftovers run again, makes its consumers and topics once.
  static void DropRepeats(std::vector<Application>& applications, std::size_t programs) {
    // Each with the program that has it first. Its other alternatives keep it too.
    std::map<ListenerKey, const Application*> listeners;
    std::map<Span, const Application*> made;
    for (std::size_t i = 0; i < applications.size(); ++i) {
      Application& application = applications[i];
      const auto is_anothers = [&](const auto& owners, const auto& key) {
        const auto owner = owners.find(key);
        return owner != owners.end() &&
               (owner->second->name != application.name || owner->second->profiles == application.profiles);
      };
      if (application.workload == nullptr) {
        std::erase_if(application.listeners, [&](const Listener& listener) {
          const bool is_named = !listener.topics.empty() && listener.topics[0].name.IsKnown();
          return is_anothers(listeners, KeyOf(listener)) ||
                 (i >= programs && !is_named && is_anothers(made, listener.span));
        });
      }
      if (i >= programs)
        std::erase_if(application.topics, [&](const Topic& topic) { return is_anothers(made, topic.span); });
      for (const Topic& topic : application.topics) made.emplace(topic.span, &application);
      for (const Listener& listener : application.listeners) {
        listeners.emplace(KeyOf(listener), &application);
        made.emplace(listener.span, &application);
      }
    }
  }

  Loader& loader_;
  std::span<const Codebase> codebases_;
  std::map<std::string_view, const Module*> modules_;
  std::vector<Evidence> evidence_;
  std::vector<Run> runs_;
  /// Those that have only guessed names.
  std::vector<Application> guessed_;
};

}  // namespace

ModuleApplications ResolveImportedPrograms(Loader& loader, const std::deque<Module>& modules, const StatedFacts& stated,
                                           std::span<const Workload* const> workloads) {
  std::map<const Language*, std::vector<const SourceFile*>> mentioning;
  for (const SourceFile& file : loader.Below("")) {
    if (file.mentions_kafka && IsImportedCode(file.path)) mentioning[LanguageOf(file.path)].push_back(&file);
  }
  if (mentioning.empty()) return {};
  std::vector<Codebase> codebases;
  for (const Language* language : Languages()) {
    if (mentioning.contains(language))
      codebases.push_back(language->read_codebase(loader, stated, mentioning[language]));
  }
  return Programs(loader, modules, workloads, codebases).Resolve();
}

}  // namespace kafkalint
