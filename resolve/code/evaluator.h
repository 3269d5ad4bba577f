#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "resolve/code/call.h"
#include "resolve/code/datum.h"
#include "resolve/code/injector.h"
#include "resolve/code/keys_by_name.h"
#include "resolve/code/program.h"
#include "resolve/code/recorder.h"

namespace kafkalint {

/// Constants and helpers lie within this many calls of Kafka code; beyond it is the rest of the application.
inline constexpr int kFarthestFromKafka = 3;

/// The field in which an instance of an inner class has the instance that made it.
inline constexpr std::string_view kOuterInstance = "<outer>";

/// How programs in a language are usually written, which decides what is worth assuming.
struct Idioms {
  /// One variable often gets another object in each branch, so the objects are merged.
  bool reuses_variables = false;
  /// A function gives up by returning null, false or a negative number.
  bool returns_failures = false;
  /// An empty text stands for "not set".
  bool empty_means_unset = false;
  /// A default that chooses what the program does may well be replaced, where no deployment is known.
  bool defaults_choose_modes = false;
  /// Past this many steps only Kafka code is followed, and each function once. What is passed over is unknown.
  std::size_t steps_before_sparing = SIZE_MAX;
};

/// Runs code facts as far as their values can be known, and tells the recorder what the code does with Kafka.
/// Both sides of an unknown condition run. Each sees its own changes, which become unknown when it ends.
///
/// This core has flow, values and objects, in evaluate_*.cpp. A language derives from it, and gives the meaning of
/// names and calls through the virtual functions.
class Evaluator {
 public:
  Evaluator(Program& program, Recorder& recorder, const Idioms& idioms);
  virtual ~Evaluator() = default;

  Program& program() const { return program_; }
  Recorder& recorder() const { return recorder_; }
  Tracer& tracer() const { return recorder_.tracer(); }
  /// Null where no framework manages the program.
  Injector* injector() const { return injector_; }
  void SetInjector(Injector& injector) { injector_ = &injector; }

  // What a language provides. Rows use these too.
  virtual Datum Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) = 0;
  /// Gives a datum its declared type. An unknown of a library type becomes an object of that type, so that what is
  /// done with it is still seen.
  virtual Datum Typed(Datum datum, ClassRef scope, const TypeName& type) = 0;

  // Running.
  Datum Evaluate(const Expr& expr, Scope& scope);
  /// Counts a step of a row that walks values of any size. False once the run is past its limits.
  bool TakeStep(Span where);
  /// For what stands outside any function, such as an annotation's argument.
  Datum EvaluateIn(ClassRef owner, const Expr& expr, Object* self = nullptr);
  Datum Invoke(ClassRef owner, const Function& function, Object* self, std::vector<Datum> arguments,
               bool drops_result = false);
  /// Runs a function whose caller is unknown, with unknown arguments.
  Datum InvokeBlind(ClassRef owner, const Function& function, Object* self);
  /// Runs the function in which a program starts.
  void RunMain(ClassRef owner, const Function& main);
  /// Calls a lambda or a function as a value. Anything else lets the arguments escape.
  Datum Apply(const Datum& function, std::vector<Datum> arguments, Span span, const Datum* receiver = nullptr);
  const ApiRow* FindRow(std::string_view type, std::string_view method) const;
  /// Calls a method of the receiver.
  Datum Dispatch(Call& call);
  /// Runs the lambdas that nothing was seen to call.
  void RunLooseLambdas();
  bool HasRun(const Function& function) const { return has_run_.contains(&function); }
  const std::set<const Function*>& functions_run() const { return has_run_; }

  // Objects.
  Datum NewObject(std::string api, Span span);
  Datum NewList(std::vector<Datum> items, Span span);
  Scope& NewScope(Scope scope) { return scopes_.emplace_back(std::move(scope)); }
  Datum Statics(ClassRef type);
  /// The one object that a library keeps for the whole program, under a name of the caller's choice.
  Object& Global(std::string_view name, std::string_view api);
  void WriteField(Object& target, std::string_view name, Datum datum);
  /// Code that cannot be followed gets it, and may change or run it.
  void Escape(const Datum& datum, Span where);

