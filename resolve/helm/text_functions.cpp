#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>
#include <vector>

#include "model/path.h"
#include "model/text.h"
#include "model/value.h"
#include "resolve/helm/functions.h"
#include "resolve/helm/printing.h"

namespace kafkalint::helm {
namespace {

constexpr std::size_t kNowhere = std::string::npos;

bool IsAscii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c > 0 || c == kHole; });
}

Datum Part(const Arguments& a, std::size_t begin, std::size_t end) {
  const Text& text = *a.all.back().text;
  if (begin > end || end > text.text.size()) return {};
  return begin == 0 && end == text.text.size() ? a.all.back() : a.heap.String(Slice(text, begin, end));
}

Datum Trimmed(const Arguments& a, std::string_view bytes) {
  const std::string& text = a.all.back().Bytes();
  const std::size_t first = text.find_first_not_of(bytes);
  return first == kNowhere ? Part(a, 0, 0) : Part(a, first, text.find_last_not_of(bytes) + 1);
}

Datum Indent(const Arguments& a, std::string_view before) {
  if (a[0].integer < 0) return {};
  const Text text = a[1].text != nullptr ? *a[1].text : Print(a.heap, Datum());
  const auto width = static_cast<std::size_t>(a[0].integer);
  a.heap.Charge(width);
  a.heap.Charge(width * static_cast<std::size_t>(std::ranges::count(text.text, '\n')));
  Text indented = {std::string(before).append(width, ' '), {}};
  const std::size_t start = indented.text.size();
  Append(indented, Replace(text, "\n", "\n" + std::string(width, ' ')));
  if (indented.text[start] == kLooseHole) indented.text[start] = kHole;
  return a.heap.String(std::move(indented));
}

/// Prints those that are not nil.
Datum Joined(const Arguments& a, std::span<const Datum> items, const Text& separator, Text (*wrap)(const Text&)) {
  Text text;
  bool is_first = true;
  for (const Datum& item : items) {
    if (item.Is(Datum::Kind::kNil)) continue;
    a.heap.Charge(separator.text.size());
    if (!std::exchange(is_first, false)) Append(text, separator);
    Append(text, wrap != nullptr ? wrap(Print(a.heap, item)) : Print(a.heap, item));
  }
  if (is_first && !items.empty()) text = Written("", items[0].span, Origin::Kind::kValue);
  return a.heap.String(std::move(text));
}

Text SingleQuoted(const Text& text) {
  Text quoted = {"'", {}};
  Append(quoted, text);
  quoted.text += '\'';
  return quoted;
}

Datum Join(const Arguments& a) {
  if (a[1].list == nullptr) return Joined(a, a.all.subspan(1), {}, nullptr);
  return a[1].list->is_unordered || a[1].is_guess ? Datum() : Joined(a, a[1].list->items, *a[0].text, nullptr);
}

/// Go's `print` puts a space between two operands where neither is a string.
Datum Sprint(const Arguments& a) {
  Text text;
  for (std::size_t i = 0; i < a.all.size(); ++i) {
    if (i > 0 && a[i - 1].text == nullptr && a[i].text == nullptr && a[i - 1].IsKnown() && a[i].IsKnown())
      text.text += ' ';
    Append(text, Print(a.heap, a[i]));
  }
  return a.heap.String(std::move(text));
}

Datum ChangeCase(const Arguments& a, std::string (*change)(std::string_view)) {
  if (!IsAscii(a.Bytes(0))) return {};
  return a.heap.String({change(a.Bytes(0)), a[0].text->origins});
}

std::string Title(std::string_view text) {
  std::string titled(text);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool in_word = i > 0 && (std::isalnum(static_cast<unsigned char>(text[i - 1])) != 0 || text[i - 1] == '_');
    if (!in_word) titled[i] = Upper(text.substr(i, 1))[0];
  }
  return titled;
}

/// Sprig has many special cases for digits and for capitals in a row, and those names stay unknown.
Datum Separated(const Arguments& a, char separator) {
  static const RE2 kPlainWords("[A-Za-z][a-z]+([-_ ]?[A-Z][a-z]+|[-_ ][a-z]+)*");
  if (!RE2::FullMatch(a.Bytes(0), kPlainWords)) return {};
  std::string words;
  for (const char c : a.Bytes(0)) {
    if (c < 'a' && !words.empty() && words.back() != separator) words += separator;
    if (std::isalpha(static_cast<unsigned char>(c)) != 0) words += c;
  }
  return a.Derived(Lower(words));
}

