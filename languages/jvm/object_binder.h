#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "languages/jvm/evaluator.h"
#include "resolve/settings/property_resolver.h"

namespace kafkalint::jvm {

/// Where frameworks bind properties to objects differently.
struct BindingRules {
  /// The last element of the property for a field: "group-id" for "groupId".
  std::string (*key_of_field)(std::string_view field) = nullptr;
  /// A field with this annotation is injected, and not bound.
  std::string_view injected_annotation;
  /// Its `value` is the default of a field.
  std::string_view default_annotation;
  /// For the cause of a value whose conversion is not modelled.
  std::string_view converter;
};

/// Fills the program's objects from layered settings, and notes each field as a reader.
class ObjectBinder {
 public:
  ObjectBinder(JvmEvaluator& run, PropertyResolver& properties, const BindingRules& rules)
      : run_(run), properties_(properties), rules_(rules) {}

  /// Converts a property for a field or a parameter.
  Datum ConvertTo(Datum datum, ClassRef scope, const TypeName& type);
  /// Fills an object or a map with the properties below the prefix.
  void Bind(Object& target, const std::string& prefix, int depth = 0);

 private:
  std::optional<Datum> BindField(ClassRef scope, const TypeName& type, const std::string& name, Span reader, int depth);

  JvmEvaluator& run_;
  PropertyResolver& properties_;
  const BindingRules& rules_;
};

}  // namespace kafkalint::jvm
