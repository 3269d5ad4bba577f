#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "frameworks/quarkus/channels/channels.h"
#include "languages/jvm/jakarta_container.h"
#include "languages/jvm/object_binder.h"

namespace kafkalint::quarkus {

extern const jvm::InjectionWords kCdiWords;

/// Quarkus's CDI container. Its parts are container.cpp, config_injection.cpp and rows.cpp.
class CdiContainer final : public jvm::JakartaContainer {
 public:
  CdiContainer(jvm::JvmEvaluator& run, Config& config);

  Config& config() const { return config_; }
  const Messaging& messaging() const { return messaging_; }
  /// Finds the channels, and makes their clients. The beans must be defined, and not yet made.
  void WireChannels();
  /// Makes the beans, and runs their methods.
  void Start();

  std::optional<Datum> Intercept(const Function& function) override;
  std::vector<Frame::Kind> FramesOf(ClassRef owner, const Function& method, Caller caller) override;
  const ApiTable& Rows() const override;

  // config_injection.cpp
  /// A property as a field or a method of this type gets it.
  Datum PropertyAs(const Value& name, const std::optional<Value>& fallback, ClassRef scope, const TypeName& type,
                   Span reader);
  /// Calls a method of a @ConfigMapping interface.
  Datum CallMapping(Call& call);

 private:
  jvm::Presence PresenceOf(ClassRef scope, const std::vector<Annotation>& annotations) override;
  jvm::Presence PresenceBy(ClassRef scope, const Annotation& condition);
  std::optional<Datum> InjectOwn(ClassRef scope, const Variable& point) override;
  std::optional<Datum> InjectChannel(const Variable& point);
  std::optional<Settings> MapOfBean(const std::string& name);
  void NoteRestClient(ClassRef scope, const Variable& point);

  // config_injection.cpp
  bool IsGenerated(ClassRef type) override;
  void Generate(ClassRef type, Datum& made) override;
  Datum InjectProperty(ClassRef scope, const Variable& point, const Annotation& annotation);
  Datum NewMapping(ClassRef type, const std::string& prefix, const std::string& strategy, Span span);
  std::optional<Value> TextIn(ClassRef scope, const Annotation* annotation, std::string_view argument);

  Config& config_;
  jvm::ObjectBinder binder_;
  Messaging messaging_;
  std::multimap<const Function*, const ChannelEnd*> handlers_;
  std::set<const Function*> remote_calls_;
};

}  // namespace kafkalint::quarkus
