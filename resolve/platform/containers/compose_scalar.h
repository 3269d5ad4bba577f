#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kafkalint {

/// What a container gets for a YAML scalar without quotes. Compose reads a number or a boolean and prints it again, so
/// `3.0` is "3", `1_000` is "1000" and `010` is "8". Nothing for a date, which it prints in several ways.
std::optional<std::string> ReprintedByCompose(std::string_view plain);

}  // namespace kafkalint
