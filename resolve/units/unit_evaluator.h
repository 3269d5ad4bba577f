#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "resolve/code/evaluator.h"
#include "resolve/units/units.h"

namespace kafkalint {

/// Names and calls in the languages of units, where functions and classes are values. Each of those languages derives
/// from it, and overrides what it does differently. Its parts are evaluate_*.cpp.
class UnitEvaluator : public Evaluator {
 public:
  UnitEvaluator(Units& units, Recorder& recorder);

  Units& units() const { return units_; }

  Datum Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) override;
  Datum Typed(Datum datum, ClassRef scope, const TypeName& type) override;
  /// Calls a function, a class or a name from a library.
  virtual Datum CallValue(const Datum& callee, Call& call);

  /// An instance that no constructor has touched.
  Datum Blank(ClassRef type, Span span);
  /// A field as it stands, unassigned where nothing has set it.
  Slot& FieldSlot(Object& holder, std::string_view name, bool to_write);
  void WriteSlot(Slot& slot, Datum datum) { Write(slot, std::move(datum)); }

  /// Runs the top level of the unit in which the program starts.
  virtual void RunAsScript(ClassRef unit) { Statics(unit); }
  /// Adds to the application what is known only when all its code has run.
  virtual void Conclude() {}
  /// An instance, by its constructor with unknown arguments.
  Object& MakeUnseen(ClassRef type);
  /// Runs a function that nothing was seen to call. A method runs on the last instance from each place that makes one.
  void Enter(ClassRef owner, const Function& function);
  /// Whether the thing was made before Enter, so that unknown callers may have changed it since.
  bool MayHaveChangedUnseen(const Object& object) const { return object.born < entered_; }
  /// The classes of which it has made an instance, with their bases.
  std::vector<ClassRef> ClassesMade();
  /// Whether more functions can be entered without coming near the limit of steps.
  bool HasStepsToSpare() const;

 protected:
  // evaluate_names.cpp
  Datum Name(const Expr& name, Scope& scope) override;
  Datum ValueOf(const Symbol& symbol, Span span);
  /// The value of a name that the project does not declare.
  virtual Datum LibraryName(const Symbol& symbol, const Expr& name) { return ValueOf(symbol, name.span); }
  /// The variable that an assignment or an address stands for; null where that is unknown.
  virtual Slot* Place(const Expr& target, Scope& scope);
  void Assign(const Expr& target, Datum datum, Scope& scope) override;
  /// The object that has an instance's field: the instance, or one of its parts.
  virtual Object& HolderOfField(Object& instance, std::string_view /*name*/) { return instance; }
  /// The objects whose fields and methods an instance has too, such as the one that a library's base class made.
  virtual std::vector<Datum> Embedded(Object& instance);
  /// Whether reading the attribute calls the method.
  virtual bool IsGetter(const Function& /*method*/) const { return false; }
  // evaluate_types.cpp
  /// Whether an unknown of this type is taken for an instance of it.
  virtual bool IsInstantiable(ClassRef type) const { return !type->is_abstract; }
  /// The object that an unknown of a class of the project must be, as the program has only one.
  std::optional<Datum> OnlyInstance(ClassRef type, const Datum& unknown);
  /// That object where the program was not seen to make it, but has only one way to.
  virtual std::optional<Datum> MakeOnlyInstance(ClassRef /*type*/, const Datum& /*unknown*/) { return std::nullopt; }
  bool IsKafkaCode(ClassRef type) const override;
  // evaluate_calls.cpp
  Datum CallExpr(const Expr& expr, Scope& scope) override;
  /// Calls a name that is no local variable.
  virtual Datum CallSymbol(const Symbol& symbol, Call& call);
  /// Calls a method that neither the instance's classes nor its parts declare.
  virtual Datum CallInherited(Call& call) { return CallRow(call); }
  virtual MethodRef MethodNamed(std::span<const ClassRef> lineage, const Call& call);
  /// Runs the constructor of a new instance. False where it has none, so that the arguments are its fields.
  virtual bool RunConstructor(const Datum& instance, Call& call);
  /// Adds the arguments that a decorator gives a function.
  virtual void SupplyArguments(const MethodRef& /*method*/, Object* /*self*/, Call& /*call*/) {}
  /// Runs the constructor of the nearest class above the receiver's that has a row. False where there is none.
  bool RunLibraryConstructor(Call& call);
  virtual Datum CallUnseen(Call& call);
  Datum CallRow(Call& call);
  Datum CallLibrary(std::string_view path, Call& call);
  Datum Follow(const MethodRef& method, Object* self, Call& call);
  Datum Access(const Expr& expr, Scope& scope) override;

 private:
  const ApiTable& Rows() const override { return units_.rows(); }
  // evaluate_names.cpp
  void EscapeInstance(const Datum& datum, Span where) override;
  Datum FunctionValue(ClassRef owner, const Function& function, Object* bound);
  // evaluate_calls.cpp
  Datum CallReference(const Datum& function, std::vector<Datum> arguments, Span span) override;
  Datum CallOnReceiver(Call& call) override;
  Datum CallWritten(const Expr& expr, Call& call);
  Datum CallPrepared(const Expr& expr, Call& call);
  void AddArgument(const Expr& argument, Call& call);
  Datum CallSuper(Call& call, bool delegates);
  Datum CallLambda(const Datum& lambda, Call& call);
  Datum Construct(ClassRef type, Call& call);
  int DistanceTo(const Function& function) const;
  bool HasMethod(const Datum& part, const Call& call, int depth);
  /// Of the class and of those below it, oldest first.
  std::span<Object* const> InstancesOf(ClassRef type);
  Datum EnterOn(Object* self, const MethodRef& method);
  // evaluate_loops.cpp
  bool WalksTable(const Expr& loop, Scope& scope) override;
  bool StartsThreads(const Expr& body) const override;

  Units& units_;
  std::map<std::string, Object*, std::less<>> library_names_;
  /// The instances that the program made, as opposed to those that stand for an unknown.
  std::unordered_set<const Object*> made_;
  std::map<const Class*, std::vector<Object*>> instances_by_class_;
  std::size_t objects_sorted_ = 0;
  std::map<const Class*, std::optional<Datum>> made_unasked_;
  std::size_t entered_ = 0;
  /// For reading a unit's variable, which no local one can hide.
  Scope no_scope_;
};

/// Whether a name says that the class or the function is about settings.
bool IsNamedForSettings(std::string_view name);

/// The evaluator behind a call to a row of a language of units.
inline UnitEvaluator& UnitRun(const Call& call) { return static_cast<UnitEvaluator&>(call.run); }

}  // namespace kafkalint
