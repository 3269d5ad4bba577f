#pragma once

#include <span>

#include "resolve/code/call.h"

// What JavaScript's and Node's own functions mean, and the libraries that programs take their settings with.
namespace kafkalint::javascript {

std::span<const ApiRow> ObjectRows();
std::span<const ApiRow> ArrayRows();
std::span<const ApiRow> TextRows();
std::span<const ApiRow> PromiseRows();
std::span<const ApiRow> NodeRows();
std::span<const ApiRow> SchemaRows();
std::span<const ApiRow> ConfigRows();

/// What `for ... of` and `...` take from it.
Datum Iterated(Call& call, const Datum& iterable);
/// As `Boolean(value)`.
Datum ToTruth(Call& call, const Datum& value);
/// As `Number(value)`.
Datum ToNumber(Call& call, const Datum& value);
/// What a schema of zod, Joi or yup makes of a value. Anything else leaves the value as it is.
Datum Validated(Call& call, const Datum& schema, const Datum& value);
/// Loads the files of variables that the workload's command, or else the start script, loads before the program.
void PreloadVariables(Call& call);

}  // namespace kafkalint::javascript
