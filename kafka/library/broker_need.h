#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/client.h"
#include "model/version.h"

namespace kafkalint {

/// Something that a client may do, and the oldest broker with which it works.
struct BrokerNeed {
  enum class Kind : std::uint8_t {
    kAlways,      ///< Any client of the library.
    kSetting,     ///< A client of `role` that sets `key`, to `value` where that is not empty.
    kShareGroup,  ///< A consumer in a share group.
  };

  Kind kind = Kind::kSetting;
  Role role = Role::kConsumer;
  std::string_view key;
  std::string_view value;
  /// The first release of the library that has this need.
  Version since;
  Version broker;
  /// From this release on, a broker that is older than `broker` can be told to offer the consumer group protocol.
  std::optional<Version> preview;
  /// False where the client runs on.
  bool fails = true;
  /// What happens on an older broker.
  std::string_view outcome;
  /// What to do other than upgrading the brokers.
  std::string_view remedy;
};

}  // namespace kafkalint
