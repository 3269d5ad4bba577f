#pragma once

#include "frameworks/quarkus/channels/channels.h"
#include "model/application.h"

namespace kafkalint::quarkus {

/// The lines that bear on Kafka, with their readers, once the code has run. The application's clients get no further
/// finding for a line that is found to be unread.
FrameworkFacts FactsOf(Config& config, const Messaging& messaging, Application& application);

}  // namespace kafkalint::quarkus
