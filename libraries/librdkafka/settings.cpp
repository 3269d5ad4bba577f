#include "libraries/librdkafka/settings.h"

#include <algorithm>

#include "libraries/librdkafka/node.h"
#include "libraries/librdkafka/reading.h"
#include "libraries/librdkafka/wrappers.h"

namespace kafkalint::librdkafka {
namespace {

Value PropertyDefault(const Client& client, const Property& property) {
  if (client.library.version && *client.library.version < Releases().front())
    return Value::Unknown({Cause::kUnknownDefault, "this old librdkafka"});
  if (WrapperOf(client) == Wrapper::kModernCpp &&
      (property.name == "enable.auto.commit" || property.name == "group.id"))
    return Value::Unknown({Cause::kChangedBy, "modern-cpp-kafka"});
  return DefaultOf(property);
}

}  // namespace

const Property* PropertyOf(const Client& client, const Setting& setting, Version release) {
  if (IsWrapperKey(client, setting)) return nullptr;
  if (constexpr std::string_view kPrefix = "{topic}.";
      WrapperOf(client) == Wrapper::kGo && setting.key.starts_with(kPrefix))
    return FindProperty(std::string_view(setting.key).substr(kPrefix.size()), release, Property::Scope::kTopic);
  // Python pours default.topic.config into the one dict.
  const bool on_topic_conf = setting.on_topic_conf && WrapperOf(client) != Wrapper::kPython;
  return FindProperty(setting.key, release, on_topic_conf ? Property::Scope::kTopic : Property::Scope::kGlobal);
}

std::vector<const Setting*> AllLines(const Client& client) {
  std::vector<const Setting*> lines;
  for (const Setting& setting : client.settings) lines.push_back(&setting);
  for (const TopicConf& conf : client.topic_confs) {
    for (const Setting& setting : conf.settings) lines.push_back(&setting);
  }
  return lines;
}

std::vector<const Setting*> LinesSetting(const Client& client, const Settings& settings, const Property& property,
                                         Version release) {
  std::vector<const Setting*> lines;
  for (const Setting& setting : settings) {
    const Property* named = PropertyOf(client, setting, release);
    if (named == nullptr || !named->IsSameAs(property)) continue;
    if (RunsOnWithout(client, setting) && ReadValue(*named, setting.value, WrapperOf(client)).refusal) continue;
    lines.push_back(&setting);
  }
  return lines;
}

bool ReordersLines(const Client& client) {
  return WrapperOf(client) == Wrapper::kGo || WrapperOf(client) == Wrapper::kModernCpp ||
         WrapperOf(client) == Wrapper::kRust;
}

const Setting* ReplacingTopicConf(const Client& client, const Setting& setting, Version release) {
  const auto first = std::ranges::find(client.settings, true, &Setting::on_topic_conf);
  if (first == client.settings.end() || setting.on_topic_conf || WrapperOf(client) == Wrapper::kPython) return nullptr;
  const Property* property = PropertyOf(client, setting, release);
  // A line that overrode another may have come later than its place in the list says.
  const bool came_before = &setting < &*first && (setting.overrode.empty() || first->key == kNodeTopicConf);
  const bool is_lost =
      property != nullptr && property->scope == Property::Scope::kTopic && (came_before || ReordersLines(client));
  return is_lost ? &*first : nullptr;
}

Effective LibrdkafkaValue(const Client& client, const Settings& settings, std::string_view key, Version release) {
  const Property* property = FindProperty(key, release);
  if (property == nullptr) return {key, Value::Known("", {}, ValueType::kNull)};
  const std::vector<const Setting*> lines = LinesSetting(client, settings, *property, release);
  if (lines.empty()) {
    const bool is_open = settings.visibility() == Visibility::kOpen;
    return {key, is_open ? Value::Unknown(settings.gap().cause) : PropertyDefault(client, *property)};
  }
  const Setting& last = *lines.back();
  const bool is_in_doubt = (ReordersLines(client) && lines.front()->value.text != last.value.text) ||
                           (&settings == &client.settings && ReplacingTopicConf(client, last, release) != nullptr);
  if (is_in_doubt) return {last.key, Value::Unknown({Cause::kChangedBy, "another line"}, last.value.span), &last};
  return {last.key, ReadValue(*PropertyOf(client, last, release), last.value, WrapperOf(client)).value, &last};
}

}  // namespace kafkalint::librdkafka
