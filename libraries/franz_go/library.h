#pragma once

#include "kafka/library/client_library.h"

namespace kafkalint::franz_go {

const ClientLibrary& Description();

}  // namespace kafkalint::franz_go
