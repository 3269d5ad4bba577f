#include "rules/support/topic_ends.h"

#include <fmt/core.h>

#include <algorithm>

#include "kafka/library/client_library.h"
#include "model/text.h"
#include "rules/support/feeds.h"
#include "rules/support/wire_formats.h"

namespace kafkalint {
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

TopicEncoding EndWith(const Value* class_name, const Settings& settings) {
  return {class_name, class_name != nullptr ? FindSerialization(*class_name) : nullptr, &settings};
}

TopicEncoding EndOfStream(const StreamsTopic& topic, const Client& client, RecordPart part) {
  const std::optional<Value>& serde = part == RecordPart::kKey ? topic.key_serde : topic.value_serde;
  const bool is_object = part == RecordPart::kValue && topic.value_serde_settings;
  return EndWith(serde ? &*serde : nullptr, is_object ? *topic.value_serde_settings : client.settings);
}

TopicEncoding EndOfSink(const Feed& feed, const Client& client, RecordPart part) {
  for (const StreamsTopology& topology : feed.writer->topologies) {
    const auto sink = std::ranges::find(topology.topics, feed.send->span, &StreamsTopic::span);
    if (sink == topology.topics.end() || sink->kind != StreamsTopic::Kind::kSink) continue;
    const TopicEncoding end = EndOfStream(*sink, client, part);
    const auto is_written = [&](const SerdeUse& use) {
      return use.span == sink->span && use.part == part && end.serialization != nullptr &&
             !Rejects(*end.serialization, use.type) &&
             (part == RecordPart::kValue || (use.type && !use.type.may_be_absent));
    };
    if (std::ranges::any_of(topology.serde_uses, is_written)) return end;
  }
  return {};
}

TopicEncoding EndOfConverter(const Client& client, RecordPart part) {
  const Setting* converter = client.converters.Find(fmt::format("{}.converter", PartName(part)));
  return EndWith(converter != nullptr ? &converter->value : nullptr, client.converters);
}

}  // namespace

Programs ProgramsOf(const System& system) {
  Programs programs = {system};
  for (const Application& application : system.applications)
    programs.by_folder[application.folder].push_back(&application);
  return programs;
}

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

TopicEncoding ReadingEnd(const Programs& programs, const FedTopic& topic, RecordPart part) {
  const Client* consumer = ConsumerOf(topic);
  if (consumer == nullptr) return {};
  if (topic.reader->connector) return EndOfConverter(*consumer, part);
  if (consumer->role == Role::kConsumer) return EndOfClient(programs, *topic.reader, *consumer, part);
  if (!topic.listener->topology) return {};
  for (const StreamsTopic& each : topic.reader->topologies[*topic.listener->topology].topics) {
    if (each.kind == StreamsTopic::Kind::kSource && each.topic.name.Is(topic.topic->name.text))
      return EndOfStream(each, *consumer, part);
  }
  return {};
}

TopicEncoding SendingEnd(const Programs& programs, const Feed& feed, RecordPart part) {
  const Client* producer = ProducerOf(feed);
  if (producer == nullptr) return {};
  if (feed.writer->connector) return part == RecordPart::kValue ? EndOfConverter(*producer, part) : TopicEncoding();
  if (producer->role == Role::kStreams) return EndOfSink(feed, *producer, part);
  return Sends(*feed.send, part) ? EndOfClient(programs, *feed.writer, *producer, part) : TopicEncoding();
}

TopicEncoding EndOfClient(const Programs& programs, const Application& application, const Client& client,
                          RecordPart part) {
  const std::string key = client.role == Role::kProducer ? SerializerKey(part) : DeserializerKey(client.settings, part);
  return EndWith(ClassInForce(programs, application, client, key), client.settings);
}

}  // namespace kafkalint
