#include <clang/AST/DeclTemplate.h>

#include <algorithm>

#include "clang_tool/idioms.h"
#include "clang_tool/lowering.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;
using llvm::dyn_cast;
using llvm::isa;

/// What the expression wraps without changing its value, if anything.
const clang::Expr* Wrapped(const clang::Expr& expr) {
  if (const auto* cast = dyn_cast<clang::CastExpr>(&expr)) return cast->getSubExpr();
  if (const auto* parens = dyn_cast<clang::ParenExpr>(&expr)) return parens->getSubExpr();
  if (const auto* list = dyn_cast<clang::CXXStdInitializerListExpr>(&expr)) return list->getSubExpr();
  if (const auto* literal = dyn_cast<clang::CompoundLiteralExpr>(&expr)) return literal->getInitializer();
  if (const auto* made = dyn_cast<clang::CXXNewExpr>(&expr)) return made->isArray() ? nullptr : made->getInitializer();
  if (const auto* implied = dyn_cast<clang::CXXDefaultArgExpr>(&expr)) return implied->getExpr();
  if (const auto* rewritten = dyn_cast<clang::CXXRewrittenBinaryOperator>(&expr)) return rewritten->getSemanticForm();
  const clang::Expr* inner = expr.IgnoreImplicit();
  return inner != &expr ? inner : nullptr;
}

/// A reference through which a function may change its caller's variable. Objects are shared as they are.
bool IsOutReference(clang::QualType type) {
  if (!type->isLValueReferenceType() || type.getNonReferenceType().isConstQualified()) return false;
  const clang::RecordDecl* record = type.getNonReferenceType()->getAsRecordDecl();
  return record == nullptr || record->getName() == "basic_string" || record->getName().ends_with("_ptr");
}

bool MayWrite(const clang::FunctionDecl& callee, std::size_t index, const clang::Expr& argument) {
  if (index >= callee.getNumParams()) return false;
  const clang::QualType type = callee.getParamDecl(index)->getType();
  if (type->isPointerType() && !type->getPointeeType().isConstQualified()) {
    const clang::QualType given = argument.IgnoreParenImpCasts()->getType();
    return given->isArrayType() && given->getPointeeOrArrayElementType()->isCharType() &&
           !isa<clang::StringLiteral>(argument.IgnoreParenImpCasts());
  }
  // A forwarding reference only hands the value on.
  const clang::FunctionTemplateDecl* generic = callee.getPrimaryTemplate();
  const auto forwards = [](const clang::ParmVarDecl* parameter) {
    return parameter->getType().getNonPackExpansionType()->isRValueReferenceType();
  };
  return IsOutReference(type) && (generic == nullptr || callee.isOverloadedOperator() ||
                                  llvm::none_of(generic->getTemplatedDecl()->parameters(), forwards));
}

bool UsesLocals(const Expr& expr) {
  bool uses = false;
  ForEachExpr(expr,
              [&](const Expr& part) { uses |= part.kind == Kind::kName && part.text.find('@') == std::string::npos; });
  return uses;
}

}  // namespace

/// Whether Clang made all of it out, but for the blocks in it, which are judged statement by statement.
bool Lowering::IsSound(const clang::Stmt& code) const {
  std::map<std::size_t, std::size_t> blocks;
  for (std::vector<const clang::Stmt*> left = {&code}; !left.empty();) {
    const clang::Stmt* part = left.back();
    left.pop_back();
    if (part == nullptr) continue;
    const std::optional<std::size_t> first = isa<clang::Expr>(part) ? std::nullopt : TokenAt(part->getBeginLoc());
    if (isa<clang::CompoundStmt>(part) && first) {
      blocks[*first] = loose_.Closing(*first);
      continue;
    }
    if (isa<clang::NullStmt>(part) && (!first || !tokens_[*first].Is(";"))) return false;
    if (const auto* expr = dyn_cast<clang::Expr>(part); expr != nullptr && !isa<clang::LambdaExpr>(expr) &&
                                                        (expr->isTypeDependent() || isa<clang::RecoveryExpr>(expr))) {
      return false;
    }
    const auto* declaration = dyn_cast<clang::DeclStmt>(part);
    if (declaration != nullptr && llvm::any_of(declaration->decls(), [](auto* decl) { return decl->isInvalidDecl(); }))
      return false;
    left.insert(left.end(), part->child_begin(), part->child_end());
  }
  const std::optional<std::size_t> first = TokenAt(code.getBeginLoc());
  const std::optional<std::size_t> last = TokenAt(code.getEndLoc());
  if (!first || !last) return false;
  for (std::size_t at = *first; at <= *last; ++at) {
    if (const auto block = blocks.find(at); block != blocks.end()) at = block->second;
    if (tokens_[at].has_error) return false;
  }
  return true;
}