std::vector<Datum> Pieces(const Arguments& a) {
  const std::string& separator = a.Bytes(0);
  std::vector<Datum> pieces;
  for (std::size_t begin = 0; begin <= a.Bytes(1).size();) {
    a.heap.Step();
    const std::size_t end = std::min(a.Bytes(1).find(separator, begin), a.Bytes(1).size());
    pieces.push_back(Part(a, begin, end));
    begin = end + separator.size();
  }
  return pieces;
}

Datum SplitToMap(const Arguments& a) {
  if (a.Bytes(0).empty()) return {};
  const Datum result = a.heap.NewMap();
  for (const Datum& piece : Pieces(a)) result.map->entries["_" + std::to_string(result.map->entries.size())] = {piece};
  // A map of strings gives an empty one for an absent key.
  result.map->is_open = true;
  return result;
}

Datum Truncate(const Arguments& a) {
  const std::int64_t size = std::ssize(a.Bytes(1));
  const std::int64_t count = a[0].integer;
  return count < 0 ? Part(a, static_cast<std::size_t>(std::max<std::int64_t>(size + count, 0)), a.Bytes(1).size())
                   : Part(a, 0, static_cast<std::size_t>(std::min(count, size)));
}

Datum Substring(const Arguments& a) {
  const bool runs_to_end = a[0].integer >= 0 && (a[1].integer < 0 || a[1].integer > std::ssize(a.Bytes(2)));
  return Part(a, static_cast<std::size_t>(std::max<std::int64_t>(a[0].integer, 0)),
              runs_to_end ? a.Bytes(2).size() : static_cast<std::size_t>(a[1].integer));
}

Datum ReplaceText(const Arguments& a) {
  if (a.Bytes(0).empty()) return {};
  a.heap.Charge(a.Bytes(2).size() / a.Bytes(0).size() * a.Bytes(1).size());
  return a.heap.String(Replace(*a[2].text, a.Bytes(0), a.Bytes(1)));
}

Datum Repeat(const Arguments& a) {
  if (a[0].integer < 0) return {};
  a.heap.Step(static_cast<std::size_t>(a[0].integer));
  a.heap.Charge(static_cast<std::size_t>(a[0].integer) * a.Bytes(1).size());
  std::string text;
  for (std::int64_t i = 0; i < a[0].integer; ++i) text += a.Bytes(1);
  return a.Derived(text);
}

/// Calls `run` with the first argument as a pattern. Go's patterns are RE2's.
template <typename Run>
Datum WithPattern(const Arguments& a, Run run) {
  constexpr std::size_t kStepsToCompile = 100;
  a.heap.Step(kStepsToCompile + a.Bytes(0).size() * (1 + a.Bytes(1).size() / 64));
  const RE2 pattern(a.Bytes(0), RE2::Quiet);
  return pattern.ok() ? run(pattern) : Datum();
}

/// Nothing where one is empty, as Go treats those in its own way.
std::optional<std::vector<std::string_view>> Matches(const Arguments& a, const RE2& pattern) {
  const std::string& text = a.Bytes(1);
  std::vector<std::string_view> matches;
  re2::StringPiece match;
  for (std::size_t at = 0; pattern.Match(text, at, text.size(), RE2::UNANCHORED, &match, 1);) {
    if (match.empty()) return std::nullopt;
    a.heap.Step(1 + text.size() / 1024);
    matches.emplace_back(match.data(), match.size());
    at = static_cast<std::size_t>(match.data() - text.data()) + match.size();
  }
  return matches;
}

Datum FindAll(const Arguments& a, bool splits) {
  return WithPattern(a, [&](const RE2& pattern) {
    const auto matches = Matches(a, pattern);
    if (!matches || a[2].integer >= 0) return Datum();
    std::vector<Datum> items;
    const char* rest = a.Bytes(1).data();
    for (const std::string_view match : *matches) {
      items.push_back(a.heap.String(splits ? std::string_view(rest, match.begin()) : match, a[1].span));
      rest = match.data() + match.size();
    }
    if (splits) items.push_back(a.heap.String({rest, a.Bytes(1).data() + a.Bytes(1).size()}, a[1].span));
    return a.heap.NewTypedList(std::move(items));
  });
}

Datum ReplaceMatches(const Arguments& a, bool is_literal) {
  static const RE2 kGroup(R"(\$\{(\d)\}|\$(\d)\b)");
  std::string rewrite = ReplaceAll(a.Bytes(2), "\\", "\\\\");
  if (!is_literal) RE2::GlobalReplace(&rewrite, kGroup, R"(\\\1\2)");
  return WithPattern(a, [&](const RE2& pattern) {
    std::string text = a.Bytes(1);
    std::string error;
    if ((!is_literal && Contains(rewrite, "$")) || !pattern.CheckRewriteString(rewrite, &error)) return Datum();
    a.heap.Charge((text.size() + 1) * (rewrite.size() + 1));
    RE2::GlobalReplace(&text, pattern, rewrite);
    return a.heap.String(text, a[1].span);
  });
}

