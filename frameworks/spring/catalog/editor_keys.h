#pragma once

#include "resolve/settings/framework_editing.h"

namespace kafkalint {

/// The names that a Spring property file can hold: Boot's own, and Kafka's keys inside the maps that pass them on.
extern const FrameworkEditing kSpringEditing;

}  // namespace kafkalint
