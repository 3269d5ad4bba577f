#pragma once

#include "frameworks/quarkus/channels/channels.h"

namespace kafkalint::quarkus {

/// Whether Quarkus calls the method on the event loop that brings the records, and not on a worker thread.
bool RunsOnEventLoop(jvm::ClassPath& program, Config& config, const ChannelEnd& end);
/// With `concurrency` the channel's copies are called `name$1` and so on, and that is their default topic too.
bool ReadsNamesOfCopies(const Config& config, const Channel& channel);
/// Adds a listener for each incoming channel that has a client and may be read.
void AddListeners(jvm::JvmEvaluator& run, Config& config, const Messaging& messaging);

}  // namespace kafkalint::quarkus
