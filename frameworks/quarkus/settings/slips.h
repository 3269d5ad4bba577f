#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "frameworks/quarkus/catalog/catalog.h"

// What a key that nothing reads was most likely meant to be.
namespace kafkalint::quarkus {

/// The key of a consumer or a producer that it is a slip for.
std::optional<std::string> NearestKafkaKey(std::string_view key);
std::optional<std::string> NearestAttribute(std::string_view key, Direction direction);
/// Without levels that other frameworks have, as in `properties.linger.ms` or `consumer.group-id`.
std::optional<std::string> KeyBelowForeignLevel(std::string_view key);
/// The Kafka key of several words that its last elements spell, as `app.consumer.maxPollRecords` does.
std::optional<std::string> KafkaKeyAtEnd(std::string_view key);

}  // namespace kafkalint::quarkus
