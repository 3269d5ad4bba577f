#pragma once

#include "kafka/library/client_library.h"

namespace kafkalint::java_client {

const ClientLibrary& Description();

}  // namespace kafkalint::java_client