Expr Lowering::Block(const clang::CompoundStmt& block) {
  Expr result = Make(Kind::kBlock, SpanOf(block.getSourceRange()));
  const std::optional<std::size_t> open = TokenAt(block.getLBracLoc());
  if (!open || depth_ > kDeepestCode) return result;
  std::map<std::size_t, const clang::Stmt*> parsed;
  for (const clang::Stmt* statement : block.body()) parsed[TokenAt(statement->getBeginLoc()).value_or(0)] = statement;
  for (std::size_t at = *open + 1, close = loose_.Closing(*open); at < close;) {
    const auto found = parsed.find(at);
    const std::size_t last = found != parsed.end() ? TokenAt(found->second->getEndLoc()).value_or(0) : 0;
    // Clang cuts a statement short where it drops the rest.
    const bool is_whole = last >= at && (tokens_[last].Is(";") || tokens_[last].Is("}") || tokens_[last + 1].Is(";"));
    const bool has_else = tokens_[last + 1].Is("else") || tokens_[last + 2].Is("else");
    if (is_whole && !has_else && IsSound(*found->second)) {
      Append(found->second, result);
      at = last + 1;
    } else {
      at = loose_.AppendStatement(at, result);
    }
  }
  return result;
}

void Lowering::Append(const clang::Stmt* statement, Expr& block) {
  if (statement == nullptr || isa<clang::NullStmt>(statement)) return;
  if (const auto* labelled = dyn_cast<clang::LabelStmt>(statement)) return Append(labelled->getSubStmt(), block);
  if (const auto* marked = dyn_cast<clang::AttributedStmt>(statement)) return Append(marked->getSubStmt(), block);
  const auto* declaration = dyn_cast<clang::DeclStmt>(statement);
  if (declaration == nullptr) {
    const auto* expr = dyn_cast<clang::Expr>(statement);
    ++depth_;
    block.operands.push_back(expr != nullptr ? Expression(expr) : Control(*statement));
    --depth_;
    return;
  }
  for (const clang::Decl* decl : declaration->decls()) {
    if (const auto* record = dyn_cast<clang::RecordDecl>(decl)) {
      const clang::DeclContext* scope = scope_;
      AddRecord(*record);
      scope_ = scope;
    }
    const auto* variable = dyn_cast<clang::VarDecl>(decl);
    if (variable == nullptr) continue;
    const Span span = SpanOf(variable->getLocation());
    Expr declared = Make(Kind::kDeclare, span, variable->getName(), InitialValue(*variable, variable->getInit()));
    declared.type = TypeOf(variable->getType());
    // A singleton is made once.
    if (variable->isStaticLocal() && !UsesLocals(declared[0])) {
      AddVariable(*variable);
      static_locals_[variable] = file_.fields.back().name;
      declared.operands[0] = Reference(*variable, span);
    }
    loose_.locals().insert(declared.text);
    block.operands.push_back(std::move(declared));
  }
}

Expr Lowering::Statement(const clang::Stmt* statement) {
  if (statement == nullptr) return {};
  Expr block = Make(Kind::kBlock, SpanOf(statement->getSourceRange()));
  Append(statement, block);
  return block.operands.size() == 1 && block[0].kind == Kind::kBlock ? std::move(block.operands[0]) : std::move(block);
}

