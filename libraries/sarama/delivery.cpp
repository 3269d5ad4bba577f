#include "libraries/sarama/delivery.h"

#include "kafka/library/durations.h"
#include "kafka/library/fields.h"

namespace kafkalint::sarama {

std::vector<Reports> ChannelsOf(const Client& producer) {
  if (producer.name != "AsyncProducer") return {};
  std::vector<Reports> channels;
  const Effective successes = EffectiveValue(producer, "Producer.Return.Successes");
  const Effective errors = EffectiveValue(producer, "Producer.Return.Errors");
  if (successes.Is("true")) {
    channels.push_back({.span = successes.value.span,
                        .name = "Successes()",
                        .consequence = "the producer stops at the first success, and Input() soon blocks for ever",
                        .remedy = "read Successes() in a goroutine, or set Producer.Return.Successes to false"});
  }
  if (errors.Is("true")) {
    channels.push_back({.taken_by = Effect::Kind::kErrorsRead,
                        .span = errors.value.span,
                        .name = "Errors()",
                        .consequence = "the producer stops at the first failure, and Input() soon blocks for ever",
                        .remedy = "read Errors() in a goroutine"});
  }
  return channels;
}

/// A batch that one record fills does not wait.
BatchTimer FlushTimerOf(const Client& producer) {
  const Effective frequency = EffectiveValue(producer, "Producer.Flush.Frequency");
  const auto is_filled_by_one = [&](std::string_view name) {
    return Amount(EffectiveValue(producer, name)).value_or(1) == 1;
  };
  if (!Amount(frequency) || is_filled_by_one("Producer.Flush.Messages") || is_filled_by_one("Producer.Flush.Bytes") ||
      is_filled_by_one("Producer.Flush.MaxMessages"))
    return {};
  return {frequency, *Amount(frequency) / kMillisecond, "5 * time.Millisecond"};
}

AutoCommit AutoCommitOf(const Client& consumer) {
  const Effective commits = EffectiveValue(consumer, "Consumer.Offsets.AutoCommit.Enable");
  if (!commits.AsBool()) return {AutoCommit::Kind::kUnknown, commits};
  return {*commits.AsBool() ? AutoCommit::Kind::kStored : AutoCommit::Kind::kNothing, commits};
}

}  // namespace kafkalint::sarama
