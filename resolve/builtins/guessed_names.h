#pragma once

#include <functional>
#include <vector>

#include "model/application.h"
#include "model/loader.h"
#include "model/module.h"

// A consumer's topic or group may wait for a variable that nothing is known to set, or have a fallback that unseen
// variables may replace. The names that it would then get are worth showing, but nothing else may rest on a guess.
namespace kafkalint {

using GuessRun = std::function<std::vector<Application>(const Workload&)>;

/// Runs the program as if no unseen variable were set, with each likely file of variables or settings, and with the
/// listeners that a setting turns off. Each result has only the consumers that it names better, with an unknown number
/// of threads. Its profile says what was guessed.
std::vector<Application> GuessNames(Loader& loader, const Module& module, const Application& stated,
                                    const GuessRun& run);

}  // namespace kafkalint
