#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frameworks/spring/beans/definitions.h"
#include "frameworks/spring/settings/environment.h"
#include "languages/jvm/bean_container.h"
#include "languages/jvm/object_binder.h"

namespace kafkalint {

/// The name under which the evaluator models a Spring Kafka type and its subtypes; else the name itself.
std::string_view SpringFamily(std::string_view api);

/// Whether its type arguments are the `<Object, Object>` that Boot's container factory asks for.
bool SuitsBoot(const BeanDefinition& bean);

/// Spring's application context: how Spring makes and injects beans, and the beans that Boot adds.
/// Its parts are context.cpp (beans and injection), boot_beans.cpp, post_processors.cpp and values.cpp.
class SpringContext final : public jvm::BeanContainer {
 public:
  SpringContext(jvm::JvmEvaluator& run, SpringEnvironment& environment, bool has_boot)
      : BeanContainer(run),
        environment_(environment),
        binder_(run, environment.resolver(), kBinding),
        has_boot_(has_boot) {}

  jvm::ObjectBinder& binder() { return binder_; }
  SpringEnvironment& environment() const { return environment_; }
  /// False for plain Spring, whose beans and properties may well be in XML.
  bool has_boot() const { return has_boot_; }
  /// What the code adds to the environment's own facts.
  FrameworkFacts& facts() { return facts_; }

  /// Whether Spring Kafka is at least this release; nothing where that cannot be told.
  std::optional<bool> Since(int major, int minor) const;

  std::optional<Datum> Named(std::string_view name, Span where);
  Datum BeanOfClass(ClassRef scope, std::string_view class_name, Span where);
  Datum Inject(ClassRef scope, const Variable& point) override;

  std::optional<Datum> Supply(ClassRef owner, const Variable& field) override;
  void NoteEscape(Object& object, Span where) override;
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
  void UseAdmin(const Use& use);
  /// The code took or changed KafkaProperties in a way that cannot be followed.
  void LoseTrackOfProperties(Span where);
  bool lost_track_of_properties() const { return lost_track_; }
  /// The maps that KafkaProperties gave the code.
  std::vector<const Object*>& built_maps() { return built_maps_; }
  /// Containers that the code makes itself.
  std::vector<const Object*>& containers() { return containers_; }
  /// What each KafkaListenerConfigurer gets. Its items are the endpoints that were registered.
  const Datum& registrar();

  // post_processors.cpp
  /// The beans that implement a library's interface, also through a class of the project.
  std::vector<const BeanDefinition*> Implementers(std::string_view api);
  /// Runs what such a bean does, which it may not where its conditions cannot be decided.
  void IfPresent(const BeanDefinition& bean, const std::function<void()>& action);

  // method_frames.cpp
  std::vector<Frame::Kind> FramesOf(ClassRef owner, const Function& method, Caller caller) override;

  // values.cpp
  /// "groupId" as "group-id".
  static std::string Dashed(std::string_view name);
  /// Fills placeholders and runs SpEL. `listener` is what `__listener` stands for.
  Datum ResolveText(const Value& text, ClassRef scope, bool for_kafka, const Datum& listener = {});

 private:
  Datum CallFactory(const BeanDefinition& bean, ClassRef declarer) override;
  void Construct(ClassRef type, Datum& made) override;
  std::string_view Family(std::string_view api) const override { return SpringFamily(api); }
  Datum InjectByType(ClassRef scope, const TypeName& type, const std::string& qualifier, const Variable& point);
  std::optional<Datum> InjectAllOfType(const TypeName& type, const Variable& point);
  std::optional<Datum> InjectLibraryType(const TypeName& type, const std::string& qualifier, const Variable& point);
  std::optional<std::string> PropertiesPrefix(ClassRef scope, const std::vector<Annotation>& annotations);
  std::optional<Datum> SetByComponent(ClassRef owner, const Variable& field);
  void PostProcess(const Datum& bean, const std::string& name);
  void AddBootCustomizer(Object& container_factory);
  bool EnablesAsync();
  bool GivesListenersTheirProxy();
  bool HasUnseenTransactions();
  Datum BootFactory(Role role);
  Datum BootContainerFactory();
  Datum RunSpel(std::string_view expression, const Value& text, ClassRef scope, const Datum& listener);

  static const jvm::BindingRules kBinding;

  SpringEnvironment& environment_;
  jvm::ObjectBinder binder_;
  bool has_boot_;
  bool lost_track_ = false;
  std::optional<bool> enables_async_;
  std::optional<bool> has_unseen_transactions_;
  FrameworkFacts facts_;
  std::map<std::string, Datum, std::less<>> boot_beans_;
  std::vector<const Object*> built_maps_;
  std::vector<const Object*> containers_;
  Datum registrar_;
  std::map<std::string_view, std::vector<const BeanDefinition*>> implementers_;
  std::deque<Expr> expressions_;
};

/// The context in which a row of Spring's is called.
inline SpringContext& ContextOf(const Call& call) { return static_cast<SpringContext&>(*call.run.injector()); }

}  // namespace kafkalint
