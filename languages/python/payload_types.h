#pragma once

#include <span>
#include <vector>

#include "model/payload.h"
#include "resolve/code/call.h"

// The evaluator takes `str` and `bytes` for the same text. Only a datum's type tells them apart.
namespace kafkalint::python {

/// The calls that make one or the other.
std::span<const ApiRow> PayloadRows();
/// A result that is made of a text is of that text's type.
Datum TextLike(Datum result, const Datum& text);

struct SentPart {
  Datum datum;
  /// Unassigned where the producer has none.
  Datum serializer;
};

/// `unserialized` is the route where there is no serializer. A part whose route cannot be told is left out.
std::vector<Payload> PayloadsOf(const Call& send, const SentPart& key, const SentPart& value,
                                Payload::Route unserialized);

}  // namespace kafkalint::python