Expr Lowering::Control(const clang::Stmt& statement) {
  const Span span = SpanOf(statement.getSourceRange());
  Expr block = Make(Kind::kBlock, span);
  if (depth_ > kDeepestCode) return block;
  if (const auto* compound = dyn_cast<clang::CompoundStmt>(&statement)) return Block(*compound);
  if (const auto* choice = dyn_cast<clang::SwitchStmt>(&statement)) return Switch(*choice);
  if (const auto* exit = dyn_cast<clang::ReturnStmt>(&statement))
    return Make(Kind::kReturn, span, "", Expression(exit->getRetValue()));
  if (isa<clang::BreakStmt>(statement)) return Make(Kind::kJump, span, "break");
  if (isa<clang::ContinueStmt>(statement)) return Make(Kind::kJump, span, "continue");
  // Nearly every goto leads to the clean-up after a failure.
  if (isa<clang::GotoStmt>(statement)) return Make(Kind::kJump, span, "throw");
  if (const auto* loop = dyn_cast<clang::ForStmt>(&statement)) {
    Append(loop->getInit(), block);
    return ForLoop(span, std::move(block), Expression(loop->getCond()), Expression(loop->getInc()),
                   Statement(loop->getBody()));
  }
  if (const auto* loop = dyn_cast<clang::CXXForRangeStmt>(&statement)) {
    std::vector<std::string> names;
    if (const auto* parts = dyn_cast<clang::DecompositionDecl>(loop->getLoopVariable())) {
      for (const clang::BindingDecl* part : parts->bindings()) names.push_back(part->getNameAsString());
    } else {
      names.push_back(loop->getLoopVariable()->getNameAsString());
    }
    loose_.locals().insert(names.begin(), names.end());
    return ForEachLoop(span, names, Expression(loop->getRangeInit()), Statement(loop->getBody()));
  }
  if (const auto* branch = dyn_cast<clang::IfStmt>(&statement)) {
    Append(branch->getInit(), block);
    Append(branch->getConditionVariableDeclStmt(), block);
    block.operands.push_back(Make(Kind::kIf, span, "", Truth(Expression(branch->getCond())),
                                  Statement(branch->getThen()), Statement(branch->getElse())));
  } else if (const auto* loop = dyn_cast<clang::WhileStmt>(&statement)) {
    Append(loop->getConditionVariableDeclStmt(), block);
    block.operands.push_back(
        Make(Kind::kLoop, span, "", Truth(Expression(loop->getCond())), Statement(loop->getBody())));
  } else if (const auto* repeat = dyn_cast<clang::DoStmt>(&statement)) {
    const Expr condition = Expression(repeat->getCond());
    Expr body = Statement(repeat->getBody());
    if (condition.text == "0" || condition.text == "false") return body;
    return Make(Kind::kLoop, span, "", Expr(), std::move(body));
  } else if (const auto* attempt = dyn_cast<clang::CXXTryStmt>(&statement)) {
    block.kind = Kind::kTry;
    Append(attempt->getTryBlock(), block);
    for (unsigned i = 0; i < attempt->getNumHandlers(); ++i) {
      block.operands.push_back(Make(Kind::kCatch, span, "", Statement(attempt->getHandler(i)->getHandlerBlock())));
    }
  }
  return block;
}

Expr Lowering::Switch(const clang::SwitchStmt& choice) {
  const auto* body = dyn_cast<clang::CompoundStmt>(choice.getBody());
  const std::size_t first = TokenAt(choice.getBeginLoc()).value_or(0);
  bool is_sound = body != nullptr && llvm::all_of(body->body(), [&](const clang::Stmt* s) { return IsSound(*s); });
  for (std::size_t at = first; is_sound && at < TokenAt(choice.getEndLoc()); ++at) is_sound = !tokens_[at].has_error;
  if (!is_sound) {
    Expr block = Make(Kind::kBlock, tokens_[first].span);
    loose_.AppendStatement(first, block);
    return block;
  }
  std::vector<SwitchSection> sections;
  for (const clang::Stmt* statement : body->body()) {
    if (sections.empty() || isa<clang::SwitchCase>(statement))
      sections.push_back({.block = Make(Kind::kBlock, SpanOf(statement->getSourceRange()))});
    while (const auto* label = dyn_cast<clang::SwitchCase>(statement)) {
      if (const auto* compared = dyn_cast<clang::CaseStmt>(label))
        sections.back().labels.push_back(Expression(compared->getLHS()));
      statement = label->getSubStmt();
    }
    Append(statement, sections.back().block);
  }
  return SwitchOf(SpanOf(choice.getSourceRange()), Expression(choice.getCond()), std::move(sections));
}

