#pragma once

#include "model/infrastructure.h"
#include "resolve/platform/kubernetes/manifests.h"

namespace kafkalint {

/// A HorizontalPodAutoscaler, or KEDA's ScaledObject.
bool IsScaler(const Manifest& manifest);

/// Gives the workload the scaler's range, and the groups and caps of its Kafka triggers.
void ApplyScaler(const Manifest& scaler, Workload& workload);

}  // namespace kafkalint
