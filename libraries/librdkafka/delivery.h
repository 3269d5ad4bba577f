#pragma once

#include "kafka/library/delivery.h"
#include "libraries/librdkafka/library.h"

namespace kafkalint::librdkafka {

SendingBehaviour SendingOf(Wrapper wrapper);
ReadingBehaviour ReadingOf(Wrapper wrapper);

}  // namespace kafkalint::librdkafka
