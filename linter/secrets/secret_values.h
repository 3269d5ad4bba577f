#pragma once

#include <span>

#include "linter/analysis.h"
#include "model/diagnostic.h"

// A value is a secret for where it came from, whatever key it has now.
namespace kafkalint {

/// Sets `is_secret` on each setting whose value is, or was made of, what a secret's key or a Kubernetes Secret holds.
void MarkSecretValues(Project& project);

/// Takes out of the findings' words what they repeat of a secret at one of their places.
void RedactSecrets(const Project& project, std::span<Diagnostic> findings);

}  // namespace kafkalint
