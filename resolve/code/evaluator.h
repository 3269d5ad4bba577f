#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "resolve/code/datum.h"
#include "resolve/code/library.h"
#include "resolve/code/program.h"
#include "resolve/code/recorder.h"
#include "resolve/code/units.h"

namespace kafkalint {

/// Constants and helpers lie within this many calls of Kafka code; beyond it is the rest of the application.
inline constexpr int kFarthestFromKafka = 3;

/// A container that makes the program's objects and hands them to each other.
class Framework {
 public:
  virtual ~Framework() = default;

  /// The value of a bean's field that the container sets; nothing for one that it leaves alone.
  virtual std::optional<Datum> Supply(ClassRef owner, const Variable& field) = 0;
  /// The result of a call that the container answers itself, as it does for a @Bean method.
  virtual std::optional<Datum> Intercept(const Function& function) = 0;
  /// An object of a library type that unseen code hands over, where the container has only one.
  virtual std::optional<Datum> Only(std::string_view api, Span span) = 0;
  virtual const ApiTable& Library() const = 0;
};

/// Runs code facts as far as their values can be known, and tells the recorder what the code does with Kafka.
/// Both sides of an unknown condition run, and what they change becomes unknown. Its parts are evaluate_*.cpp.
/// Flow and values are the same in every language. Names and calls go by the JVM's rules or by those of Units.
class Evaluator {
 public:
  Evaluator(Program& program, Recorder& recorder) : program_(program), recorder_(recorder), units_(program.units()) {}

  Program& program() const { return program_; }
  Recorder& recorder() const { return recorder_; }
  Framework* framework() const { return framework_; }
  void Use(Framework& framework) { framework_ = &framework; }

  // Running.
  Datum Evaluate(const Expr& expr, Scope& scope);
  /// For what stands outside any function, such as an annotation's argument.
  Datum EvaluateIn(ClassRef owner, const Expr& expr, Object* self = nullptr);
  Datum Invoke(ClassRef owner, const Function& function, Object* self, std::vector<Datum> arguments);
  /// Runs a function whose caller is out of sight, with unknown arguments.
  Datum InvokeBlind(ClassRef owner, const Function& function, Object* self);
  /// Calls a lambda or a method reference; anything else takes the arguments out of sight.
  Datum Apply(const Datum& function, std::vector<Datum> arguments, Span span, const Datum* receiver = nullptr);
  Datum Dispatch(Call& call);
  /// Runs the lambdas that nothing was seen to call.
  void RunLooseLambdas();
  bool HasRun(const Function& function) const { return has_run_.contains(&function); }
  const std::set<const Function*>& functions_run() const { return has_run_; }

  // Running, in a language of units.
  /// Calls a function, a class or a name from a library.
  Datum CallValue(const Datum& callee, Call& call);
  Datum Attribute(const Datum& target, std::string_view name, Scope& scope, Span span);
  /// Makes a Python module the one that is run as a script.
  void RunAsScript(ClassRef unit);
  /// Runs a function that nothing in sight calls, on the last instance of its class where it needs one.
  void Enter(ClassRef owner, const Function& function);
  /// Whether the thing was made before Enter, so that callers out of sight may have changed it since.
  bool MayHaveChangedUnseen(const Object& object) const { return object.born < entered_; }
  /// The classes of which it has made an instance, with their bases.
  std::vector<ClassRef> ClassesMade();
  /// Whether more functions can be entered without coming near the limit of steps.
  bool HasStepsToSpare() const;
  /// How many threads run this code at once, by the loops around it.
  const Value& Copies() const { return state_.copies; }
  bool IsSpawned() const { return state_.spawned; }

  // Objects.
  Datum NewObject(std::string api, Span span);
  Datum NewList(std::vector<Datum> items, Span span);
  Datum Statics(ClassRef type);
  /// An instance with its fields at their initial values. `made_unseen` says that unseen code may have changed them.
  Datum Allocate(ClassRef type, bool made_unseen);
  Datum Construct(ClassRef type, Call& call);
  /// An instance that code out of sight made.
  Datum Conjure(ClassRef type);
  Datum ReadField(const Datum& target, std::string_view name, Scope& scope, Span span);
  void WriteField(Object& target, std::string_view name, Datum datum);
  /// Gives a datum its declared type. An unknown of a library type becomes an object of that type, so that what is
  /// done with it is still seen.
  Datum Typed(Datum datum, ClassRef scope, const TypeName& type);
  /// Code out of sight gets it, and may change or run it.
  void Escape(const Datum& datum, Span where);
  Scope& NewScope(Scope scope) { return scopes_.emplace_back(std::move(scope)); }

  // Certainty.
  /// Whether a change to something born then happens on every run that has the thing at all.
  bool IsCertain(std::size_t born) const { return born >= state_.certain_from; }
  /// What is true of a value that may be either.
  Datum Merge(const Datum& one, const Datum& other);
  /// Runs something that may or may not happen.
  void Perhaps(const std::function<void()>& action);
  /// Runs something that happens `times` times, or an unknown number of times.
  void Repeatedly(const Value& times, const std::function<void()>& action);
  /// Runs `action` once for each item of a list.
  void ForEachItem(const Datum& list, const std::function<void(const Datum&)>& action);
  /// Runs something that happens once, whatever asked for it first: a class's or a bean's set-up.
  void Detached(const std::function<void()>& action);
  bool InLoop() const { return state_.in_loop; }
  /// How often the code being run is reached, by the loops around it.
  const Value& Times() const { return state_.times; }

