#include "linter/report/selection.h"

#include <algorithm>

#include "linter/files/workspace.h"
#include "linter/report/walk.h"
#include "model/context.h"
#include "model/path.h"

namespace kafkalint {
namespace {

bool Allows(const std::vector<std::string>& names, const Value& name) {
  return names.empty() || std::ranges::count(names, Display(name)) > 0;
}

}  // namespace

Selection::Selection(const Project& project, const Filter& filter)
    : project_(project), filter_(filter), is_everything_(filter.empty() && project.workspace->contexts() == nullptr) {
  if (is_everything_) return;
  const System& system = project.system;
  for (const Application& application : system.applications) {
    if (Matches(application)) Add(application);
  }
  ForEachTopic(system, [&](const Topic& topic) {
    const bool is_asked_for = filter.applications.empty() && filter.groups.empty() && Allows(filter.topics, topic.name);
    if (filter.empty() ? IsOwn(topic.span) : is_asked_for) parts_.insert(&topic);
  });
  for (const Group& group : system.groups) Add(group);
  if (!filter.empty()) return;
  for (const Cluster& cluster : system.clusters) {
    if (IsOwn(cluster.span)) parts_.insert(&cluster);
  }
  for (const Workload& workload : system.workloads) {
    if (IsOwn(workload.span)) parts_.insert(&workload);
  }
}

bool Selection::IsOwn(Span span) const { return !span.InSource() || !IsContext(project_.workspace->Path(span.file)); }

bool Selection::HasPlace(Span span) const {
  return is_everything_ || places_.contains(span) || (filter_.empty() && IsOwn(span));
}

bool Selection::Matches(const Application& application) const {
  if (filter_.empty())
    return !IsContext(application.folder) || (application.workload != nullptr && IsOwn(application.workload->span));
  return filter_.applications.empty() || std::ranges::any_of(filter_.applications, [&](const std::string& name) {
           return name == application.name || name == application.module_name || name == FileName(application.folder) ||
                  JoinPath("", name) == application.folder ||
                  (!name.empty() && IsInside(application.name, JoinPath("", name).value_or(name)));
         });
}

bool Selection::Matches(const Value& group, const std::vector<TopicRef>& topics) const {
  const auto is_wanted = [&](const TopicRef& topic) { return Allows(filter_.topics, topic.name); };
  return Allows(filter_.groups, group) && (filter_.topics.empty() || std::ranges::any_of(topics, is_wanted));
}

void Selection::Add(const Application& application) {
  if (filter_.topics.empty() && filter_.groups.empty()) {
    Add(application, std::nullopt);
    for (std::size_t client = 0; client < application.clients.size(); ++client) Add(application, client);
    for (const Topic& topic : application.topics) parts_.insert(&topic);
    for (const StreamsTopology& topology : application.topologies) parts_.insert(&topology);
  }
  for (const Listener& listener : application.listeners) {
    if (!Matches(listener.group.value_or(Value()), listener.topics)) continue;
    parts_.insert(&listener);
    if (listener.topology) parts_.insert(&application.topologies[*listener.topology]);
    places_.insert({listener.span, listener.topics_span, listener.threads.span, listener.group.value_or(Value()).span});
    Add(application, listener.client);
    for (const TopicRef& topic : listener.topics) Add(topic);
  }
  for (const Send& send : application.sends) {
    if (!filter_.groups.empty() || !Allows(filter_.topics, send.topic.name)) continue;
    parts_.insert(&send);
    places_.insert(send.span);
    Add(application, send.client);
    Add(send.topic);
  }
}

void Selection::Add(const Application& application, std::optional<std::size_t> client) {
  parts_.insert({&application, application.workload});
  if (application.workload != nullptr) places_.insert({application.workload->span, application.replicas.count.span});
  if (!client) return;
  const Client& shown = application.clients[*client];
  parts_.insert(&shown);
  if (filter_.empty()) parts_.insert(shown.cluster);
  places_.insert({shown.span, shown.settings.gap().span});
  for (const Setting& setting : shown.settings) places_.insert({setting.key_span, setting.value.span});
}

void Selection::Add(const TopicRef& topic) {
  if (!Allows(filter_.topics, topic.name)) return;
  parts_.insert(topic.declaration);
  places_.insert({topic.name.span, topic.partitions.span});
}

void Selection::Add(const Group& group) {
  const auto is_shown = [&](const MemberSet& members) {
    if (members.listener != nullptr && parts_.contains(members.listener)) return true;
    if (!filter_.empty())
      return members.listener == nullptr && filter_.applications.empty() && Matches(group.id, members.topics);
    const auto is_declared_here = [&](const TopicRef& topic) {
      return topic.declaration != nullptr && IsOwn(topic.declaration->span);
    };
    return IsOwn(members.span) || std::ranges::any_of(members.topics, is_declared_here);
  };
  if (std::ranges::any_of(group.members, is_shown)) parts_.insert(&group);
}

}  // namespace kafkalint
