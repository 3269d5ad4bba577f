#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "languages/jvm/evaluator.h"
#include "resolve/beans/definitions.h"
#include "resolve/spring/environment.h"

namespace kafkalint {

/// Spring's application context: it makes beans when they are first asked for, and stands in for Boot's own.
/// Its parts are context.cpp (beans and injection), boot_beans.cpp and values.cpp.
class SpringContext final : public Injector {
 public:
  SpringContext(jvm::JvmEvaluator& run, SpringEnvironment& environment, bool has_boot)
      : run_(run), environment_(environment), has_boot_(has_boot) {}

  jvm::JvmEvaluator& run() const { return run_; }
  jvm::ClassPath& program() const { return run_.classes(); }
  Recorder& recorder() const { return run_.recorder(); }
  SpringEnvironment& environment() const { return environment_; }
  /// False for plain Spring, whose beans and properties may well be in XML.
  bool has_boot() const { return has_boot_; }
  /// What the code adds to the environment's own facts.
  SpringFacts& facts() { return facts_; }

  void Define(ClassRef root, const std::vector<ClassRef>& classes);
  const std::vector<BeanDefinition>& beans() const { return beans_; }
  /// Those whose type is, or implements, a library type.
  std::vector<const BeanDefinition*> BeansOf(std::string_view api) const;
  Datum Instance(const BeanDefinition& bean);
  std::optional<Datum> Named(std::string_view name, Span where);
  Datum Inject(ClassRef scope, const Variable& point);

  std::optional<Datum> Supply(ClassRef owner, const Variable& field) override;
  std::optional<Datum> Intercept(const Function& function) override;
  std::optional<Datum> Only(std::string_view api, Span span);
  const ApiTable& Rows() const override;

  // boot_beans.cpp
  /// Adds the clients of the auto-configuration, for each role whose factory the code does not replace.
  void AutoConfigure();
  /// Boot's bean of a library type, where there is one.
  std::optional<Datum> BootBean(std::string_view api, Span where);
  /// As Boot's configurer sets a container factory up.
  void Configure(Object& container_factory, const Datum& consumer_factory);
  /// The KafkaAdmin beans: the application's own, else Boot's.
  std::vector<Datum> Admins();
  void UseAdmin(Span where, const std::string& why);
  /// The code took or changed KafkaProperties in a way that cannot be followed.
  void LoseTrackOfProperties(Span where);
  bool lost_track_of_properties() const { return lost_track_; }
  /// The maps that KafkaProperties gave the code.
  std::vector<const Object*>& built_maps() { return built_maps_; }
  /// Containers that the code makes itself.
  std::vector<const Object*>& containers() { return containers_; }

  // values.cpp
  /// Fills placeholders and runs SpEL. `listener` is what `__listener` stands for.
  Datum ResolveText(const Value& text, ClassRef scope, bool for_kafka, const Datum& listener = {});
  /// As Spring converts a property for a field or a parameter.
  Datum ConvertTo(Datum datum, ClassRef scope, const TypeName& type);
  /// As @ConfigurationProperties binds an object or a map.
  void BindProperties(Object& target, const std::string& prefix, int depth = 0);

 private:
  Datum Component(ClassRef type);
  Datum FromMethod(const BeanDefinition& bean);
  std::vector<Datum> InjectAll(ClassRef scope, const Function& function);
  Datum InjectByType(ClassRef scope, const TypeName& type, const std::string& qualifier, const Variable& point);
  std::optional<Datum> InjectLibraryType(const TypeName& type, const std::string& qualifier, const Variable& point);
  std::optional<std::string> PropertiesPrefix(ClassRef scope, const std::vector<Annotation>& annotations);
  Datum BootFactory(Role role);
  Datum BootContainerFactory();
  std::optional<Datum> BindField(ClassRef scope, const TypeName& type, const std::string& name, Span reader, int depth);
  Datum RunSpel(std::string_view expression, const Value& text, ClassRef scope, const Datum& listener);

  jvm::JvmEvaluator& run_;
  SpringEnvironment& environment_;
  bool has_boot_;
  bool lost_track_ = false;
  SpringFacts facts_;
  std::vector<BeanDefinition> beans_;
  std::map<std::string_view, const BeanDefinition*> beans_by_name_;
  mutable std::map<std::string, std::vector<const BeanDefinition*>> beans_by_type_;
  std::map<const void*, Datum> instances_;
  std::map<std::string, Datum, std::less<>> boot_beans_;
  std::vector<const Object*> built_maps_;
  std::vector<const Object*> containers_;
  std::deque<Expr> expressions_;
};

/// The name under which the evaluator models a Spring Kafka type and its subtypes; else the name itself.
std::string_view SpringFamily(std::string_view api);

}  // namespace kafkalint
