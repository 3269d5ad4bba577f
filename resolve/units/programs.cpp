#include "resolve/units/programs.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "model/language.h"
#include "model/path.h"
#include "resolve/evidence/commands.h"
#include "resolve/evidence/samples.h"
#include "resolve/ids.h"
#include "resolve/units/codebase.h"
#include "resolve/units/program_run.h"

namespace kafkalint {
namespace {

/// It then counts in no group.
void Doubt(Listener& listener, Cause cause) { listener.group = Value::Unknown(std::move(cause), listener.span); }

/// Functions that no program calls may be alternatives, so of their consumers that are alike only the first counts.
void DoubtAlikeLeftovers(std::span<Application> leftovers) {
  std::set<std::pair<std::string, std::string>> seen;
  for (Application& application : leftovers) {
    for (Listener& listener : application.listeners) {
      if (!listener.group || !listener.group->IsKnown()) continue;
      const auto [span, group, topics] = KeyOf(listener);
      if (!seen.emplace(group, topics).second) Doubt(listener, {Cause::kNotStarted});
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
  Programs(Loader& loader, const std::deque<Module>& modules, System& system, std::span<const Codebase> codebases)
      : loader_(loader), codebases_(codebases) {
    for (const Module& module : modules) modules_.emplace(module.folder, &module);
    std::map<std::string_view, std::vector<FileId>> programs;
    for (const Codebase& code : codebases) {
      for (const Start& start : code.starts) programs[ModuleOf(start.file).folder].push_back(start.file);
    }
    std::multimap<FileId, const Workload*> workloads;
    for (Workload& workload : system.workloads) {
      const auto own = workload.module ? programs.find(*workload.module) : programs.end();
      if (own == programs.end()) continue;
      const ProgramMatch match = ProgramRunBy(loader, *modules_.at(own->first), workload, own->second);
      workloads.emplace(match.program, &workload);
      workload.program_evidence = match.evidence;
    }
    for (const Codebase& code : codebases) {
      for (const Start& start : code.starts) {
        const Module& module = ModuleOf(start.file);
        for (auto [each, end] = workloads.equal_range(start.file); each != end; ++each)
          Plan(code, &start, start.file, module.folder, each->second);
        // Programs that only share a module may be separate samples.
        const bool is_alone = programs[module.folder].size() == 1;
        if (!workloads.contains(start.file))
          Plan(code, &start, start.file, is_alone ? module.folder : Folder(loader.Path(start.file)), nullptr);
      }
    }
    std::ranges::stable_partition(runs_, [](const Run& run) { return run.workload != nullptr; });
  }

  std::vector<Application> Resolve() {
    std::set<Span> called;
    RunEach(0, called, [](Run& run) { run.evaluation->Begin(*run.start); });
    RunEach(0, called, [&](Run& run) { run.evaluation->Continue(*run.start, called); });
    const std::size_t programs = runs_.size();
    for (const Codebase& code : codebases_) PlanLeftovers(code, called);
    RunEach(programs, called, [](Run& run) { run.evaluation->Enter(run.entries); });
    std::vector<Application> applications;
    applications.reserve(runs_.size());
    for (const Run& run : runs_) applications.push_back(run.evaluation->Finish());
    DoubtMembers(applications);
    DropRepeats(applications, programs);
    MarkCopiedScripts(applications);
    DoubtAlikeLeftovers(std::span(applications).subspan(programs));
    MarkSharedLines(applications);
    std::erase_if(applications, [](const Application& each) { return each.clients.empty() && each.topics.empty(); });
    Seal(applications);
    return applications;
  }

 private:
  struct Run {
    std::unique_ptr<ProgramRun> evaluation;
    /// Null for leftovers, which have `entries`.
    const Start* start = nullptr;
    const Workload* workload = nullptr;
    std::vector<Entry> entries;
  };

  const Module& ModuleOf(FileId file) const {
    std::string_view folder = loader_.Path(file);
    while (!folder.empty() && !modules_.contains(folder)) folder = Folder(folder);
    return *modules_.at(folder);
  }

  Run& Plan(const Codebase& code, const Start* start, FileId file, std::string_view folder, const Workload* workload) {
    Application application = {
        .name = std::string(loader_.Path(file)), .folder = std::string(folder), .workload = workload};
    return runs_.emplace_back(
        Run{std::make_unique<ProgramRun>(code, ModuleOf(file), std::move(application)), start, workload});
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
    std::multimap<std::pair<std::string_view, std::string_view>, const Workload*> deployed;
    for (const Application& application : applications) {
      for (const Listener& listener : application.listeners) programs[KeyOf(listener)].insert(application.name);
      if (application.workload != nullptr)
        deployed.emplace(
            std::pair<std::string_view, std::string_view>(application.name, application.workload->environment),
            application.workload);
    }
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
        if (std::ranges::equal(workload->command, other->second->command, {}, &Value::text, &Value::text)) continue;
        for (Listener& listener : listeners) Doubt(listener, {Cause::kCondition, "what the program does"});
      }
    }
  }

  /// Code that several programs share, or that leftovers run again, makes its consumers and topics once.
  static void DropRepeats(std::vector<Application>& applications, std::size_t programs) {
    std::set<ListenerKey> listeners;
    std::set<Span> made;
    for (std::size_t i = 0; i < applications.size(); ++i) {
      Application& application = applications[i];
      if (application.workload == nullptr) {
        std::erase_if(application.listeners, [&](const Listener& listener) {
          return listeners.contains(KeyOf(listener)) || (i >= programs && made.contains(listener.span));
        });
      }
      if (i >= programs)
        std::erase_if(application.topics, [&](const Topic& topic) { return made.contains(topic.span); });
      for (const Topic& topic : application.topics) made.insert(topic.span);
      for (const Listener& listener : application.listeners) {
        listeners.insert(KeyOf(listener));
        made.insert(listener.span);
      }
    }
  }

  Loader& loader_;
  std::span<const Codebase> codebases_;
  std::map<std::string_view, const Module*> modules_;
  std::vector<Run> runs_;
};

}  // namespace

void ResolveImportedPrograms(Loader& loader, const std::deque<Module>& modules, const StatedFacts& stated,
                             System& system) {
  std::map<const Language*, std::vector<const SourceFile*>> mentioning;
  for (const SourceFile& file : loader.Below("")) {
    if (file.mentions_kafka && IsImportedCode(file.path)) mentioning[LanguageOf(file.path)].push_back(&file);
  }
  if (mentioning.empty()) return;
  std::vector<Codebase> codebases;
  for (const Language* language : Languages()) {
    if (mentioning.contains(language))
      codebases.push_back(language->read_codebase(loader, stated, mentioning[language]));
  }
  std::ranges::move(Programs(loader, modules, system, codebases).Resolve(), std::back_inserter(system.applications));
}

}  // namespace kafkalint
