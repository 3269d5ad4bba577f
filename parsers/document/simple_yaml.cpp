#include "parsers/document/simple_yaml.h"

#include <algorithm>
#include <utility>

#include "parsers/document/templates.h"

namespace kafkalint {
namespace {

using Kind = YamlEvent::Kind;

constexpr int kDeepest = 64;
/// YAML has a limit of 1024 on a key that is written without `?`.
constexpr std::size_t kLongestKey = 500;
/// The indentation of a document's marker and of the end.
constexpr int kNoContent = -1;

bool IsAmong(char c, std::string_view characters) { return std::ranges::find(characters, c) != characters.end(); }

/// Each step returns false where the text is not simple.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  std::optional<std::vector<YamlEvent>> Run() {
    for (FindContent(); at_ < text_.size();) {
      if (indent_ == kNoContent) {
        at_ += 3;
        if (!EndLine()) return std::nullopt;
      } else if (!Block(0) || indent_ != kNoContent) {
        return std::nullopt;
      }
    }
    return std::move(events_);
  }

 private:
  char At(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\n'; }
  bool IsBlankAt(std::size_t offset) const { return At(offset) == ' ' || At(offset) == '\n'; }
  bool AtItem() const { return At(at_) == '-' && IsBlankAt(at_ + 1); }
  bool AtColon() const { return At(at_) == ':' && IsBlankAt(at_ + 1); }
  bool AtLineEnd() const { return At(at_) == '\n' || (At(at_) == '#' && At(at_ - 1) == ' '); }

  void SkipSpaces() {
    while (At(at_) == ' ') ++at_;
  }

  /// From the start of a line to the first thing on it or below it.
  void FindContent() {
    for (; at_ < text_.size(); at_ = std::min(text_.find('\n', at_), text_.size()) + 1) {
      const std::size_t line = at_;
      SkipSpaces();
      if (At(at_) == '\n' || At(at_) == '#') continue;
      indent_ =
          text_.substr(line).starts_with("---") && IsBlankAt(line + 3) ? kNoContent : static_cast<int>(at_ - line);
      return;
    }
    indent_ = kNoContent;
  }

  bool EndLine() {
    SkipSpaces();
    if (!AtLineEnd()) return false;
    at_ = std::min(text_.find('\n', at_), text_.size()) + 1;
    FindContent();
    return true;
  }

  bool Quoted() {
    constexpr std::string_view kEscaped = "\"\\/nt";
    constexpr std::string_view kMeanings = "\"\\/\n\t";
    const char quote = At(at_);
    YamlEvent scalar = {Kind::kScalar, at_++};
    for (; At(at_) != quote || (quote == '\'' && At(at_ + 1) == quote); ++at_) {
      if (At(at_) == '\n') return false;
      if (quote == '"' && At(at_) == '\\') {
        const std::size_t escape = kEscaped.find(At(++at_));
        if (escape == std::string_view::npos) return false;
        scalar.text += kMeanings[escape];
      } else {
        scalar.text += At(At(at_) == quote ? ++at_ : at_);
      }
    }
    ++at_;
    events_.push_back(std::move(scalar));
    return true;
  }

  /// After `|` or `>` and an optional `-`. A folded one must have no empty or deeper lines between its lines.
  bool BlockScalar() {
    YamlEvent scalar = {Kind::kScalar, at_, "", true};
    const bool folds = At(at_++) == '>';
    const bool strips = At(at_) == '-';
    at_ += strips ? 1 : 0;
    SkipSpaces();
    if (At(at_++) != '\n') return false;
    const std::size_t depth = std::min(text_.find_first_not_of(' ', at_), text_.size()) - at_;
    if (at_ >= text_.size() || At(at_ + depth) == '\n' || static_cast<int>(depth) <= indent_) return false;
    for (std::size_t breaks = 0; at_ < text_.size(); ++breaks) {
      const std::size_t end = text_.find('\n', at_);
      if (end == std::string_view::npos) return false;
      const std::string_view line = text_.substr(at_, end - at_);
      const std::size_t spaces = std::min(line.find_first_not_of(' '), line.size());
      if (spaces < depth && spaces < line.size()) break;
      if (spaces == line.size() ? spaces > depth : folds && (spaces > depth || breaks > 1)) return false;
      if (spaces < line.size())
        scalar.text.append(std::exchange(breaks, 0), folds ? ' ' : '\n').append(line.substr(depth));
      at_ = end + 1;
    }
    if (!strips) scalar.text += '\n';
    events_.push_back(std::move(scalar));
    FindContent();
    return true;
  }

  /// A value that starts on the line of its key or dash.
  bool Beside(int depth) {
    if (IsAmong(At(at_), "|>")) return BlockScalar();
    const int outer = indent_;
    const bool is_plain = !IsAmong(At(at_), "\"'{[");
    if (!Inline(false, depth)) return false;
    // A plain scalar goes on in each deeper line that follows at once.
    for (std::size_t end = at_; EndLine(); end = at_) {
      if (!is_plain || indent_ <= outer) return true;
      if (at_ != end + 1 + static_cast<std::size_t>(indent_) || At(end) != '\n' || IsAmong(At(at_), "\"'") ||
          events_.back().kind == Kind::kNull || !Scalar(false))
        return false;
      const std::string more = std::move(events_.back().text);
      events_.pop_back();
      events_.back().text.append(" ").append(more);
    }
    return false;
  }

  bool Scalar(bool in_flow) {
    const std::size_t begin = at_;
    if (At(begin) == '"' || At(begin) == '\'') return Quoted();
    if (IsAmong(At(begin), "\n,[]{}#&*!|>%@`?:") || AtItem() || text_.substr(begin).starts_with("...")) return false;
    for (; !AtLineEnd() && !AtColon() && !(in_flow && IsAmong(At(at_), ",[]{}")); ++at_) {
      if (in_flow && (At(at_) == '?' || (At(at_) == ':' && IsAmong(At(at_ + 1), ",[]{}")))) return false;
    }
    const std::string_view text = text_.substr(begin, text_.find_last_not_of(' ', at_ - 1) + 1 - begin);
    const bool is_null = text == "~" || text == "null" || text == "Null" || text == "NULL";
    events_.push_back({is_null ? Kind::kNull : Kind::kScalar, begin, std::string(text)});
    return true;
  }

  bool Key(bool in_flow) {
    const std::size_t begin = at_;
    if (!Scalar(in_flow) || !AtColon() || at_ - begin > kLongestKey || events_.back().kind == Kind::kNull) return false;
    ++at_;
    SkipSpaces();
    return true;
  }

  bool Inline(bool in_flow, int depth) {
    const bool is_map = At(at_) == '{';
    if (!is_map && At(at_) != '[') return Scalar(in_flow);
    if (depth > kDeepest) return false;
    const char closer = is_map ? '}' : ']';
    events_.push_back({is_map ? Kind::kFlowMap : Kind::kFlowList, at_++});
    SkipSpaces();
    for (bool first = true; At(at_) != closer; first = false) {
      if (!first && At(at_++) != ',') return false;
      SkipSpaces();
      if ((is_map && !Key(true)) || !Inline(true, depth + 1)) return false;
      SkipSpaces();
    }
    events_.push_back({Kind::kEnd, at_++});
    return true;
  }

  /// Where a key or a dash ends its line. A list may stand at the indentation of its key.
  bool Below(bool after_key, int depth) {
    const int outer = indent_;
    const std::size_t line_end = at_;
    EndLine();
    if (indent_ > outer && IsAmong(At(at_), "{[")) return Inline(false, depth) && EndLine() && indent_ <= outer;
    if (indent_ > outer || (after_key && indent_ == outer && AtItem())) return Block(depth + 1);
    events_.push_back({Kind::kNull, line_end});
    return true;
  }

  bool Entry(int depth) { return Key(false) && (AtLineEnd() ? Below(true, depth) : Beside(depth)); }

  bool Item(int depth) {
    const std::size_t dash = at_++;
    SkipSpaces();
    if (AtLineEnd()) return Below(false, depth);
    const std::size_t begin = at_;
    const std::size_t events = events_.size();
    const int outer = indent_;
    if (Beside(depth)) return true;
    events_.resize(events);
    at_ = begin;
    indent_ = outer + static_cast<int>(begin - dash);
    return Block(depth + 1);
  }

  bool Block(int depth) {
    const int indent = indent_;
    const bool is_list = AtItem();
    if (depth > kDeepest) return false;
    events_.push_back({is_list ? Kind::kList : Kind::kMap, at_});
    while (indent_ == indent && AtItem() == is_list) {
      if (!(is_list ? Item(depth) : Entry(depth))) return false;
    }
    events_.push_back({Kind::kEnd, at_});
    return indent_ <= indent;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int indent_ = kNoContent;
  std::vector<YamlEvent> events_;
};

}  // namespace

std::optional<std::vector<YamlEvent>> ScanSimpleYaml(std::string_view text) {
  const auto is_control = [](unsigned char c) { return c < ' ' && c != '\n' && c != kActionStart && c != kActionRest; };
  // A first byte past ASCII may be a byte order mark.
  if ((!text.empty() && static_cast<unsigned char>(text[0]) > '~') || std::ranges::any_of(text, is_control))
    return std::nullopt;
  return Scanner(text).Run();
}

}  // namespace kafkalint
