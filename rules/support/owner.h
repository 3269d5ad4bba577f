#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kafka/catalog/catalog.h"
#include "kafka/catalog/effective.h"
#include "kafka/library/owner.h"
#include "rules/rule.h"

namespace kafkalint {

/// Whose settings a check understands.
enum class Reach : std::uint8_t {
  kConfigDef,  ///< Topics, brokers, and the clients whose settings Kafka's own ConfigDef parses.
  kAll,
};

/// The owners in the system, each at the newest release that it may run on.
const std::vector<Owner>& Owners(const System& system, Reach reach = Reach::kConfigDef);
/// Absent for a client whose library has no catalog.
std::optional<Owner> OwnerOf(const Application& application, const Client& client);

using OwnerCheck = void (*)(const Owner& owner, Findings& findings);
/// Runs `check` on each release that the owner may run on, and keeps the findings that hold in all of them, each at
/// its mildest.
void CheckOwner(const Owner& owner, OwnerCheck check, Findings& findings);
void CheckOwners(const System& system, OwnerCheck check, Findings& findings, Reach reach = Reach::kConfigDef);

/// As CheckOwners, for findings that say that a line does nothing. The finding is dropped where the same line, in
/// another client or under another profile, is a key that its owner has and gets no finding.
/// An error in a client is never dropped.
void CheckIdleLines(const System& system, OwnerCheck check, Findings& findings);

/// "batch.size (16KB)", or the key alone where the value is unknown, empty or too long to show.
std::string KeyAndValue(const Setting& setting);

Diagnostic AtKey(const Setting& setting, Severity severity, std::string message, std::string help);
Diagnostic AtValue(const Setting& setting, Severity severity, std::string message, std::string help);
/// A finding at the first of these that a line sets, else at the owner. The others are its related places.
Diagnostic AtSettings(const Owner& owner, const std::vector<const Effective*>& parts, Severity severity,
                      std::string message, std::string help);

Severity SeverityOf(Consequence consequence);
/// "batch.sise is not a setting of the producer, so it is ignored", with a fix where another key was meant.
Diagnostic AtKey(const Owner& owner, const KeyFault& fault);
/// "acks (2) is none of ..., so the producer cannot be created", with a fix where one value was meant.
Diagnostic AtValue(const ValueFault& fault);

/// What the owner's library answers to one of its SettingChecks; nothing where it lacks that check.
template <typename Faults>
Faults Ask(const Owner& owner, Faults (*SettingChecks::*check)(const Owner&)) {
  const auto answer = owner.library().checks.*check;
  return answer != nullptr ? answer(owner) : Faults();
}

}  // namespace kafkalint
