#include "rules/support/unknown_consumers.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/context.h"

namespace kafkalint {
namespace {

bool AreNamed(const std::vector<TopicRef>& topics) {
  return !topics.empty() && std::ranges::all_of(topics, &Value::IsKnown, &TopicRef::name);
}

/// The groups whose topics are known wherever they run, be it from kafkalint.toml.
std::set<std::string_view> GroupsWithTopics(const System& system) {
  std::set<std::string_view> with;
  std::set<std::string_view> without;
  for (const Group& group : system.groups) {
    if (group.id.IsKnown())
      (std::ranges::all_of(group.members, AreNamed, &MemberSet::topics) ? with : without).insert(group.id.text);
  }
  std::erase_if(with, [&](std::string_view id) { return without.contains(id); });
  return with;
}

const Value* UnknownTopicOf(const Listener& listener) {
  if (listener.pattern) return listener.pattern->IsKnown() ? nullptr : &*listener.pattern;
  const auto found = std::ranges::find_if_not(listener.topics, &Value::IsKnown, &TopicRef::name);
  return found != listener.topics.end() ? &found->name : nullptr;
}

}  // namespace

ConsumerCount CountConsumers(const System& system) {
  std::optional<std::set<std::string_view>> settled;
  std::map<std::pair<Span, std::string_view>, bool> reported;
  ConsumerCount count;
  for (const Application& application : system.applications) {
    if (IsContext(application.folder)) continue;
    for (const Listener& listener : application.listeners) {
      bool& is_reported = reported[{listener.span, listener.name}];
      if (is_reported) continue;
      const Value* topic = UnknownTopicOf(listener);
      if (listener.group && !listener.group->IsKnown()) {
        count.unknown.push_back({.listener = &listener, .group = &*listener.group});
      } else if (topic != nullptr || (!listener.pattern && listener.topics.empty())) {
        if (!settled) settled = GroupsWithTopics(system);
        if (listener.group && settled->contains(listener.group->text)) continue;
        count.unknown.push_back({.listener = &listener, .topic = topic});
      } else {
        continue;
      }
      is_reported = true;
    }
  }
  count.all = reported.size();
  return count;
}

}  // namespace kafkalint
