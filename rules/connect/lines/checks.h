#pragma once

#include "rules/rule.h"

// What the rules on settings say of the lines of workers and connectors.
namespace kafkalint {

/// For ineffective-setting: a line that does not reach the client or the converter that it is meant for.
void CheckConnectPrefixes(const System& system, Findings& findings);
/// For unknown-setting.
void CheckConnectorSlips(const System& system, Findings& findings);
/// For removed-setting.
void CheckRemovedConnectorKeys(const System& system, Findings& findings);

}  // namespace kafkalint
