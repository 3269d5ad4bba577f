#pragma once

#include <string_view>
#include <vector>

#include "kafka/catalog/effective.h"
#include "libraries/librdkafka/library.h"
#include "libraries/librdkafka/properties.h"
#include "model/client.h"

// What the lines of a librdkafka client come to.
namespace kafkalint::librdkafka {

/// Null where the wrapper takes the key for itself, or that release rejects it.
const Property* PropertyOf(const Client& client, const Setting& setting, Version release);

/// The client's own lines and those of its topic handles.
std::vector<const Setting*> AllLines(const Client& client);

/// The lines among `settings` that set the property under any of its names, in order.
std::vector<const Setting*> LinesSetting(const Client& client, const Settings& settings, const Property& property,
                                         Version release);

/// Whether the wrapper sets the lines in an order of its own, so that it cannot be told which of two counts.
bool ReordersLines(const Client& client);

/// The first line of a default topic conf that replaces the one on which this line of topic scope was set, or null.
const Setting* ReplacingTopicConf(const Client& client, const Setting& setting, Version release);

/// The value of a property, by any of its names, in `settings`: the client's own, or those of one of its topics.
Effective LibrdkafkaValue(const Client& client, const Settings& settings, std::string_view key, Version release);

}  // namespace kafkalint::librdkafka
