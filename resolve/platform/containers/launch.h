#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/loader.h"
#include "resolve/platform/containers/container.h"
#include "resolve/platform/containers/image.h"

namespace kafkalint {

/// How a container starts.
struct BrokerLaunch {
  enum class Kind : std::uint8_t {
    kImage,    ///< By the image's own script, unchanged.
    kWrapped,  ///< By the user's command or script, which runs the image's script.
    kDirect,   ///< By the user's command or script, which runs `kafka-server-start` itself.
    kUnknown,  ///< By some other command.
  };

  Kind kind = Kind::kImage;
  /// For an image that a Dockerfile only adds to, the base image.
  Image image;
  /// With those of that Dockerfile. One that the user's script changes is unknown.
  Settings variables;
  /// The user's command, and the text of the mounted scripts that it names.
  std::string script;
  /// What it passes to `kafka-server-start`.
  Settings overrides;
  /// Where the command is.
  Span span;
};

BrokerLaunch LaunchOf(Loader& loader, const ContainerSpec& container);

/// What the image's script is given. Absent unless it is certain that the maker's script runs, on these variables
/// alone.
std::optional<ImageStart> ImageStartOf(const ContainerSpec& container, const BrokerLaunch& launch);

}  // namespace kafkalint
