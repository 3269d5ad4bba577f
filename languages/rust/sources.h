#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "languages/rust/evaluator.h"
#include "resolve/code/call.h"

// Layered settings, as the crates config, figment and envy stack them, and serde's way to fill a type from them.
//
// The items of a "Sources" are its layers, the weakest first. Its field "path" lists the keys down to the part that it
// stands for. A layer is a document, an unknown, a "Variables" with a "prefix" and a "separator", or a "Perhaps" with a
// "layer" that only a "test" adds.
namespace kafkalint::rust {

using KeyPath = std::vector<std::string>;

// sources.cpp
Datum NewSources(Call& call, std::vector<Datum> layers, const KeyPath& path = {});
KeyPath PathOfSources(const Object& sources);
/// A document with one value, under a key with dots.
Datum DocumentWith(Call& call, const Datum& key, const Datum& value);
/// What the layers make of the value at the path. Unassigned where neither they nor the fallback have one.
Datum FindSetting(Call& call, const Object& sources, const KeyPath& path, Datum fallback);
/// The keys that the layers are seen to have below the path, each as a text with its place.
std::vector<Datum> KeysBelow(Call& call, const Object& sources, const KeyPath& path);
/// Whether a deployment may add keys below the path that are not seen.
bool MayHaveMoreKeys(const Object& sources, const KeyPath& path);

// serde.cpp
Datum Deserialize(Call& call, const Object& sources, const ResolvedType& type);
/// The document that serde makes of a struct. Anything else stays as it is.
Datum Serialize(Call& call, const Datum& value, int depth = 0);
/// Gives a setting its type. A text for a list has commas between the items.
Datum WithType(Call& call, const Datum& setting, const ResolvedType& type);
/// The type in an Option, or the type itself.
ResolvedType WithoutOption(Call& call, const ResolvedType& type);
/// As GivenOr, where the fallback may also be a variant or a list.
Datum SettingOr(Call& call, const Datum& given, const Datum& fallback);

}  // namespace kafkalint::rust
