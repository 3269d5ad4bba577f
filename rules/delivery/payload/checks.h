#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kafka/catalog/serializations.h"
#include "rules/rule.h"
#include "rules/support/feeds.h"
#include "rules/support/topic_ends.h"

// The parts of payload-type-mismatch. Each is a file of this folder.
namespace kafkalint::payload_type_mismatch {

// classes.cpp
/// "StringSerializer", or "the default StringSerializer" where no line names it.
std::string ClassTitle(const Value& class_name);
/// Spring's "JsonSerializer" or its like, as the application's release calls it.
std::string JsonClass(const Application& application, std::string_view kind);
/// `"orders"`, or "a topic".
std::string TopicTitle(const TopicRef& topic);
inline Severity ErrorIf(bool is_certain) { return is_certain ? Severity::kError : Severity::kWarning; }

// sent_types.cpp and serializer_functions.cpp
std::optional<Diagnostic> CheckSentType(const Programs& programs, const Application& application, const Send& send,
                                        const Payload& payload);
std::optional<Diagnostic> CheckSerializerFunction(const Client& producer, const Send& send, const Payload& payload);

// dead_letters.cpp
std::optional<Diagnostic> CheckDeadLetterType(const Programs& programs, const Application& application,
                                              const Listener& listener);

// serde_uses.cpp
void CheckSerdeUses(const Application& application, const StreamsTopology& topology, Findings& findings);

// ends.cpp
/// Empty for a send that fails, or that has no such part.
TopicEncoding WritingEnd(const Programs& programs, const Feed& feed, RecordPart part);
/// A finding at the reader's class, with the path from the send to the listener.
Diagnostic AtEnds(const FedTopic& topic, const TopicEncoding& reader, const Feed& feed, const TopicEncoding& writer,
                  RecordPart part);

// envelopes.cpp, expected_types.cpp, formats.cpp and type_headers.cpp
std::optional<Diagnostic> CheckEnvelope(const Programs& programs, const FedTopic& topic, RecordPart part);
std::optional<Diagnostic> CheckExpectedType(const Programs& programs, const Application& application,
                                            const Listener& listener);
std::optional<Diagnostic> CheckFormat(const Programs& programs, const FedTopic& topic, RecordPart part);
std::optional<Diagnostic> CheckTypeHeader(const Programs& programs, const FedTopic& topic, RecordPart part);

}  // namespace kafkalint::payload_type_mismatch
