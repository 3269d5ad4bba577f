#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>

#include <algorithm>

#include "clang_tool/idioms.h"
#include "clang_tool/lowering.h"
#include "clang_tool/stand_ins.h"
#include "model/text.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;
using llvm::dyn_cast;
using llvm::isa;

/// Without template arguments and anonymous namespaces.
std::string DottedPath(const clang::NamedDecl& decl) {
  const auto* tag = dyn_cast<clang::TagDecl>(&decl);
  const clang::NamedDecl* named = tag != nullptr ? tag->getTypedefNameForAnonDecl() : nullptr;
  std::string path = (named != nullptr ? *named : decl).getNameAsString();
  for (const clang::DeclContext* scope = decl.getDeclContext(); scope != nullptr; scope = scope->getParent()) {
    const auto* outer = dyn_cast<clang::NamedDecl>(scope);
    if (outer != nullptr && outer->getIdentifier() != nullptr) path.insert(0, outer->getNameAsString() + ".");
  }
  return path;
}

bool HasMember(const clang::CXXRecordDecl* record, llvm::StringRef name, int depth = 0) {
  if (record == nullptr || !record->hasDefinition() || depth > 16) return false;
  record = record->getDefinition();
  const auto is_it = [&](const clang::Decl* decl) {
    const auto* member = dyn_cast<clang::NamedDecl>(decl);
    return member != nullptr && member->getIdentifier() != nullptr && member->getName() == name &&
           member->isCXXInstanceMember();
  };
  return llvm::any_of(record->decls(), is_it) ||
         llvm::any_of(record->bases(), [&](const clang::CXXBaseSpecifier& base) {
           return HasMember(base.getType()->getAsCXXRecordDecl(), name, depth + 1);
         });
}

const clang::CXXRecordDecl* RecordAround(const clang::DeclContext* scope) {
  while (scope != nullptr && !scope->isRecord()) scope = scope->getParent();
  return llvm::dyn_cast_or_null<clang::CXXRecordDecl>(scope);
}

}  // namespace

Lowering::Lowering(clang::ASTContext& context, const ProjectTokens& tokens)
    : context_(context),
      tokens_(tokens),
      loose_(tokens, [this](const std::string& dotted) { return LookUp(dotted); }),
      file_{.is_file = true} {}

Span Lowering::SpanOf(clang::SourceRange range) const {
  const std::optional<std::size_t> first = TokenAt(range.getBegin());
  return first ? tokens_.SpanOf(*first, TokenAt(range.getEnd()).value_or(*first)) : Span();
}

bool Lowering::IsStandIn(const clang::Decl& decl) const {
  return context_.getSourceManager().getFilename(decl.getLocation()).starts_with(kStandInFolder);
}

/// A library's name is simple, but for a stand-in's outermost namespace and class.
std::string Lowering::SymbolOf(const clang::NamedDecl& decl) const {
  const clang::Decl& first = *decl.getCanonicalDecl();
  const std::string path = DottedPath(decl);
  if (IsOwn(first) && !first.isImplicit()) {
    const Span span = tokens_[*TokenAt(first.getLocation())].span;
    const bool is_anonymous = path.empty() || path.ends_with('.');
    return path + (is_anonymous ? std::to_string(span.begin) : "") + "@" + std::to_string(span.file);
  }
  if (!IsStandIn(first)) return decl.getNameAsString();
  return path.starts_with("kafka.") ? "kafka." + decl.getNameAsString() : path;
}

/// The name is empty for what is no class.
Meaning Lowering::MeaningOf(clang::QualType type) const {
  const clang::RecordDecl* record = type->getAsRecordDecl();
  if (record == nullptr) return {};
  const std::string name = SymbolOf(*record);
  const bool takes_list =
      !IsOwn(*record) && (name.ends_with("Configuration") || name == "kafka.Properties" ||
                          Contains(" vector list set array deque map unordered_map ", " " + name + " "));
  return {name, true, takes_list};
}

/// Enough to tell overloads apart, and to know which of the project's classes a pointer leads to.
TypeName Lowering::TypeOf(clang::QualType type) const {
  type = type.getNonReferenceType();
  if (type->isBooleanType()) return {"boolean"};
  if (type->isIntegralOrEnumerationType()) return {"long"};
  if (type->isPointerType()) type = type->getPointeeType();
  const std::string name = MeaningOf(type).name;
  if (type->isCharType() || name.starts_with("basic_string")) return {"String"};
  const auto* wrapper = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsRecordDecl());
  if (wrapper != nullptr && (name == "unique_ptr" || name == "shared_ptr") &&
      wrapper->getTemplateArgs()[0].getKind() == clang::TemplateArgument::Type) {
    return TypeOf(wrapper->getTemplateArgs()[0].getAsType());
  }
  return {name};
}

