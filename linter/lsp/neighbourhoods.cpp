#include "linter/lsp/neighbourhoods.h"

#include <algorithm>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kRest = 0;
constexpr std::size_t kMostUnits = 64;
/// Of a name that more units use, such as a topic for everybody's audit records, only the declarations are taken in.
constexpr std::size_t kMostNamers = 12;

bool IsProgram(const Application& application) {
  const auto is_file = [](const Client& client) { return !client.maker->is_program; };
  return application.framework_facts || !std::ranges::all_of(application.clients, is_file);
}

FileId FileOf(const Application& application) {
  return application.clients.empty() ? kNoFile : application.clients.front().span.file;
}

/// Kafka takes names that differ only in dots and underscores for a collision.
std::string TopicKey(const Value& name) { return "topic " + ReplaceAll(name.text, "_", "."); }

/// Notes the names that parts of a system use, and the files that they were made of.
struct TieCollector {
  std::set<std::string>& names;
  std::set<std::string>& declared_names;
  std::set<FileId>& files;

  void Add(const Value& value) {
    files.insert(value.span.file);
    for (const Span origin : value.via) files.insert(origin.file);
  }
  void Add(const Setting& setting) {
    files.insert(setting.key_span.file);
    for (const Span replaced : setting.overrode) files.insert(replaced.file);
    Add(setting.value);
  }
  void Add(const Cluster* cluster) {
    if (cluster == nullptr) return;
    files.insert(cluster->span.file);
    Add(cluster->broker_count);
    for (const Broker& broker : cluster->brokers) AddEach(broker.settings);
    AddEach(cluster->alternatives);
  }
  void Add(const TopicRef& use) {
    names.insert(TopicKey(use.name));
    Add(use.name);
    Add(use.partitions);
  }
  void Add(const Topic& topic) {
    names.insert(TopicKey(topic.name));
    declared_names.insert(TopicKey(topic.name));
    Add(topic.name);
    Add(topic.partitions.value_or(Value()));
    Add(topic.replication_factor.value_or(Value()));
    AddEach(topic.settings);
    Add(topic.cluster);
  }
  void Add(const Client& client) {
    files.insert(client.span.file);
    AddEach(client.settings);
    Add(client.cluster);
  }
  void Add(const Listener& listener) {
    files.insert(listener.span.file);
    AddEach(listener.topics);
  }
  void Add(const Workload& workload) {
    files.insert(workload.span.file);
    Add(workload.replicas.count);
    Add(workload.replicas.ceiling.value_or(Value()));
    AddEach(workload.variables);
  }
  void Add(const Application& application) {
    AddEach(application.clients);
    AddEach(application.listeners);
    AddEach(application.topics);
    for (const Send& send : application.sends) Add(send.topic);
    for (const PartitionUse& use : application.partition_uses) Add(use.topic);
    if (application.workload != nullptr) Add(*application.workload);
    if (!application.framework_facts) return;
    for (const FrameworkProperty& property : application.framework_facts->properties)
      files.insert(property.key_span.file);
  }
  void Add(const Group& group, const MemberSet& members) {
    names.insert("group " + group.id.text);
    Add(members.threads);
    Add(members.replicas.count);
    AddEach(members.topics);
  }
  template <typename Parts>
  void AddEach(const Parts& parts) {
    for (const auto& part : parts) Add(part);
  }
};

}  // namespace

Neighbourhoods::Neighbourhoods(const Snapshot& whole) {
  DealOutFiles(whole);
  ties_ = TiesIn(whole);
  for (const auto& [unit, ties] : ties_) {
    for (const std::string& name : ties.names) namers_[name].insert(unit);
    for (const std::string& name : ties.declared_names) declarers_[name].insert(unit);
    for (const FileId file : ties.read_files) readers_[file].insert(unit);
  }
}

