#include "linter/report/topic_map.h"

#include <algorithm>

#include "linter/context/own_place.h"
#include "linter/report/walk.h"
#include "model/path.h"

namespace kafkalint {
namespace {

class TopicMapper {
 public:
  TopicMapper(const Project& project, TopicMap& map)
      : system_(project.system), workspace_(*project.workspace), map_(map) {}

  void Run() {
    ForEachTopic(system_, [&](const Topic& topic) {
      if (TopicUsers* users = UsersOf(topic.name, topic.span))
        users->declarations.insert({At(topic.span), topic.partitions ? topic.partitions->AsInteger() : std::nullopt,
                                    topic.if_absent || topic.observed});
    });
    for (const Application& application : system_.applications) {
      if (!application.is_guess) Add(application);
    }
    for (const Group& group : system_.groups) {
      for (const MemberSet& members : group.members) {
        if (members.application != nullptr) continue;
        for (const TopicRef& topic : members.topics)
          AddConsumer(topic.name, DeployedAs(members), group.id, members.span);
      }
    }
  }

 private:
  Location At(Span span) const { return span.InSource() ? workspace_.Locate(span) : Location(); }

  TopicUsers* UsersOf(const Value& name, Span span) {
    if (name.certainty != Certainty::kUnknown) return &map_.topics[Display(name)];
    if (span.InSource()) map_.unnamed.insert(At(span));
    return nullptr;
  }

  /// Empty for members that only kafkalint.toml states.
  std::string DeployedAs(const MemberSet& members) const {
    for (const Workload& workload : system_.workloads) {
      for (const Subscription& subscription : workload.subscriptions) {
        if (!subscription.topics.empty() && subscription.topics[0].span == members.span) return workload.name;
      }
    }
    return "";
  }

  void AddConsumer(const Value& topic, const std::string& application, const Value& group, Span span) {
    if (TopicUsers* users = UsersOf(topic, span))
      users->consumers.insert({application,
                               group.certainty != Certainty::kUnknown ? std::optional(Display(group)) : std::nullopt,
                               At(span)});
  }

  void Add(const Application& application) {
    const std::string name = ShownName(workspace_, application);
    const auto add_producer = [&](const Value& topic, Span span) {
      if (TopicUsers* users = UsersOf(topic, span)) users->producers.insert({name, std::nullopt, At(span)});
    };
    for (const Send& send : application.sends)
      add_producer(send.topic.name, OwnPlace(workspace_, application, send.span, send.topic.name));
    for (const Listener& listener : application.listeners) {
      const Value group = listener.assigns_manually ? Value() : listener.group.value_or(Value());
      for (const TopicRef& topic : listener.topics)
        AddConsumer(topic.name, name, group, OwnPlace(workspace_, application, listener.span, topic.name));
      if (listener.topics.empty()) UsersOf({}, listener.span);
      if (!listener.container) continue;
      for (const DeadLetters& letters : listener.container->errors.dead_letters)
        add_producer(letters.topic.name, listener.span);
    }
  }

  const System& system_;
  Workspace& workspace_;
  TopicMap& map_;
};

}  // namespace

std::optional<std::int64_t> TopicUsers::Partitions() const {
  const bool all_give_way = std::ranges::all_of(declarations, &Declaration::gives_way);
  std::set<std::optional<std::int64_t>> counts;
  for (const Declaration& declaration : declarations) {
    if (all_give_way || !declaration.gives_way) counts.insert(declaration.partitions);
  }
  return counts.size() == 1 ? *counts.begin() : std::nullopt;
}

std::string ShownName(const Workspace& workspace, const Application& application) {
  if (!application.name.empty()) return application.name;
  return std::string(FileName(application.folder.empty() ? workspace.root() : application.folder));
}

TopicMap MapTopics(const std::deque<Project>& projects) {
  TopicMap map;
  for (const Project& project : projects) TopicMapper(project, map).Run();
  return map;
}

}  // namespace kafkalint
