#include "rules/support/end_changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace kafkalint {
namespace {

/// By direction and topic.
using UsesByTopic = std::map<std::pair<bool, std::string_view>, std::vector<TopicUse>>;

UsesByTopic NamedUses(const Application& application) {
  UsesByTopic uses;
  for (const Send& send : application.sends) {
    if (send.client && send.topic.name.IsKnown())
      uses[{true, send.topic.name.text}].push_back({&application.clients[*send.client], &send.topic, &send});
  }
  for (const Listener& listener : application.listeners) {
    for (const TopicRef& topic : listener.topics) {
      if (listener.client && !listener.is_doubted && topic.name.IsKnown())
        uses[{false, topic.name.text}].push_back({&application.clients[*listener.client], &topic, nullptr, &listener});
    }
  }
  return uses;
}

/// The client alone, or with its first send, where it names no topic.
std::optional<TopicUse> UnnamedUse(const Application& application, const Client& client, const UsesByTopic& named) {
  const auto has_it = [&](const auto& entry) {
    return std::ranges::count(entry.second, &client, &TopicUse::client) > 0;
  };
  if ((client.role != Role::kProducer && client.role != Role::kConsumer) || client.usage == Usage::kUnused ||
      std::ranges::any_of(named, has_it))
    return std::nullopt;
  const auto send = std::ranges::find_if(
      application.sends, [&](const Send& one) { return one.client && &application.clients[*one.client] == &client; });
  return TopicUse{.client = &client, .send = send != application.sends.end() ? &*send : nullptr};
}

/// Of several uses of one topic, the one through the same client.
const TopicUse& LikeliestOf(const std::vector<TopicUse>& earlier, const TopicUse& now,
                            const ProgramTransition& program) {
  const auto pair = std::ranges::find(program.clients, now.client, &Counterparts<Client>::after);
  const auto same = std::ranges::find(earlier, pair->before, &TopicUse::client);
  return same != earlier.end() ? *same : earlier.front();
}

bool IsJson(const Serialization& one) { return one.takes == Serialization::Takes::kAnything && one.type.empty(); }

}  // namespace

Span TopicUse::Where() const {
  return send != nullptr ? send->span : listener != nullptr ? listener->span : client->span;
}

std::string TopicUse::Title() const {
  return topic != nullptr ? fmt::format("\"{}\"", Display(topic->name)) : "its topics";
}

std::vector<UseChange> UseChanges(const Transition& transition) {
  std::vector<UseChange> changes;
  for (const ProgramTransition* program : FirmPrograms(transition)) {
    const UsesByTopic before = NamedUses(*program->before);
    const UsesByTopic after = NamedUses(*program->after);
    for (const auto& [key, uses] : after) {
      const auto earlier = before.find(key);
      if (earlier == before.end()) continue;
      for (const TopicUse& use : uses) {
        const TopicUse& old = LikeliestOf(earlier->second, use, *program);
        const Client* heir = std::ranges::find(program->clients, old.client, &Counterparts<Client>::before)->after;
        // A further use with a client of its own is new, and no change.
        if (heir == use.client || std::ranges::count(uses, heir, &TopicUse::client) == 0)
          changes.push_back({program, old, use});
      }
    }
    for (const Counterparts<Client>& client : program->clients) {
      const auto old = client.Stays() ? UnnamedUse(*program->before, *client.before, before) : std::nullopt;
      const auto now = old ? UnnamedUse(*program->after, *client.after, after) : std::nullopt;
      if (now) changes.push_back({program, *old, *now});
    }
  }
  return changes;
}

TopicEncoding EncodingOf(const Programs& programs, const Application& application, const TopicUse& use,
                         RecordPart part) {
  if (use.listener != nullptr) return ReadingEnd(programs, {&application, use.listener, use.topic}, part);
  if (use.send == nullptr || (use.client->role == Role::kProducer && !application.connector))
    return EndOfClient(programs, application, *use.client, part);
  return SendingEnd(programs, {&application, use.send}, part);
}

std::string_view FormatOf(const TopicEncoding& end) {
  return end.serialization != nullptr ? end.serialization->format : "";
}

FormatChange CompareFormats(const TopicEncoding& before, const TopicEncoding& after) {
  if (before.class_name == nullptr || after.class_name == nullptr ||
      ShortName(before.class_name->text) == ShortName(after.class_name->text))
    return FormatChange::kNone;
  if (FormatOf(before).empty() && FormatOf(after).empty()) return FormatChange::kNone;
  if (FormatOf(before).empty() || FormatOf(after).empty()) return FormatChange::kUnclear;
  if (FormatOf(before) != FormatOf(after)) return FormatChange::kOther;
  return IsJson(*before.serialization) != IsJson(*after.serialization) ? FormatChange::kTextOrJson
                                                                       : FormatChange::kNone;
}

bool SendsOtherClass(const UseChange& change, RecordPart part) {
  const auto class_of = [&](const TopicUse& use) -> std::string_view {
    if (use.send == nullptr) return "";
    const auto payload = std::ranges::find(use.send->payloads, part, &Payload::part);
    return payload != use.send->payloads.end() ? std::string_view(payload->type.name) : "";
  };
  return class_of(change.before) != class_of(change.after);
}

}  // namespace kafkalint
