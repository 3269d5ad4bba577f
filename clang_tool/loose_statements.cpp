#include <algorithm>

#include "clang_tool/idioms.h"
#include "clang_tool/loose_parser.h"
#include "model/text.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;

bool IsAmong(const Token& token, std::string_view spaced) {
  return token.kind != Token::Kind::kText && !token.text.empty() && Contains(spaced, " " + token.text + " ");
}

bool IsSpecifier(const Token& token) {
  return IsAmong(token, " const constexpr static volatile extern struct enum class typename inline thread_local ");
}

}  // namespace

bool LooseParser::Take(std::string_view text) {
  if (!Next().Is(text)) return false;
  ++at_;
  return true;
}

std::size_t LooseParser::Closing(std::size_t open) const {
  if (tokens_[open].kind != Token::Kind::kSign) return open;
  int depth = 0;
  for (std::size_t i = open; i < tokens_.size(); ++i) {
    const Token& token = tokens_[i];
    if (token.kind != Token::Kind::kSign) continue;
    depth += Contains("([{", token.text) ? 1 : Contains(")]}", token.text) ? -1 : 0;
    if (depth <= 0) return i;
  }
  return tokens_.size();
}

std::size_t LooseParser::AppendStatement(std::size_t at, Expr& block) {
  at_ = at;
  Append(block);
  return at_;
}

Expr LooseParser::InitialValue(std::size_t name, const Meaning& type) {
  at_ = name + 1;
  return Initializer(type);
}

std::vector<Expr> LooseParser::ArgumentsAt(std::size_t open) {
  at_ = open;
  return Arguments();
}

void LooseParser::Append(Expr& block) {
  const std::size_t first = at_;
  if (Take(";")) return;
  if (depth_ > kDeepestCode) {
    at_ = Closing(at_) + 1;
    return;
  }
  ++depth_;
  if (Next().Is("{")) {
    block.operands.push_back(Block());
  } else if (Next().Is("if") || Next().Is("while")) {
    block.operands.push_back(Headed(first));
  } else if (Take("for")) {
    block.operands.push_back(For(first));
  } else if (Take("switch")) {
    block.operands.push_back(Switch(first));
  } else if (Take("try")) {
    block.operands.push_back(Try(first));
  } else if (Take("do")) {
    block.operands.push_back(Statement());
    if (Take("while")) at_ = Closing(at_) + 1;
  } else if (Take("return")) {
    Expr value = Next().Is(";") ? Expr() : Expression();
    block.operands.push_back(Make(Kind::kReturn, SpanFrom(first), "", std::move(value)));
  } else if (IsAmong(Next(), " break continue goto throw using typedef ")) {
    if (!IsAmong(Next(), " using typedef "))
      block.operands.push_back(Make(Kind::kJump, Next().span, IsAmong(Next(), " goto ") ? "throw" : Next().text));
    while (at_ < tokens_.size() && !IsAmong(Next(), " ; } ")) at_ = Closing(at_) + 1;
  } else if (Next().kind == Token::Kind::kWord && Next(1).Is(":")) {
    at_ += 2;
  } else if (!AppendDeclaration(block)) {
    do block.operands.push_back(Expression());
    while (Take(","));
  }
  --depth_;
  at_ = std::max(at_, first + 1);
  if (!tokens_[at_ - 1].Is(";")) Take(";");
}

Expr LooseParser::Statement() {
  Expr block = Make(Kind::kBlock, Next().span);
  Append(block);
  return block;
}

Expr LooseParser::Block() {
  const std::size_t close = Closing(at_);
  Expr block = Make(Kind::kBlock, tokens_.SpanOf(at_++, close));
  while (at_ < close) Append(block);
  at_ = close + 1;
  return block;
}

/// An `if` or a `while`, whose head may declare a variable.
Expr LooseParser::Headed(std::size_t first) {
  const bool is_loop = tokens_[at_++].Is("while");
  Take("constexpr");
  const std::size_t close = Closing(at_++);
  Expr block = Make(Kind::kBlock, SpanFrom(first));
  while (at_ < close) Append(block);
  at_ = close + 1;
  if (block.operands.empty()) return block;
  Expr condition = block.operands.back();
  if (condition.kind == Kind::kDeclare) {
    condition = Make(Kind::kName, condition.span, condition.text);
  } else {
    block.operands.pop_back();
  }
  Expr body = Statement();
  Expr otherwise = !is_loop && Take("else") ? Statement() : Expr();
  block.operands.push_back(Make(is_loop ? Kind::kLoop : Kind::kIf, SpanFrom(first), "", Truth(std::move(condition)),
                                std::move(body), std::move(otherwise)));
  return block;
}

