#pragma once

#include <climits>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/settings.h"
#include "model/span.h"
#include "model/version.h"

namespace kafkalint {

/// Each has a start script of its own; see docs/broker-images.md.
enum class ImageFamily : std::uint8_t {
  kOther,
  kApache,
  kConfluent,
  kConfluentLocal,
  kBitnami,
  kWurstmeister,
  kDebezium,
  kStrimzi,  ///< Only the operator configures it, so it makes no setting of a variable.
  kConfluentConnect,
  kDebeziumConnect,
};

/// The Kafka releases that a tag may stand for.
struct TagReleases {
  Version oldest;
  Version newest = {INT_MAX};

  bool AllFrom(Version release) const { return oldest >= release; }
  bool AllBefore(Version release) const { return newest < release; }
};

/// A variable that is meant for the broker, and that its image passes over.
struct IgnoredVariable {
  enum class Reason : std::uint8_t {
    kLacksPrefix,  ///< Bitnami's image wants KAFKA_CFG_.
    kHasAlias,     ///< Bitnami's image replaces it by the variable without CFG_, which is at `winner`.
    kHasFile,      ///< Bitnami's image takes the mounted file alone.
    kNoTopics,     ///< The image has no KAFKA_CREATE_TOPICS.
  };

  Reason reason = Reason::kLacksPrefix;
  Setting variable;
  /// The setting that it is meant to be, if any.
  std::string key;
  Span winner;
};

/// What the start script of a published image is given.
struct ImageStart {
  ImageFamily family = ImageFamily::kOther;
  /// Without registry and owner, such as "cp-kafka".
  std::string name;
  std::string tag;
  TagReleases releases;
  /// The container's, after the script has applied its aliases and defaults.
  Settings variables;
  /// A file of settings is mounted where the script looks for one.
  bool has_file = false;
  /// The first variable for which Apache's image drops its own file of settings.
  Span replaces_defaults;
  std::vector<IgnoredVariable> ignored;

  /// The variable is certain to hold some text.
  bool Has(std::string_view variable) const;
  /// It is certain not to be set at all.
  bool Omits(std::string_view variable) const;
  /// It is certain to be unset or empty.
  bool Lacks(std::string_view variable) const;
  /// Unknown where it is not set.
  Value Get(std::string_view variable) const;
};

}  // namespace kafkalint
