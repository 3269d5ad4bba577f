#pragma once

#include <span>

#include "languages/jvm/class_path.h"
#include "resolve/code/datum.h"

// Types as the compiler sees them, from declarations alone. Nothing is run. Names are full, and an empty one is
// unknown.
namespace kafkalint::jvm {

/// Of an expression that stands in the class.
TypeName StaticTypeOf(ClassPath& classes, ClassRef owner, const Expr& expr);
/// Of what a lambda or a method reference returns for arguments of these types.
TypeName ResultTypeOf(ClassPath& classes, const Datum& function, std::span<const TypeName> arguments);

}  // namespace kafkalint::jvm
