#pragma once

#include "resolve/code/call.h"

namespace kafkalint {

Datum NewMap(Evaluator& run, Settings settings, Span span);
/// As `map.put(key, value)` at the place of `call`.
void PutEntry(Call& call, Object& map, const Datum& given_key, const Datum& value);
/// As `target.putAll(source)`; `certain` is false where it may not happen, which `test` may decide.
void PutAll(Settings& target, const Datum& source, bool certain, Span where, Span test = {});
/// Empties `fields`, and keeps their slots alive.
void DropFields(Call& call, Object& holder);

}  // namespace kafkalint
