#include "resolve/helm/syntax.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include "model/text.h"
#include "model/value.h"
#include "resolve/helm/scalars.h"

namespace kafkalint::helm {
namespace {

struct BadSyntax {};

bool IsSpace(char c) { return c != '\0' && kSpaces.find(c) != std::string_view::npos; }
bool IsWordByte(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c < 0; }

class Parser {
 public:
  Parser(const Text& source, Template& result) : source_(source), text_(source.text), result_(result) {}

  /// Reads up to an `else` or an `end`, and returns that word. It is empty at the end of the text.
  std::string_view ReadBlock(Block& block, int depth) {
    Require(depth < kDeepestBlock);
    while (OpenAction(block)) {
      if (Take("/*")) {
        at_ = text_.find("*/", at_);
        Require(at_ != std::string_view::npos);
        at_ += 2;
        CloseAction();
        continue;
      }
      const std::size_t start = at_;
      const std::string_view word = Word();
      if (word == "else" || word == "end") return word;
      if (word == "define") {
        ReadDefinition(Name(), depth);
        continue;
      }
      Statement& statement =
          block.emplace_back(Statement{.span = SourceOf(start, start + 1), .starts_line = is_first_});
      if (!ReadControl(word, statement, depth)) {
        at_ = start;
        statement.kind = Statement::Kind::kAction;
        statement.pipeline = ReadPipeline(depth);
        CloseAction();
      }
    }
    return "";
  }

 private:
  static constexpr int kDeepestBlock = 150;

  static void Require(bool holds) {
    if (!holds) throw BadSyntax();
  }

  char Peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  void SkipSpace() { at_ = std::min(text_.find_first_not_of(kSpaces, at_), text_.size()); }

  Span SourceOf(std::size_t begin, std::size_t end) const {
    return source_.SourceOf({0, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)});
  }

  bool Take(std::string_view token) {
    if (!text_.substr(at_).starts_with(token)) return false;
    at_ += token.size();
    return true;
  }

  std::string_view Word() {
    const std::size_t start = at_;
    while (IsWordByte(Peek())) ++at_;
    return text_.substr(start, at_ - start);
  }

  /// Adds the text before the next action. False where there is none.
  bool OpenAction(Block& block) {
    const std::size_t open = std::min(text_.find("{{", at_), text_.size());
    const std::size_t start = std::exchange(at_, std::min(open + 2, text_.size()));
    const std::size_t before = open == 0 ? std::string_view::npos : text_.find_last_not_of(" \t", open - 1);
    is_first_ = before == std::string_view::npos || text_[before] == '\n';
    std::size_t end = open;
    if (Peek() == '-' && IsSpace(Peek(1))) {
      ++at_;
      while (end > start && IsSpace(text_[end - 1])) --end;
    }
    if (end > start) block.push_back({.text = Slice(source_, start, end)});
    SkipSpace();
    return open < text_.size();
  }

  bool AtClose() {
    SkipSpace();
    const std::string_view rest = text_.substr(at_);
    return rest.starts_with("}}") || (rest.starts_with("-}}") && IsSpace(text_[at_ - 1]));
  }

  void CloseAction() {
    Require(AtClose());
    const bool trims = Take("-");
    at_ += 2;
    if (trims) SkipSpace();
  }

  void ReadToEnd(Block& block, int depth) {
    CloseAction();
    Require(ReadBlock(block, depth + 1) == "end");
    CloseAction();
  }

  void ReadDefinition(std::string name, int depth) {
    ReadToEnd(result_.definitions.emplace_back(std::move(name), Block()).second, depth);
  }

  std::string Name() {
    SkipSpace();
    return ReadString().Bytes();
  }

  bool ReadControl(std::string_view word, Statement& statement, int depth) {
    using enum Statement::Kind;
    if (word == "if" || word == "with" || word == "range") {
      statement.kind = word == "if" ? kIf : word == "with" ? kWith : kRange;
      ReadBranches(statement, depth);
    } else if (word == "template" || word == "block") {
      statement.kind = kTemplate;
      statement.text.text = Name();
      if (!AtClose()) statement.pipeline = ReadPipeline(depth);
      word == "block" ? ReadDefinition(statement.text.text, depth) : CloseAction();
    } else if (word == "break" || word == "continue") {
      statement.kind = word == "break" ? kBreak : kContinue;
      CloseAction();
    } else {
      return false;
    }
    return true;
  }

  void ReadBranches(Statement& statement, int depth) {
    statement.pipeline = ReadPipeline(depth);
    CloseAction();
    const std::string_view closer = ReadBlock(statement.body, depth + 1);
    Require(!closer.empty());
    if (closer == "end") return CloseAction();
    if (AtClose()) return ReadToEnd(statement.otherwise, depth);
    const std::string_view word = Word();
    Require(word == "if" || word == "with");
    ReadControl(word, statement.otherwise.emplace_back(Statement{.span = statement.span}), depth + 1);
  }