Expr Lowering::Expression(const clang::Expr* expr) {
  if (expr == nullptr) return {};
  if (++depth_ > kDeepestCode || (expr->isTypeDependent() && !isa<clang::LambdaExpr>(expr))) {
    --depth_;
    return Make(Kind::kOther, SpanOf(expr->getSourceRange()));
  }
  Expr result = Folded(*expr);
  if (!result) result = Wrapped(*expr) != nullptr ? Expression(Wrapped(*expr)) : Unfolded(*expr);
  --depth_;
  return result;
}

/// A literal for what Clang can work out. A variable of the project stays a name, so that a finding leads to it.
Expr Lowering::Folded(const clang::Expr& expr) {
  const clang::Expr& core = *expr.IgnoreParenCasts();
  const auto* text = dyn_cast<clang::StringLiteral>(&core);
  if (const auto* suffixed = dyn_cast<clang::UserDefinedLiteral>(&core);
      suffixed != nullptr && suffixed->getNumArgs() > 0)
    text = dyn_cast<clang::StringLiteral>(suffixed->getArg(0)->IgnoreParenImpCasts());
  const clang::QualType type = expr.getType();
  if (isa<clang::DeclRefExpr>(core) || expr.isValueDependent() || type.isNull()) return {};
  const std::optional<std::size_t> token = TokenAt(core.getBeginLoc());
  const bool is_one_token = token && core.getBeginLoc() == core.getEndLoc();
  const Span span = is_one_token ? tokens_[*token].spelled : SpanOf(expr.getSourceRange());
  if (text != nullptr && text->getCharByteWidth() == 1) return Literal(span, text->getString());
  if (isa<clang::GNUNullExpr>(core) ||
      ((type->isPointerType() || type->isNullPtrType()) &&
       core.isNullPointerConstant(context_, clang::Expr::NPC_NeverValueDependent) != 0)) {
    return Literal(SpanOf(expr.getSourceRange()), "", ValueType::kNull);
  }
  clang::Expr::EvalResult result;
  if (!type->isIntegralOrEnumerationType() || !expr.EvaluateAsInt(result, context_)) return {};
  const llvm::APSInt& number = result.Val.getInt();
  if (type->isBooleanType()) return Literal(span, number.isZero() ? "false" : "true", ValueType::kBool);
  if (!number.isRepresentableByInt64()) return {};
  if (isa<clang::CharacterLiteral>(core)) return Literal(span, std::string(1, static_cast<char>(number.getExtValue())));
  return Literal(span, std::to_string(number.getExtValue()), ValueType::kLong);
}

Expr Lowering::Reference(const clang::ValueDecl& decl, Span span) {
  if (const auto* enumerator = dyn_cast<clang::EnumConstantDecl>(&decl))
    return Literal(span, std::to_string(enumerator->getInitVal().tryExtValue().value_or(0)), ValueType::kLong);
  const auto* variable = dyn_cast<clang::VarDecl>(&decl);
  if (const auto kept = static_locals_.find(variable); kept != static_locals_.end())
    return Make(Kind::kName, span, kept->second);
  if (variable != nullptr && !IsOwn(decl) && variable->getType().isConstQualified() && variable->hasInit()) {
    Expr constant = Folded(*variable->getInit());
    constant.span = span;
    if (constant) return constant;
  }
  if (decl.isCXXInstanceMember()) return Make(Kind::kReference, span, decl.getNameAsString());
  const bool is_local = variable != nullptr ? variable->isLocalVarDeclOrParm() && !variable->hasExternalStorage()
                                            : !isa<clang::FunctionDecl>(decl);
  Expr name = Make(Kind::kName, span, is_local ? decl.getNameAsString() : SymbolOf(decl));
  return isa<clang::ParmVarDecl>(decl) && IsOutReference(decl.getType()) ? Operation(span, "*", std::move(name), true)
                                                                         : name;
}

