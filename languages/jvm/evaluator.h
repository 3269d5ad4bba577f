#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "languages/jvm/class_path.h"
#include "resolve/code/evaluator.h"

namespace kafkalint::jvm {

struct ConfigNode;

/// Names and calls by the rules of Java and Kotlin. Its parts are the files evaluate_*.cpp.
class JvmEvaluator final : public Evaluator {
 public:
  JvmEvaluator(ClassPath& classes, Recorder& recorder, const Idioms& idioms = {})
      : Evaluator(classes, recorder, idioms), classes_(classes) {}

  ClassPath& classes() const { return classes_; }

  Datum Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) override;
  Datum Typed(Datum datum, ClassRef scope, const TypeName& type) override;

  /// An instance with its fields at their initial values. `made_unseen` says that unseen code may have changed them.
  Datum Allocate(ClassRef type, bool made_unseen);
  Datum Construct(ClassRef type, Call& call);
  /// All that the program has so far.
  std::vector<Object*> Instances();
  /// An instance that unknown code made.
  Datum Conjure(ClassRef type);
  /// As a library calls a method of an interface that the program implements: by a lambda, an anonymous class or a
  /// class of its own. Anything else lets the arguments escape.
  Datum CallBack(const Datum& callee, std::string_view method, std::vector<Datum> arguments, Span span);
  /// Calls a lambda that has a receiver, or a reference to an extension function.
  Datum ApplyOn(const Datum& function, const Datum& receiver, Span span);
  /// As a framework calls a function of the call's scope by its name: the receiver is its receiver or its argument.
  void CallModule(Call& call);
  /// The `T` of a call `f<T>()` whose row is running, with full names; else no type.
  TypeName TypeArgument(const Call& call);

  /// The layered settings that objects of a library hold. See config/sources.h.
  std::map<const Object*, std::shared_ptr<const ConfigNode>>& configs() { return configs_; }
  std::size_t& config_steps() { return config_steps_; }
  /// The code reads the file in a syntax that its name does not tell, so nothing else may judge it.
  void NoteLoaded(FileId file) { loaded_.insert(file); }
  const std::set<FileId>& loaded() const { return loaded_; }

 private:
  const ApiTable& Rows() const override;
  Datum Name(const Expr& name, Scope& scope) override;
  Datum Access(const Expr& expr, Scope& scope) override;
  void Assign(const Expr& target, Datum datum, Scope& scope) override;
  Datum CallExpr(const Expr& expr, Scope& scope) override;
  Datum CallOnReceiver(Call& call) override;
  Datum CallReference(const Datum& function, std::vector<Datum> arguments, Span span) override;
  void EscapeInstance(const Datum& datum, Span where) override;

  // threads.cpp
  std::vector<Frame::Kind> FramesOf(const Function& function, Caller caller) const override;
  // evaluate_wrappers.cpp
  bool IsKafkaCode(ClassRef type) const override;
  /// Runs `super(...)` where the class extends a client. False for any other class.
  bool RunClientConstructor(Call& call);
  std::optional<Datum> CallOnClient(const Object& instance, Call& call);
  /// The object behind an unknown of an interface that only one class with Kafka code implements.
  Datum OnlyImplementation(const Datum& unknown, ClassRef scope);
  // evaluate_names.cpp
  std::optional<Datum> ClassNamed(std::string_view name, Scope& scope, Span span);
  /// The class that a field or a call names with its package, as in `java.util.Properties()`; else empty.
  std::string QualifiedClass(const Expr& expr, Scope& scope);
  Datum TestType(const Expr& test, Scope& scope);
  Datum Adapted(Datum datum, ClassRef scope, const TypeName& type);
  Datum ClassValue(const Expr& expr, Scope& scope);
  std::optional<Datum> LibraryConstant(std::string_view api, std::string_view field, Scope& scope, Span span);
  Datum InitialValue(const FieldRef& field, Object& holder, bool made_unseen);
  // evaluate_calls.cpp
  Call Prepare(const Expr& expr, std::string_view name, Scope& scope, const Datum& receiver = {});
  void RunAnonymousBody(const Expr& expr, const Datum& made, Scope& scope);
  Datum CallWritten(const Expr& expr, Call& call);
  Datum CallUnqualified(Call& call);
  Datum CallWithoutReceiver(const MethodRef& method, Call& call);
  Datum CallMethod(const MethodRef& method, Object* self, Call& call);
  std::optional<Datum> CallProject(Call& call);
  Datum CopyInstance(Call& call);
  Datum CallUnseen(Call& call);
  /// A row "Name<base>" is a method that the project's classes inherit from a library's.
  const ApiRow* InheritedRow(ClassRef type, std::string_view method);
  // evaluate_construction.cpp
  Datum New(std::string_view type, Call& call);
  void RunConstructor(ClassRef type, Object& instance, Call& call);
  // evaluate_receivers.cpp
  bool IsKotlin(const Scope& scope) const;
  MethodRef FindExtension(const Call& call);
  Datum ImplicitReceiver(const MethodRef& extension, Scope& scope);
  /// Runs the access, unless it is written with `?.` and its receiver is null.
  Datum UnlessNull(const Expr& access, const Datum& receiver, const std::function<Datum()>& action);

  ClassPath& classes_;
  const Expr* calling_ = nullptr;
  std::map<const Object*, std::shared_ptr<const ConfigNode>> configs_;
  std::size_t config_steps_ = 0;
  std::set<FileId> loaded_;
};

inline JvmEvaluator& EvaluatorOf(const Call& call) { return static_cast<JvmEvaluator&>(call.run); }

/// The class path of the code that makes a call to a row of the JVM.
inline ClassPath& ClassesOf(const Call& call) { return EvaluatorOf(call).classes(); }

}  // namespace kafkalint::jvm
