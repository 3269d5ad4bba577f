#pragma once

#include <optional>
#include <string_view>

#include "model/module.h"
#include "model/version.h"

namespace kafkalint::micronaut {

inline constexpr std::string_view kKafkaModuleGroup = "io.micronaut.kafka";

/// The kafka-clients that a release of Micronaut manages, and that a release of Micronaut Kafka brings.
std::optional<Version> KafkaOfPlatform(Version platform);
std::optional<Version> KafkaOfModule(Version module);

/// Which release of Micronaut Kafka a module has.
class KafkaRelease {
 public:
  explicit KafkaRelease(const Module& module);

  /// One that cannot be told counts as a current one.
  bool Since(int major, int minor) const { return !version_ || *version_ >= Version{major, minor}; }
  /// It is newer than those in the catalog, so what they refuse or drop, it may not.
  bool IsBeyondCatalog() const { return is_beyond_; }

 private:
  std::optional<Version> version_;
  bool is_beyond_ = false;
};

}  // namespace kafkalint::micronaut
