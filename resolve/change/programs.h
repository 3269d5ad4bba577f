#pragma once

#include <vector>

#include "model/transition.h"

namespace kafkalint {

/// Each way to run a program with the way that it had, and within them each client and listener.
std::vector<ProgramTransition> PairPrograms(const System& earlier, const System& system, const Moves& moves);

}  // namespace kafkalint
