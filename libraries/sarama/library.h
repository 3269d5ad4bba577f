#pragma once

#include "kafka/library/client_library.h"

namespace kafkalint::sarama {

const ClientLibrary& Description();

}  // namespace kafkalint::sarama
