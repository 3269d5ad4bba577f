#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "model/code.h"
#include "model/text.h"

// How the front end marks what the shared code form has no place for.

namespace kafkalint::csharp {

inline constexpr std::string_view kTopLevel = "<top level>";
/// A supertype that stands for the next part of a partial class, so that a class's lineage has all its parts.
inline constexpr std::string_view kNextPart = "<next part>";
/// The type of the further parameters that a generic method has. The one for `T` is named "<T>".
inline constexpr std::string_view kTypeParameter = "<type>";
/// Annotates a property's getter. Its setter is a function whose name starts with kSetter.
inline constexpr std::string_view kGetter = "<get>";
inline constexpr std::string_view kSetter = "<set>";
/// Annotate a public property, which the configuration binder fills.
inline constexpr std::string_view kReadable = "<readable>";
inline constexpr std::string_view kSettable = "<settable>";
/// The name of the type of a call that is awaited at once.
inline constexpr std::string_view kAwaited = "<awaited>";
/// The aliases of `using static`, and what precedes that of a `global using`.
inline constexpr std::string_view kStaticImport = "<static>";
inline constexpr std::string_view kGlobalImport = "<global>";

inline bool IsMarked(std::span<const Annotation> annotations, std::string_view name) {
  return std::ranges::find(annotations, name, &Annotation::name) != annotations.end();
}

/// "IOptions" for "Microsoft.Extensions.Options.IOptions`1". A generic type's name ends in its number of arguments.
inline std::string_view BareName(std::string_view type) {
  type = AfterLast(type, '.');
  return type.substr(0, type.find('`'));
}

inline bool IsScalarType(const TypeName& type) {
  return IsAmong(type.name, "string bool int uint long ulong short ushort byte double float decimal");
}

}  // namespace kafkalint::csharp
