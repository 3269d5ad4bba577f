#pragma once

#include <optional>
#include <vector>

#include "frameworks/spring/settings/stream_bindings.h"
#include "model/payload.h"

// What a Cloud Stream binding hands to its serializer, and what it needs from its deserializer.
namespace kafkalint {

std::vector<Payload> SentPayloads(const Binder& binder, const Binding& output);
/// Nothing where Cloud Stream converts the values itself.
std::optional<ExpectedPayload> ExpectedPayloadOf(const Binder& binder, const Binding& input);

}  // namespace kafkalint
