#pragma once

#include <string>
#include <vector>

#include "model/diagnostic.h"
#include "model/transition.h"

// What the rules on changes share.
namespace kafkalint {

/// Consumers that join a group.
struct Joiner {
  const Application* application = nullptr;
  /// Either may be null.
  const Client* client = nullptr;
  const Listener* listener = nullptr;
  Value group;
};

struct JoinerChange {
  Joiner before;
  Joiner after;
};

/// The listeners that are in a group in both states, and the clients whose listeners are not in view.
std::vector<JoinerChange> JoinerChanges(const Transition& transition);

/// The ways to run a program that both states have, in the same place.
std::vector<const ProgramTransition*> FirmPrograms(const Transition& transition);

/// Where the line of the earlier state stands today, or stood.
Span PlaceNow(const Transition& transition, Span earlier);

/// Whether a listener or a send uses the client.
bool HasUses(const Application& application, const Client& client);

/// The application's name, or else its module's.
std::string ProgramTitle(const Application& application);

}  // namespace kafkalint
