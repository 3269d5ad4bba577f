#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "languages/rust/crates.h"
#include "resolve/units/unit_evaluator.h"

namespace kafkalint::rust {

/// The field of an enum's value that has the name of its variant. Its parts are in fields such as "Variant.0".
inline constexpr std::string_view kVariantName = "<name>";

/// A type without its aliases.
struct ResolvedType {
  /// Where its arguments are written.
  ClassRef scope;
  /// A library's type has the name that the rows give it.
  TypeName type;
  /// None unless the project declares it.
  ClassRef own;
};

class RustUnits final : public Units {
 public:
  RustUnits(Loader& loader, const Module& module, const StatedFacts& stated, Crates& crates);

  std::unique_ptr<UnitEvaluator> NewEvaluator(Recorder& recorder) override;
  Symbol Imported(FileId from, std::string_view path) override { return Find({}, from, path); }
  Symbol Find(ClassRef /*scope*/, FileId from, std::string_view name) override { return crates_.Resolve(from, name); }
  Symbol FindType(ClassRef scope, FileId from, std::string_view name) override { return Find(scope, from, name); }

  ResolvedType Resolve(ClassRef scope, const TypeName& type);
  Crates& crates() const { return crates_; }
  const std::vector<ClassRef>& ImplsOf(const Symbol& type, FileId near);

 private:
  Crates& crates_;

  std::map<std::tuple<const Class*, std::string, FileId>, std::vector<ClassRef>> impls_;
};

/// Rust infers what `create()`, `collect()` or `Default::default()` makes from where the result goes. Such a call gives
/// a stand-in here, and Typed makes the real thing of it. Its parts are evaluator.cpp and types.cpp.
class RustEvaluator final : public UnitEvaluator {
 public:
  RustEvaluator(RustUnits& units, Recorder& recorder) : UnitEvaluator(units, recorder), rust_(units) {}

  RustUnits& rust() const { return rust_; }

  // evaluator.cpp
  Datum Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) override;
  /// Calls a closure, or a function of the project or a library.
  Datum CallWith(const Datum& function, std::vector<Datum> arguments, const Call& at);
  /// Calls a function of the type, if it has one. The receiver may be null.
  std::optional<Datum> CallMember(ClassRef type, std::string_view name, Object* receiver, std::vector<Datum> arguments,
                                  const Call& at);
  /// Calls the method that a trait of the project gives a library's type, if one does.
  std::optional<Datum> CallExtension(std::string_view type, Call& call);
  Datum CallUnseen(Call& call) override;
  Datum CallValue(const Datum& callee, Call& call) override;

  // types.cpp
  Datum Typed(Datum datum, ClassRef scope, const TypeName& type) override;
  /// What `Default` gives the type.
  Datum DefaultOf(ClassRef scope, const TypeName& type, const Call& at);
  Datum NewVariant(ClassRef type, Datum name);
  /// Counts fields that are made without running code. False past the limit, as structs in structs multiply.
  bool Affords(std::size_t fields);
  /// As `clone`. Clients are shared.
  Datum CopyOf(const Datum& original, int depth = 0);

 private:
  // evaluator.cpp
  Datum Name(const Expr& name, Scope& scope) override;
  Datum CallExpr(const Expr& expr, Scope& scope) override;
  Datum CallSymbol(const Symbol& symbol, Call& call) override;
  Datum CallOfType(const Symbol& member, Call& call);
  Datum StructLiteral(const Expr& expr, Scope& scope);
  void ChangeInPlace(const Expr& call, const Datum& result, Scope& scope);
  /// In a trait, `Self` is the type of the receiver.
  Symbol WithSelf(Symbol symbol, const Scope& scope);
  MethodRef MethodNamed(std::span<const ClassRef> lineage, const Call& call) override;
  std::vector<Datum> Embedded(Object& instance) override;
  Datum Arithmetic(const Expr& expr, const Datum& left, const Datum& right) const override;
  bool StartsThreads(const Expr& body) const override;
  std::vector<Frame::Kind> FramesOf(const Function& function, Caller caller) const override;
  void HandOnClients(const Object* holder, Span where, int depth);

  // types.cpp
  bool IsInstantiable(ClassRef type) const override { return !type->is_abstract && !type->is_enum; }
  std::optional<Datum> MakeOnlyInstance(ClassRef type, const Datum& unknown) override;
  /// By the project's `From` for the type, if it has one.
  std::optional<Datum> Converted(const Datum& instance, const ResolvedType& target, const Call& at);
  Datum DerivedDefault(ClassRef type, const Call& at);

  RustUnits& rust_;
  std::size_t fields_made_ = 0;
};

inline RustEvaluator& RustRun(const Call& call) { return static_cast<RustEvaluator&>(call.run); }

}  // namespace kafkalint::rust