  // Conditions, loops and threads.
  /// Whether a change to something born then happens on every run that has the thing at all.
  bool IsCertain(std::size_t born) const { return born >= state_.certain_from; }
  /// For a change that is not certain, and was just made to something born then. `blur` makes it unknown, as soon as
  /// code runs that may not follow the change.
  void BlurLater(std::size_t born, std::function<void()> blur);
  /// What is true of a value that may be either.
  Datum Merge(const Datum& one, const Datum& other);
  /// See Workload::keeps_defaults.
  bool KeepsDefaults() const { return keys_by_name_.has_value(); }
  /// In such a guess, what an unknown framework gives a field or a parameter.
  std::optional<Datum> GuessInjected(ClassRef owner, const Variable& point) {
    return keys_by_name_ ? keys_by_name_->Injected(*this, owner, point) : std::nullopt;
  }
  /// As `==`. It also notes what a variable is compared with.
  Datum Compare(const Datum& left, const Datum& right, Span span);
  /// The nearest test around this code that a deployment may decide; nowhere if there is none.
  Span OpenTest() const { return open_tests_.empty() ? Span() : open_tests_.back(); }
  /// Runs something that may or may not happen.
  void Perhaps(const std::function<void()>& action);
  /// Runs something that happens `times` times, or an unknown number of times.
  void Repeatedly(const Value& times, const std::function<void()>& action);
  /// Runs `action` once for each item of a list.
  void ForEachItem(const Datum& list, const std::function<void(const Datum&)>& action, Span loop = {});
  /// Runs one round of a loop or a handler.
  void Round(const Frame& frame, const std::function<void()>& action);
  /// Runs a function that a library calls for each record.
  void HandleRecords(const Datum& function, Span where);
  /// Runs something that happens once, whatever asked for it first: a class's or a bean's set-up.
  void Detached(const std::function<void()>& action);
  /// Runs something in a thread or task that starts at `start`.
  void Concurrently(Span start, const std::function<void()>& action, Frame::Kind kind = Frame::Kind::kPool,
                    Frame::Failure failure = Frame::Failure::kPassesOn);
  bool InLoop() const { return state_.in_loop; }
  /// How often the code being run is reached, by the loops around it.
  const Value& Times() const { return state_.times; }
  /// Whether this code runs more than once on something born then, in a loop that is not unrolled.
  bool RepeatsOn(std::size_t born) const { return born < state_.repeats_from && !state_.times.Is("1"); }
  /// How many threads run this code at once, by the loops around it.
  const Value& Copies() const { return state_.copies; }
  bool IsSpawned() const { return state_.spawned; }

 protected:
  // What a language provides to the core.
  /// What its standard library and its Kafka libraries mean.
  virtual const ApiTable& Rows() const = 0;
  /// A name that is no local variable.
  virtual Datum Name(const Expr& name, Scope& scope) = 0;
  /// A kCall, kNew, kIndex or kList.
  virtual Datum CallExpr(const Expr& expr, Scope& scope) = 0;
  virtual Datum CallOnReceiver(Call& call) = 0;
  /// Calls a function value that is no lambda: a kReference, or a function of the project.
  virtual Datum CallReference(const Datum& function, std::vector<Datum> arguments, Span span) = 0;
  virtual void Assign(const Expr& target, Datum datum, Scope& scope) = 0;
  /// What unknown code can do with an instance of the project's class, or with an address.
  virtual void EscapeInstance(const Datum& datum, Span where) = 0;
  /// A kField, kClass or kUnary.
  virtual Datum Access(const Expr& expr, Scope& scope) = 0;
  virtual Datum Truth(const Datum& datum) const;
  virtual Datum Arithmetic(const Expr& expr, const Datum& left, const Datum& right) const;
  /// The result of the test of an `if` that fills a global on its first use; nothing for any other `if`.
  virtual std::optional<bool> TestFirstUse(const Expr& /*branch*/, Scope& /*scope*/) { return std::nullopt; }
  /// Whether a function's result only says that it failed, so that the caller does not use the rest.
  virtual bool IsFailedResult(const Datum& /*result*/) const { return false; }
  /// Whether a loop may be run round by round, as it walks a known list.
  virtual bool WalksTable(const Expr& /*loop*/, Scope& /*scope*/) { return false; }
  /// Whether the body of a loop starts a thread or task in each round.
  virtual bool StartsThreads(const Expr& /*body*/) const { return false; }

  /// Whether code of this class is about Kafka, so that its instance is no stub.
  virtual bool IsKafkaCode(ClassRef /*type*/) const { return false; }
  /// What a library runs the function in, as its annotations or parameters show. Outermost first.
  virtual std::vector<Frame::Kind> FramesOf(const Function& /*function*/, Caller /*caller*/) const { return {}; }

  // What the core provides to a language.
  /// Runs a call that the source shows, and follows any record through it.
  Datum TraceThrough(Call& call, const std::function<Datum()>& action);
  /// The client that a call to unseen code only wraps for tracing, if it does.
  std::optional<Datum> ProxiedClient(const Call& call, std::string_view callee);
  Datum NewInstance(ClassRef type);
  Datum RunBody(const Expr& body, Scope& scope);
  /// The program ends after this code.
  void NoteEnd(const Expr& code);
  /// Calls a function of the project, `distance` calls away from Kafka code.
  Datum InvokeAt(int distance, const MethodRef& method, Object* self, std::vector<Datum> arguments, const Call& call);
  /// Runs something for a caller that is unknown, and that gets its result.
  Datum RunEntry(const Frame& entry, const std::function<Datum()>& action);
  void Write(Slot& slot, Datum datum);
  /// The object that has the field which an unqualified name stands for.
  Object* HolderOf(std::string_view name, Scope& scope);
  /// The instance of the class `outer` that made an instance of its inner class; null where none is known.
  Object* EnclosingInstance(Object* inner, ClassRef outer);
  /// Whether nothing acts on the result of this call.
  bool TakeDropped(const Expr& call) { return &call == dropped_ && std::exchange(dropped_, nullptr) != nullptr; }
  bool IsSparing() const { return steps_ > idioms_.steps_before_sparing; }
  bool IsRunning(const void* code) const;
  /// Calls in a row through files that do not lead to Kafka.
  int distance() const { return state_.distance; }
  std::size_t steps() const { return steps_; }
  std::deque<Object>& objects() { return objects_; }

