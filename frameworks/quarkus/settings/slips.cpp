#include "frameworks/quarkus/settings/slips.h"

#include <algorithm>
#include <vector>

#include "kafka/catalog/catalog.h"
#include "kafka/library/key_spelling.h"
#include "model/text.h"

namespace kafkalint::quarkus {
namespace {

const std::vector<std::string_view>& ClientKeys() {
  static const std::vector<std::string_view> kKeys = [] {
    std::vector<std::string_view> keys;
    for (const KeyDef& each : AllKeys()) {
      const bool is_new = keys.empty() || keys.back() != each.name;
      if (is_new && (each.Serves(Role::kConsumer) || each.Serves(Role::kProducer))) keys.push_back(each.name);
    }
    return keys;
  }();
  return kKeys;
}

std::optional<std::string> KeySpelledAs(std::string_view written) {
  const std::string letters = Letters(written);
  const auto is_it = [&](std::string_view key) {
    return key.size() >= letters.size() && key[0] == letters[0] && Letters(key) == letters;
  };
  const auto found = std::ranges::find_if(ClientKeys(), is_it);
  return found != ClientKeys().end() ? std::optional(std::string(*found)) : std::nullopt;
}

}  // namespace

std::optional<std::string> NearestKafkaKey(std::string_view key) {
  const std::optional<std::string_view> nearest = NearestKey(key, ClientKeys());
  return nearest ? std::optional(std::string(*nearest)) : std::nullopt;
}

std::optional<std::string> NearestAttribute(std::string_view key, Direction direction) {
  std::vector<std::string_view> names;
  for (const std::span<const Attribute> attributes : {ConnectorAttributes(), ChannelAttributes()}) {
    for (const Attribute& each : attributes) {
      if (each.direction != direction || IsKafkaKey(each.name)) continue;
      if (Letters(each.name) == Letters(key)) return std::string(each.name);
      names.push_back(each.name);
    }
  }
  if (IsAmong(Letters(key), "topicname destination")) return "topic";
  const std::optional<std::string_view> nearest = NearestWord(key, names);
  return nearest ? std::optional(std::string(*nearest)) : std::nullopt;
}

std::optional<std::string> KeyBelowForeignLevel(std::string_view key) {
  const std::size_t dot = key.find('.');
  if (dot == std::string_view::npos ||
      !IsAmong(key.substr(0, dot), "properties configuration config consumer producer kafka"))
    return std::nullopt;
  const std::optional<std::string> below = KeySpelledAs(key.substr(dot + 1));
  return below ? below : KeyBelowForeignLevel(key.substr(dot + 1));
}

std::optional<std::string> KafkaKeyAtEnd(std::string_view key) {
  constexpr std::size_t kLongestTail = 80;
  for (std::size_t at = 0; at != std::string_view::npos; at = key.find('.', at + 1)) {
    std::optional<std::string> spelled = key.size() - at <= kLongestTail ? KeySpelledAs(key.substr(at)) : std::nullopt;
    if (spelled && Contains(*spelled, ".")) return spelled;
  }
  return std::nullopt;
}

}  // namespace kafkalint::quarkus