/// A name of the project is best where its scope is around the code. A library's counts in any of its namespaces.
std::optional<Meaning> Lowering::LookUp(const std::string& dotted) {
  if (HasMember(RecordAround(scope_), dotted)) return Meaning{dotted};
  const bool is_qualified = Contains(dotted, ".");
  const clang::NamedDecl* best = nullptr;
  int best_rank = 0;
  for (auto [each, end] = by_name_.equal_range(std::string(AfterLast(dotted, '.'))); each != end; ++each) {
    const clang::NamedDecl* decl = each->second;
    const clang::DeclContext* context = decl->getDeclContext()->getRedeclContext();
    const std::string path = "." + DottedPath(*decl);
    const bool has_moved = path.starts_with(".kafka.") && (dotted.starts_with("kafka.") || Contains(dotted, "Config."));
    const bool fits = is_qualified ? path.ends_with("." + dotted) : !context->isRecord();
    const bool is_around = scope_ != nullptr && context->Encloses(scope_) && (fits || !is_qualified);
    const int rank = is_around ? (context->isTranslationUnit() ? 3 : 4) : fits ? 2 : has_moved ? 1 : 0;
    if (rank > best_rank) std::tie(best, best_rank) = std::pair(decl, rank);
  }
  if (best == nullptr) return std::nullopt;
  if (const auto* type = dyn_cast<clang::TypeDecl>(best)) {
    Meaning meaning = MeaningOf(context_.getTypeDeclType(type));
    if (isa<clang::RecordDecl>(type) && !meaning.is_type) meaning = {SymbolOf(*best), true};
    return meaning;
  }
  const auto* value = dyn_cast<clang::ValueDecl>(best);
  Expr reference = value != nullptr ? Reference(*value, {}) : Expr();
  return Meaning{.name = SymbolOf(*best), .constant = reference.kind == Kind::kLiteral ? std::move(reference) : Expr()};
}

void Lowering::Collect(const clang::DeclContext& scope) {
  // Nothing of the project's is among the precompiled headers, and loading them all would take long.
  for (const clang::Decl* decl : scope.noload_decls()) {
    if (isa<clang::LinkageSpecDecl>(decl) || isa<clang::NamespaceDecl>(decl)) {
      if (IsOwn(*decl) || IsStandIn(*decl)) Collect(*llvm::cast<clang::DeclContext>(decl));
      continue;
    }
    if (const auto* generic = dyn_cast<clang::TemplateDecl>(decl)) decl = generic->getTemplatedDecl();
    const auto* named = llvm::dyn_cast_or_null<clang::NamedDecl>(decl);
    if (named == nullptr || named->isImplicit() || (!IsOwn(*named) && !IsStandIn(*named))) continue;
    if (IsOwn(*named)) own_.push_back(named);
    if ((isa<clang::ValueDecl>(named) || isa<clang::TypeDecl>(named)) && !named->isCXXInstanceMember())
      by_name_.emplace(named->getNameAsString(), named);
    if (const auto* tag = dyn_cast<clang::TagDecl>(named)) Collect(*tag);
  }
}

Class& Lowering::ClassOf(const clang::RecordDecl& record) {
  const std::string name = SymbolOf(record);
  return classes_.try_emplace(name, Class{.name = name, .span = SpanOf(record.getLocation())}).first->second;
}

Expr Lowering::InitialValue(const clang::ValueDecl& variable, const clang::Expr* initial) {
  if (initial != nullptr && !variable.isInvalidDecl() && IsSound(*initial)) return Expression(initial);
  const std::optional<std::size_t> name = TokenAt(variable.getLocation());
  return name ? loose_.InitialValue(*name, MeaningOf(variable.getType())) : Expr();
}

void Lowering::AddRecord(const clang::RecordDecl& record) {
  if (!record.isThisDeclarationADefinition()) return;
  Class& result = ClassOf(record);
  scope_ = &record;
  for (const clang::FieldDecl* field : record.fields()) {
    result.fields.push_back({.name = field->getNameAsString(),
                             .span = SpanOf(field->getLocation()),
                             .type = TypeOf(field->getType()),
                             .initial = InitialValue(*field, field->getInClassInitializer()),
                             .is_final = field->getType().isConstQualified()});
  }
  if (const auto* derived = dyn_cast<clang::CXXRecordDecl>(&record); derived != nullptr && derived->hasDefinition()) {
    for (const clang::CXXBaseSpecifier& base : derived->bases()) result.supertypes.push_back(TypeOf(base.getType()));
  }
}

/// A declaration without a value is kept too: it tells which header's source may define the variable.
void Lowering::AddVariable(const clang::VarDecl& variable) {
  scope_ = variable.getDeclContext();
  const bool is_defined =
      variable.hasInit() || variable.isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly;
  Expr initial = is_defined ? InitialValue(variable, variable.getInit()) : Expr();
  file_.fields.push_back({.name = SymbolOf(variable),
                          .span = SpanOf(variable.getLocation()),
                          .type = TypeOf(variable.getType()),
                          .initial = std::move(initial),
                          .is_static = true,
                          .is_final = context_.getBaseElementType(variable.getType()).isConstQualified()});
}

