#include "rules/support/guarantee.h"

#include <algorithm>

#include "model/text.h"
#include "rules/support/consumption.h"

namespace kafkalint {
namespace {

using enum Effect::Kind;
using enum Guarantee::Ground;
using Level = Guarantee::Level;

Guarantee Undecided(Guarantee::Ground ground, Span span = {}) { return {Level::kUnknown, {{ground, span}}}; }

Guarantee OfStreams(const Client& client) {
  const Effective promise = EffectiveValue(client, "processing.guarantee");
  if (!promise.value.IsKnown()) return Undecided(kUnknownSetting, promise.value.span);
  return {promise.value.text.starts_with("exactly_once") ? Level::kExactlyOnce : Level::kAtLeastOnce,
          {{kProcessingGuarantee, promise.value.span}}};
}

/// Records that an aborted transaction wrote would be handled again when it is retried.
Guarantee InTransaction(const Consumption& consumption, Span enlisted) {
  const Effective isolation = EffectiveValue(*consumption.client, consumption.client->library->transactions.isolation);
  if (!isolation.Is(AfterLast(consumption.client->library->transactions.committed, '.')))
    return {Level::kAtLeastOnce, {{kCommitsInTransaction, enlisted}}};
  return {Level::kExactlyOnce, {{kCommitsInTransaction, enlisted}, {kReadsCommitted, isolation.value.span}}};
}

/// The last call in turn that works on a record, or else the last that gets one.
const Effect* WorkOf(const Consumption& consumption) {
  const Effect* work = nullptr;
  for (const Effect* effect : consumption.effects) {
    if (effect->kind != kHandled || !consumption.IsInTurn(*effect)) continue;
    if (work == nullptr || effect->is_work || !work->is_work) work = effect;
  }
  return work;
}

bool IsOnFailure(const Effect& effect) {
  return std::ranges::any_of(InOwnThread(effect.path), [](const Frame& frame) {
    return frame.kind == Frame::Kind::kCatch || frame.kind == Frame::Kind::kFinally;
  });
}

/// The commit is done before anything works on the record, on every way to it.
bool ComesFirst(const Consumption& consumption, const Effect& commit) {
  const auto is_earlier = [&](const Effect& handled) {
    return consumption.IsInTurn(handled) && handled.is_work && handled.step < commit.step;
  };
  const FramePath around = consumption.Inside(commit);
  const auto branch = std::find_if(around.rbegin(), around.rend(),
                                   [](const Frame& frame) { return frame.kind == Frame::Kind::kBranch; });
  const FramePath condition =
      FramePath(commit.path).first(commit.path.size() - static_cast<std::size_t>(branch - around.rbegin()));
  return consumption.IsInTurn(commit) && commit.step > consumption.poll->step &&
         StartsWith(WorkOf(consumption)->path, condition) && consumption.Find(kHandled, is_earlier) == nullptr;
}

/// Where the program's own calls decide what is committed.
Guarantee ByCalls(const Consumption& consumption, const Effect& work, const AutoCommit& timer) {
  Guarantee result = {Level::kAtLeastOnce, {{kPolls, consumption.poll->span}, {kHandles, work.span}}};
  const bool polls_commit = timer.kind == AutoCommit::Kind::kPreviousPoll;
  if (!timer.setting.key.empty() || polls_commit)
    result.lines.push_back({polls_commit ? kCommitsOnNextPoll : kCommitsOnlyByCall, timer.setting.value.span});
  bool commits = polls_commit;
  for (const Effect* effect : consumption.effects) {
    // Closing commits all that was polled.
    if (effect->kind == kClosed && polls_commit && consumption.reading().closing_commits && IsOnFailure(*effect))
      return Undecided(kCommitsOnFailure, effect->span);
    if (effect->kind != kCommitted && effect->kind != kStored) continue;
    if (IsOnFailure(*effect)) return Undecided(kCommitsOnFailure, effect->span);
    if (effect->thread() != consumption.poll->thread() || effect->names_offsets ||
        Innermost(consumption.Inside(*effect), Frame::Kind::kCallback) != nullptr)
      return Undecided(kCommitsElsewhere, effect->span);
    const bool is_early = consumption.IsInTurn(*effect) && effect->step > consumption.poll->step &&
                          effect->step < work.step && !AreExclusive(effect->path, work.path);
    if (is_early) {
      const bool is_sure =
          effect->kind == kCommitted && effect->awaited && !consumption.IsManaged() && ComesFirst(consumption, *effect);
      if (!is_sure) return Undecided(kCommitsBefore, effect->span);
      return {Level::kAtMostOnce,
              {{kPolls, consumption.poll->span}, {kCommitsBefore, effect->span}, {kHandles, work.span}}};
    }
    commits = true;
    result.lines.push_back({kCommitsAfter, effect->span});
  }
  return commits ? result : Undecided(kNeverCommits);
}

Guarantee OfConsumption(const Consumption& consumption) {
  const Application& application = *consumption.application;
  if (const Effect* lost = consumption.Find(kHandedOn)) return Undecided(kNotInView, lost->span);
  if (application.untraced.contains(kHandedOn) || application.untraced.contains(kCommitted) ||
      application.skipped.contains(kCommitted))
    return Undecided(kNotInView);
  const AutoCommit timer = consumption.Commits();
  if (timer.kind == AutoCommit::Kind::kUnknown) return Undecided(kUnknownSetting, timer.setting.value.span);
  if (timer.kind == AutoCommit::Kind::kPolled) return Undecided(kCommitsOnTimer, timer.setting.value.span);
  // Whether a wait is for this work cannot be told.
  const Effect* hand_off = consumption.Find(kHandled, [&](const Effect& effect) {
    return Innermost(consumption.Inside(effect), &Frame::IsSpawned) != nullptr;
  });
  if (hand_off == nullptr) hand_off = consumption.Find(kQueued);
  const auto may_run_elsewhere = [&](const Effect& effect) {
    const FramePath inside = consumption.Inside(effect);
    return !inside.empty() && inside[0] == Frame{Frame::Kind::kCallback, consumption.poll->span};
  };
  if (hand_off == nullptr) hand_off = consumption.Find(kHandled, may_run_elsewhere);
  if (hand_off != nullptr) return Undecided(kHandsOff, consumption.PlaceOfHandOff(*hand_off));
  if (const Effect* seek = consumption.IsManaged() ? nullptr : consumption.Find(kSought))
    return Undecided(kSeeks, seek->span);
  const Effect* work = WorkOf(consumption);
  // A collection may be worked on after a later poll.
  if (const Effect* gathered = consumption.Find(kGathered);
      gathered != nullptr && (work == nullptr || work->step < gathered->step ||
                              Innermost(consumption.Inside(*work), Frame::Kind::kBranch) != nullptr))
    return Undecided(kHandsOff, gathered->span);
  if (consumption.IsManaged() && timer.kind == AutoCommit::Kind::kNothing) {
    const Container& container = *consumption.listener->container;
    if (!consumption.Acknowledges()) return Undecided(kUnknownSetting, container.ack_mode->span);
    if (container.is_transactional.Is("true")) return InTransaction(consumption, container.is_transactional.span);
    if (consumption.Acknowledges() == false)
      return {Level::kAtLeastOnce,
              {{kHandles, consumption.poll->span}, {kContainerCommits, container.ack_mode.value_or(Value()).span}}};
  }
  for (const Client& other : application.clients) {
    for (const Effect& effect : other.trace) {
      if (effect.kind == kEnlisted && timer.kind == AutoCommit::Kind::kNothing && consumption.IsInTurn(effect) &&
          consumption.Find(kCommitted) == nullptr)
        return InTransaction(consumption, effect.span);
    }
  }
  return work != nullptr ? ByCalls(consumption, *work, timer) : Undecided(kNotInView, consumption.poll->span);
}

}  // namespace

Guarantee GuaranteeOf(const System& system, const Application& application, const Listener& listener) {
  if (!listener.client || application.is_guess) return Undecided(kNotInView);
  if (listener.topology) return OfStreams(application.clients[*listener.client]);
  if (!listener.group) return Undecided(kNoGroup);
  std::vector<Consumption> consumptions = system.Shared<Consumptions>().Of(listener);
  // A poll whose records nothing gets only joins the group.
  const auto is_idle = [](const Consumption& each) {
    return !each.IsManaged() && WorkOf(each) == nullptr && each.HandOff() == nullptr;
  };
  if (!std::ranges::all_of(consumptions, is_idle)) std::erase_if(consumptions, is_idle);
  if (consumptions.empty()) return Undecided(kNotInView);
  Guarantee first = OfConsumption(consumptions.front());
  for (const Consumption& other : std::span(consumptions).subspan(1)) {
    if (first.level != Level::kUnknown && OfConsumption(other).level != first.level)
      return Undecided(kPollsDiffer, other.poll->span);
  }
  return first;
}

}  // namespace kafkalint
