#include "linter/terminal.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <array>
#include <cctype>

#include "model/value.h"

namespace kafkalint {
namespace {

constexpr utf8proc_int32_t kStray = -1;

/// Calls `visit(code point, its bytes)` for each character.
template <typename Visit>
void ForEachCharacter(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t point = static_cast<unsigned char>(text.front());
    const utf8proc_ssize_t length = point < 0x80
                                        ? 1
                                        : utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                           static_cast<utf8proc_ssize_t>(text.size()), &point);
    const std::size_t size = length > 0 ? static_cast<std::size_t>(length) : 1;
    visit(length > 0 ? point : kStray, text.substr(0, size));
    text.remove_prefix(size);
  }
}

bool ReordersText(utf8proc_int32_t point) {
  return (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

bool IsControl(utf8proc_int32_t point) {
  return point == kStray || utf8proc_category(point) == UTF8PROC_CATEGORY_CC || ReordersText(point);
}

/// The runners of GitHub, Azure and TeamCity take these and a `[`, anywhere in a log, for a command.
bool EndsInCommandMark(std::string_view text) {
  return text.ends_with("##") || text.ends_with("##vso") || text.ends_with("##teamcity");
}

/// GitHub's runner takes `::name::` for a command where only blanks stand before it.
bool StartsCommand(std::string_view text) {
  return text.starts_with("::") && text.size() > 2 && std::isalpha(static_cast<unsigned char>(text[2])) != 0;
}

bool IsBlank(utf8proc_int32_t point) {
  const utf8proc_category_t category = utf8proc_category(point);
  return point == '\t' || (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

}  // namespace

std::string Printable(std::string_view text) {
  std::string result;
  bool at_start = true;
  ForEachCharacter(text, [&](utf8proc_int32_t point, std::string_view bytes) {
    if (at_start && StartsCommand(text.substr(static_cast<std::size_t>(bytes.data() - text.data()))))
      result += "\u200B";
    at_start = at_start && IsBlank(point);
    if (point == '\t') {
      result += "    ";
    } else if (bytes[0] == kHole) {
      result += "…";
    } else if (IsControl(point)) {
      result += "\uFFFD";
    } else if (point == '[' && EndsInCommandMark(result)) {
      result += "\u200B[";
    } else {
      result += bytes;
    }
  });
  return result;
}

std::string PrintableJson(std::string_view json) {
  std::string result;
  result.reserve(json.size());
  ForEachCharacter(json, [&](utf8proc_int32_t point, std::string_view bytes) {
    // Either can stand only within a string.
    if (point >= 0x7F ? IsControl(point) : point == '[' && EndsInCommandMark(result)) {
      result += fmt::format("\\u{:04x}", point);
    } else {
      result += bytes;
    }
  });
  return result;
}

std::size_t DisplayWidth(std::string_view text) {
  std::size_t width = 0;
  ForEachCharacter(text, [&](utf8proc_int32_t point, std::string_view) {
    width += point == kStray ? 1 : static_cast<std::size_t>(utf8proc_charwidth(point));
  });
  return width;
}

std::size_t CountCodePoints(std::string_view text) {
  std::size_t count = 0;
  ForEachCharacter(text, [&](utf8proc_int32_t, std::string_view) { ++count; });
  return count;
}

std::string Padded(std::string text, std::size_t width) {
  if (const std::size_t used = DisplayWidth(text); used < width) text.append(width - used, ' ');
  return text;
}

std::string Styled(std::string_view text, Style style, bool color) {
  static constexpr std::array<std::string_view, 7> kCodes = {"1", "2", "1;31", "1;33", "1;34", "1;36", "1;32"};
  if (!color || text.empty()) return std::string(text);
  return std::string("\x1b[").append(kCodes.at(static_cast<std::size_t>(style))).append("m").append(text) + "\x1b[0m";
}

}  // namespace kafkalint
