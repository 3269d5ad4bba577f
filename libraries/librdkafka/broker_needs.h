#pragma once

#include "kafka/library/broker_need.h"

namespace kafkalint::librdkafka {

/// The page of broker-too-old says how each is known.
inline constexpr BrokerNeed kBrokerNeeds[] = {
    {.key = "group.protocol",
     .value = "consumer",
     .since = {2, 10},
     .broker = {4, 0},
     .outcome = "the consumer never joins its group",
     .remedy = "set it to classic"},
    {.key = "group.protocol",
     .value = "consumer",
     .since = {2, 4},
     .broker = {4, 0},
     .preview = Version{3, 7},
     .outcome = "the consumer never joins its group",
     .remedy = "set it to classic"},
    {.key = "group.instance.id",
     .broker = {2, 3},
     .fails = false,
     .outcome = "it is ignored, and each restart rebalances the group",
     .remedy = "remove it"},
    {.role = Role::kProducer,
     .key = "compression.type",
     .value = "zstd",
     .broker = {2, 1},
     .fails = false,
     .outcome = "nothing is compressed",
     .remedy = "use lz4"},
    {.role = Role::kProducer,
     .key = "enable.idempotence",
     .value = "true",
     .broker = {0, 11},
     .outcome = "every send fails",
     .remedy = "set it to false"},
    {.role = Role::kProducer,
     .key = "transactional.id",
     .broker = {0, 11},
     .outcome = "no transaction can start",
     .remedy = "send without transactions"},
};

}  // namespace kafkalint::librdkafka
