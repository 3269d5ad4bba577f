#include <array>

#include "languages/javascript/properties.h"
#include "languages/javascript/rows.h"
#include "resolve/code/evaluator.h"

// Promises and timers. A promise stands for its value, and one that only a timer settles is a "Delay".
namespace kafkalint::javascript {
namespace {

Datum NewDelay(Call& call, const Datum& millis) {
  Datum delay = call.run.NewObject("Delay", call.span);
  delay.object->fields["millis"].datum = millis;
  return delay;
}

Datum NewPromise(Call& call) {
  const Datum resolve = call.run.NewObject("Resolver", call.span);
  resolve.object->fields["value"] = {{.unassigned = true}, resolve.object->born};
  CallWith(call, call[0], {resolve, call.Unknown()});
  const Datum value = (*resolve.object)["value"];
  return value.unassigned || resolve.object->incomplete ? call.Unknown() : value;
}

Datum Resolve(Call& call) {
  Datum& value = call.self().fields["value"].datum;
  value = call.run.Merge(Datum(value), call.size() > 0 ? call[0] : NullDatum(call.span));
  return NullDatum(call.span);
}

/// `() => resolve()` does no more than `resolve`.
Datum ResolverIn(Call& call, const Datum& callback) {
  const Expr* lambda = callback.IsFunction() ? callback.object->lambda : nullptr;
  if (lambda == nullptr) return callback;
  const Expr& only = (*lambda)[0][0][0];
  const Slot* slot = only.kind == Expr::Kind::kCall && !only[0] ? callback.object->closure->Find(only.text) : nullptr;
  return slot != nullptr && (*lambda)[0][0].operands.size() == 1 ? slot->datum : call.Unknown();
}

Datum SetTimeout(Call& call) {
  Object* resolver = ResolverIn(call, call[0]).As("Resolver");
  if (resolver == nullptr || !(*resolver)["value"].unassigned) return ReturnUnknown(call);
  call[0].object->touched = true;
  resolver->fields["value"].datum = NewDelay(call, call[1]);
  return call.Unknown();
}

/// The program learns how the promise ends, though it may not wait for that.
void NoteChecked(Call& call) {
  const std::optional<EffectResult>& pending = call.receiver.result_of;
  if (pending && pending->awaits > 0) call.run.tracer().EffectOf(*pending).is_checked = true;
}

Datum Then(Call& call) {
  if (call.size() > 1) NoteChecked(call);
  Datum value = call.receiver;
  const bool is_pending = value.result_of && value.result_of->awaits > 0;
  if (is_pending) value.result_of->awaits = 0;
  Datum result = call[0].object != nullptr ? CallWith(call, call[0], {value}) : value;
  call.run.Escape(call[1], call.span);
  if (is_pending) result.result_of = call.receiver.result_of;
  return result;
}

Datum Catch(Call& call) {
  if (call.name == "catch") NoteChecked(call);
  const InFrame in_handler(call.run.tracer(),
                           {call.name == "catch" ? Frame::Kind::kCatch : Frame::Kind::kFinally, call.span});
  call.run.Perhaps([&] { CallWith(call, call[0], {call.Unknown()}); });
  return call.receiver;
}

Datum All(Call& call) {
  const Object* list = call[0].As("List");
  if (list == nullptr) return call.Unknown();
  for (const Object* promises : {list, static_cast<const Object*>((*list)["<added>"].object)}) {
    for (const Datum& promise : promises != nullptr ? promises->items : std::vector<Datum>())
      call.run.tracer().Await(promise);
  }
  return call.name == "Promise.all" ? call[0] : call.Unknown();
}

constexpr auto kPromiseRows = std::to_array<ApiRow>({
    {"::", "Promise", NewPromise},
    {"Resolver", "operator()", Resolve},
    {"::", "Promise.resolve|rxjs.firstValueFrom|rxjs.lastValueFrom",
     [](Call& call) { return call.size() > 0 ? call[0] : NullDatum(call.span); }},
    {"::", "Promise.all|Promise.allSettled|Promise.race|Promise.any", All},
    {"::", "setTimeout", SetTimeout},
    {"::", "timers.promises.setTimeout|timers.promises.scheduler.wait|delay",
     [](Call& call) { return NewDelay(call, call[0]); }},
    {"Any", "then", Then},
    {"Any", "catch|finally", Catch},
});

}  // namespace

std::span<const ApiRow> PromiseRows() { return kPromiseRows; }

}  // namespace kafkalint::javascript
