#pragma once

#include "model/transition.h"

namespace kafkalint {

/// Fills the transition's topics, once its programs are paired. Each topic whose count changes is told what it was.
void PairTopics(System& system, Transition& transition);

}  // namespace kafkalint
