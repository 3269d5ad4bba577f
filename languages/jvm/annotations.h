#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "languages/jvm/class_path.h"

// Annotations as Spring and Micronaut find them: on supertypes, on overridden methods and on the project's own
// annotations.
namespace kafkalint::jvm {

/// An annotation with the attributes that the annotations which carry it give it.
struct MergedAnnotation {
  struct Attribute {
    /// Where its names are looked up.
    ClassRef scope;
    Expr value;
  };

  MergedAnnotation(ClassRef written_in, const Annotation& annotation);
  /// Absent where it has its default.
  const Attribute& operator[](std::string_view name) const;

  /// The class in which it stands, and its place there.
  ClassRef scope;
  Span span;
  std::map<std::string, Attribute, std::less<>> attributes;
};

/// A class, or one declaration of a method.
struct Annotated {
  ClassRef owner;
  /// Null for the class.
  const Function* method = nullptr;
};

/// A class and then its supertypes, or a method and then those that it overrides, in the order of Spring's search.
using Hierarchy = std::vector<Annotated>;

Hierarchy HierarchyOf(ClassPath& program, ClassRef type);
/// One for each method of the class that has an annotation on any of its declarations.
std::vector<Hierarchy> AnnotatedMethods(ClassPath& program, ClassRef type);

/// The nearest annotation of this library type. `by_name` lets an attribute override one of the same name, as it does
/// before Spring 7.
std::optional<MergedAnnotation> FindMerged(ClassPath& program, const Hierarchy& hierarchy, std::string_view api,
                                           bool by_name = false);
/// Those that a repeated annotation adds to FindMerged's, without equal ones. Unless `inherits_repeated`, only the
/// first element of the hierarchy adds any.
std::vector<MergedAnnotation> FindAllMerged(ClassPath& program, const Hierarchy& hierarchy, std::string_view api,
                                            bool by_name, bool inherits_repeated);

}  // namespace kafkalint::jvm