  void ReadDeclaration(Pipeline& pipeline) {
    const std::size_t start = at_;
    do {
      SkipSpace();
      if (!Take("$")) break;
      pipeline.variables.push_back("$" + std::string(Word()));
      SkipSpace();
      if (Take(":=")) return;
      pipeline.assigns = Take("=");
      if (pipeline.assigns) return;
    } while (Take(","));
    pipeline.variables.clear();
    at_ = start;
  }

  Pipeline ReadPipeline(int depth) {
    Require(depth < kDeepestBlock);
    Pipeline pipeline;
    ReadDeclaration(pipeline);
    do {
      std::vector<Term> command;
      while (!AtClose() && Peek() != '|' && Peek() != ')') command.push_back(ReadTerm(depth));
      Require(!command.empty() || !pipeline.commands.empty());
      if (!command.empty()) pipeline.commands.push_back(std::move(command));
    } while (Take("|"));
    return pipeline;
  }

  Term ReadTerm(int depth) {
    Term term;
    const char first = Peek();
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    if (first == '"' || first == '`') return {.kind = Term::Kind::kLiteral, .literal = ReadString()};
    if (is_digit(first) || first == '-' || first == '+' || first == '\'' || (first == '.' && is_digit(Peek(1))))
      return {.kind = Term::Kind::kLiteral, .literal = ReadNumber()};
    if (Take("(")) {
      term.kind = Term::Kind::kPipeline;
      term.inner.push_back(ReadPipeline(depth + 1));
      Require(Take(")"));
    } else if (Take("$")) {
      term = {.kind = Term::Kind::kVariable, .name = "$" + std::string(Word())};
    } else if (first != '.') {
      const std::size_t start = at_;
      term = {.kind = Term::Kind::kFunction, .name = std::string(Word())};
      Require(!term.name.empty());
      if (IsAmong(term.name, "true false nil")) {
        term.kind = Term::Kind::kLiteral;
        term.literal = term.name == "nil" ? Datum::Nil() : Datum::Bool(term.name == "true");
        term.literal.span = SourceOf(start, at_);
      }
    }
    while (Take(".") && IsWordByte(Peek())) term.fields.emplace_back(Word());
    return term;
  }

  Datum ReadNumber() {
    const std::size_t start = at_++;
    if (text_[start] == '\'') {
      while (Peek() != '\'' && Peek() != '\0') at_ += Peek() == '\\' && Peek(1) != '\0' ? 2 : 1;
      Require(Take("'"));
      return at_ - start == 3 ? Datum::Int(text_[start + 1]) : Datum();
    }
    while (IsWordByte(Peek()) || Peek() == '.' || ((Peek() == '+' || Peek() == '-') && text_[at_ - 1] == 'e')) ++at_;
    const std::string_view written = text_.substr(start, at_ - start);
    Datum number;
    if (const std::optional<double> real = ParseDecimal(written)) number = Datum::Float(*real);
    if (const std::optional<std::int64_t> integer = ParseGoInteger(written)) number = Datum::Int(*integer);
    number.span = SourceOf(start, at_);
    return number;
  }

  Datum ReadString() {
    const char quote = Peek();
    Require(quote == '"' || quote == '`');
    const std::size_t start = at_++;
    Text& value = result_.strings.emplace_back();
    std::size_t copied = at_;
    for (; Peek() != quote; ++at_) {
      Require(at_ < text_.size());
      if (quote == '`' ? Peek() != '\r' : Peek() != '\\') continue;
      if (at_ > copied) Append(value, source_, copied, at_);
      if (quote == '"') value.text += ReadEscape();
      copied = at_ + 1;
    }
    if (at_ > copied) Append(value, source_, copied, at_);
    ++at_;
    return {.kind = Datum::Kind::kString, .is_guess = HasGuess(value), .text = &value, .span = SourceOf(start, at_)};
  }

  /// Stops at the escape's last byte. One that gives a character by its number is a hole.
  char ReadEscape() {
    constexpr std::string_view kLetters = "nrt\"\\'";
    constexpr std::string_view kMeanings = "\n\r\t\"\\'";
    const char letter = Peek(1);
    at_ += letter == 'x' || (letter >= '0' && letter <= '7') ? 3 : letter == 'u' ? 5 : letter == 'U' ? 9 : 1;
    Require(at_ < text_.size());
    return kLetters.find(letter) == std::string_view::npos ? kHole : kMeanings[kLetters.find(letter)];
  }

  const Text& source_;
  std::string_view text_;
  Template& result_;
  std::size_t at_ = 0;
  bool is_first_ = false;
};

}  // namespace

std::unique_ptr<Template> ParseTemplate(const Text& source) {
  auto parsed = std::make_unique<Template>();
  try {
    if (!Parser(source, *parsed).ReadBlock(parsed->body, 0).empty()) return nullptr;
  } catch (const BadSyntax&) {
    return nullptr;
  }
  return parsed;
}

}  // namespace kafkalint::helm
