#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/framework.h"

// What general rules ask of Spring; see FrameworkAdvice.
namespace kafkalint::spring {

std::optional<Change> MoveSetting(const Application& application, const Client& client, const Setting& setting,
                                  std::optional<Role> role);
std::optional<Change> AddConsumerSetting(const System& system, const Application& application, const Client& client,
                                         std::string_view key, std::string value);
Diagnostic DescribeRefusal(const RefusedProperty& refused);
bool SharesTransactionPrefix(const Application& application);

}  // namespace kafkalint::spring
