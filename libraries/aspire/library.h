#pragma once

#include "resolve/code/client_api.h"

namespace kafkalint::aspire {

extern const ClientApi kApi;

}  // namespace kafkalint::aspire
