#pragma once

#include <vector>

#include "kafka/library/owner.h"

// What KafkaJS refuses or ignores. It checks no option's name, so a wrong one is only ever ignored.
namespace kafkalint::kafkajs {

std::vector<KeyFault> UnknownKeys(const Owner& owner);
std::vector<KeyFault> MisplacedKeys(const Owner& owner);
std::vector<KeyFault> OutdatedKeys(const Owner& owner);
IdleSettings IdleSettingsOf(const Owner& owner);

std::vector<ValueFault> InvalidValues(const Owner& owner);
std::vector<ValueFault> MisreadValues(const Owner& owner);
std::vector<Constraint> Constraints(const Owner& owner);
std::vector<IdempotenceObstacle> IdempotenceObstacles(const Owner& owner);
std::vector<MissingKey> MissingKeys(const Owner& owner);

}  // namespace kafkalint::kafkajs