void Neighbourhoods::DealOutFiles(const Snapshot& whole) {
  std::set<FileId> declaring;
  std::set<FileId> with_clusters;
  for (const Project& project : whole.projects()) {
    const System& system = project.system;
    for (const Application& application : system.applications) {
      if (!IsProgram(application)) declaring.insert(FileOf(application));
      if (IsProgram(application) && !application.folder.empty())
        program_folders_.try_emplace(application.folder, program_folders_.size() + 1);
    }
    for (const Topic& topic : system.topics) declaring.insert(topic.span.file);
    for (const Workload& workload : system.workloads) declaring.insert(workload.span.file);
    for (const Cluster& cluster : system.clusters) with_clusters.insert(cluster.span.file);
  }
  files_of_unit_.resize(program_folders_.size() + 1);
  for (const FileId file : whole.workspace().listed()) {
    const std::string_view path = whole.workspace().Path(file);
    std::string_view folder = Folder(path);
    while (!folder.empty() && !program_folders_.contains(folder)) folder = Folder(folder);
    Unit unit = folder.empty() || FileName(path) == kProjectFile ? kRest : program_folders_.find(folder)->second;
    if (folder.empty() && FileName(path) != kProjectFile && declaring.contains(file) && !with_clusters.contains(file)) {
      unit = files_of_unit_.size();
      files_of_unit_.emplace_back();
    }
    unit_of_file_.emplace_back(file, unit);
    files_of_unit_[unit].push_back(file);
  }
}

Neighbourhoods::Unit Neighbourhoods::UnitOf(FileId file) const {
  const auto found = std::ranges::lower_bound(unit_of_file_, std::pair(file, kRest));
  return found != unit_of_file_.end() && found->first == file ? found->second : kRest;
}

Neighbourhoods::Unit Neighbourhoods::UnitOf(const Application& application) const {
  const auto found = program_folders_.find(application.folder);
  return found != program_folders_.end() ? found->second : IsProgram(application) ? kRest : UnitOf(FileOf(application));
}

std::map<Neighbourhoods::Unit, Neighbourhoods::Ties> Neighbourhoods::TiesIn(const Snapshot& run) const {
  std::map<Unit, Ties> all;
  const auto of = [&all](Unit unit) {
    Ties& ties = all[unit];
    return TieCollector{ties.names, ties.declared_names, ties.read_files};
  };
  for (const Project& project : run.projects()) {
    for (const Application& application : project.system.applications) of(UnitOf(application)).Add(application);
    for (const Topic& topic : project.system.topics) of(UnitOf(topic.span.file)).Add(topic);
    for (const Group& group : project.system.groups) {
      for (const MemberSet& set : group.members) {
        of(set.application != nullptr ? UnitOf(*set.application) : UnitOf(set.span.file)).Add(group, set);
      }
    }
  }
  return all;
}

void Neighbourhoods::AddSameNamed(const Ties& ties, Units& units) const {
  for (const std::string& name : ties.names) {
    for (const auto* index : {&namers_, &declarers_}) {
      const auto found = index->find(name);
      if (found != index->end() && found->second.size() <= kMostNamers)
        units.insert(found->second.begin(), found->second.end());
    }
  }
}

Neighbourhoods::Units Neighbourhoods::ReadersOf(FileId file) const {
  Units units = readers_.contains(file) ? readers_.at(file) : Units();
  units.insert(UnitOf(file));
  return units;
}

std::optional<Neighbourhood> Neighbourhoods::Around(FileId edited, const Snapshot* draft) const {
  const Units centre = ReadersOf(edited);
  const std::map<Unit, Ties> drafted = draft != nullptr ? TiesIn(*draft) : std::map<Unit, Ties>();
  Units units = centre;
  for (const Unit unit : centre) {
    for (const auto* all : {&ties_, &drafted}) {
      if (all->contains(unit)) AddSameNamed(all->at(unit), units);
    }
  }
  for (const Unit unit : Units(units)) {
    if (!ties_.contains(unit)) continue;
    for (const FileId file : ties_.at(unit).read_files) units.insert(UnitOf(file));
  }
  units.insert(kRest);
  if (units.size() > std::min(kMostUnits, files_of_unit_.size() / 2)) return std::nullopt;

  Neighbourhood near;
  for (const Unit unit : units) {
    near.files.insert(near.files.end(), files_of_unit_[unit].begin(), files_of_unit_[unit].end());
    if (unit == kRest || !centre.contains(unit)) continue;
    std::ranges::copy_if(files_of_unit_[unit], std::back_inserter(near.judged),
                         [&](FileId file) { return std::ranges::includes(centre, ReadersOf(file)); });
  }
  if (UnitOf(edited) == kRest) near.judged.push_back(edited);
  std::ranges::sort(near.files);
  std::ranges::sort(near.judged);
  return near;
}

}  // namespace kafkalint
