#pragma once

#include "resolve/code/client_api.h"

// NestJS: its modules and injection, `@nestjs/config`, and the Kafka transport, which makes KafkaJS's clients.
namespace kafkalint::nestjs {

extern const ClientApi kApi;

}  // namespace kafkalint::nestjs
