#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "resolve/code/call.h"

// Error handlers, back-offs, recoverers and retry templates only remember how they were set up. Such an object has its
// class as its `api`, and the first argument of each call on it under the method's name.
namespace kafkalint {

std::span<const ApiRow> ErrorHandlingRows();

/// The interface by which Spring Kafka asks for a bean of this class; else the name itself.
std::string_view ErrorHandlingFamily(std::string_view api);
/// The arguments of its constructor, or of the last call of one of its methods.
std::vector<Datum> ArgumentsOf(const Object& object, std::string_view method = kConstructor);
/// Null unless it is a library's object whose every change was followed.
const Object* Followed(const Datum& datum);

}  // namespace kafkalint
