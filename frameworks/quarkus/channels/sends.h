#pragma once

#include "frameworks/quarkus/channels/channels.h"

namespace kafkalint::quarkus {

/// Records that code sends through an end of a channel that has a client. `item` is unassigned where it was not seen.
void AddSend(jvm::JvmEvaluator& run, Config& config, const Channel& channel, const ChannelEnd& end, Span where,
             const Datum& item);
/// Adds a send for each end that no call was seen to use, such as an @Outgoing method.
void AddRemainingSends(jvm::JvmEvaluator& run, Config& config, const Messaging& messaging);

}  // namespace kafkalint::quarkus
