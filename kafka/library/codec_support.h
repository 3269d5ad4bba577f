#pragma once

#include <optional>
#include <string_view>

#include "model/version.h"

namespace kafkalint {

/// How some releases of a library come by a codec. A release without a row for a codec is not judged.
struct CodecSupport {
  std::string_view codec;
  Version since;
  /// The first release for which the row no longer holds.
  std::optional<Version> until;
  /// Any of these, with '|' between them, and the usual one first. Empty where these releases cannot have the codec.
  std::string_view packages;
  /// Where the package is of no use until the program assigns it to this.
  std::string_view registry;

  bool Covers(Version release) const { return release >= since && (!until || release < *until); }
};

}  // namespace kafkalint
