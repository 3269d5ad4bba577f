#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/framework.h"

// See FrameworkAdvice.
namespace kafkalint::quarkus {

std::optional<Change> AddChannelSetting(const System& system, const Application& application, const Client& client,
                                        std::string_view key, std::string value);
Diagnostic DescribeRefusal(const RefusedProperty& refused);
Diagnostic DescribeUnwired(const UnwiredChannel& fault);

}  // namespace kafkalint::quarkus
