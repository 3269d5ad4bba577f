#include "frameworks/spring/settings/binder.h"

#include <algorithm>

#include "frameworks/spring/settings/conversion.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {
namespace {

bool HasArtifact(const Module& module, std::string_view artifact) {
  const auto has = [artifact](const Module* each) {
    return std::ranges::count(each->dependencies, artifact, &Dependency::artifact) > 0;
  };
  return has(&module) || std::ranges::any_of(module.libraries, has);
}

}  // namespace

std::optional<Setting> Binder::Bind(const std::string& name) const {
  std::optional<Setting> bound = resolver().Bind(name);
  const BootProperty* property =
      bound ? FindBootProperty(ParsePropertyName(name), module().framework_version) : nullptr;
  if (property == nullptr) return std::nullopt;
  Conversion conversion = Convert(bound->value, *property);
  if (!conversion.expected.empty())
    conversion.value = Value::Unknown({Cause::kRefused, "Spring Boot"}, bound->value.span);
  if (!conversion.value) return std::nullopt;
  bound->value = std::move(*conversion.value);
  bound->route = Route::kConverted;
  return bound;
}

std::optional<Value> Binder::ValueOf(const std::string& name) const {
  const std::optional<Setting> bound = Bind(name);
  return bound ? std::optional(bound->value) : std::nullopt;
}

bool Binder::Is(const std::string& name, bool wanted) const {
  const std::optional<Value> value = ValueOf(name);
  return value && value->AsBool() == wanted;
}

bool Binder::Since(int major, int minor) const {
  return !module().framework_version || *module().framework_version >= Version{major, minor};
}

void Binder::Imply(Settings& settings, const std::string& key, std::string text, ValueType type) const {
  if (resolver().gap) return settings.Remove(key);
  settings.Set({.key = key, .value = Value::Known(std::move(text), {}, type), .route = Route::kImplied});
}

void Binder::Refuse(RefusedProperty refused) const {
  if (std::ranges::count(sources_.refused, refused.span, &RefusedProperty::span) > 0) return;
  sources_.refused.push_back(std::move(refused));
}

void Binder::Drop(DroppedProperty dropped) const {
  if (std::ranges::count(sources_.dropped, dropped.key_span, &DroppedProperty::key_span) > 0) return;
  sources_.dropped.push_back(std::move(dropped));
}

void SetConverted(Settings& settings, const std::string& key, std::optional<Setting> bound) {
  if (!bound) return;
  bound->key = key;
  settings.Set(std::move(*bound));
}

bool HasContainerBinder(const Binder& binder) {
  return HasArtifact(binder.module(), "spring-cloud-stream-binder-kafka") ||
         HasArtifact(binder.module(), "spring-cloud-starter-stream-kafka") ||
         HasArtifact(binder.module(), "spring-cloud-starter-bus-kafka");
}

bool HasReactiveBinder(const Binder& binder) {
  return HasArtifact(binder.module(), "spring-cloud-stream-binder-kafka-reactive");
}

bool HasKafkaBinder(const Binder& binder) {
  const Module& module = binder.module();
  if (HasContainerBinder(binder) || HasReactiveBinder(binder)) return true;
  const std::vector<NameElement> names = binder.resolver().NamesBelow("spring.cloud.stream.kafka");
  return !module.dependencies_complete && FindDependency(module, "binder-kafka") == nullptr &&
         std::ranges::any_of(names, [](const NameElement& name) { return name.text != "streams"; });
}

bool HasStreamsBinder(const Binder& binder) {
  return HasArtifact(binder.module(), "spring-cloud-stream-binder-kafka-streams") ||
         (!binder.module().dependencies_complete &&
          !binder.resolver().NamesBelow("spring.cloud.stream.kafka.streams").empty());
}

}  // namespace kafkalint
