#pragma once

#include <string>
#include <vector>

#include "kafka/library/owner.h"

// What librdkafka and its wrappers find wrong with settings.
namespace kafkalint::librdkafka {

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

/// What comes of a line that rd_kafka_conf_set rejects: "the producer cannot be created".
std::string RejectionOutcome(const Owner& owner, const Setting& setting);

/// The keys that a rejected one was most likely meant to be: a near spelling, or librdkafka's names for a Java key.
std::vector<std::string> IntendedKeys(const Owner& owner, const Setting& setting);

}  // namespace kafkalint::librdkafka
