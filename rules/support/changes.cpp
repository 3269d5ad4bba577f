#include "rules/support/changes.h"

#include <algorithm>
#include <optional>

#include "kafka/catalog/effective.h"
#include "model/path.h"

namespace kafkalint {
namespace {

std::optional<Joiner> JoinerOf(const Application& application, const Listener& listener) {
  if (!listener.group || listener.assigns_manually || listener.is_doubted || listener.threads.Is("0") ||
      application.replicas.count.Is("0"))
    return std::nullopt;
  return Joiner{&application, listener.client ? &application.clients[*listener.client] : nullptr, &listener,
                *listener.group};
}

std::optional<Joiner> JoinerOf(const Application& application, const Client& client) {
  if ((client.role != Role::kConsumer && client.role != Role::kStreams) || client.usage == Usage::kUnused ||
      HasUses(application, client))
    return std::nullopt;
  const Setting* id = FindSetting(client, client.role == Role::kStreams ? "application.id" : "group.id");
  return Joiner{&application, &client, nullptr, id != nullptr ? id->value : Value::Unknown({Cause::kNotSet})};
}

template <typename Thing>
void AddJoiners(const ProgramTransition& program, const std::vector<Counterparts<Thing>>& pairs,
                std::vector<JoinerChange>& changes) {
  for (const Counterparts<Thing>& pair : pairs) {
    if (!pair.Stays()) continue;
    std::optional<Joiner> before = JoinerOf(*program.before, *pair.before);
    std::optional<Joiner> after = JoinerOf(*program.after, *pair.after);
    if (before && after) changes.push_back({std::move(*before), std::move(*after)});
  }
}

}  // namespace

std::vector<JoinerChange> JoinerChanges(const Transition& transition) {
  std::vector<JoinerChange> changes;
  for (const ProgramTransition* program : FirmPrograms(transition)) {
    AddJoiners(*program, program->listeners, changes);
    AddJoiners(*program, program->clients, changes);
  }
  return changes;
}

std::vector<const ProgramTransition*> FirmPrograms(const Transition& transition) {
  std::vector<const ProgramTransition*> programs;
  for (const ProgramTransition& program : transition.programs) {
    if (program.is_firm) programs.push_back(&program);
  }
  return programs;
}

Span PlaceNow(const Transition& transition, Span earlier) {
  return earlier.InSource() ? transition.moves->SpanNow(earlier) : Span();
}

bool HasUses(const Application& application, const Client& client) {
  const auto uses_it = [&](const auto& use) { return use.client && &application.clients[*use.client] == &client; };
  return std::ranges::any_of(application.listeners, uses_it) || std::ranges::any_of(application.sends, uses_it);
}

std::string ProgramTitle(const Application& application) {
  if (!application.name.empty()) return application.name;
  if (!application.module_name.empty()) return application.module_name;
  return application.folder.empty() ? "the application" : std::string(FileName(application.folder));
}

}  // namespace kafkalint
