#pragma once

#include <functional>
#include <optional>

#include "model/system.h"

namespace kafkalint {

struct FaultyFeed {
  const Feed* feed = nullptr;
  /// The link is firm, and no writer of the topic is without the fault.
  bool is_certain = false;
};

/// A send that has the fault however its program is run. Where the link is not firm, all the others must have it too.
std::optional<FaultyFeed> FindFaultyFeed(const FedTopic& topic, const std::function<bool(const Feed&)>& has_fault);

/// Null where it was not found.
const Client* ProducerOf(const Feed& feed);
const Client* ConsumerOf(const FedTopic& topic);

}  // namespace kafkalint
