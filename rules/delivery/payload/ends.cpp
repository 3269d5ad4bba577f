#include <fmt/core.h>

#include <algorithm>

#include "rules/delivery/payload/checks.h"

namespace kafkalint::payload_type_mismatch {

TopicEncoding WritingEnd(const Programs& programs, const Feed& feed, RecordPart part) {
  const Client* producer = ProducerOf(feed);
  const auto fails = [&](const Payload& payload) {
    return CheckSentType(programs, *feed.writer, *feed.send, payload).has_value();
  };
  const bool is_plain = producer != nullptr && !feed.writer->connector && producer->role != Role::kStreams;
  return is_plain && std::ranges::any_of(feed.send->payloads, fails) ? TopicEncoding()
                                                                     : SendingEnd(programs, feed, part);
}

Diagnostic AtEnds(const FedTopic& topic, const TopicEncoding& reader, const Feed& feed, const TopicEncoding& writer,
                  RecordPart part) {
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
