#pragma once

#include "model/application.h"

namespace kafkalint {

/// Settles what depends on the partitions of the listeners' topics, once those are known: the threads of a listener
/// that stops at that count, and which retry listeners are alike.
void SettleListeners(Application& application);

}  // namespace kafkalint
