#include <algorithm>
#include <functional>
#include <utility>

#include "kafka/library/client_library.h"
#include "model/text.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/waits.h"

// Running functions, lambdas and threads.
namespace kafkalint {
namespace {

constexpr std::string_view kProxyWords[] = {"wrap", "instrument", "tracing", "traced", "telemetry", "decorate"};

}  // namespace

Datum Evaluator::Invoke(ClassRef owner, const Function& function, Object* self, std::vector<Datum> arguments,
                        bool drops_result) {
  if (has_run_.insert(&function).second) tracer().NoteFile(owner.file);
  Scope& scope = NewScope({.owner = owner, .self = function.is_static ? nullptr : self});
  scope.drops_result = drops_result;
  if (arguments.size() > function.parameters.size()) scope.receiver = arguments.back();
  if (arguments.size() != function.parameters.size())
    arguments.resize(function.parameters.size(), {.unassigned = true});
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Variable& parameter = function.parameters[i];
    if (arguments[i].unassigned) arguments[i] = Evaluate(parameter.initial, scope);
    Datum argument = Typed(std::move(arguments[i]), owner, parameter.type);
    if (parameter.is_property && self != nullptr) self->fields[parameter.name] = {argument, self->born};
    scope.variables.emplace_back(parameter.name, Slot{std::move(argument), ++clock_});
  }
  const std::vector<Frame>& path = tracer().path();
  const bool is_entry = !path.empty() && path.back().kind == Frame::Kind::kEntry && path.back().span == function.span;
  const Caller caller = is_entry ? Caller::kUnknown : self == state_.self ? Caller::kSameObject : Caller::kOther;
  std::vector<Frame::Kind> frames = FramesOf(function, caller);
  if (frames.empty() && injector_ != nullptr) frames = injector_->FramesOf(owner, function, caller);
  if (IsAmong(function.name, "close Close stop Stop shutdown Shutdown __del__"))
    frames.push_back(Frame::Kind::kClosing);
  const Object* outer = std::exchange(state_.self, self);
  Datum result = RunInFrames(frames, function, scope);
  state_.self = outer;
  return Typed(std::move(result), owner, function.result);
}

Datum Evaluator::InvokeAt(int distance, const MethodRef& method, Object* self, std::vector<Datum> arguments,
                          const Call& call) {
  tracer().NotePassed(arguments, call.span);
  const int before = std::exchange(state_.distance, distance);
  Datum result = Invoke(method.owner, *method.function, self, std::move(arguments), call.is_dropped);
  state_.distance = before;
  return result;
}

std::vector<Datum> Evaluator::UnknownArguments(ClassRef owner, const Function& function) {
  std::vector<Datum> arguments;
  arguments.reserve(function.parameters.size());
  for (const Variable& parameter : function.parameters) {
    arguments.push_back(
        GuessInjected(owner, parameter).value_or(UnknownDatum({Cause::kCaller, parameter.name}, parameter.span)));
  }
  return arguments;
}

Datum Evaluator::InvokeBlind(ClassRef owner, const Function& function, Object* self) {
  return RunEntry({Frame::Kind::kEntry, function.span},
                  [&] { return Invoke(owner, function, self, UnknownArguments(owner, function)); });
}

void Evaluator::RunMain(ClassRef owner, const Function& main) {
  RunEntry({Frame::Kind::kMain, main.span}, [&] {
    Invoke(owner, main, nullptr, UnknownArguments(owner, main));
    NoteEnd(main.body);
    return Datum();
  });
}

void Evaluator::NoteEnd(const Expr& code) {
  if (code.span.end > 0) tracer().Note(Effect::Kind::kEnded, {code.span.file, code.span.end - 1, code.span.end});
}

Datum Evaluator::RunEntry(const Frame& entry, const std::function<Datum()>& action) {
  std::vector<Frame> outer = std::exchange(tracer().path(), {entry});
  const std::size_t clients = recorder_.application().clients.size();
  const std::size_t start = clock_;
  Datum result = action();
  tracer().Add(result.object, Effect::Kind::kHandedOn, entry.span);
  for (std::size_t i = clients; i < recorder_.application().clients.size(); ++i) {
    const Object producer = {.client = i};
    if (entry.kind == Frame::Kind::kEntry && recorder_.client(i).library->sending.drops_with_its_variable &&
        recorder_.client(i).role == Role::kProducer && !HoldsClient(result.object) &&
        !OutlivesRound(i, start, {}, true))
      tracer().Add(&producer, Effect::Kind::kDropped, entry.span);
  }
  tracer().path() = std::move(outer);
  return result;
}

