#pragma once

#include <functional>
#include <string_view>

#include "libraries/kafkajs/options.h"
#include "model/client.h"
#include "resolve/code/call.h"

// KafkaJS's clients, for its own rows, for a framework that makes them, and for a library that imitates its calls.
// Options are a Map, an unknown, or a null or unassigned datum for none.
namespace kafkalint::kafkajs {

/// As `new Kafka(client_options)`, and then `consumer(options)`, `producer(options)` or `admin(options)`.
/// Any unknown name is reported in the options that are written within the call's span; in others only a likely slip.
Datum NewClient(Call& call, Role role, const Datum& client_options, const Datum& options);
/// Adds the options of `subscribe`, `run` or `send` to the client's settings.
void AddOptions(Call& call, const Datum& client, Site site, const Datum& options);

/// Adds a name, a "Pattern" or a list of them to what the consumer reads.
void AddTopics(Call& call, const Datum& consumer, const Datum& topics);
/// As `consumer.run`: gives `handle` each record in turn, and commits it when that returns.
void ForEachRecord(Call& call, const Datum& consumer, const std::function<void(const Datum& record)>& handle);
/// As `producer.send({topic, messages})`. A message is a Map that may have `key` and `partition`.
Datum SendMessages(Call& call, const Datum& producer, const Datum& topic, const Datum& messages);

/// A property of an object of options. Unassigned where it is absent, null or undefined.
Datum OptionIn(const Datum& options, std::string_view name);

/// What `new Kafka(options)` keeps for its clients, and a client that is made of that.
Datum CommonOptions(Call& call, const Datum& options);
Datum NewClientWith(Call& call, Role role, const Datum& common, const Datum& options);
/// The type of its object, for the rows.
std::string ApiOf(Role role);

}  // namespace kafkalint::kafkajs
