#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frameworks/quarkus/catalog/catalog.h"
#include "resolve/settings/naming.h"

// Names as SmallRye Config compares them: a file's key exactly, and a variable with `_` for all but letters and digits.
namespace kafkalint::quarkus {

inline constexpr std::string_view kConnector = "smallrye-kafka";
inline constexpr std::string_view kSharedPrefix = "kafka.";
inline constexpr std::string_view kStreamsPrefix = "kafka-streams.";
inline constexpr std::string_view kConnectorPrefix = "mp.messaging.connector.smallrye-kafka.";
inline constexpr std::string_view kIncomingPrefix = "mp.messaging.incoming.";
inline constexpr std::string_view kOutgoingPrefix = "mp.messaging.outgoing.";

extern const Naming kNaming;

/// The uniform name of the variable that sets a key: lower case, with a dot for each other character.
std::string AsVariableSeesIt(std::string_view key);

struct ProfiledKey {
  std::vector<std::string_view> profiles;
  std::string_view key;
};
/// `%stage,prod.a.b` is `a.b` under two profiles.
ProfiledKey SplitProfiles(std::string_view written);

struct ChannelKey {
  Direction direction = Direction::kIncoming;
  std::string_view channel;
  std::string_view attribute;
};
/// Nothing for a key outside `mp.messaging.incoming` and `mp.messaging.outgoing`.
std::optional<ChannelKey> ParseChannelKey(std::string_view key);
/// With its last dot. A name with dots is quoted.
std::string ChannelPrefix(Direction direction, std::string_view channel);

}  // namespace kafkalint::quarkus
