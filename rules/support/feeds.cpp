#include "rules/support/feeds.h"

#include <set>
#include <vector>

namespace kafkalint {

std::optional<FaultyFeed> FindFaultyFeed(const FedTopic& topic, const std::function<bool(const Feed&)>& has_fault) {
  std::vector<const Feed*> faulty;
  std::set<Span> sound;
  for (const Feed& feed : topic.feeds) {
    if (has_fault(feed)) {
      faulty.push_back(&feed);
    } else {
      sound.insert(feed.send->span);
    }
  }
  for (const Feed* feed : faulty) {
    if (feed->is_firm && !sound.contains(feed->send->span)) return FaultyFeed{feed, sound.empty()};
  }
  return sound.empty() && !faulty.empty() ? std::optional(FaultyFeed{faulty[0]}) : std::nullopt;
}

const Client* ProducerOf(const Feed& feed) {
  return feed.send->client ? &feed.writer->clients[*feed.send->client] : nullptr;
}

const Client* ConsumerOf(const FedTopic& topic) {
  return topic.listener->client ? &topic.reader->clients[*topic.listener->client] : nullptr;
}

}  // namespace kafkalint