  /// The bodies, lambdas and initialisers that are being run, innermost last.
  std::vector<const void*> running_;
  /// Orders the births of variables and objects.
  std::size_t clock_ = 0;
  int depth_ = 0;

 private:
  enum class Flow : std::uint8_t { kOnward, kLeavesLoop, kBreaks, kReturns, kThrows };
  struct State {
    std::size_t certain_from = 0;
    bool in_loop = false;
    Value times = Value::Number(1);
    int distance = 0;
    /// When the function being run was entered, and the innermost loop that is not unrolled.
    std::size_t frame_from = 0;
    std::size_t repeats_from = 0;
    /// How often that loop runs, until its body has counted it into `copies`.
    Value rounds = Value::Number(1);
    Value copies = Value::Number(1);
    bool spawned = false;
    /// The object whose method runs.
    const Object* self = nullptr;
  };
  /// A variable and another value of it.
  using Changes = std::vector<std::pair<Slot*, Datum>>;
  /// A variable and its earlier value, or a change that is still to be blurred.
  struct Undo {
    Slot* slot = nullptr;
    Datum earlier;
    std::function<void()> blur;
  };
  struct Deferred {
    const Expr* clause = nullptr;
    Scope* scope = nullptr;
    bool is_certain = true;
  };

  // evaluate_flow.cpp
  Datum EvaluateAllowed(const Expr& expr, Scope& scope);
  Datum Step(const Expr& expr, Scope& scope);
  Datum Block(const Expr& block, Scope& scope);
  Datum Binary(const Expr& expr, Scope& scope);
  Datum Await(const Expr& expr, Scope& scope);
  void NoteDropped(const Expr& expr);
  // evaluate_branches.cpp
  Datum If(const Expr& expr, Scope& scope);
  Datum Branches(std::span<const Expr> branches, bool one_runs, Scope& scope);
  Changes Rewind(std::size_t mark);
  void Settle(std::span<const Changes> outcomes);
  void RestoreCertainty(std::size_t certain_from, std::size_t mark);
  // evaluate_merges.cpp
  std::optional<Datum> MergeObjects(const Datum& one, const Datum& other);
  std::optional<Datum> WithoutStub(const Datum& one, const Datum& other) const;
  Datum MergeMaps(const Datum& one, const Datum& other);
  Datum MergeInstances(const Object& one, const Object& other);
  Datum Either(const Datum& one, const Datum& other);
  // evaluate_loops.cpp
  void Loop(const Expr& loop, Scope& scope);
  bool RunRounds(const Expr& loop, Scope& scope);
  void ForEach(const Expr& loop, Scope& scope);
  void LoopBody(const Expr& loop, Scope& scope);
  void CountCopies(const Expr& body);
  void ForgetAssigned(const Expr& code, Scope& scope);
  // evaluate_rounds.cpp
  static Frame::Kind KindOfLoop(const Expr& condition);
  Frame FrameOver(const Datum& items, Span span) const;
  void NoteTest(const Expr& test) {
    if (rounds_open_ > 0) tests_.push_back(&test);
  }
  void NoteTestOfRecord(const Expr& branch);
  bool OutlivesRound(std::size_t client, std::size_t start, const std::vector<const Expr*>& tests,
                     bool in_any_field = false);
  Datum RunInFrames(std::span<const Frame::Kind> frames, const Function& function, Scope& scope);
  // evaluate_calls.cpp
  std::vector<Datum> UnknownArguments(ClassRef owner, const Function& function);
  // evaluate_handlers.cpp
  Datum Try(const Expr& expr, Scope& scope);
  void Catch(const Expr& clause, Scope& scope);
  void Finally(const Expr& clause, Scope& scope);
  void RunDeferred(std::size_t first);

  Program& program_;
  Recorder& recorder_;
  Idioms idioms_;
  Injector* injector_ = nullptr;
  std::optional<KeysByName> keys_by_name_;
  std::deque<Object> objects_;
  std::deque<Scope> scopes_;
  std::map<const Class*, Object*> statics_;
  std::map<std::string, Object*, std::less<>> globals_;
  std::vector<Span> open_tests_;
  /// The conditions that were tested in the rounds being run.
  std::vector<const Expr*> tests_;
  int rounds_open_ = 0;
  /// Counts the expressions whose value comes from an effect.
  std::size_t results_read_ = 0;
  std::set<const Function*> has_run_;
  State state_;
  Flow flow_ = Flow::kOnward;
  std::optional<Datum> returned_;
  /// What the branches being run have changed.
  std::vector<Undo> journal_;
  std::vector<Deferred> deferred_;
  Datum last_returned_;
  /// How many `return`s the function being run has met.
  std::size_t returns_ = 0;
  const Expr* dropped_ = nullptr;
  std::size_t steps_ = 0;
};

}  // namespace kafkalint
