#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frameworks/micronaut/settings/environment.h"
#include "frameworks/micronaut/settings/facts.h"
#include "frameworks/micronaut/settings/kafka_properties.h"
#include "languages/jvm/jakarta_container.h"
#include "languages/jvm/object_binder.h"

namespace kafkalint::micronaut {

inline constexpr jvm::InjectionWords kWords = {
    .scopes =
        "Singleton Prototype Context Bean Factory KafkaListener Controller GrpcService Infrastructure Refreshable "
        "RequestScope ThreadLocal Filter ServerFilter",
    .factories = "Singleton Prototype Context Bean EachBean Refreshable",
    .values = "Value Property KafkaClient",
    .primary = "Primary",
    .yielding = "Secondary"};

/// Micronaut's application context. Its parts are context.cpp (injection), conditions.cpp and rows.cpp.
class Context final : public jvm::JakartaContainer {
 public:
  /// `classes` are those among which beans are looked for.
  Context(jvm::JvmEvaluator& run, Launch& launch, std::span<const ClassRef> classes);

  KafkaProperties& properties() { return properties_; }
  PropertyResolver& resolver() const { return launch_.resolver; }
  FrameworkFacts& facts() const { return *recorder().application().framework_facts; }
  PropertyUse& use() { return use_; }
  /// The methods that get records.
  std::set<const Function*>& listening() { return listening_; }
  /// The producer of each method of a @KafkaClient, and the builder of each stream's name.
  std::map<const Function*, Datum>& producers() { return producers_; }
  std::map<std::string, Datum>& stream_builders() { return stream_builders_; }

  /// False where `kafka.enabled` turns all of Micronaut Kafka off.
  bool HasKafka();
  /// Fills the placeholders of an annotation's text.
  Value Resolve(const Value& text, Audience audience);
  /// Notes that a group or an id may choose a block of settings.
  void NoteName(Role role, const Value& name);
  /// An object of the type `api` that is a new client.
  Datum NewClient(std::string api, Role role, Settings settings, std::string name, Span span);
  Datum Admin(const Use& use);
  /// The property as a value of that type; unknown, but perhaps unset, where no source has it.
  Datum Read(const Value& name, ClassRef scope, const TypeName& type, Span reader);

  std::optional<Datum> Implement(const MethodRef& method, const std::vector<Datum>& arguments, Call& call) override;
  void NoteEscape(Object& object, Span where) override;
  std::vector<Frame::Kind> FramesOf(ClassRef owner, const Function& method, Caller caller) override;
  const ApiTable& Rows() const override;
  jvm::Presence PresenceOf(ClassRef scope, const std::vector<Annotation>& annotations) override;

 private:
  std::optional<Datum> InjectOwn(ClassRef scope, const Variable& point) override;
  std::optional<Datum> InjectSetting(ClassRef scope, const Variable& point);
  bool IsGenerated(ClassRef type) override;
  void Generate(ClassRef type, Datum& made) override;
  std::optional<std::string> PrefixOf(ClassRef type);

  // conditions.cpp
  jvm::Presence ByRequirement(ClassRef scope, const Annotation& requirement);
  jvm::Presence ByProperty(ClassRef scope, const Annotation& requirement);
  jvm::Presence ByReplacement(ClassRef type);

  Launch& launch_;
  std::span<const ClassRef> classes_;
  KafkaProperties properties_;
  jvm::ObjectBinder binder_;
  PropertyUse use_;
  std::set<const Function*> listening_;
  std::map<const Function*, Datum> producers_;
  std::map<std::string, Datum> stream_builders_;
  Datum admin_;
};

inline Context& ContextOf(const Call& call) { return static_cast<Context&>(*call.run.injector()); }

/// Each @Requires among the annotations, also in its container.
std::vector<Annotation> RequirementsIn(jvm::ClassPath& program, ClassRef scope,
                                       const std::vector<Annotation>& annotations);
/// The names in a list of environments, which may be constants such as Environment.TEST.
std::vector<Value> EnvironmentsIn(jvm::JvmEvaluator& run, ClassRef scope, const Expr& list);

}  // namespace kafkalint::micronaut
