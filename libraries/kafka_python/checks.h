#pragma once

#include <vector>

#include "kafka/library/owner.h"

// What kafka-python and aiokafka find wrong with their arguments.
namespace kafkalint::kafka_python {

std::vector<KeyFault> UnknownKeys(const Owner& owner);
std::vector<KeyFault> MisplacedKeys(const Owner& owner);
std::vector<KeyFault> OutdatedKeys(const Owner& owner);
std::vector<ValueFault> InvalidValues(const Owner& owner);
std::vector<ValueFault> MisreadValues(const Owner& owner);
std::vector<Constraint> Constraints(const Owner& owner);
std::vector<IdempotenceObstacle> IdempotenceObstacles(const Owner& owner);
std::vector<MissingKey> MissingKeys(const Owner& owner);
IdleSettings IdleSettingsOf(const Owner& owner);

inline constexpr SettingChecks kChecks = {UnknownKeys, MisplacedKeys,        OutdatedKeys, InvalidValues, MisreadValues,
                                          Constraints, IdempotenceObstacles, MissingKeys,  IdleSettingsOf};

}  // namespace kafkalint::kafka_python
