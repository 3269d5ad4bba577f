#include "resolve/exported/programs.h"

#include <algorithm>
#include <map>
#include <set>

#include "kafka/broker/address.h"
#include "model/context.h"
#include "model/text.h"

namespace kafkalint {
namespace {

using Variants = std::vector<const ExportedProgram*>;

/// Gives a program's values what one workload sets.
class Binder {
 public:
  Binder(const Workload& workload, std::string_view prefix) : workload_(workload), prefix_(prefix) {}

  void Bind(Application& application) {
    for (Client& client : application.clients) {
      for (Setting& setting : client.settings) Bind(setting.value);
      Bind(client.login.name);
      BindAddress(client);
    }
    for (Send& send : application.sends) Bind(send.topic.name);
    for (Topic& topic : application.topics) {
      Bind(topic.name);
      if (topic.partitions) Bind(*topic.partitions);
    }
    for (Listener& listener : application.listeners) Bind(listener);
    for (Listener& listener : application.listeners) {
      Doubt(listener.threads, "_CONCURRENCY");
      if (listener.group) Doubt(*listener.group, "_GROUP_ID");
    }
    application.workload_id = workload_.id;
  }

 private:
  void Bind(Value& value) {
    if (value.cause.kind != Cause::kVariable && value.cause.kind != Cause::kChangedBy) return;
    for (const std::string_view name : Split(value.cause.name, kVariableSeparator)) {
      const Setting* variable = workload_.variables.Find(name);
      if (variable == nullptr) continue;
      used_.insert(variable->key);
      Value given = value.cause.kind == Cause::kVariable
                        ? variable->value
                        : Value::Unknown({Cause::kChangedBy, variable->key}, value.span);
      NoteOrigin(given, value);
      value = std::move(given);
      return;
    }
    if (MaySetAnyVariable(workload_.variables.gap().cause))
      value = Value::Unknown(workload_.variables.gap().cause, value.span);
  }

  void Bind(Listener& listener) {
    std::vector<TopicRef> topics;
    for (TopicRef& topic : listener.topics) {
      Bind(topic.name);
      for (Value& name : Contains(topic.name.text, ",") ? topic.name.AsList() : std::vector{topic.name})
        topics.push_back({.name = std::move(name)});
    }
    listener.topics = std::move(topics);
    Bind(listener.threads);
    if (listener.group) Bind(*listener.group);
    if (listener.pattern) Bind(*listener.pattern);
  }

  /// An address for a developer's machine does not hold in a workload that names brokers.
  void BindAddress(Client& client) const {
    const Setting* servers = client.settings.Find("bootstrap.servers");
    const std::vector<Address> own = servers != nullptr ? ParseAddresses(servers->value) : std::vector<Address>();
    if (!own.empty() && own[0].HasKnownHost() && !own[0].IsLoopback()) return;
    const Value given = workload_.bootstraps.size() == 1 ? workload_.bootstraps[0] : Value::Unknown({Cause::kVariable});
    client.settings.Remove("bootstrap.servers");
    client.settings.Set({.key = "bootstrap.servers", .key_span = given.span, .value = given, .route = Route::kImplied});
  }

  /// A framework also takes variables for properties that none of the program's files names.
  void Doubt(Value& value, std::string_view ending) const {
    for (const Setting& variable : workload_.variables) {
      if (!prefix_.empty() && variable.key.starts_with(prefix_) && variable.key.ends_with(ending) &&
          !used_.contains(variable.key))
        value = Value::Unknown({Cause::kChangedBy, variable.key}, variable.key_span);
    }
  }

  const Workload& workload_;
  std::string_view prefix_;
  std::set<std::string_view> used_;
};

std::set<std::string> ProfilesOf(const Workload& workload) {
  std::set<std::string> profiles;
  for (const Setting& variable : workload.variables) {
    if (!IsAmong(variable.key, "SPRING_PROFILES_ACTIVE QUARKUS_PROFILE MICRONAUT_ENVIRONMENTS")) continue;
    for (const Value& profile : variable.value.AsList()) profiles.insert(profile.text);
  }
  return profiles;
}

/// Of the ways to run each program, the one with the most of the workload's profiles and no other.
Variants RunBy(const Workload& workload, const Variants& variants) {
  const std::set<std::string> active = ProfilesOf(workload);
  std::map<std::string_view, const ExportedProgram*> best;
  for (const ExportedProgram* variant : variants) {
    const std::vector<std::string>& profiles = variant->application.profiles;
    // Quarkus runs a packaged program in its profile "prod" unless it is told another.
    const auto is_active = [&](const std::string& profile) {
      return active.empty() ? variant->variable_prefix == "QUARKUS_" && profile == "prod" : active.contains(profile);
    };
    if (!std::ranges::all_of(profiles, is_active)) continue;
    const ExportedProgram*& chosen = best[variant->application.name];
    if (chosen == nullptr || profiles.size() > chosen->application.profiles.size()) chosen = variant;
  }
  const auto is_named = [&](const auto& entry) {
    return std::ranges::any_of(workload.command, [&](const Value& word) { return word.text.ends_with(entry.first); });
  };
  Variants run;
  for (const auto& entry : best) {
    // Of several scripts, only the command tells which one runs.
    if (best.size() == 1 || is_named(entry)) run.push_back(entry.second);
  }
  return run;
}

}  // namespace

std::deque<Module> ExportedModules(const Exported& exported) {
  std::deque<Module> modules;
  std::set<std::string_view> folders;
  for (const ExportedProgram& program : exported.programs) {
    if (!program.module.empty() && folders.insert(program.application.folder).second)
      modules.push_back({.folder = program.application.folder, .name = program.module});
  }
  return modules;
}

void AddExportedPrograms(const Exported& exported, System& system) {
  std::map<std::string_view, Variants> undeployed;
  for (const ExportedProgram& program : exported.programs) {
    if (program.application.workload_id.empty()) undeployed[program.application.folder].push_back(&program);
  }
  std::set<std::pair<std::string_view, std::string_view>> deployed;
  for (const Workload& workload : system.workloads) {
    const auto variants = workload.module ? undeployed.find(*workload.module) : undeployed.end();
    if (variants == undeployed.end() || RepositoryOf(workload.environment) == RepositoryOf(*workload.module)) continue;
    for (const ExportedProgram* program : RunBy(workload, variants->second)) {
      Binder(workload, program->variable_prefix).Bind(system.applications.emplace_back(program->application));
      deployed.emplace(program->application.folder, program->application.name);
    }
  }
  for (const ExportedProgram& program : exported.programs) {
    const Application& application = program.application;
    if (!application.workload_id.empty() || !deployed.contains({application.folder, application.name}))
      system.applications.push_back(application);
  }
}

}  // namespace kafkalint
