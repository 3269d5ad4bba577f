#include "frameworks/quarkus/settings/unread_lines.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "frameworks/quarkus/framework.h"
#include "frameworks/quarkus/settings/slips.h"
#include "kafka/catalog/catalog.h"
#include "kafka/catalog/other_keys.h"
#include "kafka/library/key_spelling.h"
#include "model/text.h"
#include "resolve/settings/undefined_keys.h"
#include "rules/support/dead_lines.h"
#include "rules/support/owner.h"

namespace kafkalint::quarkus {
namespace {

constexpr std::size_t kFurthestSlip = 3;

UnreadProperty Unread(const Property& line, std::string intended, std::string reason = "") {
  return {.key = line.key, .key_span = line.key_span, .intended = std::move(intended), .reason = std::move(reason)};
}

bool IsNear(std::string_view word, std::string_view meant) {
  return EditDistance(Lower(word), meant, kFurthestSlip) <= kFurthestSlip;
}

/// What follows the first `count` elements.
std::string_view AfterElements(std::string_view key, std::size_t count) {
  for (; count > 0 && !key.empty(); --count) key.remove_prefix(std::min(key.find('.'), key.size() - 1) + 1);
  return key;
}

}  // namespace

bool UnreadLines::HoldsAnyway(const Property& line, const std::string& key, const Channel* channel) const {
  const Value value = config_.resolver().Expand(line.value, Audience::kAnyone);
  const std::vector<Role> roles = RolesKnowing(key);
  bool has_any = false;
  for (std::size_t i = 0; i < application_.clients.size(); ++i) {
    const Client& client = application_.clients[i];
    if ((channel != nullptr && channel->client != i) || std::ranges::count(roles, client.role) == 0) continue;
    const std::optional<Owner> owner = OwnerOf(application_, client);
    if (!owner || !kafkalint::HoldsAnyway(*owner, {key}, value)) return false;
    has_any = true;
  }
  return has_any;
}

/// YAML's `group.id: a` is the key `"group.id"`, quotes included.
std::optional<UnreadProperty> UnreadLines::JudgeQuoted(const Property& line) const {
  const std::string plain = ReplaceAll(line.key, "\"", "");
  const std::optional<ChannelKey> written = ParseChannelKey(line.key);
  if (written && !Contains(written->attribute, "\"")) return std::nullopt;
  const std::optional<ChannelKey> meant = ParseChannelKey(plain);
  std::string key(meant ? meant->attribute : AfterElements(plain, plain.starts_with(kConnectorPrefix) ? 4 : 1));
  const bool is_meant = plain.starts_with("mp.messaging.") || plain.starts_with(kStreamsPrefix) ||
                        (plain.starts_with(kSharedPrefix) && (IsKafkaKey(key) || IsPluginKey(Role::kConsumer, key)));
  if (!is_meant) return std::nullopt;
  UnreadProperty unread = Unread(line, "", "has dots inside one key, and Quarkus does not split such a key");
  unread.remedy = fmt::format("write {} with a level of its own for each of its parts", plain);
  const Channel* channel = meant ? messaging_.Find(meant->channel, meant->direction) : nullptr;
  unread.harmless = HoldsAnyway(line, key, channel);
  return unread;
}

std::optional<UnreadProperty> UnreadLines::JudgeOfChannel(const Property& line, const ChannelKey& key) const {
  const Channel* channel = messaging_.Find(key.channel, key.direction);
  const std::string attribute(key.attribute);
  if (channel == nullptr || !channel->client || attribute.empty() || IsKafkaKey(attribute) ||
      IsPluginKey(RoleOf(key.direction), attribute))
    return std::nullopt;
  if (const Attribute* known = FindAttribute(attribute, key.direction)) {
    const std::optional<Version> connector = ManagedConnector(config_.version());
    if (!connector || *connector > known->lacked_by ||
        FindDependency(config_.files().module(), "smallrye-reactive-messaging-provider") != nullptr)
      return std::nullopt;
    UnreadProperty unread =
        Unread(line, "", fmt::format("is newer than the SmallRye of Quarkus {}", MinorRelease(*config_.version())));
    unread.remedy = "upgrade Quarkus, or remove it";
    unread.harmless = line.value.Is(known->default_text);
    return unread;
  }
  if (IsReadBySmallRye(attribute, key.direction)) return std::nullopt;
  if (IsReadBySmallRye(attribute, Opposite(key.direction))) {
    UnreadProperty unread =
        Unread(line, "", fmt::format("is an attribute of {} channels", NameOf(Opposite(key.direction))));
    const Attribute* other = FindAttribute(attribute, Opposite(key.direction));
    if (attribute == "topics" && !channel->Has("topic") && !Contains(line.value.text, ","))
      unread.intended = ChannelPrefix(key.direction, key.channel) + "topic";
    unread.harmless =
        attribute == "topics"
            ? line.value.Is(channel->Has("topic") ? channel->Attribute("topic").text : channel->name)
            : IsAmong(attribute, "merge broadcast") || (other != nullptr && line.value.Is(other->default_text));
    return unread;
  }
  const std::string prefix = ChannelPrefix(key.direction, key.channel);
  if (const std::optional<std::string> below = KeyBelowForeignLevel(attribute)) {
    UnreadProperty unread = Unread(line, prefix + *below, "has a level that a channel does not have");
    unread.harmless = HoldsAnyway(line, *below, channel);
    return unread;
  }
  const std::optional<std::string> nearest = NearestAttribute(attribute, key.direction);
  if (!nearest || (Letters(*nearest) != Letters(attribute) && NearestKafkaKey(attribute))) return std::nullopt;
  UnreadProperty unread = Unread(line, prefix + *nearest, "is no attribute of the connector");
  unread.harmless =
      line.value.Is(channel->Has(*nearest) ? channel->Attribute(*nearest).text
                    : *nearest == "topic"  ? channel->name
                                           : std::string(FindAttribute(*nearest, key.direction)->default_text));
  return unread;
}

/// A slip in `mp.messaging.incoming`, `mp.messaging.outgoing` or `mp.messaging.connector.smallrye-kafka`.
std::optional<UnreadProperty> UnreadLines::JudgeOfMessaging(const Property& line) const {
  const PropertyName& name = line.name;
  if (name.size() < 4 || !IsNear(name[0].text + "." + name[1].text, "mp.messaging")) return std::nullopt;
  const std::string& section = name[2].text;
  const std::string_view rest = AfterElements(line.key, 3);
  if (IsNear(section, "connector") && IsNear(section, "connectors")) {
    const auto names_it = [&](const Channel& each) { return each.connector && each.connector->Is(name[3].text); };
    const bool is_kafkas = (name[3].text == "kafka" && std::ranges::none_of(messaging_.channels, names_it)) ||
                           EditDistance(name[3].text, kConnector, 2) <= 2;
    return is_kafkas && name.size() > 4
               ? std::optional(Unread(line, fmt::format("{}{}", kConnectorPrefix, AfterElements(rest, 1))))
               : std::nullopt;
  }
  if (IsAmong(section, "kafka smallrye-kafka")) return Unread(line, fmt::format("{}{}", kConnectorPrefix, rest));
  const auto is_end = [&](const ChannelEnd& end) { return end.name.Is(name[3].text); };
  const auto end = std::ranges::find_if(messaging_.ends, is_end);
  if (end != messaging_.ends.end() && std::ranges::all_of(messaging_.ends, [&](const ChannelEnd& each) {
        return !is_end(each) || each.direction == end->direction;
      }))
    return Unread(line, fmt::format("mp.messaging.{}.{}", NameOf(end->direction), rest));
  const Direction direction = Lower(section).starts_with("in") ? Direction::kIncoming : Direction::kOutgoing;
  if (IsNear(section, NameOf(direction)))
    return Unread(line, fmt::format("mp.messaging.{}.{}", NameOf(direction), rest));
  // The direction is left out.
  const auto own = std::ranges::find_if(messaging_.ends, [&](const ChannelEnd& each) { return each.name.Is(section); });
  return own != messaging_.ends.end()
             ? std::optional(Unread(line, ChannelPrefix(own->direction, section) + std::string(rest)))
             : std::nullopt;
}

std::optional<UnreadProperty> UnreadLines::JudgeOfStreams(const Property& line) const {
  const std::string key(AfterElements(line.key, line.key.starts_with("quarkus.") ? 2 : 1));
  if (!IsAmong(key, "application.id bootstrap.servers") ||
      std::ranges::count(application_.clients, &kStreamsMaker, &Client::maker) == 0)
    return std::nullopt;
  UnreadProperty unread = Unread(line, "quarkus.kafka-streams." + ReplaceAll(key, ".", "-"),
                                 "is replaced by a property of the Streams extension");
  unread.harmless = HoldsAnyway(line, key);
  // Another id is another group, with other state.
  if (key == "application.id" && !unread.harmless)
    unread.remedy = fmt::format("remove it; to set {} would start the application afresh under that id",
                                std::exchange(unread.intended, ""));
  return unread;
}

/// The code reads other keys of its section, so the section is the application's own and no library's.
bool UnreadLines::HasReadSibling(const Property& line) const {
  const std::string_view section = std::string_view(line.key).substr(0, line.key.rfind('.'));
  const PropertyResolver& resolver = config_.resolver();
  return std::ranges::any_of(resolver.sources, [&](const PropertySource* source) {
    return std::ranges::any_of(source->Below(section), [&](const Property* other) {
      return std::ranges::any_of(resolver.ReadersOf(*other), [&](Span reader) {
        return jvm::IsSourceCode(config_.files().loader().Path(reader.file));
      });
    });
  });
}

std::optional<UnreadProperty> UnreadLines::JudgeOutside(const Property& line) const {
  const std::optional<std::string> key = KafkaKeyAtEnd(line.key);
  if (!key || !messaging_.sources_at_hand || application_.clients.empty()) return std::nullopt;
  const bool has_channels =
      std::ranges::any_of(messaging_.channels, [](const Channel& each) { return each.client.has_value(); });
  const bool lacks_prefix = line.key == *key && !messaging_.may_have_other_ends;
  const bool is_foreign =
      line.key.starts_with("spring.kafka.") ||
      (line.key.starts_with("quarkus.kafka.") && Letters(AfterElements(line.key, 2)) == Letters(*key));
  std::optional<UnreadProperty> unread;
  if (has_channels && (lacks_prefix || is_foreign)) {
    unread = Unread(line, std::string(kSharedPrefix) + *key);
    if (line.key.starts_with("spring.") || config_.Find(unread->intended))
      unread->remedy = fmt::format("remove it; a channel takes {} under its own prefix", *key);
    if (!unread->remedy.empty()) unread->intended.clear();
  } else if (!line.key.starts_with("quarkus.") && HasReadSibling(line) &&
             config_.files().CodeWith("getPropertyNames").empty()) {
    unread = Unread(line, "");
    unread->remedy = fmt::format("read it where the client's {} is set, or remove it", *key);
  }
  if (unread) unread->harmless = HoldsAnyway(line, *key);
  return unread;
}

bool UnreadLines::IsInYaml(const Property& line) const {
  return SyntaxOf(config_.files().loader().Path(line.key_span.file)) == Syntax::kYaml;
}

/// The client's library would find the slip too, but its fix writes a key with dots.
std::optional<UnreadProperty> UnreadLines::JudgeSharedInYaml(const Property& line) const {
  const std::string_view key = AfterElements(line.key, 1);
  const std::optional<std::string> nearest =
      IsInYaml(line) && !IsKafkaKey(key) && !IsPluginKey(Role::kConsumer, key) ? NearestKafkaKey(key) : std::nullopt;
  if (!nearest) return std::nullopt;
  UnreadProperty unread = Unread(line, std::string(kSharedPrefix) + *nearest, "is no setting of Kafka's");
  unread.harmless = HoldsAnyway(line, *nearest);
  return unread;
}

std::optional<UnreadProperty> UnreadLines::Judge(const Property& line) const {
  std::optional<UnreadProperty> unread = JudgeByPrefix(line);
  // Only below mp.messaging does a fix know that each part needs a level.
  if (unread && !unread->intended.empty() && !unread->intended.starts_with("mp.") && IsInYaml(line))
    unread->remedy =
        fmt::format("write {} with a level of its own for each of its parts", std::exchange(unread->intended, ""));
  return unread;
}

std::optional<UnreadProperty> UnreadLines::JudgeByPrefix(const Property& line) const {
  if (line.is_variable || line.value.Is("") || IsUnfitToJudge(ReplaceAll(line.key, "\"", ""))) return std::nullopt;
  const std::string_view key = line.key;
  if (std::optional<UnreadProperty> quoted = Contains(key, "\"") ? JudgeQuoted(line) : std::nullopt) return quoted;
  if (const std::optional<ChannelKey> of_channel = ParseChannelKey(key)) return JudgeOfChannel(line, *of_channel);
  if (key.starts_with(kStreamsPrefix) || key.starts_with("quarkus.kafka-streams.")) return JudgeOfStreams(line);
  const bool has_channels = std::ranges::count(application_.clients, &kChannelMaker, &Client::maker) > 0;
  for (const std::string_view prefix : {kSharedPrefix, kConnectorPrefix}) {
    if (!key.starts_with(prefix)) continue;
    const std::optional<std::string> below = KeyBelowForeignLevel(key.substr(prefix.size()));
    if (!has_channels || !messaging_.sources_at_hand) return std::nullopt;
    if (!below) return prefix == kSharedPrefix ? JudgeSharedInYaml(line) : std::nullopt;
    UnreadProperty unread = Unread(line, std::string(prefix) + *below, "has a level that Quarkus does not have");
    unread.harmless = HoldsAnyway(line, *below);
    return unread;
  }
  if (std::optional<UnreadProperty> slip = JudgeOfMessaging(line)) return slip;
  return key.starts_with("mp.") ? std::nullopt : JudgeOutside(line);
}

/// A key that code spells in part, as with a prefix in a constant, counts too.
std::vector<Span> UnreadLines::MentionsOf(const Property& line) const {
  const bool is_of_messaging = line.uniform.starts_with("mp.");
  std::vector<Span> mentions =
      is_of_messaging && line.is_variable ? std::vector<Span>() : FindMentions(config_.files(), line);
  if (is_of_messaging) {
    std::erase_if(mentions, [&](Span mention) { return mention.end - mention.begin < line.key.size(); });
  } else if (mentions.empty() && line.name.size() > 1 && !line.uniform.starts_with("quarkus.")) {
    for (const FileId file : config_.files().CodeWith(fmt::format("\".{}\"", line.name.back().text)))
      mentions.push_back({file});
  }
  return mentions;
}

}  // namespace kafkalint::quarkus
