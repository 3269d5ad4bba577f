#pragma once

#include <span>

#include "resolve/code/call.h"

// The methods with `@EventPattern` or `@MessagePattern`.
namespace kafkalint::nestjs {

std::span<const ApiRow> ContextRows();

/// Whether it is `Transport.KAFKA`.
bool NamesKafkaTransport(const Datum& transport);
/// Unknown for an object, of which NestJS makes a text that is no legal name.
Datum TopicOfPattern(const Datum& pattern);
/// Subscribes the server's consumer to the patterns of all the controllers, and gives each handler a record.
/// A subclass of the server may have patterns of its own kind.
void RunHandlers(Call& call, const Object& server, std::span<const Datum> controllers, bool is_subclass);

}  // namespace kafkalint::nestjs
