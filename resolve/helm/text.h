#pragma once

#include <cstddef>
#include <string_view>

#include "model/rendered_text.h"

// Text that knows where each part is written, and which parts are not known.
namespace kafkalint::helm {

using Text = RenderedText;

// Beside kHole, these bytes stand in a text for what is not known.
/// The two sides of a condition that was not decided.
inline constexpr char kEither = '\x01';
inline constexpr char kOr = '\x02';
inline constexpr char kEndEither = '\x03';
/// Unknown lines, which bring their own indentation.
inline constexpr char kLooseHole = '\x04';
inline constexpr std::string_view kUnknownBytes = "\x01\x02\x03\x04\xFF";
inline constexpr std::string_view kSpaces = " \t\r\n";

/// Text of a file, where a byte that would pass for one of the above is a hole.
Text Written(std::string_view bytes, Span span, Origin::Kind kind);
void Append(Text& text, const Text& more);
/// An empty run of a value is kept. It shows that a value was left blank.
void Append(Text& text, const Text& from, std::size_t begin, std::size_t end);
Text Slice(const Text& text, std::size_t begin, std::size_t end);
Text Replace(const Text& text, std::string_view from, std::string_view to);

inline bool HasUnknown(const Text& text) { return text.text.find_first_of(kUnknownBytes) != std::string::npos; }
bool HasGuess(const Text& text);

}  // namespace kafkalint::helm
