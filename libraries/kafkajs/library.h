#pragma once

#include "kafka/library/client_library.h"

namespace kafkalint::kafkajs {

const ClientLibrary& Description();

}  // namespace kafkalint::kafkajs
