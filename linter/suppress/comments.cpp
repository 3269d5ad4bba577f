#include "linter/suppress/comments.h"

#include <fmt/core.h>

#include <algorithm>

#include "linter/files/lines.h"
#include "model/document.h"
#include "model/language.h"
#include "model/path.h"
#include "model/text.h"
#include "parsers/documents.h"
#include "resolve/coverage/ecosystems.h"

namespace kafkalint {
namespace {

constexpr std::string_view kPrefix = "kafkalint:";
/// With these two, the work stays linear whatever a file holds.
constexpr std::size_t kLongestLine = 1000;
constexpr int kMostLinesCovered = 100;

struct CommentStyle {
  /// The first is the one that a new comment gets.
  std::vector<std::string_view> openers;
  std::string_view closer;
  /// A comment may follow other text on its line.
  bool may_trail = true;
  /// A statement goes on while a parenthesis is open.
  bool is_code = false;
};

CommentStyle StyleOf(std::string_view path) {
  const std::string extension = " " + Lower(Extension(path)) + " ";
  const auto is_one_of = [&](std::string_view extensions) { return Contains(extensions, extension); };
  if (const Language* language = LanguageOf(Lower(path)))
    return {.openers = {language->comment_openers.begin(), language->comment_openers.end()}, .is_code = true};
  if (const Ecosystem* ecosystem = EcosystemOf(Lower(path)))
    return {.openers = Split(ecosystem->comments, '|'), .is_code = true};
  if (is_one_of(" kts gradle sbt mod ")) return {.openers = {"//", "/*", "*"}, .is_code = true};
  if (is_one_of(" sql ksql ")) return {.openers = {"--"}};
  if (is_one_of(" csproj fsproj vbproj ")) return {.openers = {"<!--"}, .closer = " -->"};
  if (is_one_of(" bat cmd ")) return {.openers = {"rem", "@rem", "::"}, .may_trail = false};
  if (is_one_of(" conf ")) return {.openers = {"#", "//", "!", ";"}, .may_trail = false};
  const std::optional<Syntax> syntax = SyntaxOf(path);
  if (syntax == Syntax::kJson) return IsLenientJson(path) ? CommentStyle{.openers = {"//", "/*"}} : CommentStyle();
  if (syntax == Syntax::kXml) return {.openers = {"<!--"}, .closer = " -->"};
  if (syntax == Syntax::kHcl) return {.openers = {"#", "//", "/*", "*"}};
  if (syntax == Syntax::kYaml) return {.openers = {"#", "{{/*", "{{- /*"}};
  if (syntax && syntax != Syntax::kProperties) return {.openers = {"#"}};
  return {.openers = {"#", "!", ";"}, .may_trail = false};
}

bool IsCommentLine(std::string_view line, const CommentStyle& style) {
  const std::string start = Lower(Trim(line).substr(0, 8));
  return std::ranges::any_of(style.openers, [&](std::string_view opener) { return start.starts_with(opener); });
}

/// Calls `visit(offset)` for each byte outside quotes, until it returns true.
template <typename Visit>
bool AnyOutsideQuotes(std::string_view line, Visit visit) {
  char quote = '\0';
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (quote != '\0') {
      if (line[i] == quote) quote = '\0';
      if (line[i] == '\\') ++i;
    } else if (Contains("\"'`", line.substr(i, 1))) {
      quote = line[i];
    } else if (visit(i)) {
      return true;
    }
  }
  return false;
}

/// Whether a comment opens at the end of `before`, the part of a line up to the directive.
bool EndsInOpener(std::string_view before, const CommentStyle& style) {
  return AnyOutsideQuotes(before, [&](std::size_t at) {
    const bool trails = at > Indentation(before).size();
    if (trails && (!style.may_trail || (!style.is_code && !Contains(" \t>", before.substr(at - 1, 1))))) return false;
    return std::ranges::any_of(style.openers, [&](std::string_view opener) {
      // A doubled sign, as in `##` and `/**`, is still the opener.
      return EqualsIgnoreCase(before.substr(at, opener.size()), opener) &&
             before.find_first_not_of(std::string(" \t") + opener.back(), at + opener.size()) == std::string::npos;
    });
  });
}

int OpenParentheses(std::string_view line) {
  int open = 0;
  AnyOutsideQuotes(line, [&](std::size_t at) {
    open += static_cast<int>(line[at] == '(') - static_cast<int>(line[at] == ')');
    return line[at] == '#' || line.substr(at).starts_with("//");
  });
  return open;
}

/// The first line from `at` on that is neither blank nor a comment, with the lines that continue it.
std::pair<std::size_t, std::size_t> NextStatement(std::string_view text, std::size_t at, const CommentStyle& style) {
  std::size_t begin = at;
  int open = 0;
  for (int count = 0; count < kMostLinesCovered && at < text.size(); ++count) {
    const std::string_view line = Trim(LineAt(text.substr(0, at + kLongestLine), at));
    const bool is_filler = at == begin && (line.empty() || IsCommentLine(line, style));
    at = NextLine(text, at);
    if (is_filler) {
      begin = at;
      continue;
    }
    if (style.is_code) open += OpenParentheses(line);
    if (!line.ends_with('\\') && (open <= 0 || (line.ends_with('{') && !line.ends_with("({")))) break;
  }
  // A place may be the empty end of a last line.
  return {begin, at == text.size() ? at + 1 : at};
}

Span Between(FileId file, std::size_t begin, std::size_t end) {
  return {file, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
}

void ReadComment(std::string_view text, FileId file, std::size_t at, const CommentStyle& style,
                 std::vector<IgnoreComment>& comments) {
  const auto span_of = [&](std::string_view part) {
    const auto begin = static_cast<std::size_t>(part.data() - text.data());
    return Between(file, begin, begin + part.size());
  };
  const std::size_t start = LineStart(text, at);
  const std::string_view before = text.substr(start, at - start);
  const std::string_view directive = Trim(text.substr(at, LineEnd(text, at) - at).substr(kPrefix.size()));
  if (!directive.starts_with("ignore") || !EndsInOpener(before, style)) return;

  const std::size_t open = directive.find('[');
  const std::size_t close = directive.find(']');
  const std::string_view verb = Trim(directive.substr(0, open));
  const std::size_t earlier = comments.size();
  if (open < close && close != std::string_view::npos && (verb == "ignore" || verb == "ignore-file")) {
    const auto [begin, end] = verb == "ignore-file"          ? std::pair(std::size_t{0}, text.size() + 1)
                              : IsCommentLine(before, style) ? NextStatement(text, NextLine(text, at), style)
                                                             : std::pair(start, at);
    for (const std::string_view item : Split(directive.substr(open + 1, close - open - 1), ',')) {
      if (!Trim(item).empty())
        comments.push_back(
            {std::string(Trim(item)), span_of(Trim(item)), Between(file, begin, end), span_of(LineAt(text, at))});
    }
  }
  if (comments.size() == earlier) comments.push_back({.span = Between(file, at, span_of(directive).end)});
}

}  // namespace

std::vector<IgnoreComment> ReadIgnoreComments(std::string_view text, FileId file, std::string_view path) {
  std::vector<IgnoreComment> comments;
  std::size_t at = text.find(kPrefix);
  if (at == std::string_view::npos) return comments;
  const CommentStyle style = StyleOf(path);
  for (; at != std::string_view::npos; at = text.find(kPrefix, NextLine(text, at))) {
    if (at - LineStart(text, at) <= kLongestLine) ReadComment(text, file, at, style, comments);
  }
  return comments;
}

std::optional<Edit> IgnoreCommentEdit(std::string_view text, std::string_view path, Span place, std::string_view rule) {
  const CommentStyle style = StyleOf(path);
  if (style.openers.empty()) return std::nullopt;
  std::size_t start = LineStart(text, place.begin);
  while (!IsFirstLine(text, start) && LineAt(text, PreviousLine(text, start)).ends_with('\\')) {
    start = PreviousLine(text, start);
  }
  return Edit{Between(place.file, start, start),
              fmt::format("{}{} {} ignore[{}]{}{}", Indentation(LineAt(text, start)), style.openers.front(), kPrefix,
                          rule, style.closer, LineBreakAt(text, start))};
}

}  // namespace kafkalint
