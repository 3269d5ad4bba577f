#pragma once

#include <string>
#include <string_view>

#include "model/document.h"
#include "model/system.h"
#include "resolve/platform/inventory.h"

namespace kafkalint {

Connector MakeConnector(std::string name, Span span, Settings settings, EnvironmentName environment);

/// Adds a worker, and for a distributed one the three topics that it creates where they do not exist. Its keys are set
/// by variables where `variable_prefix` is not empty.
void AddWorker(ConnectWorker worker, std::string_view variable_prefix, Inventory& inventory);

/// Reads a worker's properties, or a connector's JSON, YAML or properties. False where the document is neither.
bool ReadConnectFile(std::string_view path, const Node& root, Inventory& inventory);

/// Adds the workers, and each connector with an application for its tasks. A sink's are the members of its group.
void AddConnectors(Inventory& inventory, System& system);

}  // namespace kafkalint
