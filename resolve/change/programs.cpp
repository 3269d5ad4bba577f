#include "resolve/change/programs.h"

#include <set>

#include "model/text.h"
#include "resolve/change/pairing.h"

namespace kafkalint {
namespace {

void AddNames(const Listener& listener, std::set<std::string>& names) {
  if (listener.pattern) {
    names.insert(listener.pattern->text);
    return;
  }
  for (const TopicRef& topic : listener.topics) {
    if (topic.name.certainty != Certainty::kUnknown) names.insert(topic.name.text);
  }
}

std::string TopicsRead(std::span<const Listener> listeners) {
  std::set<std::string> names;
  for (const Listener& listener : listeners) AddNames(listener, names);
  return Join(std::vector(names.begin(), names.end()), ",");
}

std::vector<Counterparts<Listener>> PairListeners(const Application& before, const Application& after,
                                                  const KeyParts& parts) {
  const auto topics = [](const Listener& one) { return TopicsRead({&one, 1}); };
  const auto group = [](const Listener& one) { return one.group ? one.group->text : ""; };
  Pairing<Listener> pairing(before.listeners, after.listeners);
  pairing.By([&](const Listener& one, bool) { return KeyOf("=", one.name, topics(one), group(one)); });
  pairing.By([&](const Listener& one, bool) { return KeyOf(topics(one), group(one)); });
  pairing.By([&](const Listener& one, bool) { return KeyOf(topics(one), one.name); });
  pairing.RequireUnique();
  pairing.By([&](const Listener& one, bool) { return KeyOf(group(one), one.name); });
  pairing.By(
      [&](const Listener& one, bool is_earlier) { return KeyOf(parts.Line(one.span, is_earlier), topics(one)); });
  pairing.By([&](const Listener& one, bool) { return topics(one); });
  pairing.By([&](const Listener& one, bool) { return one.name; });
  pairing.By([&](const Listener& one, bool is_earlier) { return parts.Line(one.span, is_earlier); });
  pairing.By([&](const Listener& one, bool) { return group(one); });
  return std::move(pairing).Finish();
}

std::vector<Counterparts<Client>> PairClients(const Application& before, const Application& after,
                                              const KeyParts& parts) {
  const auto role = [](const Client& one) { return std::string(RoleName(one.role)); };
  const auto group = [](const Client& one) {
    const Setting* id = one.settings.Find("group.id");
    return id != nullptr ? id->value.text : "";
  };
  Pairing<Client> pairing(before.clients, after.clients);
  pairing.By([&](const Client& one, bool) { return KeyOf(role(one), one.name, group(one)); });
  pairing.By([&](const Client& one, bool) { return KeyOf(role(one), one.name); });
  pairing.RequireUnique();
  pairing.By([&](const Client& one, bool is_earlier) { return KeyOf(parts.Line(one.span, is_earlier), role(one)); });
  pairing.By([&](const Client& one, bool) { return KeyOf(group(one), role(one)); });
  pairing.By([&](const Client& one, bool) { return one.usage == Usage::kUnused ? "" : role(one); });
  return std::move(pairing).Finish();
}

Span FirstPlaceOf(const Application& application) {
  if (!application.listeners.empty()) return application.listeners[0].span;
  return application.clients.empty() ? Span() : application.clients[0].span;
}

}  // namespace

std::vector<ProgramTransition> PairPrograms(const System& earlier, const System& system, const Moves& moves) {
  const KeyParts parts(moves);
  using One = const Application&;
  const auto folder = [&](One one, bool is_earlier) { return "/" + parts.Path(one.folder, is_earlier); };
  const auto program = [&](One one, bool is_earlier) {
    return KeyOf(folder(one, is_earlier), one.name.empty() ? "" : parts.Path(one.name, is_earlier));
  };
  const auto profiles = [](One one) { return Join(one.profiles, ","); };
  const auto environment = [&](One one, bool is_earlier) {
    return one.workload != nullptr ? "@" + parts.Environment(one.workload->environment, is_earlier) : "";
  };
  const auto workload = [](One one) { return one.workload != nullptr ? "@" + one.workload->name : ""; };
  const auto run = [&](One one, bool is_earlier) {
    return KeyOf(folder(one, is_earlier), profiles(one), environment(one, is_earlier), workload(one));
  };
  Pairing<Application> pairing(earlier.applications, system.applications);
  pairing.By([&](One one, bool old) { return KeyOf(program(one, old), run(one, old), one.is_guess ? "?" : ""); });
  pairing.RequireUnique();
  pairing.By([&](One one, bool old) { return KeyOf(environment(one, old), workload(one), program(one, old)); });
  pairing.By([&](One one, bool old) { return KeyOf(environment(one, old), profiles(one), program(one, old)); });
  // The program has another name.
  pairing.By([&](One one, bool old) { return KeyOf(parts.Line(FirstPlaceOf(one), old), run(one, old)); });
  pairing.By([&](One one, bool old) { return KeyOf(TopicsRead(one.listeners), run(one, old)); });
  pairing.By([&](One one, bool old) { return KeyOf(environment(one, old), workload(one), profiles(one)); });
  const std::size_t firm = pairing.paired();
  pairing.By([&](One one, bool old) { return KeyOf(program(one, old), profiles(one), workload(one)); });
  pairing.By([&](One one, bool old) { return KeyOf(program(one, old), profiles(one)); });
  pairing.By([&](One one, bool) { return KeyOf(one.module_name, one.name, profiles(one), workload(one)); });

  std::vector<ProgramTransition> programs;
  for (const Counterparts<Application>& pair : std::move(pairing).Finish()) {
    ProgramTransition& next = programs.emplace_back(ProgramTransition{pair});
    if (!pair.Stays()) continue;
    next.is_firm = programs.size() <= firm && !pair.before->is_guess && !pair.after->is_guess;
    next.clients = PairClients(*pair.before, *pair.after, parts);
    next.listeners = PairListeners(*pair.before, *pair.after, parts);
  }
  return programs;
}

}  // namespace kafkalint
