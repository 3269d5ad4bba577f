#include <fmt/core.h>

#include "rules/support/consumption.h"

namespace kafkalint::commit_off_by_one {
namespace {

using enum Effect::Kind;

/// After a failure, the record's own offset is the right one: the record is to come again.
bool FollowsWork(const Consumption& consumption, const Effect& commit) {
  const auto is_other_commit = [&](const Effect& other) {
    return !other.own_offset.InSource() && consumption.IsInTurn(other);
  };
  const auto comes_later = [&](const Effect& handled) {
    return handled.is_work && consumption.IsInTurn(handled) && handled.step > commit.step &&
           StartsWith(handled.path, commit.path);
  };
  return !commit.IsIn(Frame::Kind::kCatch) && consumption.Find(kSought) == nullptr &&
         consumption.Find(commit.kind, is_other_commit) == nullptr &&
         consumption.Find(kHandled, comes_later) == nullptr;
}

void Report(const Consumption& consumption, const Effect& commit, Findings& findings) {
  Diagnostic finding = {
      .span = commit.own_offset,
      .subject = "offset",
      .message =
          "the record's own offset is committed where Kafka wants the next one, so the last record of each partition "
          "is handled again after every restart or rebalance",
      .label = "the offset of a record that is done",
      .help = "commit the offset plus one",
      .related = {{consumption.poll->span, "the record arrives here"}, {commit.span, "it is committed here"}},
      .profiles = consumption.application->profiles};
  // A variable that holds it may have other uses.
  if (commit.is_offset_in_place) {
    finding.fix = Fix{.title = "add one to the offset",
                      .changes = {{.kind = Change::Kind::kExtend, .span = commit.own_offset, .to = " + 1"}}};
  }
  findings.push_back(std::move(finding));
}

void Check(const System& system, Findings& findings) {
  ForEachConsumption(system, [&](const Consumption& consumption) {
    for (const Client& client : consumption.application->clients) {
      for (const Effect& commit : client.trace) {
        const bool is_its = &client == consumption.client ? commit.kind == kCommitted || commit.kind == kStored
                                                          : commit.kind == kEnlisted && consumption.IsInTurn(commit);
        if (is_its && commit.own_offset.InSource() && FollowsWork(consumption, commit))
          Report(consumption, commit, findings);
      }
    }
  });
}

}  // namespace

extern const Rule kRule = {
    .id = "commit-off-by-one",
    .severity = Severity::kWarning,
    .summary = "A record's own offset is committed, where Kafka wants the offset of the next one.",
    .why =
        R"(The committed offset is where the group starts to read. So it must be the offset of the last record that is done, plus one.
With the record's own offset, that record comes again after each restart and each rebalance. The group's lag never falls to zero.

Calls that take the record itself add the one, and are not reported. The rule is silent where the commit is in a `catch`, and
where the consumer also seeks. There the record is meant to come again.)",
    .bad = R"code(-- billing.py --
from confluent_kafka import Consumer, TopicPartition
from work import handle

consumer = Consumer({"bootstrap.servers": "kafka:9092", "group.id": "billing",
                     "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    message = consumer.poll(1)
    if message is None or message.error():
        continue
    handle(message.value())
    done = TopicPartition(message.topic(), message.partition(), message.offset())
    consumer.commit(offsets=[done], asynchronous=False)
)code",
    .good = R"code(-- billing.py --
from confluent_kafka import Consumer, TopicPartition
from work import handle

consumer = Consumer({"bootstrap.servers": "kafka:9092", "group.id": "billing",
                     "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    message = consumer.poll(1)
    if message is None or message.error():
        continue
    handle(message.value())
    done = TopicPartition(message.topic(), message.partition(), message.offset() + 1)
    consumer.commit(offsets=[done], asynchronous=False)
)code",
    .check = Check,
};

}  // namespace kafkalint::commit_off_by_one
