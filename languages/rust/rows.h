#pragma once

#include <span>

#include "languages/rust/evaluator.h"
#include "resolve/code/call.h"

namespace kafkalint::rust {

/// The type of the future of an `async fn`, which does nothing until it is awaited.
inline constexpr std::string_view kLazyFuture = "<lazy future>";

// option_rows.cpp
std::span<const ApiRow> OptionRows();
bool IsEnumValue(const Datum& datum);
/// The name of its variant, or any other value as it is.
Datum NameOrValue(const Datum& datum);
/// A null that is an `Err`, where any other is `None`.
Datum NoResult(Span span);
/// The value, where it is there. What is missing is unknown, as the program does not go on with it.
Datum Unwrapped(Call& call, Datum value);

// text_rows.cpp
std::span<const ApiRow> TextRows();
/// As `to_string`.
Datum Displayed(Call& call, const Datum& value);
/// As `text.parse::<type>()`.
Datum Parsed(Call& call, const Datum& text, const ResolvedType& type);
/// The variant that a text names, in any style or by any of its attributes.
Datum VariantNamed(Call& call, ClassRef type, const Datum& text);
bool NamesVariant(const Variable& variant, std::string_view text);

// collection_rows.cpp
std::span<const ApiRow> CollectionRows();
bool IsIterator(const Datum& datum);
/// Runs the iterator's method that an Option has too.
Datum CallOnIterator(Call& call);
Datum MapOfPairs(Call& call, const Datum& pairs);

// command_line.cpp
std::span<const ApiRow> ClapRows();
/// The struct or the enum as clap or StructOpt fills it.
Datum ParseCommandLine(Call& call, ClassRef type);

// source_rows.cpp
std::span<const ApiRow> SourceRows();
Datum ReadEnvconfig(Call& call, ClassRef type);

}  // namespace kafkalint::rust
