#include "resolve/link/listener_threads.h"

#include <algorithm>

namespace kafkalint {
namespace {

void CapThreads(Listener& listener) {
  std::int64_t partitions = 0;
  for (const TopicRef& topic : listener.topics) {
    const std::int64_t count = topic.partitions.AsInteger().value_or(0);
    if (count < 1 || __builtin_add_overflow(partitions, count, &partitions)) return;
  }
  if (partitions > 0 && listener.threads.AsInteger() > partitions) listener.threads.text = std::to_string(partitions);
}

bool IsSameCount(const Value& one, const Value& other) { return one.text == other.text && one.span == other.span; }

bool CarrySameLoad(const Listener& one, const Listener& next) {
  return one.retries && one.retries == next.retries && next.group && next.group->IsKnown() &&
         IsSameCount(one.threads, next.threads) &&
         std::ranges::equal(one.topics, next.topics, IsSameCount, &TopicRef::partitions, &TopicRef::partitions);
}

}  // namespace

void SettleListeners(Application& application) {
  std::vector<Listener>& listeners = application.listeners;
  for (std::size_t i = 0; i < listeners.size(); ++i) {
    if (listeners[i].capped_at_partitions) CapThreads(listeners[i]);
    if (i > 0) listeners[i - 1].is_like_next = CarrySameLoad(listeners[i - 1], listeners[i]);
  }
}

}  // namespace kafkalint
