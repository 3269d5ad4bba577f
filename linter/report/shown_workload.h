#pragma once

#include "linter/secrets/secrets.h"
#include "model/infrastructure.h"

namespace kafkalint {

/// A copy in which each variable and each word of the command that may hold a secret is masked. Most are not Kafka's
/// own, so more names count as secret than do among settings.
Workload WithoutSecrets(Workload workload, const Secrets& secrets);

}  // namespace kafkalint