Datum Evaluator::RunBody(const Expr& body, Scope& scope) {
  const std::size_t certain_from = state_.certain_from;
  const std::size_t frame_from = std::exchange(state_.frame_from, clock_ + 1 - scope.variables.size());
  const std::size_t mark = journal_.size();
  std::optional<Datum> outer = std::exchange(returned_, std::nullopt);
  const Flow flow = std::exchange(flow_, Flow::kOnward);
  const std::size_t open = open_tests_.size();
  const std::size_t returns = returns_;
  running_.push_back(&body);
  const std::size_t deferred = deferred_.size();
  Datum result = Evaluate(body, scope);
  RunDeferred(deferred);
  running_.pop_back();
  if (returned_)
    result = flow_ == Flow::kOnward && result.value.span.InSource() ? Merge(*returned_, result) : *std::move(returned_);
  returned_ = std::move(outer);
  flow_ = flow;
  state_.frame_from = frame_from;
  RestoreCertainty(certain_from, mark);
  open_tests_.resize(open);
  returns_ = returns;
  return result;
}

std::optional<Datum> Evaluator::ProxiedClient(const Call& call, std::string_view callee) {
  const auto is_client = [](const Datum& each) { return each.object != nullptr && each.object->client; };
  const auto says = [&](std::string_view word) { return ContainsIgnoreCase(callee, word); };
  if (std::ranges::count_if(call.arguments, is_client) != 1 || std::ranges::none_of(kProxyWords, says))
    return std::nullopt;
  return *std::ranges::find_if(call.arguments, is_client);
}

bool Evaluator::IsRunning(const void* code) const { return std::ranges::find(running_, code) != running_.end(); }

const ApiRow* Evaluator::FindRow(std::string_view type, std::string_view method) const {
  const ApiRow* row = injector_ != nullptr ? injector_->Rows().Find(type, method) : nullptr;
  return row != nullptr ? row : Rows().Find(type, method);
}

Datum Evaluator::Dispatch(Call& call) {
  const std::optional<EffectResult> effect = tracer().NoteMethodCall(call);
  const Datum& receiver = call.receiver;
  const bool is_traced_future = receiver.result_of && receiver.result_of->awaits > 0;
  if (!is_traced_future && (receiver.object == nullptr || receiver.object->kind == Object::Kind::kLibrary))
    NoteWait(call);
  Datum result = CallOnReceiver(call);
  if (effect) result.result_of = effect;
  return result;
}

Datum Evaluator::Apply(const Datum& function, std::vector<Datum> arguments, Span span, const Datum* receiver) {
  if (!function.IsFunction() || IsRunning(function.object)) {
    tracer().NotePassed(arguments, span);
    for (const Datum& argument : arguments) Escape(argument, span);
    if (receiver != nullptr) Escape(*receiver, span);
    return UnknownDatum({Cause::kUnfollowedSource}, span);
  }
  if (function.object->function != nullptr || function.object->lambda->kind == Expr::Kind::kReference)
    return CallReference(function, std::move(arguments), span);
  const Expr& lambda = *function.object->lambda;
  Scope& closure = *function.object->closure;
  function.object->touched = true;
  running_.push_back(function.object);
  Scope& scope = NewScope({.parent = &closure, .owner = closure.owner, .self = closure.self});
  if (receiver != nullptr) scope.receiver = *receiver;
  for (std::size_t i = 1; i < lambda.operands.size(); ++i) {
    if (receiver != nullptr && lambda[i].text == "it") continue;
    Datum argument =
        i <= arguments.size() ? std::move(arguments[i - 1]) : UnknownDatum({Cause::kCaller}, lambda[i].span);
    scope.variables.emplace_back(lambda[i].text,
                                 Slot{Typed(std::move(argument), scope.owner, lambda[i].type), ++clock_});
  }
  if (!Times().Is("1")) ForgetAssigned(lambda[0], scope);
  // What it returns goes to its own caller, and not to that of the function around it.
  Scope* around = &closure;
  while (around->parent != nullptr) around = around->parent;
  const bool drops_result = std::exchange(around->drops_result, false);
  Datum result = RunBody(lambda[0], scope);
  around->drops_result = drops_result;
  running_.pop_back();
  return result;
}

void Evaluator::RunLooseLambdas() {
  // Running one can make more.
  for (std::size_t i = 0; i < objects_.size(); ++i) {  // NOLINT(modernize-loop-convert)
    Object& object = objects_[i];
    if (object.kind != Object::Kind::kLambda || object.touched) continue;
    RunEntry({Frame::Kind::kEntry, object.span}, [&] {
      Escape({.object = &object}, object.span);
      return Datum();
    });
  }
}

void Evaluator::Detached(const std::function<void()>& action) {
  const State before = std::exchange(state_, {.distance = state_.distance});
  std::vector<Frame> outer = std::exchange(tracer().path(), {});
  const Flow flow = std::exchange(flow_, Flow::kOnward);
  action();
  tracer().path() = std::move(outer);
  flow_ = flow;
  state_ = before;
}

void Evaluator::Concurrently(Span start, const std::function<void()>& action, Frame::Kind kind,
                             Frame::Failure failure) {
  const bool was_spawned = std::exchange(state_.spawned, true);
  const Frame frame = {.kind = kind, .span = start, .failure = failure};
  if (frame.IsSpawned()) tracer().Note(Effect::Kind::kLingered, start);
  const InFrame in_thread(tracer(), frame);
  action();
  state_.spawned = was_spawned;
}

}  // namespace kafkalint
