#pragma once

#include <string>
#include <string_view>

#include "rules/support/flows.h"

namespace kafkalint {

/// "key.deserializer", or the key of the delegate where Spring's error-handling wrapper is named there.
std::string DeserializerKey(const Settings& consumer, RecordPart part);
std::string SerializerKey(RecordPart part);
/// Empty for bytes, and for a class whose format cannot be told.
std::string_view WireFormat(const Value& class_name);
bool Sends(const Send& send, RecordPart part);
/// Whether the consumer reads a format that none of the writers writes.
bool FormatsDisagree(const Flow& flow, RecordPart part);

}  // namespace kafkalint
