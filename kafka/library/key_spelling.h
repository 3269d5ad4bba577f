#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kafkalint {

/// "maxPollRecords", "MAX_POLL_RECORDS" and "max-poll-records" all give "maxpollrecords".
std::string Letters(std::string_view key);

/// The candidate that a key is most likely a slip for. The candidates are spelled with dots.
std::optional<std::string_view> NearestKey(std::string_view key, std::span<const std::string_view> candidates);

/// A line of a private key that lost its continuation becomes a key, and must not be shown. Neither is a key judged
/// that is not all known.
bool IsUnfitToJudge(std::string_view key);

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// The code point of the first character that is not printable ASCII, such as "U+200B". No real key has one.
std::optional<std::string> ForeignCharacterIn(std::string_view key);

/// The key as a reader takes it: Cyrillic, Greek and full-width look-alikes become their ASCII twins, and any other
/// character outside ASCII is dropped.
std::string AsItLooks(std::string_view key);

}  // namespace kafkalint
