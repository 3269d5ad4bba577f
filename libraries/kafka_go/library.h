#pragma once

#include "kafka/library/client_library.h"

namespace kafkalint::kafka_go {

const ClientLibrary& Description();

}  // namespace kafkalint::kafka_go
