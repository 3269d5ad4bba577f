#include "linter/report/unresolved.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "linter/report/cause_wording.h"
#include "model/context.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// Empty where the name is not known, as the table's heading needs it.
std::string TomlTable(std::string_view kind, const Value& name, std::string_view lines) {
  if (!name.IsKnown()) return "";
  const std::string escaped = ReplaceAll(ReplaceAll(name.text, "\\", "\\\\"), "\"", "\\\"");
  return fmt::format("[{}.\"{}\"]\n{}", kind, escaped, lines);
}

class Collector {
 public:
  explicit Collector(const System& system) {
    const auto is_named = [](const TopicRef& topic) { return topic.name.IsKnown(); };
    for (const Group& group : system.groups) {
      if (!group.id.IsKnown()) continue;
      Settled& settled = groups_.try_emplace(group.id.text, Settled{true, true}).first->second;
      for (const MemberSet& members : group.members) {
        settled.threads = settled.threads && members.threads.IsKnown();
        settled.topics = settled.topics && std::ranges::all_of(members.topics, is_named);
      }
    }
  }

  void Note(const Value& value, Span fallback, const std::string& what, const std::string& remedy = "") {
    if (value.IsKnown()) return;
    found_.push_back(
        {value.span.InSource() ? value.span : fallback, what, Explain(value.cause.Or({Cause::kNotSet})), remedy});
  }

  void NoteClient(const Client& client) {
    if (client.usage == Usage::kUnused) return;
    if (client.settings.visibility() == Visibility::kOpen) {
      Note(client.settings.gap(), client.span, fmt::format("the remaining settings of the {}", RoleName(client.role)));
    }
    for (const Setting& setting : client.settings) {
      // What the reason quotes of a secret's line might be part of the secret.
      if (!setting.value.IsKnown() && !IsSecretKey(setting.key)) Note(setting.value, setting.key_span, setting.key);
    }
  }

  void NoteListener(const Listener& listener) {
    const Value group = listener.group.value_or(Value());
    if (listener.group) Note(group, listener.span, "the group of " + listener.name);
    const Settled settled = groups_.contains(group.text) ? groups_.at(group.text) : Settled();
    if (!settled.threads)
      Note(listener.threads, listener.span, "the threads of " + listener.name,
           TomlTable("groups", group, "members = N"));
    if (settled.topics) return;
    for (const TopicRef& topic : listener.topics) {
      Note(topic.name, listener.span, "a topic of " + listener.name,
           TomlTable("groups", group, "topics = [\"TOPIC\"]"));
    }
  }

  void NoteMembers(const Group& group, const MemberSet& members) {
    Note(members.replicas.count, members.span, fmt::format(R"(the replicas in group "{}")", Display(group.id)),
         TomlTable("groups", group.id, "members = N"));
    for (const TopicRef& topic : members.topics) {
      if (!topic.name.IsKnown()) continue;
      Note(topic.partitions, topic.name.span, fmt::format(R"(the partitions of topic "{}")", topic.name.text),
           TomlTable("topics", topic.name, "partitions = N"));
    }
  }

  std::vector<Unresolved> Take() {
    const auto key = [](const Unresolved& item) { return std::tie(item.span, item.what); };
    std::ranges::stable_sort(found_, {}, key);
    found_.erase(std::ranges::unique(found_, {}, key).begin(), found_.end());
    return std::move(found_);
  }

 private:
  /// What is known of a group wherever it runs. kafkalint.toml may state what its listeners do not show.
  struct Settled {
    bool threads = false;
    bool topics = false;
  };

  std::map<std::string_view, Settled> groups_;
  std::vector<Unresolved> found_;
};

}  // namespace

std::vector<Unresolved> ListUnresolved(const System& system) {
  Collector collector(system);
  const auto note_topics = [&](const auto& topics) {
    for (const Topic& topic : topics) {
      if (!IsContext(topic.environment)) collector.Note(topic.name, topic.span, "the name of a topic");
    }
  };
  note_topics(system.topics);
  for (const Application& application : system.applications) {
    if (IsContext(application.folder)) continue;
    for (const Client& client : application.clients) collector.NoteClient(client);
    for (const Listener& listener : application.listeners) collector.NoteListener(listener);
    note_topics(application.topics);
  }
  for (const Group& group : system.groups) {
    for (const MemberSet& members : group.members) {
      if (members.application == nullptr || !IsContext(members.application->folder))
        collector.NoteMembers(group, members);
    }
  }
  return collector.Take();
}

}  // namespace kafkalint
