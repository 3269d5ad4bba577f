#pragma once

#include "kafka/library/client_library.h"

namespace kafkalint::reactor_kafka {

const ClientLibrary& Description();

}  // namespace kafkalint::reactor_kafka
