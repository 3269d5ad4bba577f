#include "frameworks/quarkus/settings/naming.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "model/text.h"

namespace kafkalint::quarkus {
namespace {

PropertyName ParseKey(std::string_view key) {
  PropertyName name;
  for (const std::string_view element : Split(key, '.')) name.push_back({std::string(element)});
  return name;
}

// Kubernetes lets a variable have a key's own spelling.
PropertyName ParseVariable(std::string_view variable) {
  return Contains(variable, ".") ? ParseKey(variable) : ParseKey(AsVariableSeesIt(variable));
}

}  // namespace

constexpr Naming kNaming = {
    .parse_key = ParseKey,
    .parse_variable = ParseVariable,
    .uniform = Dotted,
    .uniform_of_key = [](std::string_view key) { return std::string(key); },
    .want = [](std::string_view key) { return WantedName{std::string(key), std::string(key), AsVariableSeesIt(key)}; },
    .is_relaxed = [](std::string_view /*key*/) { return true; },
};

std::string AsVariableSeesIt(std::string_view key) {
  std::string name = Lower(key);
  std::ranges::replace_if(name, [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0; }, '.');
  return name;
}

ProfiledKey SplitProfiles(std::string_view written) {
  const std::size_t dot = written.find('.');
  if (!written.starts_with('%') || dot == std::string_view::npos) return {.key = written};
  return {Split(written.substr(1, dot - 1), ','), written.substr(dot + 1)};
}

std::optional<ChannelKey> ParseChannelKey(std::string_view key) {
  if (!key.starts_with(kIncomingPrefix) && !key.starts_with(kOutgoingPrefix)) return std::nullopt;
  const Direction direction = key.starts_with(kIncomingPrefix) ? Direction::kIncoming : Direction::kOutgoing;
  key.remove_prefix(kIncomingPrefix.size());
  const std::size_t quotes = key.starts_with('"') ? 1 : 0;
  const std::size_t end = std::min(key.find(quotes == 1 ? '"' : '.', quotes), key.size());
  return ChannelKey{direction, key.substr(quotes, end - quotes), key.substr(std::min(end + quotes + 1, key.size()))};
}

std::string ChannelPrefix(Direction direction, std::string_view channel) {
  return fmt::format("mp.messaging.{0}.{1}{2}{1}.", NameOf(direction), Contains(channel, ".") ? "\"" : "", channel);
}

}  // namespace kafkalint::quarkus
