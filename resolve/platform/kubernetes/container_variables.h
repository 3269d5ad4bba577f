#pragma once

#include "model/document.h"
#include "model/settings.h"
#include "resolve/platform/kubernetes/manifests.h"
#include "resolve/platform/kubernetes/pod_kinds.h"

namespace kafkalint {

/// The variables of one of a pod's containers: the platform's, those of `envFrom`, and those of `env`.
Settings ContainerVariables(const Pod& pod, const Node& container, const Manifest& manifest,
                            const ManifestIndex& index);

/// Kubernetes puts an earlier variable in place of `$(NAME)`, and one dollar sign in place of two.
Value WithReferences(Value value, const Settings& variables);

/// Unknown where the text only names a secret, which a webhook or a plug-in puts in its place.
Value UnlessSecretReference(Value value);

}  // namespace kafkalint
