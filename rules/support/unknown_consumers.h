#pragma once

#include <cstddef>
#include <vector>

#include "model/system.h"

namespace kafkalint {

struct UnknownConsumer {
  const Listener* listener = nullptr;
  /// The value that is not known. Null for the other of the two, and for a list of topics that is missing.
  const Value* group = nullptr;
  const Value* topic = nullptr;
};

struct ConsumerCount {
  std::size_t all = 0;
  /// Those whose group or topic neither the files nor kafkalint.toml give, in some way that they run.
  std::vector<UnknownConsumer> unknown;
};

/// A consumer counts once, whatever the number of profiles and deployments.
ConsumerCount CountConsumers(const System& system);

}  // namespace kafkalint
