#include <algorithm>

#include "kafka/assign/draft.h"

namespace kafkalint {

// One turn goes round the members for all topics, and passes over those who do not subscribe.
void AssignRoundRobin(AssignmentDraft& draft) {
  const std::vector<int> order = draft.MembersStaticFirst();
  const std::vector<int> ranks = RanksIn(order);
  const TopicSubscribers subscribers = draft.SubscribersIn(order);
  int last_rank = -1;
  for (const int topic : draft.Topics()) {
    const std::span<const int> members = subscribers.Of(topic);
    auto next = std::ranges::upper_bound(members, last_rank, {}, [&](int member) { return ranks[member]; });
    for (const int slot : draft.Slots(topic)) {
      if (next == members.end()) next = members.begin();
      draft.Give(slot, *next++);
    }
    last_rank = ranks[*std::prev(next)];
  }
}

// The assigner of KafkaJS. The first member leads. A member drops what it is dealt of a topic that it does not read.
void AssignLeadersTopics(AssignmentDraft& draft) {
  const std::vector<int> order = draft.MembersById();
  size_t turn = 0;
  for (const int topic : draft.Spec().members.front().topics) {
    for (const int slot : draft.Slots(topic)) {
      const int member = order[turn++ % order.size()];
      if (draft.Subscribes(member, topic)) draft.Give(slot, member);
    }
  }
}

}  // namespace kafkalint
