#pragma once

#include "model/application.h"
#include "model/document.h"
#include "model/infrastructure.h"
#include "resolve/settings/property_source.h"
#include "resolve/settings/relaxed_naming.h"

// The sources of properties that the JVM's frameworks have in common. Each framework stacks them in its own order.
namespace kafkalint {

/// Nested keys are joined by dots, and list items are `key[0]`. YAML's scalars are read as SnakeYAML types them.
PropertySource FlattenDocument(const Node& root, Syntax syntax, const Naming& naming = kRelaxedNaming);

PropertySource VariablesOf(const Workload& workload, const Naming& naming);
/// Each `-Dkey=value` in its command and in its variables for the JVM's options.
PropertySource JvmOptionsOf(const Workload& workload, const Naming& naming);
/// Each `--key=value` in its command.
PropertySource ArgumentsOf(const Workload& workload, const Naming& naming);

/// Variables from outside the repository say where to connect and as whom. They hardly tune a client, so its other
/// defaults hold.
void NarrowGapOfVariables(Application& application);

}  // namespace kafkalint
