#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "kafka/refusal.h"
#include "libraries/librdkafka/library.h"
#include "model/client.h"
#include "model/settings.h"

// The keys that librdkafka's wrappers take for themselves, so that rd_kafka_conf_set never sees them.
namespace kafkalint::librdkafka {

bool IsWrapperKey(const Client& client, const Setting& setting);
/// Those that this client's wrapper takes and that are known by their whole name.
std::vector<std::string_view> WrapperKeys(const Client& client);

/// Why the wrapper refuses the value of a key of its own.
std::optional<Refusal> CheckWrapperValue(const Client& client, const Setting& setting);

/// What to do about a key that the wrapper takes only from another kind of client.
std::optional<std::string_view> WrapperAdvice(const Client& client, std::string_view key);

/// Whether the program runs on where rd_kafka_conf_set rejects this setting.
bool RunsOnWithout(const Client& client, const Setting& setting);

}  // namespace kafkalint::librdkafka
