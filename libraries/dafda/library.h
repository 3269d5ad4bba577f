#pragma once

#include "resolve/code/client_api.h"

namespace kafkalint::dafda {

extern const ClientApi kApi;

}  // namespace kafkalint::dafda
