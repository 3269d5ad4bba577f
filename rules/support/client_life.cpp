#include "rules/support/client_life.h"

#include <algorithm>

namespace kafkalint {
namespace {

bool HasAnyEffect(const Client& client, std::initializer_list<Effect::Kind> kinds) {
  return std::ranges::any_of(client.trace,
                             [&](const Effect& effect) { return std::ranges::count(kinds, effect.kind) > 0; });
}

}  // namespace

std::vector<const Effect*> EffectsOf(const std::vector<Effect>& trace, Effect::Kind kind) {
  std::vector<const Effect*> found;
  for (const Effect& effect : trace) {
    if (effect.kind == kind) found.push_back(&effect);
  }
  return found;
}

const Effect* FirstEffect(const std::vector<Effect>& trace, Effect::Kind kind) {
  const auto found = std::ranges::find(trace, kind, &Effect::kind);
  return found == trace.end() ? nullptr : &*found;
}

Lives::Lives(const System& system) {
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      if (client.maker == &kCodeMaker && !application.is_guess) made_at_.emplace(client.span, &client);
    }
  }
}

bool Lives::MayHappenUnseen(const Application& application, const Client& client,
                            std::initializer_list<Effect::Kind> kinds) const {
  // A flag that was known may be set later by another thread.
  const auto is_skipped = [&](Effect::Kind kind) { return application.skipped.contains(kind); };
  return std::ranges::any_of(kinds, is_skipped) || MayHappenElsewhere(application, client, kinds);
}

bool Lives::MayHappenElsewhere(const Application& application, const Client& client,
                               std::initializer_list<Effect::Kind> kinds) const {
  const auto is_untraced = [&](Effect::Kind kind) { return application.untraced.contains(kind); };
  if (HasAnyEffect(client, {Effect::Kind::kHandedOn}) || is_untraced(Effect::Kind::kHandedOn) ||
      std::ranges::any_of(kinds, is_untraced))
    return true;
  // Where either of two clients may be in a variable, what is done with it is traced on one of them.
  const auto is_its_double = [&](const Client& other) {
    return &other != &client && other.role == client.role && !other.trace.empty() && !client.trace.empty() &&
           (other.span == client.span || AreExclusive(other.trace.front().path, client.trace.front().path)) &&
           HasAnyEffect(other, kinds);
  };
  if (std::ranges::any_of(application.clients, is_its_double)) return true;
  const auto is_entered = [](const Effect& effect) { return effect.IsIn(Frame::Kind::kEntry); };
  if (std::ranges::none_of(client.trace, is_entered)) return false;
  const auto [first, last] = made_at_.equal_range(client.span);
  return std::any_of(first, last,
                     [&](const auto& each) { return each.second != &client && HasAnyEffect(*each.second, kinds); });
}

bool Lives::NeverHappens(const Application& application, const Client& client,
                         std::initializer_list<Effect::Kind> kinds) const {
  return !HasAnyEffect(client, kinds) && !MayHappenUnseen(application, client, kinds);
}

void ForEachOwnProducer(const System& system, const std::function<void(const Application&, const Client&)>& visit) {
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      if (client.role == Role::kProducer && client.maker == &kCodeMaker && !client.trace.empty() &&
          !application.is_guess)
        visit(application, client);
    }
  }
}

}  // namespace kafkalint