constexpr Function kTextFunctions[] = {
    {"print", "A*", Sprint},
    {"printf", "TA*", [](const Arguments& a) { return a.heap.String(Printf(a.heap, *a[0].text, a.all.subspan(1))); }},
    {"toString", "A", [](const Arguments& a) { return a.heap.String(Print(a.heap, a[0])); }},
    {"quote", "A*", [](const Arguments& a) { return Joined(a, a.all, {" ", {}}, Quoted); }},
    {"squote", "A*", [](const Arguments& a) { return Joined(a, a.all, {" ", {}}, SingleQuoted); }},
    {"cat", "A*", [](const Arguments& a) { return Joined(a, a.all, {" ", {}}, nullptr); }},
    {"join", "sA", Join},
    {"indent", "iA", [](const Arguments& a) { return Indent(a, ""); }},
    {"nindent", "iA", [](const Arguments& a) { return Indent(a, "\n"); }},
    {"trim", "T", [](const Arguments& a) { return Trimmed(a, kSpaces); }},
    {"trimAll", "ss", [](const Arguments& a) { return IsAscii(a.Bytes(0)) ? Trimmed(a, a.Bytes(0)) : Datum(); }},
    {"trimPrefix", "ss",
     [](const Arguments& a) {
       return Part(a, a.Bytes(1).starts_with(a.Bytes(0)) ? a.Bytes(0).size() : 0, a.Bytes(1).size());
     }},
    {"trimSuffix", "ss",
     [](const Arguments& a) {
       return Part(a, 0, a.Bytes(1).size() - (a.Bytes(1).ends_with(a.Bytes(0)) ? a.Bytes(0).size() : 0));
     }},
    {"trunc", "is", Truncate},
    {"substr", "iis", Substring},
    {"replace", "ssT", ReplaceText},
    {"repeat", "is", Repeat},
    {"nospace", "s",
     [](const Arguments& a) {
       std::string text = a.Bytes(0);
       std::erase_if(text, [](char c) { return kSpaces.find(c) != kNowhere; });
       return IsAscii(text) ? a.Derived(text) : Datum();
     }},
    {"upper", "T", [](const Arguments& a) { return ChangeCase(a, Upper); }},
    {"lower", "T", [](const Arguments& a) { return ChangeCase(a, Lower); }},
    {"title", "s", [](const Arguments& a) { return ChangeCase(a, Title); }},
    {"snakecase", "s", [](const Arguments& a) { return Separated(a, '_'); }},
    {"kebabcase", "s", [](const Arguments& a) { return Separated(a, '-'); }},
    {"contains", "ss", [](const Arguments& a) { return Datum::Bool(Contains(a.Bytes(1), a.Bytes(0))); }},
    {"hasPrefix", "ss", [](const Arguments& a) { return Datum::Bool(a.Bytes(1).starts_with(a.Bytes(0))); }},
    {"hasSuffix", "ss", [](const Arguments& a) { return Datum::Bool(a.Bytes(1).ends_with(a.Bytes(0))); }},
    {"splitList", "ss",
     [](const Arguments& a) { return a.Bytes(0).empty() ? Datum() : a.heap.NewTypedList(Pieces(a)); }},
    {"split", "ss", SplitToMap},
    {"base", "s",
     [](const Arguments& a) { return FileName(a.Bytes(0)).empty() ? Datum() : a.Derived(FileName(a.Bytes(0))); }},
    {"regexMatch", "ss",
     [](const Arguments& a) {
       return WithPattern(a, [&](const RE2& pattern) { return Datum::Bool(RE2::PartialMatch(a.Bytes(1), pattern)); });
     }},
    {"regexFind", "ss",
     [](const Arguments& a) {
       return WithPattern(a, [&](const RE2& pattern) {
         const auto matches = Matches(a, pattern);
         return matches ? a.Derived(matches->empty() ? "" : matches->front()) : Datum();
       });
     }},
    {"regexFindAll", "ssi", [](const Arguments& a) { return FindAll(a, false); }},
    {"regexSplit", "ssi", [](const Arguments& a) { return FindAll(a, true); }},
    {"regexReplaceAll", "sss", [](const Arguments& a) { return ReplaceMatches(a, false); }},
    {"regexReplaceAllLiteral", "sss", [](const Arguments& a) { return ReplaceMatches(a, true); }},
};

}  // namespace

std::span<const Function> TextFunctions() { return kTextFunctions; }

}  // namespace kafkalint::helm
