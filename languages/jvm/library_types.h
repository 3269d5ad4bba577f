#pragma once

#include <span>
#include <string_view>

#include "model/application.h"

// The types of the JDK, Kotlin and Kafka that records are usually made of.
namespace kafkalint::jvm {

/// Java's name for the class of a text, a number, bytes and the like, however it is written. Empty for any other type.
std::string_view BasicNameOf(const TypeName& type);
/// Unknown past the last.
TypeName TypeArgumentOf(const TypeName& type, std::size_t index);
/// What a method or a property of a library's class returns. The receiver is empty for a function.
TypeName LibraryResultOf(const TypeName& receiver, std::string_view member, std::span<const TypeName> arguments);
/// What arithmetic on two numbers gives.
TypeName PromotedTypeOf(const TypeName& left, const TypeName& right);

}  // namespace kafkalint::jvm
