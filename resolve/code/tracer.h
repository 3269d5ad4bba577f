#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>

#include "model/application.h"
#include "model/trace.h"
#include "resolve/code/call.h"

namespace kafkalint {

/// When a call to a client is done.
enum class Completion : std::uint8_t {
  kBlocks,          ///< When it returns.
  kFuture,          ///< When its result has been awaited.
  kFutureOfFuture,  ///< When the result of that has been awaited too.
  kBackground,      ///< Later, and its result does not tell when.
};

/// Writes each client's effect trace while the evaluator runs.
class Tracer {
 public:
  explicit Tracer(Application& application) : application_(application) {}

  /// The evaluator keeps it up to date.
  Effect::Context& context() { return context_; }

  /// Nothing where `holder` is no client. An effect that happens again in the same thread is kept once.
  std::optional<EffectResult> Add(const Object* holder, Effect::Kind kind, Span span,
                                  Completion completion = Completion::kBlocks);
  /// The code waits for the value. Returns what the result of that stands for.
  std::optional<EffectResult> Await(const Datum& value);
  /// Sees `future.get()` and `records.forEach(handler)`. Returns what the call's result stands for.
  std::optional<EffectResult> NoteMethodCall(const Call& call);
  /// A function gets these values, and so handles any records among them.
  void NotePassed(std::span<const Datum> arguments, Span call);

 private:
  Effect& EffectOf(const EffectResult& result) const;
  bool IsRecord(const Datum& value) const;
  EffectResult Add(std::size_t client, Effect::Kind kind, Span span);

  Application& application_;
  Effect::Context context_;
  std::map<std::tuple<std::size_t, Effect::Kind, Span, Span>, std::uint32_t> positions_;
};

/// Traces the call as an effect on `client`, and returns its unknown result.
Datum TraceCall(Call& call, const Datum& client, Effect::Kind kind, Completion completion = Completion::kBlocks);

/// The row of a client's method that has this effect and changes no setting.
template <Effect::Kind kKind, Completion kCompletion = Completion::kBlocks>
Datum Traced(Call& call) {
  return TraceCall(call, call.receiver, kKind, kCompletion);
}

}  // namespace kafkalint
