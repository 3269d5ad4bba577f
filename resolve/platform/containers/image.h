#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "kafka/broker/image_start.h"
#include "model/version.h"

namespace kafkalint {

struct Image {
  /// Without registry, owner and tag.
  std::string name;
  /// "latest" where the reference has neither a tag nor a digest.
  std::string tag;
  ImageFamily family = ImageFamily::kOther;
  /// The Apache Kafka release inside, where the tag tells.
  std::optional<Version> kafka_version;
  /// What is known of that release, also where the tag moves on.
  TagReleases releases;
  /// It is the maker's own, and not somebody's image of the same name, which may bring variables or another script.
  bool is_original = false;
  /// A well-known product, and so none of the repository's own programs.
  bool third_party = false;
};

Image ParseImage(std::string_view reference);

}  // namespace kafkalint
