#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frameworks/micronaut/beans/context.h"
#include "languages/jvm/annotations.h"

namespace kafkalint::micronaut {

/// The attributes of one of Micronaut Kafka's annotations, with their placeholders filled.
class Attributes {
 public:
  Attributes(Context& context, jvm::MergedAnnotation annotation)
      : context_(&context), annotation_(std::move(annotation)) {}

  /// The annotation on a method, laid over that on its class. Nothing where neither has one.
  static std::optional<Attributes> Find(Context& context, const jvm::Hierarchy& types, const jvm::Hierarchy& method,
                                        std::string_view api);

  Span span() const { return annotation_.span; }
  ClassRef scope() const { return annotation_.scope; }
  /// Of the attribute's value; nowhere where it has its default.
  Span SpanOf(std::string_view name) const { return annotation_[name].value.span; }

  /// Nothing where neither name is written, or the text is empty.
  std::optional<Value> Text(std::string_view name, std::string_view alias = "") const;
  std::vector<Value> Texts(std::string_view name) const;
  /// The name of an enum's constant, or `fallback` without a place.
  Value Constant(std::string_view name, std::string fallback) const;
  /// A duration such as "30s", in milliseconds.
  std::optional<Value> Millis(std::string_view name) const;
  /// An annotation that is the value of an attribute, with no attributes where there is none.
  Attributes Nested(std::string_view name) const;
  /// Its list of @Property.
  Settings Properties() const;

 private:
  Context* context_;
  jvm::MergedAnnotation annotation_;
};

/// A setting that an attribute gives, or that Micronaut does where `value` has no place.
Setting SettingFrom(std::string key, Value value, Span attribute);

/// The first parameter with this annotation on any declaration of the method.
std::optional<std::size_t> ParameterWith(const jvm::Hierarchy& method, std::string_view annotation);

/// The types of the keys and the values that a method takes. A name is empty where it takes none.
struct RecordTypes {
  TypeName key;
  TypeName value;
  /// The parameter that is the value, or the whole record.
  std::optional<std::size_t> body;
  bool takes_record = false;
};
RecordTypes RecordTypesOf(jvm::ClassPath& program, const jvm::Hierarchy& method, bool is_batch);

/// Adds the serializers or deserializers that Micronaut picks for the types, where the settings name none.
void AddSerdes(Context& context, Role role, const RecordTypes& types, Settings& settings);

}  // namespace kafkalint::micronaut
