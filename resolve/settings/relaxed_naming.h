#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "resolve/settings/naming.h"

// Names as Spring Boot's relaxed binding compares them. Fixes use it too, to tell whether a YAML file has a key
// already.
namespace kafkalint {

PropertyName ParsePropertyName(std::string_view key);
/// An environment variable's name: `A_B_0` is `a.b[0]`.
PropertyName ParseVariableName(std::string_view variable);

/// What all relaxed spellings of a name share: lower case, letters and digits, with dots between the elements.
std::string Uniform(std::span<const NameElement> name);
std::string Uniform(std::string_view key);
/// Lower case, digits and dashes: only such a name finds its relaxed spellings.
bool IsCanonical(std::string_view key);
/// The variable that sets a property: `a.b-c` is `A_BC`.
std::string VariableFor(std::string_view key);

extern const Naming kRelaxedNaming;
/// A variable may also have an underscore for each dash.
WantedName Want(std::string_view key);

}  // namespace kafkalint
