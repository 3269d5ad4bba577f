#pragma once

#include "model/client.h"
#include "model/framework.h"

namespace kafkalint::quarkus {

extern const Framework kFramework;

/// The connector numbers the ids of its clients by their channel.
inline constexpr Maker kChannelMaker = {.name = "smallrye-kafka",
                                        .completes_settings = true,
                                        .keeps_client_id = false,
                                        .thread_noun = "consumer",
                                        .framework = &kFramework};
inline constexpr Maker kStreamsMaker = {
    .name = "quarkus-streams", .completes_settings = true, .framework = &kFramework};

}  // namespace kafkalint::quarkus
