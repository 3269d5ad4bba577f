#pragma once

#include <span>
#include <string_view>

#include "resolve/code/call.h"
#include "resolve/units/binding.h"

// What the libraries mean that Go programs take their settings with.
namespace kafkalint::go {

std::span<const ApiRow> TextRows();
std::span<const ApiRow> FileRows();
std::span<const ApiRow> FlagRows();
std::span<const ApiRow> ViperRows();
std::span<const ApiRow> InjectionRows();

/// `topic.String()` for a constant of a type that is a string underneath.
Datum TextOfNamedType(Call& call);
/// The text of one of a field's tags; unassigned where it has none.
Datum TagOf(const FieldRef& field, std::string_view key);
/// Fields are named by this tag, and otherwise by their own names in any letter case.
FieldRules RulesOfTag(std::string_view tag);
/// See GoEvaluator::Allocated.
Datum Allocated(Call& call, const Datum& target);
/// Fills the struct or the map that `given` points to.
void Decode(Call& call, const Datum& document, const Datum& given, const FieldRules& rules);
/// Fills a struct that a loader from elsewhere returns, as far as its tags tell. False where it has none.
bool FillUnseen(Call& call, Object& target);
/// Takes a call that hands a struct with tags for variables or defaults to a library as filling it. False for any
/// other.
bool FillByTags(Call& call);

}  // namespace kafkalint::go
