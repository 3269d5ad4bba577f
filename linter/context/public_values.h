#pragma once

#include "linter/secrets/secrets.h"
#include "model/client.h"
#include "model/infrastructure.h"

// A facts file leaves its repository, so it holds only values that are known to be about Kafka and not secret. Any
// other value becomes unknown.
namespace kafkalint {

/// For a value that is marked as secret, or that holds a password in an address.
void HideIfSecret(Value& value);
/// Keeps the values of the keys that Kafka or the library has.
void KeepPublic(Role role, const Library& library, Settings& settings);
/// Keeps numbers, and the variables and options whose names speak of Kafka.
void KeepPublic(const Secrets& secrets, Workload& workload);

}  // namespace kafkalint
