#include "linter/context/export.h"

#include <algorithm>
#include <map>
#include <utility>

#include "kafka/access/user_name.h"
#include "linter/context/own_place.h"
#include "linter/context/public_values.h"
#include "linter/context/value_variables.h"
#include "linter/files/workspace.h"
#include "model/context.h"
#include "model/framework.h"
#include "model/path.h"

namespace kafkalint {
namespace {

class Exporter {
 public:
  Exporter(const Project& project, Facts& facts)
      : system_(project.system),
        workspace_(*project.workspace),
        secrets_(project),
        repository_(facts.repository),
        exported_(facts.exported) {}

  void Run() {
    for (const Topic& topic : system_.topics) {
      if (!IsOwn(topic.span)) continue;
      Topic& copy = exported_.topics.emplace_back(topic);
      if (IsStated(topic.span)) MarkAsHearsay(copy);
      KeepPublic(Role::kTopic, {}, copy.settings);
    }
    for (const Cluster& cluster : system_.clusters) {
      if (!IsOwn(cluster.span) || IsStated(cluster.span)) continue;
      for (Broker& broker : exported_.clusters.emplace_back(cluster).brokers)
        KeepPublic(Role::kBroker, {.version = cluster.version}, broker.settings);
    }
    for (const Principal& principal : system_.principals) {
      if (!IsOwn(principal.span)) continue;
      for (Acl& acl : exported_.principals.emplace_back(principal).acls) {
        // No finding of another repository points at these, and there may be thousands.
        for (Value* word : {&acl.resource, &acl.pattern, &acl.permission, &acl.host}) word->span = {};
      }
    }
    for (const Workload& workload : system_.workloads) Add(workload, exported_.workloads);
    for (const Workload& workload : system_.possible_workloads) Add(workload, exported_.possible_workloads);
    for (const Application& application : system_.applications) Add(application);
  }

 private:
  bool IsOwn(Span span) const { return span.InSource() && !IsContext(workspace_.Path(span.file)); }
  bool IsStated(Span span) const { return Extension(workspace_.Path(span.file)) == "toml"; }

  void Add(const Workload& workload, std::vector<Workload>& list) const {
    if (!IsOwn(workload.span) || IsContext(workload.environment)) return;
    Workload& copy = list.emplace_back(workload);
    if (copy.module && IsContext(*copy.module)) copy.module.reset();
    KeepPublic(secrets_, copy);
  }

  static void Prepare(Client& client) {
    client.login.name = UserNameOf(client);
    if (client.maker != &kFileMaker && client.maker != &kCodeMaker) {
      // Its maker may number these for each thread.
      for (const std::string_view key : {"client.id", "group.instance.id"}) client.settings.Remove(key);
      client.maker = &kExportedMaker;
    }
    KeepPublic(client.role, client.library, client.settings);
  }

  void Add(const Application& application) {
    if (IsContext(application.folder) || application.is_guess) return;
    ExportedProgram program = {.application = application, .module = application.module_name};
    Application& copy = program.application;
    for (const Client& client : application.clients) {
      if (client.maker->framework != nullptr) program.variable_prefix = client.maker->framework->variable_prefix;
    }
    const bool is_program =
        std::ranges::any_of(application.clients, [](const Client& client) { return client.maker->is_program; });
    if (is_program && program.module.empty()) program.module = repository_;
    if (!is_program && !application.clients.empty()) program.module.clear();
    if (application.workload != nullptr &&
        (!IsOwn(application.workload->span) || IsContext(application.workload->environment)))
      copy.workload_id.clear();
    if (application.workload != nullptr) copy.replicas = {};
    for (Client& client : copy.clients) Prepare(client);
    for (Topic& topic : copy.topics) KeepPublic(Role::kTopic, {}, topic.settings);
    for (Send& send : copy.sends) send.span = OwnPlace(workspace_, application, send.span, send.topic.name);
    for (Listener& listener : copy.listeners) {
      if (!listener.topics.empty())
        listener.span = OwnPlace(workspace_, application, listener.span, listener.topics[0].name);
      if (listener.pattern && !listener.topology) listener.topics.clear();
      // Streams deals out tasks, and only its topology tells how many there are.
      listener.is_doubted = listener.is_doubted || listener.topology;
    }
    Visit(program, {.value = [&](Value& value) {
            HideIfSecret(value);
            value.cause = copy.workload_id.empty() ? VariablesBehind(value, application, workspace_) : Cause();
          }});
    exported_.programs.push_back(std::move(program));
  }

  const System& system_;
  Workspace& workspace_;
  Secrets secrets_;
  std::string_view repository_;
  Exported& exported_;
};

/// A place in a context, such as a wrapper's source, is left out.
void NumberSources(Workspace& workspace, Facts& facts) {
  std::map<std::string_view, FileId> files;
  Visit(facts.exported, {.span = [&](Span& span) {
          const std::string_view path = workspace.Path(span.file);
          if (IsContext(path) || JoinPath("", path) != path) span = {};
          if (span.InSource()) files.emplace(path, span.file);
        }});
  for (const auto& [path, file] : files) facts.sources.push_back({std::string(path), DigestOf(workspace.Text(file))});
  Visit(facts.exported, {.span = [&](Span& span) {
          const auto source =
              std::ranges::lower_bound(facts.sources, workspace.Path(span.file), {}, &FactsSource::path);
          const auto line = static_cast<std::uint32_t>(workspace.Locate(span).line - 1);
          span = {static_cast<FileId>(source - facts.sources.begin()), line, line};
        }});
}

}  // namespace

Facts ExportFacts(const std::deque<Project>& projects, std::string repository) {
  Facts facts = {.repository = std::move(repository)};
  for (const Project& project : projects) Exporter(project, facts).Run();
  // Only a program's values have variables behind them.
  std::vector<ExportedProgram> programs = std::exchange(facts.exported.programs, {});
  Visit(facts.exported, {.value = [](Value& value) {
          HideIfSecret(value);
          value.cause = {};
        }});
  facts.exported.programs = std::move(programs);
  NumberSources(*projects.front().workspace, facts);
  return facts;
}

}  // namespace kafkalint