Expr Lowering::Unfolded(const clang::Expr& expr) {
  const Span span = SpanOf(expr.getSourceRange());
  if (const auto* name = dyn_cast<clang::DeclRefExpr>(&expr)) return Reference(*name->getDecl(), span);
  if (const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(&expr)) return OperatorCall(*call);
  if (const auto* call = dyn_cast<clang::CallExpr>(&expr)) return Call(*call);
  if (const auto* made = dyn_cast<clang::CXXConstructExpr>(&expr)) return Construction(*made);
  if (const auto* list = dyn_cast<clang::InitListExpr>(&expr)) return Braces(*list);
  if (const auto* block = dyn_cast<clang::StmtExpr>(&expr)) return Block(*block->getSubStmt());
  if (isa<clang::CXXThisExpr>(expr)) return Make(Kind::kName, span, "this");
  if (isa<clang::CXXThrowExpr>(expr)) return Make(Kind::kJump, span, "throw");
  if (isa<clang::ImplicitValueInitExpr>(expr) && expr.getType()->isPointerType())
    return Literal(span, "", ValueType::kNull);
  if (const auto* member = dyn_cast<clang::MemberExpr>(&expr)) {
    const clang::ValueDecl& decl = *member->getMemberDecl();
    return decl.isCXXInstanceMember() || isa<clang::FieldDecl>(decl)
               ? Make(Kind::kField, span, decl.getNameAsString(), Expression(member->getBase()))
               : Reference(decl, span);
  }
  if (const auto* item = dyn_cast<clang::ArraySubscriptExpr>(&expr))
    return Make(Kind::kIndex, span, "", Expression(item->getBase()), Expression(item->getIdx()));
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(&expr)) {
    if (unary->getOpcode() == clang::UO_Extension) return Expression(unary->getSubExpr());
    return Operation(span, clang::UnaryOperator::getOpcodeStr(unary->getOpcode()), Expression(unary->getSubExpr()),
                     !unary->isPostfix());
  }
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(&expr))
    return Operation(span, binary->getOpcodeStr(), Expression(binary->getLHS()), Expression(binary->getRHS()));
  if (const auto* either = dyn_cast<clang::BinaryConditionalOperator>(&expr))
    return Make(Kind::kBinary, span, "or", Expression(either->getCommon()), Expression(either->getFalseExpr()));
  if (const auto* either = dyn_cast<clang::ConditionalOperator>(&expr)) {
    return Make(Kind::kIf, span, "", Truth(Expression(either->getCond())), Expression(either->getTrueExpr()),
                Expression(either->getFalseExpr()));
  }
  Expr other = Make(Kind::kOther, span);
  if (const auto* lambda = dyn_cast<clang::LambdaExpr>(&expr)) {
    other = Make(Kind::kLambda, span, "", Expr());
    for (const clang::ParmVarDecl* parameter : lambda->getCallOperator()->parameters())
      other.operands.push_back(Make(Kind::kDeclare, span, *loose_.locals().insert(parameter->getNameAsString()).first));
    other.operands[0] = Statement(lambda->getBody());
  } else if (!isa<clang::CXXDeleteExpr>(expr)) {
    for (const clang::Stmt* child : expr.children()) {
      if (const auto* part = llvm::dyn_cast_or_null<clang::Expr>(child)) other.operands.push_back(Expression(part));
    }
  }
  return other;
}

std::vector<Expr> Lowering::Arguments(const clang::FunctionDecl* callee, llvm::ArrayRef<const clang::Expr*> arguments) {
  std::vector<Expr> lowered;
  for (const clang::Expr* argument : arguments) {
    if (isa<clang::CXXDefaultArgExpr>(argument) && (callee == nullptr || !IsOwn(*callee))) break;
    Expr value = Expression(argument);
    const bool is_written = callee != nullptr && MayWrite(*callee, lowered.size(), *argument);
    lowered.push_back(is_written ? Operation(value.span, "&", value, true) : std::move(value));
  }
  return lowered;
}

