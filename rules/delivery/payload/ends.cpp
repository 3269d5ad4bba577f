#include <fmt/core.h>

#include <algorithm>

#include "rules/delivery/payload/checks.h"
#include "rules/support/wire_formats.h"

namespace kafkalint::payload_type_mismatch {
namespace {

End EndWith(const Value* class_name, const Settings& settings) {
  return {class_name, class_name != nullptr ? FindSerialization(*class_name) : nullptr, &settings};
}

End EndOfStream(const StreamsTopic& topic, const Client& client, RecordPart part) {
  const std::optional<Value>& serde = part == RecordPart::kKey ? topic.key_serde : topic.value_serde;
  const bool is_object = part == RecordPart::kValue && topic.value_serde_settings;
  return EndWith(serde ? &*serde : nullptr, is_object ? *topic.value_serde_settings : client.settings);
}

End EndOfSink(const Feed& feed, const Client& client, RecordPart part) {
  for (const StreamsTopology& topology : feed.writer->topologies) {
    const auto sink = std::ranges::find(topology.topics, feed.send->span, &StreamsTopic::span);
    if (sink == topology.topics.end() || sink->kind != StreamsTopic::Kind::kSink) continue;
    const End end = EndOfStream(*sink, client, part);
    const auto is_written = [&](const SerdeUse& use) {
      return use.span == sink->span && use.part == part && end.serialization != nullptr &&
             !Rejects(*end.serialization, use.type) &&
             (part == RecordPart::kValue || (use.type && !use.type.may_be_absent));
    };
    if (std::ranges::any_of(topology.serde_uses, is_written)) return end;
  }
  return {};
}

End EndOfConverter(const Client& client, RecordPart part) {
  const Setting* converter = client.converters.Find(fmt::format("{}.converter", PartName(part)));
  return EndWith(converter != nullptr ? &converter->value : nullptr, client.converters);
}

}  // namespace

End ReadingEnd(const Programs& programs, const FedTopic& topic, RecordPart part) {
  const Client* consumer = ConsumerOf(topic);
  if (consumer == nullptr) return {};
  if (topic.reader->connector) return EndOfConverter(*consumer, part);
  if (consumer->role == Role::kConsumer)
    return EndWith(ClassInForce(programs, *topic.reader, *consumer, DeserializerKey(consumer->settings, part)),
                   consumer->settings);
  if (!topic.listener->topology) return {};
  for (const StreamsTopic& each : topic.reader->topologies[*topic.listener->topology].topics) {
    if (each.kind == StreamsTopic::Kind::kSource && each.topic.name.Is(topic.topic->name.text))
      return EndOfStream(each, *consumer, part);
  }
  return {};
}

End WritingEnd(const Programs& programs, const Feed& feed, RecordPart part) {
  const Client* producer = ProducerOf(feed);
  if (producer == nullptr) return {};
  if (feed.writer->connector) return part == RecordPart::kValue ? EndOfConverter(*producer, part) : End();
  if (producer->role == Role::kStreams) return EndOfSink(feed, *producer, part);
  const auto fails = [&](const Payload& payload) {
    return CheckSentType(programs, *feed.writer, *feed.send, payload).has_value();
  };
  if (!Sends(*feed.send, part) || std::ranges::any_of(feed.send->payloads, fails)) return {};
  return EndWith(ClassInForce(programs, *feed.writer, *producer, SerializerKey(part)), producer->settings);
}

Diagnostic AtEnds(const FedTopic& topic, const End& reader, const Feed& feed, const End& writer, RecordPart part) {
  const Span read = topic.listener->topics_span.InSource() ? topic.listener->topics_span : topic.listener->span;
  Diagnostic finding = {.span = reader.class_name->span.InSource() ? reader.class_name->span : read,
                        .subject = fmt::format("{}:{}", topic.topic->name.text, PartName(part)),
                        .related = {{feed.send->span, "sent here"}, {read, "read here"}},
                        .profiles = topic.reader->profiles};
  if (writer.class_name != nullptr)
    finding.related.insert(finding.related.begin(),
                           {writer.class_name->span, "written by " + ShortName(writer.class_name->text)});
  return finding;
}

}  // namespace kafkalint::payload_type_mismatch
