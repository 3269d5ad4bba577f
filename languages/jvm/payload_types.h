#pragma once

#include <cstddef>
#include <vector>

#include "languages/jvm/class_path.h"
#include "model/payload.h"
#include "resolve/code/call.h"

namespace kafkalint::jvm {

/// The type has full names.
PayloadType PayloadTypeOf(ClassPath& classes, const TypeName& type, Span span);

/// Notes the types of a new record's key and value, which are these arguments of the call. SIZE_MAX stands for none.
Datum WithPayloadTypes(const Call& call, Datum record, std::size_t key, std::size_t value);
/// Of a record that the call's receiver sends.
std::vector<Payload> PayloadsOf(const Call& send, const Datum& record);

}  // namespace kafkalint::jvm
