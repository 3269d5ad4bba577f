#include "kafka/library/delivery.h"

namespace kafkalint {

AutoCommit AutoCommitBySwitch(const Client& consumer, AutoCommit::Kind when_on) {
  const Effective commits = EffectiveValue(consumer, "enable.auto.commit");
  if (!commits.AsBool()) return {AutoCommit::Kind::kUnknown, commits};
  return {*commits.AsBool() ? when_on : AutoCommit::Kind::kNothing, commits};
}

BatchTimer LingerOf(const Client& producer) {
  const Effective linger = EffectiveValue(producer, "linger.ms");
  return {linger, linger.AsInteger(), "5"};
}

}  // namespace kafkalint
