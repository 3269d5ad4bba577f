#pragma once

#include <memory>
#include <string>

#include "model/document.h"
#include "model/settings.h"
#include "resolve/platform/containers/compose_node.h"

namespace kafkalint {

/// What one compose file is read with.
struct ComposeScope {
  /// Relative paths start here, which for an override file is not its own folder.
  std::string folder;
  std::shared_ptr<const Settings> variables;

  /// A scalar, interpolated.
  Value ValueOf(const Node& scalar) const;
  /// From the root of the analysis. Unknown where it leads out of it.
  Value PathOf(Value path) const;
};

/// The parts of a service that matter to Kafka, in whichever syntax they are written. `extends` is not applied.
ComposeNode ReadComposeService(const Node& service, const ComposeScope& scope);

/// An entry of the top-level `configs` or `secrets`, with its `file` where it has one.
ComposeNode ReadComposeConfig(const Node& config, const ComposeScope& scope);

}  // namespace kafkalint
