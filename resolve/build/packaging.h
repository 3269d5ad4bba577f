#pragma once

#include <deque>
#include <span>

#include "model/loader.h"
#include "model/module.h"
#include "resolve/build/build_facts.h"

namespace kafkalint {

/// Makes each program count once, though other modules have it on their class path. A module that starts nothing (a
/// coverage report, a distribution, a suite of tests) loses its `libraries`. One that packages another's program gets
/// `packages` or `runs_as`. `builds` is in the order of `modules`.
void SettlePrograms(Loader& loader, std::span<const BuildFacts> builds, std::deque<Module>& modules);

}  // namespace kafkalint
