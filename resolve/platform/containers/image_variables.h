#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/settings.h"
#include "resolve/platform/containers/image.h"

// What the script of each image makes of a container's variables. docs/broker-images.md names the sources.
namespace kafkalint {

/// The variables after the script has applied its aliases, its defaults and its commands.
Settings WithScriptChanges(const Image& image, Settings variables);

/// The key under which the script writes the variable to the broker's file, if it does.
std::optional<std::string> BrokerKeyOf(const Image& image, std::string_view variable);

/// Whether Kafka's or an image's own scripts read this `KAFKA_` variable. Some scripts write it to the file as well.
bool IsForScripts(std::string_view variable);

/// The variable with `KAFKA_CFG_` that Bitnami's script copies this one to, if any.
std::optional<std::string> BitnamiAliasOf(const Image& image, std::string_view variable);

/// `name` is without its prefix. "LOG_RETENTION__X___Y" is "log.retention_x-y", but for some images each underscore is
/// a dot.
std::string KeyOfVariable(ImageFamily family, std::string_view name);

}  // namespace kafkalint
