#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "languages/csharp/host/configuration.h"

// .NET's ConfigurationBinder. A library's class of settings has a row of the type "<bound>", which gets the object as
// its receiver and the section as its argument.

namespace kafkalint::csharp {

/// What a property of the resolved type has once the section is bound to it. `current` is what it had, or unassigned.
Datum Bound(Call& call, const Section& section, const TypeName& type, const Datum& current);

/// Fills the properties of an object, or the entries of a dictionary.
void BindInto(Call& call, const Section& section, const Datum& target);

/// A text as a number, a switch or a member of an enum. Nothing where it is none, or where the type is another.
std::optional<Datum> AsType(Call& call, const Datum& text, const TypeName& type);

/// The same for a line that is bound to a property. It notes a value on which the binder throws.
Datum Converted(Call& call, const Setting& line, const Datum& text, const TypeName& type);

/// Gives a dictionary or a client's settings the visibility that keys from this section have.
void MarkBound(Call& call, const Section& section, Settings& settings);

}  // namespace kafkalint::csharp
