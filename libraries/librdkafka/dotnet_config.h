#pragma once

#include <span>
#include <string_view>

#include "model/client.h"
#include "resolve/code/call.h"

// Confluent.Kafka for .NET. Its classes of settings are views of one dictionary, so each is a "Map" of librdkafka's
// keys, and only the datum's type tells them apart.

namespace kafkalint::librdkafka {

std::span<const ApiRow> DotnetConfigRows();

/// An empty one of a class such as "ConsumerConfig".
Datum NewDotnetConfig(Call& call, std::string_view type);

/// A "Consumer", a "Producer" or an "AdminClient", in the version that the program's project is built with.
Datum NewDotnetClient(Call& call, Role role, const Datum& config);

/// As `new ConsumerBuilder<K, V>(config)`, with the call's type arguments, and as its `Build()`.
Datum NewDotnetBuilder(Call& call, Role role, const Datum& config);
Datum BuildDotnetClient(Call& call, const Object& builder);

/// That of Confluent.Kafka, where the projects tell it.
std::optional<Version> DotnetVersion(Call& call);

}  // namespace kafkalint::librdkafka
