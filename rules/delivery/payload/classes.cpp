#include <fmt/core.h>

#include <algorithm>

#include "kafka/library/client_library.h"
#include "model/framework.h"
#include "model/text.h"
#include "rules/delivery/payload/checks.h"

namespace kafkalint::payload_type_mismatch {
namespace {

/// A program whose profiles name the class is not meant to run without one.
bool IsLeftToProfiles(const Programs& programs, const Application& application, const Client& client,
                      std::string_view key) {
  if (application.workload != nullptr || !application.framework_facts) return false;
  const auto line_in = [&](const Client& other) {
    const Setting* setting = other.role == client.role ? other.settings.Find(key) : nullptr;
    return setting != nullptr ? setting->value.span : Span();
  };
  const auto adds_line = [&](const Client& other) {
    return line_in(other).InSource() && std::ranges::count(application.clients, line_in(other), line_in) == 0;
  };
  return std::ranges::any_of(programs.by_folder.at(application.folder), [&](const Application* other) {
    return other->name == application.name && std::ranges::any_of(other->clients, adds_line);
  });
}

}  // namespace

const Value* ClassInForce(const Programs& programs, const Application& application, const Client& client,
                          const std::string& key) {
  const Setting* setting = client.settings.Find(key);
  // Outside Java no line names a class, but a library may choose one by a declared type.
  if (setting == nullptr || !setting->value.IsKnown() ||
      (!client.library->uses_config_def && setting->route != Route::kImplied))
    return nullptr;
  if (setting->value.span.InSource()) return &setting->value;
  // Where no line configures the client at all, its settings are most likely kept elsewhere.
  const bool is_configured = std::ranges::any_of(client.settings, &Span::InSource, &Setting::key_span) ||
                             (application.framework_facts && !application.framework_facts->properties.empty());
  const bool applies = is_configured && client.settings.visibility() == Visibility::kClosed &&
                       !IsLeftToProfiles(programs, application, client, key);
  return applies ? &setting->value : nullptr;
}

bool Rejects(const Serialization& serializer, const PayloadType& type) {
  const auto is_marker = [](const std::string& name) { return name.ends_with("Serializable"); };
  const bool is_plain_object = type.kind == PayloadType::Kind::kOwn && std::ranges::all_of(type.supertypes, is_marker);
  switch (serializer.takes) {
    case Serialization::Takes::kOneClass:
      return type && type.name != serializer.type && serializer.type != "Void";
    case Serialization::Takes::kAvro:
      return is_plain_object;
    case Serialization::Takes::kGeneratedClass:
      return is_plain_object || type.kind == PayloadType::Kind::kBasic || type.name.ends_with(".Windowed");
    case Serialization::Takes::kAnything:
      break;
  }
  return false;
}

std::string ShortName(std::string_view class_name) {
  return std::string(AfterLast(AfterLast(Trim(class_name), '.'), '$'));
}

std::string ClassTitle(const Value& class_name) {
  return fmt::format("{}{}", class_name.span.InSource() ? "" : "the default ", ShortName(class_name.text));
}

std::string JsonClass(const Application& application, std::string_view kind) {
  const std::string_view own =
      application.framework_facts ? application.framework_facts->framework->advice.json_classes : "";
  if (!own.empty()) return fmt::format("{}{}", own, kind);
  const bool has_jackson3 = application.framework_facts && application.framework_facts->version >= Version{4, 0};
  return fmt::format("{}Json{}", has_jackson3 ? "Jackson" : "", kind);
}

std::string TopicTitle(const TopicRef& topic) {
  return topic.name.IsKnown() ? fmt::format("\"{}\"", Display(topic.name)) : "a topic";
}

}  // namespace kafkalint::payload_type_mismatch
