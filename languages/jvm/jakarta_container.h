#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "languages/jvm/bean_container.h"
#include "languages/jvm/entry_points.h"

namespace kafkalint::jvm {

/// Whether a bean exists. In the order of strength: one condition that fails outweighs any number that hold.
enum class Presence : std::uint8_t { kPresent, kDoubtful, kAbsent };

/// What a framework on `jakarta.inject` calls things. Each is simple names of annotations, with spaces between them.
struct InjectionWords {
  /// They make a class a bean, also through one of the project's own annotations.
  std::string_view scopes;
  /// They make a method of a bean the maker of another.
  std::string_view factories;
  /// They give a field or a parameter a setting, or another object of the framework's, with or without @Inject.
  std::string_view values;
  /// A bean with one of these wins over the others of its type, or gives way to them.
  std::string_view primary;
  std::string_view yielding;
  /// On a field, a method or a parameter, these make a bean of a class that has no scope.
  std::string_view members;
};

/// The first of the annotations that is a library's and has one of the names.
const Annotation* AnyAnnotation(ClassPath& program, ClassRef scope, const std::vector<Annotation>& annotations,
                                std::string_view names);
/// Whether the framework makes the objects of this class.
bool IsBeanClass(ClassPath& program, ClassRef type, const InjectionWords& words);

/// Injection by `jakarta.inject` or `javax.inject`: constructors, fields and methods with @Inject, qualifiers,
/// providers, factory methods and @PostConstruct. A framework adds its conditions, its settings and its own objects.
class JakartaContainer : public BeanContainer {
 public:
  /// `words` must outlive it.
  JakartaContainer(JvmEvaluator& run, const InjectionWords& words) : BeanContainer(run), words_(words) {}

  /// Defines the beans among the classes. Others are found when a bean asks for their type.
  void DefineBeans(std::span<const ClassRef> classes);
  /// Makes every bean, and returns those with Kafka code in their methods.
  std::vector<Receiver> StartBeans();
  /// Runs their methods that nothing has called, but no factory method.
  void RunBeans(std::span<const Receiver> receivers) { RunRemainingFunctions(run(), receivers, factory_methods_); }

  Datum Inject(ClassRef scope, const Variable& point) override;
  std::optional<Datum> Supply(ClassRef owner, const Variable& field) override;
  void NoteEscape(Object& /*object*/, Span /*where*/) override {}

 protected:
  /// What the conditions among the annotations of a class or a factory method come to.
  virtual Presence PresenceOf(ClassRef scope, const std::vector<Annotation>& annotations) = 0;
  /// What the framework itself gives an injection point: a setting, or an object that no bean of the project is.
  virtual std::optional<Datum> InjectOwn(ClassRef scope, const Variable& point) = 0;
  /// Whether the framework fills or implements this type of the project, as it does one that holds settings.
  virtual bool IsGenerated(ClassRef type) = 0;
  /// Makes the one object of such a type. It sets `made` before it runs any code.
  virtual void Generate(ClassRef type, Datum& made) = 0;

  std::string_view Family(std::string_view api) const override { return api; }
  /// As Inject, without asking InjectOwn. `type` has full names.
  Datum InjectByType(ClassRef scope, const TypeName& type, const Variable& point);
  /// Runs the bean's constructor, its methods with @Inject and those with @PostConstruct.
  void Initialise(ClassRef type, Object& bean);

 private:
  void Construct(ClassRef type, Datum& made) override;
  Datum CallFactory(const BeanDefinition& bean, ClassRef declarer) override;
  BeanDefinition Describe(ClassRef scope, const std::vector<Annotation>& annotations, std::string_view name);
  std::string QualifierOf(ClassRef scope, const std::vector<Annotation>& annotations);
  Datum InjectParameter(ClassRef scope, const Variable& parameter);
  ClassRef UndefinedBean(ClassRef wanted);

  const InjectionWords& words_;
  std::set<const Function*> factory_methods_;
  std::set<const Class*> absent_;
};

}  // namespace kafkalint::jvm
