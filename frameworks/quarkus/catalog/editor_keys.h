#pragma once

#include "resolve/settings/framework_editing.h"

namespace kafkalint::quarkus {

extern const FrameworkEditing kEditing;

}  // namespace kafkalint::quarkus
