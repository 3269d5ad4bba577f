#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "languages/jvm/class_path.h"
#include "resolve/code/evaluator.h"

namespace kafkalint::jvm {

/// Names and calls by the rules of Java and Kotlin. Its parts are evaluate_names.cpp and evaluate_calls.cpp.
class JvmEvaluator final : public Evaluator {
 public:
  JvmEvaluator(ClassPath& classes, Recorder& recorder) : Evaluator(classes, recorder, {}), classes_(classes) {}

  ClassPath& classes() const { return classes_; }

  Datum Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) override;
  Datum Typed(Datum datum, ClassRef scope, const TypeName& type) override;

  /// An instance with its fields at their initial values. `made_unseen` says that unseen code may have changed them.
  Datum Allocate(ClassRef type, bool made_unseen);
  Datum Construct(ClassRef type, Call& call);
  /// An instance that unknown code made.
  Datum Conjure(ClassRef type);
  /// As a library calls a method of an interface that the program implements: by a lambda, an anonymous class or a
  /// class of its own. Anything else lets the arguments escape.
  Datum CallBack(const Datum& callee, std::string_view method, std::vector<Datum> arguments, Span span);

 private:
  const ApiTable& Rows() const override;
  Datum Name(const Expr& name, Scope& scope) override;
  Datum Access(const Expr& expr, Scope& scope) override;
  void Assign(const Expr& target, Datum datum, Scope& scope) override;
  Datum CallExpr(const Expr& expr, Scope& scope) override;
  Datum CallOnReceiver(Call& call) override;
  Datum CallReference(const Datum& function, std::vector<Datum> arguments, Span span) override;
  void EscapeInstance(const Datum& datum, Span where) override;

  // evaluate_names.cpp
  std::optional<Datum> ClassNamed(std::string_view name, Scope& scope, Span span);
  Datum TestType(const Expr& test, Scope& scope);
  Datum ClassValue(const Expr& expr, Scope& scope);
  std::optional<Datum> LibraryConstant(std::string_view api, std::string_view field, Scope& scope, Span span);
  Datum InitialValue(const FieldRef& field, Object& holder, bool made_unseen);
  // evaluate_calls.cpp
  Call Prepare(const Expr& expr, std::string_view name, Scope& scope);
  void RunAnonymousBody(const Expr& expr, const Datum& made, Scope& scope);
  Datum CallUnqualified(Call& call);
  Datum New(std::string_view type, Call& call);
  Datum CallMethod(const MethodRef& method, Object* self, Call& call);
  std::optional<Datum> CallProject(Call& call);
  void RunConstructor(ClassRef type, Object& instance, Call& call);
  Datum CallUnseen(Call& call);

  ClassPath& classes_;
};

/// The class path of the code that makes a call to a row of the JVM.
inline ClassPath& ClassesOf(const Call& call) { return static_cast<JvmEvaluator&>(call.run).classes(); }

}  // namespace kafkalint::jvm