 private:
  enum class Flow : std::uint8_t { kOnward, kLeavesLoop, kBreaks, kReturns, kThrows };
  struct State {
    std::size_t certain_from = 0;
    bool in_loop = false;
    Value times = Value::Number(1);
    /// Calls in a row through files that do not mention Kafka.
    int distance = 0;
    /// When the function being run was entered, and the innermost loop that is not unrolled.
    std::size_t frame_from = 0;
    std::size_t repeats_from = 0;
    /// How often that loop runs, until its body has counted it into `copies`.
    Value rounds = Value::Number(1);
    Value copies = Value::Number(1);
    /// The code runs in a thread, a task or a goroutine of its own.
    bool spawned = false;
  };
  /// A variable and another value of it.
  using Changes = std::vector<std::pair<Slot*, Datum>>;
  struct Method {
    ClassRef owner;
    const Function* function = nullptr;
  };
  struct Field {
    ClassRef owner;
    const Variable* variable = nullptr;
  };

  // evaluate_flow.cpp
  Datum Step(const Expr& expr, Scope& scope);
  Datum Block(const Expr& block, Scope& scope);
  Datum If(const Expr& expr, Scope& scope);
  Datum Branches(std::span<const Expr> branches, bool one_runs, Scope& scope);
  Datum Binary(const Expr& expr, Scope& scope);
  void Loop(const Expr& loop, Scope& scope);
  void ForEach(const Expr& loop, Scope& scope);
  void LoopBody(const Expr& body, Scope& scope);
  void ForgetAssigned(const Expr& code, Scope& scope);
  Datum RunBody(const Expr& body, Scope& scope);

  // evaluate_changes.cpp
  void Write(Slot& slot, Datum datum);
  Changes Rewind(std::size_t mark);
  void Settle(std::span<const Changes> outcomes);
  void RestoreCertainty(std::size_t certain_from, std::size_t mark);
  std::optional<Datum> MergeObjects(const Datum& one, const Datum& other);

  // evaluate_loops.cpp
  bool IsSparing() const;
  bool WalkTable(const Expr& loop, Scope& scope);
  void CountCopies(const Expr& body);

  // evaluate_unit_names.cpp
  Datum UnitName(const Expr& name, Scope& scope);
  Datum ValueOf(const Symbol& symbol, Span span);
  Datum FunctionValue(ClassRef owner, const Function& function, Object* bound);
  Datum UnitUnary(const Expr& expr, Scope& scope);
  Datum TypedInUnit(Datum datum, ClassRef scope, const TypeName& type);
  Slot& FieldSlot(Object& holder, std::string_view name, bool to_write);
  Slot* Place(const Expr& target, Scope& scope);
  void Store(const Expr& target, Datum datum, Scope& scope);
  std::vector<Datum> Embedded(Object& instance);
  void EscapeInUnit(const Datum& datum, Span where);

  // evaluate_unit_calls.cpp
  Datum UnitCall(const Expr& expr, Scope& scope);
  void AddArgument(const Expr& argument, Call& call);
  Method MethodNamed(std::span<const ClassRef> lineage, const Call& call);
  Datum UnitDispatch(Call& call);
  Datum CallSuper(Call& call, bool delegates);
  Datum CallLambda(const Datum& lambda, Call& call);
  Datum CallLibrary(std::string_view path, Call& call);
  Datum UnitConstruct(ClassRef type, Call& call);
  Datum Follow(const Method& method, Object* self, Call& call);
  Datum LoseSight(Call& call);
  void NoteDropped(const Expr& expr);

  // evaluate_names.cpp
  Datum Name(const Expr& name, Scope& scope);
  Datum Member(const Expr& expr, Scope& scope);
  std::optional<Datum> ClassNamed(std::string_view name, Scope& scope, Span span);
  Datum ClassValue(const Expr& expr, Scope& scope);
  Object* HolderOf(std::string_view name, Scope& scope);
  Field FindField(ClassRef type, std::string_view name);
  Datum InitialValue(const Field& field, Object& holder, bool made_unseen);
  void Assign(const Expr& target, Datum datum, Scope& scope);

  // evaluate_calls.cpp
  Call Prepare(const Expr& expr, std::string_view name, Scope& scope);
  Datum CallExpr(const Expr& expr, Scope& scope);
  Datum CallUnqualified(Call& call);
  Datum New(std::string_view type, Call& call);
  Method FindMethod(ClassRef type, const Call& call);
  Datum CallMethod(const Method& method, Object* self, Call& call);
  std::optional<Datum> CallProject(Call& call);
  void RunConstructor(ClassRef type, Object& instance, Call& call);
  const ApiRow* FindRow(std::string_view type, std::string_view method) const;
  Datum CallUnseen(Call& call);

  Program& program_;
  Recorder& recorder_;
  Units* units_;
  Framework* framework_ = nullptr;
  std::deque<Object> objects_;
  std::deque<Scope> scopes_;
  std::map<const Class*, Object*> statics_;
  std::set<const Function*> has_run_;
  std::vector<const void*> running_;
  State state_;
  Flow flow_ = Flow::kOnward;
  std::optional<Datum> returned_;
  /// The earlier values of variables that the branches being run have changed.
  Changes journal_;
  Datum last_returned_;
  const Expr* dropped_ = nullptr;
  bool drops_result_ = false;
  ClassRef script_;
  std::map<std::string, Object*, std::less<>> library_names_;
  std::size_t entered_ = 0;
  std::size_t clock_ = 0;
  std::size_t steps_ = 0;
  int depth_ = 0;
};

}  // namespace kafkalint
