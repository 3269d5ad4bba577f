#pragma once

#include <vector>

#include "resolve/code/call.h"

// Injection. A "NestProvider" has its "definition" and its "module", and its "instance" once that is made.
namespace kafkalint::nestjs {

/// `definition` is a class, or an object with `provide`.
Object* AddProvider(Call& call, Object& module, const Datum& definition, bool is_controller);
/// What a class of the module gets for the token.
Datum Inject(Call& call, Object& module, const Datum& token);
/// What `useFactory` of a definition returns, given its `inject`.
Datum RunFactory(Call& call, Object& module, const Datum& definition);
/// Makes the providers that lead to Kafka and runs their start-up hooks. Returns the controllers among them.
std::vector<Datum> StartProviders(Call& call, Object& root);

}  // namespace kafkalint::nestjs
