#include "resolve/code/tracer.h"

#include <algorithm>

#include "resolve/code/evaluator.h"

namespace kafkalint {
namespace {

bool WaitsForFuture(std::string_view method) {
  return method == "get" || method == "join" || method == "result" || method == "await";
}

}  // namespace

Effect& Tracer::EffectOf(const EffectResult& result) const {
  return application_.clients[result.client].trace[result.effect];
}

bool Tracer::IsRecord(const Datum& value) const {
  return value.result_of && EffectOf(*value.result_of).kind == Effect::Kind::kPolled &&
         application_.clients[value.result_of->client].role == Role::kConsumer;
}

EffectResult Tracer::Add(std::size_t client, Effect::Kind kind, Span span) {
  std::vector<Effect>& trace = application_.clients[client].trace;
  const auto [position, is_new] = positions_.try_emplace({client, kind, span, context_.thread}, trace.size());
  if (is_new) trace.push_back({kind, span, context_, true, static_cast<std::uint32_t>(positions_.size())});
  return {static_cast<std::uint32_t>(client), position->second};
}

std::optional<EffectResult> Tracer::Add(const Object* holder, Effect::Kind kind, Span span, Completion completion) {
  if (holder == nullptr || !holder->client || !span.InSource()) return std::nullopt;
  const std::size_t before = application_.clients[*holder->client].trace.size();
  EffectResult result = Add(*holder->client, kind, span);
  if (result.effect == before) EffectOf(result).awaited = completion == Completion::kBlocks;
  result.awaits = completion == Completion::kFuture ? 1 : completion == Completion::kFutureOfFuture ? 2 : 0;
  return result;
}

std::optional<EffectResult> Tracer::Await(const Datum& value) {
  std::optional<EffectResult> result = value.result_of;
  if (!result || result->awaits <= 0) return result;
  if (--result->awaits == 0) EffectOf(*result).awaited = true;
  return result;
}

std::optional<EffectResult> Tracer::NoteMethodCall(const Call& call) {
  const Datum& receiver = call.receiver;
  if (!receiver.result_of) return std::nullopt;
  if (receiver.result_of->awaits > 0) return WaitsForFuture(call.name) ? Await(receiver) : std::nullopt;
  if (!IsRecord(receiver)) return std::nullopt;
  if (std::ranges::any_of(call.arguments, &Datum::IsFunction)) NotePassed({&receiver, 1}, call.span);
  // A part of a record, such as its value, stands for the record.
  return receiver.result_of;
}

void Tracer::NotePassed(std::span<const Datum> arguments, Span call) {
  for (const Datum& argument : arguments) {
    if (IsRecord(argument)) Add(argument.result_of->client, Effect::Kind::kHandled, call);
  }
}

Datum TraceCall(Call& call, const Datum& client, Effect::Kind kind, Completion completion) {
  const std::optional<EffectResult> effect = call.run.tracer().Add(client.object, kind, call.span, completion);
  Datum result = ReturnUnknown(call);
  result.result_of = effect;
  return result;
}

}  // namespace kafkalint
