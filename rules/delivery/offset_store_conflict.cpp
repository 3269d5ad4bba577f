#include <fmt/core.h>

#include "rules/rule.h"
#include "rules/support/client_life.h"

namespace kafkalint::offset_store_conflict {
namespace {

using enum Effect::Kind;

void CheckConsumer(const Application& application, const Client& consumer, Findings& findings) {
  const std::string_view key = consumer.library->groups.auto_store_key;
  const Effect* store = FirstEffect(consumer.trace, kStored);
  if (key.empty() || store == nullptr || consumer.library->reading.auto_commit == nullptr) return;
  const Effective stores = EffectiveValue(consumer, key);
  if (stores.AsBool() != true || (stores.IsDefault() && consumer.settings.visibility() != Visibility::kClosed)) return;
  Diagnostic finding = {
      .severity = Severity::kError,
      .span = store->span,
      .subject = std::string(key),
      .message = fmt::format(
          "an offset is stored by hand while {} is on, so the call fails, and offsets are stored before the work",
          Describe(stores)),
      .label = "fails with Invalid argument",
      .help = fmt::format("set {} to false", key),
      .related = {{consumer.span, "the consumer is made here"},
                  {stores.value.span, "the automatic store is turned on here"}},
      .profiles = application.profiles};
  // A test that was not decided may keep the call from a consumer that stores by itself.
  if (store->IsIn(Frame::Kind::kEntry) && store->thread() != consumer.trace.front().thread())
    finding.severity = Severity::kWarning;
  // A call that only leaves the offset for later is not refused.
  if (!store->awaited) {
    finding.severity = Severity::kWarning;
    finding.message = fmt::format(
        "an offset is stored by hand while {} is on, so it was already stored before the work", Describe(stores));
    finding.label = "comes too late";
  }
  const Setting* group = consumer.settings.Find("group.id");
  if (stores.setting != nullptr) {
    finding.fix = Fix{.title = "set it to false",
                      .changes = {{Change::Kind::kSetValue, stores.value.span, stores.value.text, "false"}}};
  } else if (group != nullptr) {
    finding.fix = Fix{.title = fmt::format("set {} to false", key),
                      .changes = {{Change::Kind::kAdd, group->key_span, group->key, std::string(key), "false"}}};
  }
  findings.push_back(std::move(finding));
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      if (client.role == Role::kConsumer && !application.is_guess) CheckConsumer(application, client, findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "offset-store-conflict",
    .severity = Severity::kError,
    .summary = "Offsets are stored by hand while librdkafka's automatic store is on.",
    .why =
        R"(librdkafka stores a record's offset as soon as a poll returns it, unless `enable.auto.offset.store` is false. While it does, it
refuses offsets that are stored by hand. In Python the call raises. In Go and C it returns an error, and a program that
ignores the error commits offsets before the work.

It is a warning where the call is in a function that nothing is seen to call. It is one too for Rust's `store_offset` and
`store_offset_from_message`, which succeed: the offset was stored when the record was polled, so they protect nothing.)",
    .exception = R"(StoreOffsets failed: Local: Invalid argument or configuration)",
    .bad = R"code(-- billing.py --
from confluent_kafka import Consumer
from work import handle

consumer = Consumer({
    "bootstrap.servers": "kafka:9092",
    "group.id": "billing",
    "auto.offset.reset": "earliest",
})
consumer.subscribe(["orders"])
while True:
    message = consumer.poll(1)
    if message is None or message.error():
        continue
    handle(message.value())
    consumer.store_offsets(message)
)code",
    .good = R"code(-- billing.py --
from confluent_kafka import Consumer
from work import handle

consumer = Consumer({
    "bootstrap.servers": "kafka:9092",
    "group.id": "billing",
    "enable.auto.offset.store": False,
    "auto.offset.reset": "earliest",
})
consumer.subscribe(["orders"])
while True:
    message = consumer.poll(1)
    if message is None or message.error():
        continue
    handle(message.value())
    consumer.store_offsets(message)
)code",
    .check = Check,
};

}  // namespace kafkalint::offset_store_conflict
