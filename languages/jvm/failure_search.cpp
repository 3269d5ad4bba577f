#include "languages/jvm/failure_search.h"

#include <algorithm>
#include <array>
#include <set>

#include "model/text.h"

namespace kafkalint::jvm {
namespace {

constexpr int kDeepestFailure = 4;

bool IsLogCall(const Expr& call) {
  return IsAmong(call.text, "trace debug info warn warning error severe print println printf printStackTrace");
}

bool HasThrow(const Expr& code) {
  bool throws = false;
  ForEachExpr(code, [&](const Expr& part) { throws |= part.kind == Expr::Kind::kJump && part.text == "throw"; });
  return throws;
}

bool EndsFailures(const Expr& attempt) {
  const auto is_catch = [](const Expr& part) { return part.kind == Expr::Kind::kCatch; };
  return std::ranges::any_of(attempt.operands, is_catch) &&
         std::ranges::none_of(attempt.operands, [&](const Expr& part) { return is_catch(part) && HasThrow(part); });
}

/// Collections, counters, loggers and the container's own objects do not fail on a record.
bool MayFailOnRecord(const std::string& type) {
  const auto is_part = [&](std::string_view word) { return Contains(type, word); };
  return Contains(type, ".") && !type.starts_with("java.util") && !type.starts_with("kotlin") &&
         std::ranges::none_of(std::array{"Log", "etric", "micrometer", "prometheus", "Cache", "Executor"}, is_part);
}

class FailureSearch {
 public:
  explicit FailureSearch(ClassPath& program) : program_(program) {}

  Span InMethod(const MethodRef& method, bool in_loop, int depth) {
    const auto is_elsewhere = [](const Annotation& each) { return each.name.ends_with("Async"); };
    if (depth > kDeepestFailure || std::ranges::any_of(method.function->annotations, is_elsewhere) ||
        !seen_.emplace(method.function, in_loop).second)
      return {};
    return In(method.function->body, {method, in_loop, depth});
  }

 private:
  struct Position {
    MethodRef method;
    bool in_loop = false;
    int depth = 0;
  };

  Span InAny(std::span<const Expr> parts, const Position& position) {
    for (const Expr& part : parts) {
      if (const Span found = In(part, position); found.InSource()) return found;
    }
    return {};
  }

  Span In(const Expr& code, Position position) {
    if (code.kind == Expr::Kind::kTry && EndsFailures(code)) return {};
    if (code.kind == Expr::Kind::kJump && code.text == "throw" && position.in_loop) return code.span;
    if (code.kind == Expr::Kind::kCall) return InCall(code, position);
    if (code.kind == Expr::Kind::kReference) return InCallee(code, position);
    position.in_loop |= code.kind == Expr::Kind::kForEach || code.kind == Expr::Kind::kLoop;
    return InAny(code.operands, position);
  }

  /// A function that is passed to anything but a loop may run elsewhere, or under a guard.
  Span InCall(const Expr& call, const Position& position) {
    const bool loops = IsAmong(call.text, "forEach forEachIndexed forEachOrdered map mapNotNull onEach flatMap");
    bool may_guard = false;
    for (const Expr& part : call.operands) {
      const bool is_function = part.kind == Expr::Kind::kLambda || part.kind == Expr::Kind::kReference;
      may_guard |= is_function && !loops;
      if (is_function && !loops) continue;
      const Span found = In(part, {position.method, position.in_loop || is_function, position.depth});
      if (found.InSource()) return found;
    }
    return may_guard ? Span() : InCallee(call, position);
  }

  Span InCallee(const Expr& call, const Position& position) {
    const Span here = position.in_loop ? call.span : Span();
    const ClassRef scope = position.method.owner;
    if (!call[0] || call[0].text == "this") {
      ClassRef owner = scope;
      while (!call[0] && owner.Outer() && owner->FunctionsNamed(call.text).empty() && owner->supertypes.empty())
        owner = owner.Outer();
      return InMethodsOf(owner, call, position);
    }
    if (IsAmong(call.text, "readValue readTree fromJson parseFrom parseInt parseLong parseDouble")) return here;
    const std::vector<Variable>& parameters = position.method.function->parameters;
    const auto parameter = std::ranges::find(parameters, call[0].text, &Variable::name);
    const FieldRef holder =
        parameter != parameters.end() ? FieldRef{scope, &*parameter} : program_.FindField(scope, call[0].text);
    if (holder.variable == nullptr || call[0].kind == Expr::Kind::kCall || IsLogCall(call)) return {};
    const std::string& type = holder.variable->type.name;
    if (const ClassRef own = program_.FindClass(holder.owner, type)) {
      if (IsRepository(own)) return here;
      return InMethodsOf(own->is_interface ? OnlyClassBehind(own) : own, call, position);
    }
    return parameter == parameters.end() && MayFailOnRecord(program_.FullName(holder.owner, type)) ? here : Span();
  }

  /// Of overloads, each must be able to fail.
  Span InMethodsOf(ClassRef type, const Expr& call, const Position& position) {
    Span found;
    for (const ClassRef owner : type ? program_.Lineage(type) : std::vector<ClassRef>()) {
      for (const Function& method : owner->functions) {
        const bool fits = call.kind == Expr::Kind::kReference || method.parameters.size() + 1 == call.operands.size();
        if (method.name != call.text || !method.body || !fits) continue;
        found = InMethod({owner, &method}, position.in_loop, position.depth + 1);
        if (!found.InSource()) return {};
      }
      if (found.InSource()) break;
    }
    return found;
  }

  /// A data or client library implements it.
  bool IsRepository(ClassRef type) {
    const auto is_repository = [&](const TypeName& above) {
      return above.name.ends_with("Repository") && !program_.FindClass(type, above.name);
    };
    const auto is_generated = [](const Annotation& each) {
      return IsAmong(each.name, "FeignClient Client RegisterRestClient");
    };
    return type->is_interface && (std::ranges::any_of(type->supertypes, is_repository) ||
                                  std::ranges::any_of(type->annotations, is_generated));
  }

  ClassRef OnlyClassBehind(ClassRef wanted) {
    std::vector<ClassRef> found = program_.ClassesMentioning(std::array{wanted.SimpleName()});
    std::erase_if(found, [&](ClassRef type) {
      return type->is_interface || type->is_abstract || std::ranges::count(program_.Lineage(type), wanted) == 0;
    });
    return found.size() == 1 ? found[0] : ClassRef{};
  }

  ClassPath& program_;
  std::set<std::pair<const Function*, bool>> seen_;
};

}  // namespace

Span FindFailureInLoop(ClassPath& program, const MethodRef& method) {
  return FailureSearch(program).InMethod(method, false, 0);
}

Span FindFailure(ClassPath& program, const MethodRef& method) {
  return FailureSearch(program).InMethod(method, true, 0);
}

bool OnlyLogs(const Datum& function) {
  const Expr* lambda = function.IsFunction() ? function.object->lambda : nullptr;
  if (lambda == nullptr || lambda->kind != Expr::Kind::kLambda) return false;
  const Expr& body = (*lambda)[0];
  const auto logs = [](const Expr& statement) { return statement.kind == Expr::Kind::kCall && IsLogCall(statement); };
  return body.kind == Expr::Kind::kBlock ? std::ranges::all_of(body.operands, logs) : logs(body);
}

}  // namespace kafkalint::jvm
