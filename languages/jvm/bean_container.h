#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "languages/jvm/evaluator.h"
#include "resolve/code/injector.h"

namespace kafkalint::jvm {

/// A component class or a factory method whose conditions do not rule it out.
struct BeanDefinition {
  std::string name;
  /// Its aliases and its qualifier.
  std::vector<std::string> other_names;
  /// With full names; a method's result.
  TypeName type;
  ClassRef owner;
  /// Null for a class.
  const Function* method = nullptr;
  bool is_primary = false;
  /// A condition that cannot be decided stands on it.
  bool is_doubtful = false;

  bool IsNamed(std::string_view wanted) const;
  Span span() const { return method != nullptr ? method->span : owner->span; }
};

/// The one bean for an injection point: by qualifier, type arguments, being primary, and last the point's name.
const BeanDefinition* ChooseBean(std::vector<const BeanDefinition*> candidates, const TypeName& type,
                                 const std::string& qualifier, const std::string& point_name);

/// What dependency injection has in common across frameworks. Each bean is made once, when it is first asked for.
/// A framework says which beans there are, and how it fills an injection point.
class BeanContainer : public Injector {
 public:
  explicit BeanContainer(JvmEvaluator& run) : run_(run) {}

  JvmEvaluator& run() const { return run_; }
  ClassPath& program() const { return run_.classes(); }
  Recorder& recorder() const { return run_.recorder(); }

  void Define(std::vector<BeanDefinition> beans);
  const std::vector<BeanDefinition>& beans() const { return beans_; }
  /// Those whose type is, or implements, a library type.
  std::vector<const BeanDefinition*> BeansOf(std::string_view family) const;
  Datum Instance(const BeanDefinition& bean);
  virtual Datum Inject(ClassRef scope, const Variable& point) = 0;
  std::optional<Datum> OnlyOf(const TypeName& type) override;
  std::optional<Datum> Intercept(const Function& function) override;
  /// The result of a method without a body that the framework implements. The arguments are in the parameters' order.
  virtual std::optional<Datum> Implement(const MethodRef& /*method*/, const std::vector<Datum>& /*arguments*/,
                                         Call& /*call*/) {
    return std::nullopt;
  }

 protected:
  const BeanDefinition* FindBean(std::string_view name) const;
  /// Those whose type is, or implements, one of the project's own types.
  std::vector<const BeanDefinition*> BeansOfOwnType(const TypeName& type) const;
  /// The result of a bean's factory method, if it has run.
  std::optional<Datum> AlreadyMade(const BeanDefinition& bean) const;
  Datum Component(ClassRef type);
  std::vector<Datum> InjectAll(ClassRef scope, const Function& function);
  /// Runs a factory method with injected arguments. `declarer` is the class that has the method.
  virtual Datum CallFactory(const BeanDefinition& bean, ClassRef declarer);

 private:
  /// The name under which a library type and its subtypes are modelled.
  virtual std::string_view Family(std::string_view api) const = 0;
  /// Sets `made` before it runs any code, so that a bean in a cycle finds the object.
  virtual void Construct(ClassRef type, Datum& made) = 0;

  JvmEvaluator& run_;
  std::vector<BeanDefinition> beans_;
  std::map<std::string_view, const BeanDefinition*> by_name_;
  std::map<std::string, const BeanDefinition*> only_of_;
  mutable std::map<std::string, std::vector<const BeanDefinition*>> by_family_;
  std::map<const void*, Datum> instances_;
};

}  // namespace kafkalint::jvm
