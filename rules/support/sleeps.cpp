#include "rules/support/sleeps.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/support/consumption.h"

namespace kafkalint {
namespace {

/// Keeps a product of counts far from overflow.
constexpr std::int64_t kLongestAbsence = std::int64_t{1} << 40U;

/// How long one sleep keeps the thread from its next poll.
struct Absence {
  std::int64_t millis = 0;
  /// The setting that counts the records of a poll, where it sleeps for each.
  std::optional<Effective> records;
};

Absence AbsenceOf(const Consumption& consumption, const Effect& sleep) {
  Absence absence = {std::min(*sleep.millis, kLongestAbsence)};
  const auto repeat = [&](std::int64_t times) {
    absence.millis = std::min(absence.millis, kLongestAbsence / times) * times;
  };
  for (const Frame& frame : consumption.Inside(sleep)) {
    if (frame.kind == Frame::Kind::kItems && frame.rounds > 0) repeat(frame.rounds);
  }
  const std::string_view size_key = consumption.reading().poll_size_key;
  if (size_key.empty() || !consumption.IsForEachRecord(sleep)) return absence;
  const Effective size = EffectiveValue(*consumption.client, size_key);
  if (size.AsInteger().value_or(0) > 1) {
    absence.records = size;
    repeat(*size.AsInteger());
  }
  return absence;
}

/// A loop around the sleep that also polls keeps the consumer in its group.
bool PollsBetween(const Consumption& consumption, const Effect& sleep) {
  const Frame* loop = Innermost(consumption.Inside(sleep), Frame::Kind::kItems);
  return loop != nullptr && consumption.Find(Effect::Kind::kPolled, [&](const Effect& poll) {
    return std::ranges::count(poll.path, *loop) > 0;
  }) != nullptr;
}

void CheckSleep(const Consumption& consumption, const Effect& sleep, Findings& findings) {
  const ReadingBehaviour& reading = consumption.reading();
  const Absence absence = AbsenceOf(consumption, sleep);
  Effective limit = EffectiveValue(*consumption.client, reading.poll_interval_key);
  if (!reading.event_loop_session_key.empty() && sleep.awaited) {
    const Effective session = EffectiveValue(*consumption.client, reading.event_loop_session_key);
    if (session.AsInteger().value_or(INT64_MAX) <= *sleep.millis) limit = session;
  }
  if (absence.millis < limit.AsInteger().value_or(INT64_MAX) || limit.AsInteger() <= 0) return;
  const bool stops_heartbeats = limit.key != EffectiveValue(*consumption.client, reading.poll_interval_key).key;
  const std::string cause =
      absence.records
          ? fmt::format("with {}, this sleep of {} ms for each record makes a full poll take {} ms",
                        Describe(*absence.records), *sleep.millis, absence.millis)
          : fmt::format("this sleep {} for {} ms", stops_heartbeats ? "stops the heartbeats" : "holds up the next poll",
                        absence.millis);
  findings.push_back(
      {.span = sleep.span,
       .subject = "sleep",
       .message =
           fmt::format("{}, which reaches {}, so the consumer is thrown out of its group and its records come again",
                       cause, Describe(limit)),
       .help = stops_heartbeats ? "use the event loop's own sleep"
               : absence.records
                   ? fmt::format("lower {}, or raise {}", absence.records->key, limit.key)
                   : fmt::format("raise {} above the sleep, or pause the partitions and go on polling", limit.key),
       .related = {{consumption.poll->span, "the records arrive here"}, {limit.value.span, "the limit is set here"}},
       .profiles = consumption.application->profiles});
}

}  // namespace

void CheckSleeps(const System& system, Findings& findings) {
  ForEachConsumption(system, [&](const Consumption& consumption) {
    const Listener& listener = *consumption.listener;
    const bool keeps_polling = !consumption.round.empty() && consumption.round.back().Repeats();
    // A consumer that is made anew in each round is meant to leave.
    if (!listener.group || listener.assigns_manually || !keeps_polling || consumption.PollsMeanwhile() ||
        consumption.reading().poll_interval_key.empty() || consumption.FindInTurn(Effect::Kind::kMade) != nullptr ||
        consumption.FindInTurn(Effect::Kind::kSubscribed) != nullptr)
      return;
    for (const Effect* effect : consumption.effects) {
      if (effect->kind == Effect::Kind::kSlept && effect->millis && consumption.IsInTurn(*effect) &&
          !PollsBetween(consumption, *effect))
        CheckSleep(consumption, *effect, findings);
    }
  });
}

}  // namespace kafkalint
