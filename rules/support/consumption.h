#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "kafka/library/client_library.h"
#include "rules/rule.h"

namespace kafkalint {

/// One way in which a listener's records come to the program: a poll in its code, or a method that a framework runs.
struct Consumption {
  const Application* application = nullptr;
  const Listener* listener = nullptr;
  const Client* client = nullptr;
  const Effect* poll = nullptr;
  /// What repeats for each poll.
  std::vector<Frame> round;
  /// What is done with the consumer, and all else that is done in the round. In order.
  std::vector<const Effect*> effects;

  /// A framework polls, and commits as its container is set up.
  bool IsManaged() const { return listener->container.has_value(); }
  bool PollsMeanwhile() const { return IsManaged() && listener->container->polls_meanwhile; }
  const ReadingBehaviour& reading() const { return client->library->reading; }
  /// The round is a loop that goes on until the program is told to stop.
  bool KeepsPolling() const {
    return !round.empty() &&
           (round.back().kind == Frame::Kind::kService || round.back().kind == Frame::Kind::kRecords) &&
           !poll->IsIn(Frame::Kind::kRequest);
  }
  AutoCommit Commits() const;
  /// For a managed one: the method must acknowledge. Nothing where the ack mode is unknown.
  std::optional<bool> Acknowledges() const;

  /// The frames around the effect inside the round; none where it is outside.
  FramePath Inside(const Effect& effect) const;
  /// Whether the next poll waits for it.
  bool IsInTurn(const Effect& effect) const;
  /// Whether it happens for every record of a poll, whatever the record holds.
  bool IsForEachRecord(const Effect& effect) const;
  /// The first effect of this kind that passes the test, if any.
  const Effect* Find(Effect::Kind kind, const std::function<bool(const Effect&)>& test = {}) const;
  const Effect* FindInTurn(Effect::Kind kind) const;
  /// Where a record leaves the polling thread, which does not wait for it. Null where none does.
  const Effect* HandOff() const;
  /// Where that thread or task starts, or the queue is filled.
  Span PlaceOfHandOff(const Effect& hand_off) const;
};

/// By listener, for each application that is no guess. A system shares it between its rules.
class Consumptions {
 public:
  explicit Consumptions(const System& system);

  /// None where the listener's code is not in view.
  const std::vector<Consumption>& Of(const Listener& listener) const { return by_listener_.at(&listener); }

 private:
  std::unordered_map<const Listener*, std::vector<Consumption>> by_listener_;
};

void ForEachConsumption(const System& system, const std::function<void(const Consumption&)>& visit);

}  // namespace kafkalint
