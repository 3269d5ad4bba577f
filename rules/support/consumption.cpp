#include "rules/support/consumption.h"

#include <algorithm>
#include <map>

#include "rules/support/client_life.h"

namespace kafkalint {
namespace {

using enum Effect::Kind;

/// Up to the outermost loop around the poll. Without one, the loop that walks the consumer, or else the whole thread.
std::vector<Frame> RoundOf(const Effect& poll, const Application& application, const Client& client) {
  const FramePath own = InOwnThread(poll.path);
  const auto loop = std::ranges::find_if(own, &Frame::IsLoop);
  const std::size_t start = poll.path.size() - own.size();
  if (loop != own.end()) return {poll.path.data(), &*loop + 1};
  for (const std::vector<Effect>* trace : {&client.trace, &application.trace}) {
    for (const Effect& effect : *trace) {
      const Frame* walk = Innermost(effect.path, Frame::Kind::kRecords);
      if (walk != nullptr && walk->span.Contains(poll.span) && StartsWith(effect.path, poll.path))
        return {effect.path.data(), walk + 1};
    }
  }
  return {poll.path.data(), poll.path.data() + start};
}

/// An application's own trace. A class may have hundreds of listeners, and each needs only a few of the effects.
class TraceByPlace {
 public:
  explicit TraceByPlace(const Application& application) : application_(application) {
    for (const Effect& effect : application.trace) {
      if (effect.kind == kPolled) polls_[effect.span].push_back(&effect);
      for (const Frame& frame : effect.path) {
        std::vector<const Effect*>& inside = inside_[frame.span];
        if (inside.empty() || inside.back() != &effect) inside.push_back(&effect);
      }
    }
  }

  std::vector<Consumption> ConsumptionsOf(const Listener& listener) {
    std::vector<Consumption> found;
    if (!listener.client || listener.shares_partitions) return found;
    const Client& client = application_.clients[*listener.client];
    for (const Effect* poll : listener.container ? PollsAt(listener.methods) : EffectsOf(client.trace, kPolled)) {
      Consumption consumption = {&application_, &listener, &client, poll,
                                 listener.container ? poll->path : RoundOf(*poll, application_, client)};
      if (std::ranges::count(found, consumption.round, &Consumption::round) > 0) continue;
      for (const Effect& effect : listener.container ? std::span<const Effect>() : client.trace)
        consumption.effects.push_back(&effect);
      AddEffectsOfRound(consumption);
      found.push_back(std::move(consumption));
    }
    return found;
  }

 private:
  /// In the order of the trace.
  std::vector<const Effect*> PollsAt(const std::vector<Span>& methods) {
    std::vector<const Effect*> polls;
    for (const Span method : methods) std::ranges::copy(polls_[method], std::back_inserter(polls));
    std::ranges::sort(polls);
    return polls;
  }

  void AddEffectsOfRound(Consumption& consumption) {
    if (consumption.round.empty()) {
      for (const Effect& effect : application_.trace) consumption.effects.push_back(&effect);
    } else {
      std::ranges::copy_if(inside_[consumption.round.back().span], std::back_inserter(consumption.effects),
                           [&](const Effect* effect) { return StartsWith(effect->path, consumption.round); });
    }
    std::ranges::sort(consumption.effects, {}, &Effect::step);
  }

  const Application& application_;
  std::map<Span, std::vector<const Effect*>> polls_;
  /// By the place of each frame around them.
  std::map<Span, std::vector<const Effect*>> inside_;
};

bool LeavesThread(const Frame& frame) { return frame.StartsThread() || frame.kind == Frame::Kind::kCallback; }

}  // namespace

AutoCommit Consumption::Commits() const {
  // A container turns the consumer's own commits off, unless they are set.
  if (IsManaged() && FindSetting(*client, "enable.auto.commit") == nullptr)
    return {client->settings.visibility() == Visibility::kOpen ? AutoCommit::Kind::kUnknown
                                                               : AutoCommit::Kind::kNothing};
  return reading().auto_commit != nullptr ? reading().auto_commit(*client) : AutoCommit();
}

std::optional<bool> Consumption::Acknowledges() const {
  if (!listener->container->waits_because.empty()) return true;
  const std::optional<Value>& mode = listener->container->ack_mode;
  return mode && !mode->IsKnown() ? std::nullopt : std::optional(mode && mode->text.starts_with("MANUAL"));
}

FramePath Consumption::Inside(const Effect& effect) const {
  return StartsWith(effect.path, round) ? FramePath(effect.path).subspan(round.size()) : FramePath();
}

bool Consumption::IsInTurn(const Effect& effect) const {
  const bool repeats = !round.empty() && round.back().Repeats();
  return StartsWith(effect.path, round) && (repeats || effect.last_step > poll->step) &&
         std::ranges::none_of(Inside(effect), LeavesThread);
}

bool Consumption::IsForEachRecord(const Effect& effect) const {
  const FramePath inside = Inside(effect);
  if (Innermost(inside, Frame::Kind::kBranch) != nullptr || Innermost(inside, Frame::Kind::kCatch) != nullptr)
    return false;
  if (IsManaged() && (!listener->container->batch || listener->container->batch->Is("false"))) return true;
  // A loop that walks a consumer polls only when the last poll's records are done.
  return round.back().kind == Frame::Kind::kRecords || Innermost(inside, Frame::Kind::kRecords) != nullptr;
}

const Effect* Consumption::Find(Effect::Kind kind, const std::function<bool(const Effect&)>& test) const {
  const auto found =
      std::ranges::find_if(effects, [&](const Effect* each) { return each->kind == kind && (!test || test(*each)); });
  return found == effects.end() ? nullptr : *found;
}

const Effect* Consumption::FindInTurn(Effect::Kind kind) const {
  return Find(kind, [&](const Effect& effect) { return IsInTurn(effect); });
}

const Effect* Consumption::HandOff() const {
  const auto is_not_awaited = [&](const Effect& hand_off) {
    const auto waits_for_it = [&](const Effect& wait) {
      return IsInTurn(wait) && !AreExclusive(wait.path, hand_off.path);
    };
    return Find(kWaited, waits_for_it) == nullptr;
  };
  const auto is_spawned = [&](const Effect& effect) {
    const FramePath inside = Inside(effect);
    const auto first = std::ranges::find_if(inside, LeavesThread);
    return first != inside.end() && first->IsSpawned() && is_not_awaited(effect);
  };
  if (const Effect* handled = Find(kHandled, is_spawned)) return handled;
  return Find(kQueued, [&](const Effect& effect) { return IsInTurn(effect) && is_not_awaited(effect); });
}

Span Consumption::PlaceOfHandOff(const Effect& hand_off) const {
  const FramePath inside = Inside(hand_off);
  const auto start = std::ranges::find_if(inside, &Frame::IsSpawned);
  return start != inside.end() ? start->span : hand_off.span;
}

Consumptions::Consumptions(const System& system) {
  for (const Application& application : system.applications) {
    if (application.is_guess || application.listeners.empty()) continue;
    TraceByPlace trace(application);
    for (const Listener& listener : application.listeners) by_listener_[&listener] = trace.ConsumptionsOf(listener);
  }
}

void ForEachConsumption(const System& system, const std::function<void(const Consumption&)>& visit) {
  const auto& consumptions = system.Shared<Consumptions>();
  for (const Application& application : system.applications) {
    for (const Listener& listener : application.listeners) {
      if (!application.is_guess) std::ranges::for_each(consumptions.Of(listener), visit);
    }
  }
}

}  // namespace kafkalint
