#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frameworks/spring/beans/context.h"

namespace kafkalint {

/// The attributes of an annotation on a listener bean, as Spring Kafka resolves them.
class Attributes {
 public:
  /// `bean` is what `__listener` stands for.
  Attributes(SpringContext& context, const BeanDefinition& bean, MergedAnnotation annotation)
      : context_(context), bean_(bean), annotation_(std::move(annotation)) {}

  Span span() const { return annotation_.span; }
  /// Where the attribute's value stands; nowhere where it has its default.
  Span SpanOf(std::string_view name) const { return annotation_[name].value.span; }
  /// As it is written. Unassigned where it has its default.
  Datum Written(std::string_view name) const;
  /// Each of its strings with placeholders and SpEL resolved, which may give objects or more strings.
  std::vector<Datum> Resolved(std::string_view name) const;
  /// As Resolved, where only texts will do.
  std::vector<Value> Texts(std::string_view name) const;
  /// Nothing where it is written as blank or not at all.
  std::optional<Value> Text(std::string_view name) const;
  /// The bean that it names or that its SpEL gives. Unassigned where it has none.
  Datum Bean(std::string_view name) const;
  /// The name of its enum constant.
  std::optional<Value> Constant(std::string_view name) const;
  std::vector<Attributes> Nested(std::string_view name) const;

  /// Lets each AnnotationEnhancer bean change the attributes of a @KafkaListener.
  void Enhance();

 private:
  SpringContext& context_;
  const BeanDefinition& bean_;
  MergedAnnotation annotation_;
  std::map<std::string, Datum, std::less<>> enhanced_;
};

}  // namespace kafkalint
