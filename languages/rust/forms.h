#pragma once

#include <span>
#include <string>
#include <string_view>

#include "model/code.h"

// How Rust stands in the code form. Paths have dots. `Some(x)`, `Ok(x)`, `&x` and `Arc<T>` are what they hold.
// The built-in types are "string", "int", "float", "bool", "tuple", "Option", "[]" and "map".
namespace kafkalint::rust {

/// An `impl` of a type that its file does not declare is a class. Its first supertype has this name, and the type.
inline constexpr std::string_view kImplOf = "<impl of>";
/// The type of an enum's static field that is a variant. Its arguments are the types of a tuple variant.
inline constexpr std::string_view kVariant = "<variant>";
/// How the path of the import for `mod name;` starts. The name of its file follows, with or without ".rs".
inline constexpr std::string_view kModuleFile = "<mod>";
/// The path of the import for `mod name { ... }`.
inline constexpr std::string_view kInlineModule = "<inline>";
/// The type of a cast to a function's last type argument, which may or may not be the type of its result.
inline constexpr std::string_view kTypeHint = "<hint>";
/// The text of the cast that stands for `&x`.
inline constexpr std::string_view kSharedBorrow = "&";

/// The argument of one of the attributes, whose names have blanks between them. A bare word is the literal `true`.
const Expr& AttributeArgument(std::span<const Annotation> attributes, std::string_view names, std::string_view key);
inline bool IsBareWord(const Expr& argument) {
  return argument.kind == Expr::Kind::kLiteral && argument.literal == ValueType::kBool && !argument.span.InSource();
}
inline bool Derives(const Class& type, std::string_view trait) {
  return static_cast<bool>(AttributeArgument(type.annotations, "derive", trait));
}
/// A field's or a variant's name in a style such as "camelCase" or "kebab-case".
std::string Restyled(std::string_view name, std::string_view style);
/// Whether a function of this name starts a thread or a task.
bool IsSpawn(std::string_view path);

}  // namespace kafkalint::rust
