#pragma once

#include <optional>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "languages/csharp/host/host.h"
#include "languages/csharp/names.h"
#include "resolve/units/unit_evaluator.h"

namespace kafkalint::csharp {

/// The object that `new()` makes where only its use tells its type. It keeps its arguments and what is assigned to it.
inline constexpr std::string_view kUntyped = "Untyped";

/// Its parts are evaluator.cpp for names and members, calls.cpp and construction.cpp.
class CSharpEvaluator final : public UnitEvaluator {
 public:
  CSharpEvaluator(Names& names, Recorder& recorder) : UnitEvaluator(names, recorder), names_(names), host_(*this) {}

  Names& names() const { return names_; }
  Host& host() { return host_; }
  bool HasEvaluated(const Expr& call) const { return evaluated_.contains(&call); }
  using UnitEvaluator::IsKafkaCode;

  void RunAsScript(ClassRef unit) override;
  void Conclude() override;
  Datum Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) override;
  Datum Typed(Datum datum, ClassRef scope, const TypeName& type) override;
  /// Assigns to the property or field `call.name` of the receiver. `call.span` is the key's place.
  void SetMember(Call& call, Datum value);

  /// The type with its variables filled in, and with full names for the project's classes and bare ones for the others.
  TypeName Resolved(const TypeName& type, Scope& scope);
  TypeName Resolved(const TypeName& type, ClassRef owner, Object* self);
  /// The project's class that a resolved type names, if any.
  ClassRef ClassOf(const TypeName& type) { return names_.FindClass({}, type.name); }
  /// As `new`, for a resolved type.
  Datum Make(const TypeName& type, Call& call);
  /// Gives each parameter of the longest constructor what `supply` has for it and for its resolved type.
  Datum MakeWith(const TypeName& type, Span span, const std::function<Datum(const Variable&, const TypeName&)>& supply);
  /// Calls a method of the project's instance. Nothing where it has none of this name.
  std::optional<Datum> CallMethod(const Datum& instance, std::string_view name, std::vector<Datum> arguments,
                                  Span span);
  MethodRef MethodNamed(std::span<const ClassRef> lineage, const Call& call) override;

 private:
  // evaluator.cpp
  Datum Name(const Expr& name, Scope& scope) override;
  Datum Access(const Expr& expr, Scope& scope) override;
  Slot* Place(const Expr& target, Scope& scope) override;
  void Assign(const Expr& target, Datum datum, Scope& scope) override;
  bool IsGetter(const Function& method) const override;
  std::vector<Frame::Kind> FramesOf(const Function& function, Caller caller) const override;
  bool StartsThreads(const Expr& body) const override;
  /// The instance or the class that has the member which an unqualified name stands for.
  std::optional<Datum> OwnerOfMember(std::string_view name, Scope& scope);
  /// `Type.Member`, also where a property has the name of its type.
  std::optional<Datum> StaticMember(const Expr& field, Scope& scope);

  // calls.cpp
  Datum CallExpr(const Expr& expr, Scope& scope) override;
  void SupplyArguments(const MethodRef& method, Object* self, Call& call) override;
  void AddArguments(const Expr& expr, Call& call);
  Datum CallUnqualified(Call& call);
  Datum CallQualified(Call& call);
  Datum CallBase(Call& call, bool is_own_constructor);
  std::optional<Datum> CallExtension(Call& call);
  std::optional<int> Fit(const MethodRef& method, const Call& call);
  int Suits(const Datum& argument, ClassRef scope, const TypeName& type);

  // construction.cpp
  Datum New(const Expr& expr, Call& call);
  Datum NewBound(const TypeName& type, Span span);
  void BindTypeVariables(Object& instance, ClassRef type, const std::vector<TypeName>& arguments, int depth);
  std::vector<ClassRef> PartsOf(ClassRef type);
  void Initialise(Object& self, ClassRef type, Call& call);
  void InitialiseBase(Object& self, ClassRef type, Call& call);
  Datum GiveType(const Object& untyped, const TypeName& type);

  Names& names_;
  Host host_;
  std::unordered_set<const Expr*> evaluated_;
};

/// The evaluator behind a call to a row of C#.
inline CSharpEvaluator& Run(const Call& call) { return static_cast<CSharpEvaluator&>(call.run); }
/// The resolved type argument of a generic method or constructor. Its name is empty where there is none.
TypeName TypeArgument(const Call& call, std::size_t index);
/// The file's top-level statements, or its `Main`.
MethodRef MainOf(const CodeFile& file);

}  // namespace kafkalint::csharp
