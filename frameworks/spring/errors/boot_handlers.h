#pragma once

#include <optional>

#include "frameworks/spring/beans/context.h"

namespace kafkalint {

/// As Boot's configurer gives a container factory the only error handler, processor and transaction manager bean.
void ConfigureErrorHandling(SpringContext& context, Object& container_factory);
/// The one that Boot makes where `transaction-id-prefix` is set. Unknown where an unread source may set that.
std::optional<Datum> BootTransactionManager(SpringContext& context);

}  // namespace kafkalint
