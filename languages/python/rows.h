#pragma once

#include <span>

#include "resolve/code/call.h"

// What Python's standard library means, and the libraries that programs take their settings with.
namespace kafkalint::python {

std::span<const ApiRow> TextRows();
std::span<const ApiRow> SequenceRows();
std::span<const ApiRow> ObjectRows();
std::span<const ApiRow> FileRows();
std::span<const ApiRow> ConfigParserRows();
std::span<const ApiRow> VariableRows();
std::span<const ApiRow> OptionRows();
std::span<const ApiRow> PydanticRows();
std::span<const ApiRow> WebSettingsRows();

/// The fields of an instance, a class or a module as a map; an object in one of them as a map too where `is_deep`.
Datum MapOfFields(Call& call, const Datum& owner, bool is_deep);
/// As `cast(value)`, for the `type=` and `cast=` of libraries.
Datum Cast(Call& call, const Datum& cast, const Datum& value);
/// The `config` of a web application.
Datum ApplicationConfig(Evaluator& run, Span span);

}  // namespace kafkalint::python
