#pragma once

#include <optional>
#include <string_view>

#include "kafka/refusal.h"
#include "model/framework.h"
#include "rules/support/security.h"

// Fixes that several rules offer. Each is absent where no line can be told to take it.
namespace kafkalint {

/// Null unless a framework configures the client from its own properties.
const FrameworkAdvice* AdviceForOwn(const Client& client);

/// Gives a line of `settings` another key, unless that is set already. It brings a dead setting to life, so is unsafe.
std::optional<Fix> RenameFix(const Settings& settings, const Setting& setting, std::string_view key);

/// Writes the value that was meant, where it stands at its key. Safe where the old one stops the program and the new
/// one is no guess.
std::optional<Fix> ValueFix(const Setting& setting, const Refusal& refusal, Severity severity);

/// Moves a line of one of a framework's own clients to the section of another role, or with none to the common one.
std::optional<Fix> SectionFix(const Owner& owner, const Setting& setting, std::optional<Role> role);
/// Moves the peer's security settings to where all of the framework's own clients get them.
std::optional<Fix> ShareSecurityFix(const Owner& admin, const AdminGap& gap);

}  // namespace kafkalint
