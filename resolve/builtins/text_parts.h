#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "resolve/code/call.h"

// Cutting texts and lists, which all languages do alike under different names. Each result is unknown where an
// argument is, and keeps the origin of the text.
namespace kafkalint {

/// The same datum with another text.
Datum WithText(Datum original, std::string text);
/// An end that is null or unassigned is open, and a negative one counts from the back.
Datum Slice(Call& call, const Datum& whole, const Datum& first, const Datum& bound);
/// At most `most_cuts` cuts, from the front or from the back. A negative number sets no limit.
Datum SplitAt(Call& call, const Datum& text, const Datum& separator, std::int64_t most_cuts = -1,
              bool from_back = false);
Datum SplitAtBlanks(Call& call, const Datum& text);
Datum SplitAtPattern(Call& call, const Datum& text, const Datum& pattern);
/// The replacement must be plain text, as the languages write a group's number differently.
Datum ReplacePattern(Call& call, const Datum& text, const Datum& pattern, const Datum& replacement);
Datum WithoutAffix(Call& call, const Datum& text, const Datum& affix, bool is_prefix);
/// Takes any of the characters off the ends.
Datum Stripped(Call& call, const Datum& text, const Datum& characters, bool front, bool back);
/// The path of a URL, with its first slash.
Datum PathOfUrl(Call& call, const Datum& url);

}  // namespace kafkalint
