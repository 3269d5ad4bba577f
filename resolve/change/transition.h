#pragma once

#include "model/transition.h"

namespace kafkalint {

/// Pairs the parts of `transition.earlier` with those of the system, which then refers to the transition.
void LinkTransition(System& system, Transition& transition);

}  // namespace kafkalint
