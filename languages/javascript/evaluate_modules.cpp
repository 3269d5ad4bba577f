#include <algorithm>

#include "languages/javascript/evaluator.h"
#include "languages/javascript/forms.h"
#include "languages/javascript/modules.h"
#include "languages/javascript/packages.h"
#include "languages/javascript/properties.h"
#include "languages/javascript/rows.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"

// A module runs when one of its names is first used, and not when it is imported, as most never matter.
namespace kafkalint::javascript {
namespace {

constexpr std::string_view kDotEnv = "dotenv";

}  // namespace

void ScriptEvaluator::RunAsScript(ClassRef unit) {
  Call call{*this, NewScope({.owner = unit}), unit->span, "<start>"};
  PreloadVariables(call);
  Loader& loader = units().loader();
  for (const Import& import : unit.file->imports) {
    if (import.path.starts_with(kDotEnv)) break;
    // It sets variables for all the others.
    const SourceFile* file = loader.Shared<Packages>().Resolve(unit.file->id, SpecifierOf(import.path));
    if (file != nullptr && Extension(file->path) != "json" && Contains(loader.Text(file->id), kDotEnv) &&
        !loader.ReadCode(file->id).classes.empty())
      Statics(UnitOf(loader.ReadCode(file->id)));
  }
  Statics(unit);
}

void ScriptEvaluator::Declared(const Expr& name, Scope& scope) {
  const auto sets_variables = [](const Import& import) { return import.path.starts_with(kDotEnv); };
  if (units().LeadsToKafka(name.span.file) || std::ranges::any_of(scope.owner.file->imports, sets_variables))
    Evaluate(name, scope);
}

void ScriptEvaluator::SetUpClass(Scope& scope) {
  const ClassRef type = scope.owner;
  Statics(UnitOf(*type.file));
  for (const Annotation& decorator : type->annotations) {
    const Symbol symbol = units().FindType(type, type.file->id, decorator.name);
    const ApiRow* row = symbol.kind == Symbol::Kind::kLibrary ? FindRow("@", symbol.name) : nullptr;
    if (row == nullptr) continue;
    Call call{*this, scope, decorator.span, symbol.name, Statics(type), {}, decorator.arguments};
    row->run(call);
  }
}

Datum ScriptEvaluator::JsonModule(std::string_view name, Span span) {
  const std::string_view module = name.substr(0, name.rfind(':'));
  Call call{*this, NewScope({}), span, "require"};
  Datum& content = Global(module, "").fields["content"].datum;
  if (content.object == nullptr) {
    const std::string path = std::string(kRepositoryRoot).append(module.substr(kJsonModule.size()));
    Detached([&] { content = ReadAs(call, NewProgramFile(call, KnownDatum(path, span)), Syntax::kJson); });
  }
  const std::string_view member = AfterLast(name, ':');
  return member.empty() ? content : PropertyOf(call, content, member);
}

Datum ScriptEvaluator::LibraryName(const Symbol& symbol, const Expr& name) {
  return symbol.name.starts_with(kJsonModule) ? JsonModule(symbol.name, name.span) : ValueOf(symbol, name.span);
}

Datum ScriptEvaluator::Require(const Expr& expr, Scope& scope) {
  const Datum specifier = Evaluate(expr[1], scope);
  if (!specifier.IsScalar()) return UnknownDatum({Cause::kCall, "require"}, expr.span);
  std::string path = specifier.value.text;
  if (path.starts_with(kRepositoryRoot)) {
    const std::string_view own = units().loader().Path(expr.span.file);
    path.replace(0, kRepositoryRoot.size(), "./");
    for (auto steps = std::ranges::count(own, '/'); steps > 0; --steps) path.insert(2, "../");
  }
  const Symbol symbol = units().Imported(expr.span.file, path.append(":").append(kExports));
  if (symbol.kind != Symbol::Kind::kLibrary) return ValueOf(symbol, expr.span);
  // As "dotenv/config", a module may do its work when it is loaded.
  if (const ApiRow* row = FindRow("<require>", symbol.name)) {
    Call call{*this, scope, expr.span, symbol.name};
    return row->run(call);
  }
  return LibraryName(symbol, expr);
}

}  // namespace kafkalint::javascript
