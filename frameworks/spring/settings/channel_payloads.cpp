#include "frameworks/spring/settings/channel_payloads.h"

#include <fmt/core.h>

namespace kafkalint {
namespace {

std::string NativeProperty(const Binding& binding) {
  return binding.is_input ? "consumer.use-native-decoding" : "producer.use-native-encoding";
}

std::string FullNativeProperty(const Binding& binding) {
  return fmt::format("spring.cloud.stream.bindings.{}.{}", binding.name, NativeProperty(binding));
}

std::optional<bool> IsNative(const Binder& binder, const Binding& binding) {
  const std::optional<Setting> stated = binding.Core(binder, NativeProperty(binding));
  if (stated) return stated->value.AsBool();
  return binder.resolver().gap ? std::nullopt : std::optional(false);
}

}  // namespace

std::vector<Payload> SentPayloads(const Binder& binder, const Binding& output) {
  const std::optional<bool> is_native = IsNative(binder, output);
  // A transactional binder has one switch for all its bindings.
  if (!is_native || binder.ValueOf(output.BinderPrefix() + "transaction.transaction-id-prefix")) return {};
  Payload payload = {
      .type = output.payload.type, .native_property = FullNativeProperty(output), .is_converted = !*is_native};
  if (payload.is_converted) {
    // A binding that is only configured may never be sent to.
    payload.type = {.kind = PayloadType::Kind::kBasic,
                    .name = "byte[]",
                    .span = output.span,
                    .may_be_absent = !output.is_bound_at_start};
  }
  return payload.type ? std::vector{payload} : std::vector<Payload>();
}

std::optional<ExpectedPayload> ExpectedPayloadOf(const Binder& binder, const Binding& input) {
  if (input.is_streams || !input.payload.type || IsNative(binder, input) != true) return std::nullopt;
  ExpectedPayload expected = input.payload;
  expected.may_be_converted = false;
  expected.native_property = FullNativeProperty(input);
  return expected;
}

}  // namespace kafkalint
