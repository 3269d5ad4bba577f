#include "resolve/code/tracer.h"

#include <algorithm>

#include "resolve/code/evaluator.h"
#include "resolve/code/waits.h"

namespace kafkalint {
namespace {

/// Branches are left out, as one helper may be called from very many.
std::size_t HashOf(FramePath path) {
  std::size_t hash = 0;
  for (const Frame& frame : path) {
    if (frame.kind == Frame::Kind::kBranch) continue;
    for (const std::size_t part :
         {frame.span.file, frame.span.begin, frame.branch, static_cast<std::uint32_t>(frame.kind)})
      hash = hash * 1'000'003 + part;
  }
  return hash;
}

/// Notes which offsets the arguments of a commit stand for. A call without any commits the consumer's position.
void ReadOffsets(const Call& call, Effect& commit) {
  bool has_record = false;
  bool has_other = false;
  for (const Datum& argument : call.AllArguments()) {
    const Object* object = argument.object;
    const std::optional<EffectResult> source =
        object != nullptr && object->carries ? object->carries : argument.result_of;
    if (source && source->own_offset.InSource()) {
      commit.own_offset = source->own_offset;
      commit.is_offset_in_place = source->is_offset_in_place || call.IsWritten(source->own_offset);
    }
    // A collection that was made earlier may hold what other threads have finished.
    const bool is_fresh = object == nullptr || call.span.Contains(object->span);
    const bool is_plain = argument.value.IsKnown() || argument.IsFunction() || argument.As("Duration") != nullptr ||
                          (object != nullptr && (object->client || object->owner || object->api.empty()));
    has_record |= is_fresh && call.run.tracer().IsRecord(argument);
    has_other |= !is_plain;
  }
  commit.names_offsets = has_other && !has_record;
}

}  // namespace

std::vector<Effect>& Tracer::TraceOf(std::uint32_t client) const {
  return client == EffectResult::kNoClient ? application_.trace : application_.clients[client].trace;
}

EffectResult Tracer::Add(std::uint32_t client, Effect::Kind kind, Span span) {
  std::vector<Effect>& trace = TraceOf(client);
  const auto [position, is_new] = positions_.try_emplace({client, kind, span, HashOf(path_)}, trace.size());
  ++steps_;
  if (is_new) trace.push_back({.kind = kind, .span = span, .path = path_, .step = steps_});
  trace[position->second].last_step = steps_;
  newest_ = {client, position->second};
  return newest_;
}

std::optional<EffectResult> Tracer::Add(const Object* holder, Effect::Kind kind, Span span, Completion completion) {
  if (holder == nullptr || !holder->client || !span.InSource()) return std::nullopt;
  EffectResult result = Add(static_cast<std::uint32_t>(*holder->client), kind, span);
  Effect& effect = EffectOf(result);
  if (effect.step == effect.last_step) effect.awaited = effect.awaited_at_once = completion == Completion::kBlocks;
  result.awaits = completion == Completion::kFuture ? 1 : completion == Completion::kFutureOfFuture ? 2 : 0;
  return result;
}

std::optional<EffectResult> Tracer::Await(const Datum& value) {
  std::optional<EffectResult> result = value.result_of;
  if (!result || result->awaits <= 0) return result;
  Effect& effect = EffectOf(*result);
  effect.is_started = true;
  if (--result->awaits > 0) return result;
  const Frame* loop = Innermost(path_, &Frame::IsLoop);
  effect.awaited = effect.is_checked = true;
  effect.awaited_at_once = effect.loop() == (loop != nullptr ? loop->span : Span());
  return result;
}

Datum TraceCall(Call& call, const Datum& client, Effect::Kind kind, Completion completion) {
  Tracer& tracer = call.run.tracer();
  const std::optional<EffectResult> traced = tracer.Add(client.object, kind, call.span, completion);
  if (traced) {
    Effect& effect = tracer.EffectOf(*traced);
    effect.is_checked |= completion != Completion::kBackground && !call.is_dropped;
    if (kind == Effect::Kind::kCommitted || kind == Effect::Kind::kStored || kind == Effect::Kind::kEnlisted)
      ReadOffsets(call, effect);
  }
  Datum result = ReturnUnknown(call);
  result.result_of = traced;
  return result;
}

Datum TracePoll(Call& call, const Datum& client, const Datum& timeout, double unit) {
  Datum records = TraceCall(call, client, Effect::Kind::kPolled);
  if (!records.result_of) return records;
  Effect& poll = call.run.tracer().EffectOf(*records.result_of);
  poll.millis = MillisOf(timeout, unit);
  poll.awaited = poll.millis != 0 || call.run.recorder().client(records.result_of->client).role != Role::kProducer;
  return records;
}

Datum WithCallback(Call& call, Datum sent, const Datum& callback) {
  if (sent.result_of && !callback.unassigned && !callback.IsNull())
    call.run.tracer().EffectOf(*sent.result_of).is_checked = true;
  return sent;
}

}  // namespace kafkalint
