#pragma once

#include "frameworks/spring/settings/stream_bindings.h"
#include "model/client.h"

namespace kafkalint {

/// What a binder hands to the client of this role that it makes for a binding.
Settings BindingSettings(SpringEnvironment& environment, const Binding& binding, Role role);

}  // namespace kafkalint
