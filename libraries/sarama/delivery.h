#pragma once

#include "kafka/library/delivery.h"

namespace kafkalint::sarama {

std::vector<Reports> ChannelsOf(const Client& producer);
BatchTimer FlushTimerOf(const Client& producer);
AutoCommit AutoCommitOf(const Client& consumer);

}  // namespace kafkalint::sarama
