#pragma once

#include <span>

#include "resolve/code/call.h"

namespace kafkalint {

/// Container factories, containers, endpoints and what registers them.
std::span<const ApiRow> ListenerContainerRows();
/// Keeps a setter's value under the setter's name.
Datum StoreSetter(Call& call);

}  // namespace kafkalint
