#pragma once

#include <span>
#include <vector>

#include "frameworks/micronaut/beans/attributes.h"

namespace kafkalint::micronaut {

/// A method with a @Topic in a @KafkaListener. Each has consumers of its own.
struct ListeningMethod {
  ClassRef type;
  jvm::Hierarchy method;
  Attributes listener;
  /// Each subscribes anew, so only the last one counts.
  std::vector<Attributes> topics;
  /// Whether Micronaut sees its annotations depends on the release, or on the method's visibility.
  bool is_doubted = false;
};

/// Those of all the classes, whichever conditions hold.
std::vector<ListeningMethod> FindListeningMethods(Context& context, std::span<const ClassRef> classes);
/// Adds the consumer and the listener if the method's bean exists. The code must have run.
void AddListener(Context& context, const ListeningMethod& listening);

}  // namespace kafkalint::micronaut