Expr Lowering::Call(const clang::CallExpr& call) {
  const Span span = SpanOf(call.getSourceRange());
  const clang::FunctionDecl* callee = call.getDirectCallee();
  std::vector<Expr> arguments = Arguments(callee, {call.getArgs(), call.getNumArgs()});
  if (callee == nullptr) return CallOf(span, "operator()", Expression(call.getCallee()), std::move(arguments));
  if (const auto* method = dyn_cast<clang::CXXMemberCallExpr>(&call)) {
    const auto* member = dyn_cast<clang::MemberExpr>(call.getCallee()->IgnoreParens());
    Expr receiver = Expression(method->getImplicitObjectArgument());
    if (isa<clang::CXXConversionDecl>(callee) && !IsOwn(*callee)) return receiver;
    const auto* caller = dyn_cast<clang::CXXMethodDecl>(scope_);
    if (member != nullptr && member->hasQualifier() && receiver.text == "this" && caller != nullptr &&
        caller->getParent() != callee->getParent()) {
      receiver.text = "super";
    }
    const std::string name = callee->getNameAsString();
    if (!IsOwn(*callee)) return CallOf(span, name, std::move(receiver), std::move(arguments));
    arguments.insert(arguments.begin(), std::move(receiver));
    return {.kind = Kind::kCall, .span = span, .text = name, .operands = std::move(arguments)};
  }
  const std::string name = SymbolOf(*callee);
  if (name == "make_unique" || name == "make_shared")
    return NewObject(span, TypeOf(call.getType()).name, std::move(arguments));
  Expr result = CallOf(span, name, {}, std::move(arguments));
  return callee->isNoReturn() ? Make(Kind::kJump, span, "throw") : result;
}

Expr Lowering::OperatorCall(const clang::CXXOperatorCallExpr& call) {
  const Span span = SpanOf(call.getSourceRange());
  const std::string_view op = clang::getOperatorSpelling(call.getOperator());
  std::vector<Expr> operands = Arguments(nullptr, {call.getArgs(), call.getNumArgs()});
  if (op == "->") return std::move(operands[0]);
  if (op == "()") {
    Expr function = std::move(operands[0]);
    operands.erase(operands.begin());
    return CallOf(span, "operator()", std::move(function), std::move(operands));
  }
  if (op == "[]") return {.kind = Kind::kIndex, .span = span, .operands = std::move(operands)};
  if (op == "++" || op == "--" || operands.size() == 1)
    return Operation(span, op, std::move(operands[0]), operands.size() == 1);
  if (op == ">>") return Make(Kind::kOther, span, "", operands[0], Operation(span, "&", operands[1], true));
  if (op == "=" && operands[1].kind == Kind::kList)
    operands[1] = NewObject(span, MeaningOf(call.getArg(0)->getType()).name, {operands[1]});
  return Operation(span, op, std::move(operands[0]), std::move(operands[1]));
}

Expr Lowering::Construction(const clang::CXXConstructExpr& made) {
  const clang::CXXConstructorDecl& constructor = *made.getConstructor();
  std::vector<Expr> arguments = Arguments(&constructor, {made.getArgs(), made.getNumArgs()});
  const Meaning type = MeaningOf(made.getType());
  // A copy of the project's own object is that object. A library's may be a map, which then changes on its own.
  if (constructor.isCopyOrMoveConstructor() && !arguments.empty() &&
      (IsOwn(constructor) || !made.getArg(0)->isLValue()))
    return std::move(arguments[0]);
  if (!type.is_type) return Make(Kind::kOther, SpanOf(made.getSourceRange()));
  return NewObject(SpanOf(made.getSourceRange()), type.name, std::move(arguments));
}

Expr Lowering::Braces(const clang::InitListExpr& list) {
  const Span span = SpanOf(list.getSourceRange());
  const clang::RecordDecl* record = list.getType()->getAsRecordDecl();
  std::vector<Expr> items = Arguments(nullptr, {list.getInits(), list.getNumInits()});
  if (record != nullptr && IsOwn(*record) && !list.isTransparent()) {
    std::vector<Expr> fields;
    const auto* derived = dyn_cast<clang::CXXRecordDecl>(record);
    std::size_t index = derived != nullptr ? derived->getNumBases() : 0;
    for (const clang::FieldDecl* field : record->fields()) {
      if (index < items.size() && !isa<clang::CXXDefaultInitExpr>(list.getInit(index)))
        fields.push_back(Make(Kind::kNamed, span, field->getName(), std::move(items[index])));
      ++index;
    }
    return NewObject(span, SymbolOf(*record), std::move(fields));
  }
  if (!list.getType()->isArrayType() && items.size() == 1) return std::move(items[0]);
  // A buffer of zeros is yet to be written.
  const clang::Type* element = list.getType()->getArrayElementTypeNoTypeQual();
  if (element != nullptr && element->isCharType()) return Make(Kind::kOther, span);
  return {.kind = Kind::kList, .span = span, .operands = std::move(items)};
}

}  // namespace kafkalint
