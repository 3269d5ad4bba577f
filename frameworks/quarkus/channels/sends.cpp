#include "frameworks/quarkus/channels/sends.h"

#include <algorithm>

#include "frameworks/quarkus/channels/serde_detection.h"
#include "languages/jvm/payload_types.h"
#include "model/text.h"

namespace kafkalint::quarkus {
namespace {

/// Such code can give any message another topic, key or payload.
bool MayRewriteMessages(const Config& config) {
  return !config.files().CodeWith("OutgoingInterceptor").empty() ||
         !config.files().CodeWith("SubscriberDecorator").empty();
}

Value TopicOf(const Config& config, const Channel& channel, const ChannelEnd* end) {
  if (channel.Has("topic")) return channel.Attribute("topic");
  if (const Value* gap = config.Gap()) return *gap;
  return end != nullptr ? end->name : Value::Known(channel.name, channel.span);
}

/// A message's metadata may name a topic of its own.
bool MayChooseTopic(const Config& config, const ChannelEnd& end) {
  static constexpr std::string_view kWords[] = {"withTopic", "ProducerRecord"};
  return config.files().loader().Mentions(end.span.file, kWords);
}

void SetKey(Send& send, const Datum& key) {
  send.key = key.value;
  send.key_kind = key.unassigned   ? KeyKind::kUnknown
                  : key.IsNull()   ? KeyKind::kNull
                  : key.IsScalar() ? KeyKind::kConstant
                                   : KeyKind::kVarying;
}

}  // namespace

void AddSend(jvm::JvmEvaluator& run, Config& config, const Channel& channel, const ChannelEnd& end, Span where,
             const Datum& item) {
  const RecordTypes types = RecordTypesOf(end.carried);
  const bool is_plain = !MayRewriteMessages(config);
  Send send{.span = where,
            .client = channel.client,
            .topic = {TopicOf(config, channel, &end)},
            .in_loop = run.InLoop(),
            .value_type = types.value};
  const bool is_payload = !item.unassigned && !types.is_message && types.key.name.empty() &&
                          (item.IsScalar() || (!end.carried.name.empty() && item.type.name == end.carried.name));
  if (const Object* record = item.As("ProducerRecord")) {
    if (!(*record)["topic"].IsNull()) send.topic.name = (*record)["topic"].value;
    send.names_partition = !(*record)["partition"].IsNull();
    if (is_plain && !channel.Has("key")) SetKey(send, (*record)["key"]);
  } else if (is_payload && is_plain && config.Gap() == nullptr) {
    SetKey(send, channel.Has("key") ? Datum{channel.Attribute("key")} : NullDatum(where));
  } else if (!is_payload && MayChooseTopic(config, end)) {
    send.topic.name = Value::Unknown({Cause::kRunTime, "the message's topic"}, where);
  }
  if (const Value partition = channel.Attribute("partition"); channel.Has("partition") && !partition.Is("-1")) {
    send.names_partition = true;
    run.recorder().AddPartitionUse(send.topic.name, {partition}, true);
  }
  // A structured cloud event is JSON, whatever its payload.
  const bool may_be_event = channel.Has("cloud-events-mode") && !channel.Attribute("cloud-events-mode").Is("binary");
  for (const auto& [part, type] :
       {std::pair(RecordPart::kKey, &types.key), std::pair(RecordPart::kValue, &types.value)}) {
    PayloadType payload = type->name.empty() ? PayloadType() : jvm::PayloadTypeOf(run.classes(), *type, end.span);
    // Only the declared type is known, and no call shows that such a record is sent.
    payload.may_be_absent = true;
    if (payload && is_plain && !may_be_event) send.payloads.push_back({part, std::move(payload)});
  }
  std::vector<Use>& uses = run.recorder().client(*channel.client).uses;
  if (std::ranges::count(uses, where, &Use::span) == 0) uses.push_back({Use::Kind::kSends, where});
  run.recorder().AddSend(std::move(send));
}

void AddRemainingSends(jvm::JvmEvaluator& run, Config& config, const Messaging& messaging) {
  const std::vector<Send>& sends = run.recorder().application().sends;
  for (const Channel& channel : messaging.channels) {
    if (!channel.client || channel.direction != Direction::kOutgoing) continue;
    const bool is_seen = std::ranges::count(sends, channel.client, &Send::client) > 0;
    for (const ChannelEnd* end : channel.ends) {
      if (!is_seen || !end->IsEmitter()) AddSend(run, config, channel, *end, end->span, {.unassigned = true});
    }
    if (channel.ends.empty() && !messaging.sources_at_hand)
      run.recorder().AddSend(
          {.span = channel.span, .client = channel.client, .topic = {TopicOf(config, channel, nullptr)}});
  }
}

}  // namespace kafkalint::quarkus
