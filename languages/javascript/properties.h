#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "resolve/code/call.h"

// Objects and their properties. A plain object is a "Map".
namespace kafkalint::javascript {

/// The field in which a plain object has what it was spread from, where that is no plain object.
inline constexpr std::string_view kSpreadFrom = "<spread from>";

/// `object?.name`
Datum PropertyOf(Call& call, const Datum& object, std::string_view name);
/// `object?.[key]`
Datum PropertyAt(Call& call, const Datum& object, const Datum& key);
/// The property of a "Map".
Datum OwnProperty(Call& call, const Datum& map, std::string_view name);
/// `object[key] = value`
void SetProperty(Call& call, const Datum& object, const Datum& key, const Datum& value);
/// `Object.assign(target, source)`
void CopyProperties(Call& call, const Datum& target, const Datum& source);
/// `{...sources[0], ...sources[1]}`
Datum SpreadOf(Call& call, std::span<const Datum> sources);
/// Like SpreadOf, but also merges the objects inside.
Datum DeepMerge(Call& call, const Datum& base, const Datum& over);
/// The value at a path such as "kafka.consumer.groupId".
Datum PropertyAtPath(Call& call, const Datum& object, const Datum& path);

/// `value ?? fallback`, for a fallback that has no effects.
Datum OrElse(Call& call, const Datum& value, const Datum& fallback);
/// Calls a function, a class or a library's name as the source would, so that a missing argument is `undefined`.
Datum CallWith(Call& call, const Datum& function, std::vector<Datum> arguments);
/// `receiver.name(...arguments)`
Datum CallMethod(Call& call, const Datum& receiver, std::string_view name, std::vector<Datum> arguments);
/// `function.bind(self)`
Datum Bound(Call& call, const Datum& function, const Datum& self);

}  // namespace kafkalint::javascript
