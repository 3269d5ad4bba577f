#pragma once

#include <string_view>
#include <vector>

#include "frameworks/spring/beans/context.h"

namespace kafkalint {

/// The `api` of the record that a recoverer's destination resolver is run on.
inline constexpr std::string_view kFailedRecord = "FailedRecord";

/// Where a DeadLetterPublishingRecoverer writes, for each of the listener's topics. It checks that the partition exists
/// only where the handler `lends_consumer` to it.
std::vector<DeadLetters> ReadDeadLetters(SpringContext& context, const Object& recoverer, const Listener& listener,
                                         bool lends_consumer);

}  // namespace kafkalint