/// They are read from tokens, as Clang drops all of them where a base or a member is of an unknown type.
void Lowering::AppendInitializers(const clang::CXXConstructorDecl& constructor, Expr& body) {
  const std::size_t end = TokenAt(constructor.getBody()->getBeginLoc()).value_or(0);
  std::size_t at = loose_.Closing(*TokenAt(constructor.getLocation()) + 1);
  while (at < end && !tokens_[at].Is(":")) ++at;
  for (; at < end; ++at) {
    if (!tokens_[at + 1].Is("(") && (!tokens_[at + 1].Is("{") || at + 1 >= end)) continue;
    const Token& name = tokens_[at];
    const Span span = tokens_.SpanOf(at, loose_.Closing(at + 1));
    const auto fields = constructor.getParent()->fields();
    const auto field = llvm::find_if(fields, [&](const clang::FieldDecl* f) { return f->getName() == name.text; });
    if (field != fields.end()) {
      Expr value = loose_.InitialValue(at, MeaningOf(field->getType()));
      body.operands.push_back(
          Operation(span, "=", Make(Kind::kField, name.span, name.text, Make(Kind::kName, span, "this")), value));
    } else {
      const bool delegates = name.text == constructor.getParent()->getName();
      body.operands.push_back(CallOf(span, kConstructor, Make(Kind::kName, span, delegates ? "this" : "super"),
                                     loose_.ArgumentsAt(at + 1)));
    }
    at = loose_.Closing(at + 1);
  }
}

void Lowering::AddFunction(const clang::FunctionDecl& function) {
  const clang::Stmt* code = function.doesThisDeclarationHaveABody() ? function.getBody() : nullptr;
  const std::optional<std::size_t> first = code != nullptr ? TokenAt(code->getBeginLoc()) : std::nullopt;
  if (!first || function.isDefaulted()) return;
  bodies_[*TokenAt(function.getLocation())] = TokenAt(code->getEndLoc()).value_or(*first);
  if (isa<clang::CXXDestructorDecl>(function)) return;
  scope_ = &function;
  const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function);
  const auto* method = function.isCXXInstanceMember() ? dyn_cast<clang::CXXMethodDecl>(&function) : nullptr;
  Function result{.name = constructor != nullptr ? std::string(kConstructor)
                          : method != nullptr    ? function.getNameAsString()
                                                 : SymbolOf(function),
                  .span = SpanOf(function.getLocation()),
                  .result = TypeOf(function.getReturnType()),
                  .body = Make(Kind::kBlock, SpanOf(code->getSourceRange())),
                  .is_static = method == nullptr};
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    const bool has_default =
        parameter->hasDefaultArg() && !parameter->hasUninstantiatedDefaultArg() && !parameter->hasUnparsedDefaultArg();
    result.parameters.push_back({.name = *loose_.locals().insert(parameter->getNameAsString()).first,
                                 .span = SpanOf(parameter->getLocation()),
                                 .type = parameter->isInvalidDecl() ? TypeName() : TypeOf(parameter->getType()),
                                 .initial = has_default ? Expression(parameter->getDefaultArg()) : Expr()});
  }
  if (function.isVariadic()) result.parameters.push_back({.name = "...", .is_variadic = true});
  if (constructor != nullptr) AppendInitializers(*constructor, result.body);
  if (const auto* block = dyn_cast<clang::CompoundStmt>(code)) {
    result.body.operands.push_back(Block(*block));
  } else {
    loose_.AppendStatement(*first, result.body);
  }
  loose_.locals().clear();
  (method != nullptr ? ClassOf(*method->getParent()) : file_).functions.push_back(std::move(result));
}

/// Clang passes over a function whose class, or a macro before it, is in a missing header.
void Lowering::AddUnparsedFunctions() {
  scope_ = context_.getTranslationUnitDecl();
  for (std::size_t at = 1; at < tokens_.size(); ++at) {
    if (const auto parsed = bodies_.find(at); parsed != bodies_.end()) {
      at = std::max(at, parsed->second);
    } else if (tokens_[at].Is("{") && Contains(" ) const override noexcept ", " " + tokens_[at - 1].text + " ")) {
      const Span span = tokens_[at].span;
      Function function{.name = "<unparsed " + std::to_string(span.begin) + ">@" + std::to_string(span.file),
                        .span = span,
                        .body = Make(Kind::kBlock, span),
                        .is_static = true};
      at = loose_.AppendStatement(at, function.body) - 1;
      loose_.locals().clear();
      file_.functions.push_back(std::move(function));
    }
  }
}

std::vector<Class> Lowering::Run() {
  Collect(*context_.getTranslationUnitDecl());
  for (const clang::NamedDecl* decl : own_) {
    if (const auto* record = dyn_cast<clang::RecordDecl>(decl)) AddRecord(*record);
    if (const auto* variable = dyn_cast<clang::VarDecl>(decl)) AddVariable(*variable);
    if (const auto* function = dyn_cast<clang::FunctionDecl>(decl)) AddFunction(*function);
  }
  AddUnparsedFunctions();
  std::vector<Class> classes;
  classes.reserve(classes_.size() + 1);
  for (auto& [name, each] : classes_) classes.push_back(std::move(each));
  classes.push_back(std::move(file_));
  return classes;
}

std::vector<Class> LowerUnit(clang::ASTContext& context, const ProjectTokens& tokens) {
  return Lowering(context, tokens).Run();
}

}  // namespace kafkalint
