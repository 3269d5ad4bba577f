#pragma once

#include <optional>
#include <string>

#include "model/infrastructure.h"
#include "model/version.h"
#include "resolve/settings/property_resolver.h"

namespace kafkalint {

/// The platform that Boot takes a launch to run on, for `spring.config.activate.on-cloud-platform`.
class CloudPlatform {
 public:
  /// Before it is worked out, no document for a platform is active.
  CloudPlatform() = default;
  /// `resolver` has the workload's sources and the documents without a condition.
  CloudPlatform(PropertyResolver& resolver, const Workload* workload, std::optional<Version> boot);

  /// Whether a document's condition on the platform, if it has one, holds. Nothing where that cannot be told.
  std::optional<bool> Activates(const PropertySource& document) const;
  /// The document with each value unknown.
  static PropertySource InDoubt(const PropertySource& document);

 private:
  /// Without dashes and capitals. Empty for no platform, and absent where it is not known.
  std::optional<std::string> name_ = "";
};

}  // namespace kafkalint
