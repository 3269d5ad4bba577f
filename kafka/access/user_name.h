#pragma once

#include "model/client.h"

namespace kafkalint {

/// The name that a client logs in with by SASL. Unknown where its settings do not show one.
Value UserNameOf(const Client& client);

}  // namespace kafkalint
