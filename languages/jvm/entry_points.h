#pragma once

#include <set>
#include <span>

#include "languages/jvm/evaluator.h"
#include "model/application.h"

namespace kafkalint::jvm {

/// A class's `main`, if it has one.
const Function* MainOf(ClassRef type);

struct Receiver {
  ClassRef type;
  /// Null where only static functions can run.
  Object* instance = nullptr;
};

/// Runs the functions that nothing has called yet, as unknown callers would. Known callers go first, so that a
/// helper is run with their values and not with unknowns. Those that are `left_out` run only for a known caller.
void RunRemainingFunctions(JvmEvaluator& run, std::span<const Receiver> receivers,
                           const std::set<const Function*>& left_out = {});

/// Adds what the project's own partitioners and serializers are, and whether it sets JAAS up itself.
void DescribePlugIns(ClassPath& program, Application& application);
/// A consumer is made to be read, so an object that holds one without a subscription gets its `subscribe` run.
void StartHeldConsumers(JvmEvaluator& run);

}  // namespace kafkalint::jvm