Expr LooseParser::For(std::size_t first) {
  const std::size_t close = Closing(at_++);
  std::size_t split = at_;
  while (split < close && !IsAmong(tokens_[split], " ; : ")) split = Closing(split) + 1;
  if (tokens_[split].Is(":")) {
    std::vector<std::string> names;
    const bool unpacks = tokens_[split - 1].Is("]");
    for (std::size_t i = split - (unpacks ? 2 : 1); i >= at_ && (names.empty() || tokens_[i + 1].Is(",")); i -= 2)
      names.insert(names.begin(), *locals_.insert(tokens_[i].text).first);
    at_ = split + 1;
    Expr items = Expression();
    at_ = close + 1;
    Expr body = Statement();
    return ForEachLoop(SpanFrom(first), names, std::move(items), std::move(body));
  }
  Expr start = Statement();
  Expr condition = Next().Is(";") ? Expr() : Expression();
  Take(";");
  Expr step = at_ < close ? Statement() : Expr();
  if (step.operands.size() == 1) step = Expr(step[0]);
  at_ = close + 1;
  Expr body = Statement();
  return ForLoop(SpanFrom(first), std::move(start), std::move(condition), std::move(step), std::move(body));
}

Expr LooseParser::Switch(std::size_t first) {
  Expr subject = Primary();
  const std::size_t close = Closing(at_++);
  std::vector<SwitchSection> sections;
  while (at_ < close) {
    if (sections.empty() || (IsAmong(Next(), " case default ") && !sections.back().block.operands.empty()))
      sections.push_back({.block = Make(Kind::kBlock, Next().span)});
    if (Take("case")) {
      sections.back().labels.push_back(Expression());
      Take(":");
    } else {
      Append(sections.back().block);
    }
  }
  at_ = close + 1;
  return SwitchOf(SpanFrom(first), std::move(subject), std::move(sections));
}

Expr LooseParser::Try(std::size_t first) {
  Expr block = Make(Kind::kTry, Span(), "", Statement());
  while (Take("catch")) {
    at_ = Closing(at_) + 1;
    Expr handler = Statement();
    block.operands.push_back(Make(Kind::kCatch, SpanFrom(first), "", std::move(handler)));
  }
  block.span = SpanFrom(first);
  return block;
}

/// Takes a type, if the name of a variable follows it.
std::optional<Meaning> LooseParser::DeclaredType() {
  const std::size_t first = at_;
  while (IsSpecifier(Next())) ++at_;
  const std::optional<Path> path = IsAmong(Next(), " new delete else ") ? std::nullopt : TakePath();
  while (IsSpecifier(Next()) || IsAmong(Next(), " char short int long double ")) ++at_;
  std::size_t name = at_;
  while (IsAmong(tokens_[name], " * & && const ")) ++name;
  if (path && !locals_.contains(path->dotted) && tokens_[name].kind == Token::Kind::kWord &&
      IsAmong(tokens_[name + 1], " = ( { ; , [ ")) {
    return path->dotted == "auto" ? Meaning() : MeaningOf(path->dotted);
  }
  at_ = first;
  return std::nullopt;
}

bool LooseParser::AppendDeclaration(Expr& block) {
  const std::optional<Meaning> type = DeclaredType();
  if (!type) return false;
  do {
    bool is_indirect = false;
    for (; IsAmong(Next(), " * & && const "); ++at_) is_indirect = true;
    const Token& name = tokens_[at_++];
    Expr initial = Initializer(is_indirect ? Meaning() : *type);
    block.operands.push_back(Make(Kind::kDeclare, name.span, name.text, std::move(initial)));
    locals_.insert(name.text);
  } while (Take(","));
  return true;
}

Expr LooseParser::Initializer(const Meaning& type) {
  const std::size_t name = at_ - 1;
  const bool is_array = Next().Is("[");
  while (Next().Is("[")) at_ = Closing(at_) + 1;
  const bool is_assigned = Take("=");
  if (is_array) return is_assigned || Next().Is("{") ? Expression() : Expr();
  if (is_assigned && !Next().Is("{")) return Expression();
  if (type.is_type) return Constructed(name, type);
  if (!IsAmong(Next(), " ( { ")) return {};
  std::vector<Expr> arguments = Arguments();
  return type.name.empty() && arguments.size() == 1 ? arguments[0]
                                                    : NewObject(SpanFrom(name), type.name, std::move(arguments));
}

}  // namespace kafkalint
