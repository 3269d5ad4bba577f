#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "resolve/code/call.h"

// The graph of modules. A "NestModule" has a field for each of its providers, by token, and its imports as items.
namespace kafkalint::nestjs {

std::span<const ApiRow> ModuleRows();

/// The module of a class, or of an object such as `register` returns. Null for a library's.
Object* ModuleOf(Call& call, const Datum& imported);
/// The module and all that it imports, the nearest first.
std::vector<Object*> ModulesBelow(Object& root);
/// The decorator from `@nestjs/...` that has one of these names.
const Annotation* FindDecorator(Call& call, ClassRef scope, std::span<const Annotation> decorators,
                                std::string_view names);

}  // namespace kafkalint::nestjs
