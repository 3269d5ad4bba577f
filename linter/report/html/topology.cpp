#include "linter/report/html/topology.h"

#include <fmt/core.h>

#include "linter/files/workspace.h"
#include "model/path.h"

namespace kafkalint {
namespace {

/// The index that `key` has in `items`, where `fresh` is added for a new key.
template <typename Index, typename Item>
std::size_t Intern(Index& index, const typename Index::key_type& key, std::vector<Item>& items, Item fresh) {
  const auto [entry, is_new] = index.try_emplace(key, items.size());
  if (is_new) items.push_back(std::move(fresh));
  return entry->second;
}

}  // namespace

Topology::Topology(const Project& project) : workspace_(*project.workspace) {
  const System& system = project.system;
  for (const Topic& topic : system.topics) Declare(topic, std::nullopt);
  for (const Application& application : system.applications) {
    const std::size_t program = ProgramOf(application);
    for (const Topic& topic : application.topics) Declare(topic, program);
    for (const Send& send : application.sends) programs_[program].writes.insert(TopicOf(send.topic));
  }
  for (const Group& group : system.groups) AddGroup(group);
  for (const Application& application : system.applications) {
    for (const Listener& listener : application.listeners) {
      if (!in_groups_.contains(&listener)) AddLoneListener(application, listener);
    }
  }
}

std::size_t Topology::ProgramOf(const Application& application) {
  const std::size_t program = Intern(program_by_name_, {application.folder, application.name}, programs_,
                                     {application.name, application.folder});
  for (const Client& client : application.clients) {
    if (client.span.InSource()) program_by_path_.try_emplace(workspace_.Path(client.span.file), program);
  }
  if (application.framework_facts) program_by_path_.try_emplace(application.folder, program);
  return program;
}

std::size_t Topology::TopicOf(const Value& name) {
  return Intern(topic_by_name_, {name.text, name.IsKnown() ? Span() : name.span}, topics_, {Display(name)});
}

std::size_t Topology::TopicOf(const TopicRef& use) {
  const std::size_t topic = TopicOf(use.name);
  if (const auto count = use.partitions.AsInteger()) topics_[topic].partitions.insert(*count);
  return topic;
}

void Topology::Declare(const Topic& topic, std::optional<std::size_t> program) {
  const std::size_t index = TopicOf(topic.name);
  NamedTopic& node = topics_[index];
  if (!node.declared.InSource()) node.declared = topic.span;
  if (program) node.declared_by.insert(*program);
  if (const auto count = topic.partitions.value_or(Value()).AsInteger()) node.partitions.insert(*count);
  for (const Span span : {topic.span, topic.name.span, topic.partitions.value_or(Value()).span,
                          topic.replication_factor.value_or(Value()).span}) {
    topic_by_place_.try_emplace(span, index);
  }
  for (const Setting& setting : topic.settings) {
    for (const Span span : {setting.key_span, setting.value.span}) topic_by_place_.try_emplace(span, index);
  }
}

void Topology::AddGroup(const Group& group) {
  Reader& reader = readers_[Intern(reader_by_identity_, group.identity, readers_, {Display(group.id)})];
  reader.groups.push_back(&group);
  for (const MemberSet& set : group.members) {
    in_groups_.insert(set.listener);
    if (set.application != nullptr) reader.programs.insert(ProgramOf(*set.application));
    for (const TopicRef& topic : set.topics) reader.reads.insert(TopicOf(topic));
  }
}

void Topology::AddLoneListener(const Application& application, const Listener& listener) {
  const std::size_t program = ProgramOf(application);
  const std::string name = listener.group && !listener.assigns_manually ? "unknown group" : "no group";
  Reader& reader = readers_[Intern(reader_by_identity_, fmt::format("{}\n{}", program, name), readers_, {name})];
  reader.programs.insert(program);
  for (const TopicRef& topic : listener.topics) reader.reads.insert(TopicOf(topic));
}

Topology::Subjects Topology::SubjectsOf(const Diagnostic& finding) const {
  Subjects subjects;
  // The subject of a finding about a group is its identity, and then any more words.
  for (std::string_view words = finding.subject; finding.spans_files && !words.empty() && !subjects.reader;) {
    if (const auto found = reader_by_identity_.find(words); found != reader_by_identity_.end())
      subjects.reader = found->second;
    const std::size_t space = words.rfind(' ');
    words = words.substr(0, space == std::string_view::npos ? 0 : space);
  }
  if (subjects.reader) return subjects;
  if (const auto found = topic_by_place_.find(finding.span); found != topic_by_place_.end())
    return {.topic = found->second};
  std::string_view path = workspace_.Path(finding.span.file);
  while (!path.empty() && !program_by_path_.contains(path)) path = Folder(path);
  if (program_by_path_.contains(path)) subjects.program = program_by_path_.at(path);
  return subjects;
}

}  // namespace kafkalint
