#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kafka/broker/image_start.h"

namespace kafkalint {

/// A reason for which an image's start script exits.
struct StartRefusal {
  /// The variable to set, change or remove.
  std::string variable;
  /// The variable that makes the script ask for it, if any.
  std::string_view cause;
  /// What the image does, such as "needs CLUSTER_ID in KRaft mode".
  std::string problem;
  std::string remedy;
  /// Kafka's own checks of its listeners and roles may find the same fault.
  bool kafka_too = false;
};

std::vector<StartRefusal> FindStartRefusals(const ImageStart& start);

/// The part of that for Bitnami's image.
std::vector<StartRefusal> FindBitnamiRefusals(const ImageStart& start);

}  // namespace kafkalint
