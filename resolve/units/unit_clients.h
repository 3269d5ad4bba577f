#pragma once

#include <string>
#include <string_view>

#include "kafka/library/client_library.h"
#include "resolve/code/call.h"
#include "resolve/code/tracer.h"

// Clients, subscriptions, sends and topics, for the rows of any library in a language of units.
namespace kafkalint {

/// By the last word of a class's or a function's name: "Producer", "Consumer", or anything else for an admin client.
Role RoleByName(std::string_view name);

/// An object that is a new client with a copy of the settings. The library gets the version that the project pins.
Datum NewUnitClient(Call& call, std::string api, Role role, const ClientLibrary& library, const Datum& settings);
/// `topics` is a name or a list; a name that starts with '^' is a pattern.
Datum SubscribeTo(Call& call, const Datum& consumer, const Datum& topics);
Datum SubscribeToPattern(Call& call, const Datum& consumer, const Datum& pattern);
Datum NewTopicPartition(Call& call, const Datum& topic, const Datum& partition);
Datum AssignTo(Call& call, const Datum& consumer, const Datum& partitions);
/// An unassigned key or partition, like a partition of -1, is none.
Datum SendTo(Call& call, const Datum& producer, const Datum& topic, Datum partition, const Datum& key,
             Completion completion, std::vector<Payload> payloads = {});
/// Declares a topic. A count that is unassigned, -1 or 0 is left to the broker.
Datum DeclareTopic(Call& call, const Datum& name, const Datum& partitions, const Datum& replicas, const Datum& configs);

}  // namespace kafkalint
