#include "frameworks/spring/rules/support/spring_spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "frameworks/spring/catalog/boot_catalog.h"
#include "frameworks/spring/catalog/boot_mapping.h"
#include "frameworks/spring/settings/sources.h"
#include "kafka/catalog/catalog.h"
#include "kafka/catalog/java_constants.h"
#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {
namespace {

using Elements = std::span<const NameElement>;
using Guess = std::optional<std::string>;

std::string Squashed(std::string_view key) { return ReplaceAll(Uniform(key), ".", ""); }

bool NamesKafka(const PropertyName& name) { return name.size() > 2 && EqualsIgnoreCase(name[1].text, "kafka"); }

bool Binds(std::string_view key, std::optional<Version> boot) {
  return FindBootProperty(ParsePropertyName(key), boot) != nullptr;
}

// `consumer.group.id` for `consumer.group-id`, or a name that Boot has replaced.
Guess WithOtherSeparators(const PropertyName& name, std::optional<Version> boot) {
  const std::string squashed = Squashed(Dotted(name));
  for (const BootProperty& property : AllBootProperties()) {
    if (!property.name.starts_with("spring.kafka.") || Squashed(property.name) != squashed) continue;
    if (property.BindsIn(boot)) return std::string(property.name);
    if (Binds(property.replacement, boot)) return std::string(property.replacement);
  }
  return std::nullopt;
}

// Where Kafka's key goes: to Boot's own property for it, else into the map.
std::string PlaceOfKey(std::optional<Role> role, std::string_view key, std::optional<Version> boot) {
  const std::string section = role ? fmt::format("spring.kafka.{}.", RoleName(*role)) : "spring.kafka.";
  for (const auto mappings : {role ? MappingsOf(*role) : CommonMappings(), SslMappings()}) {
    for (const BootMapping& mapping : mappings) {
      std::string property = section + std::string(mapping.property);
      if (mapping.key == key && Binds(property, boot)) return property;
    }
  }
  if (key == "security.protocol" && Binds(section + "security.protocol", boot)) return section + "security.protocol";
  if (key == "bootstrap.servers") return "spring.kafka.bootstrap-servers";
  return fmt::format("{}properties.{}", section, key);
}

std::vector<Role> ClientRolesKnowing(std::string_view key) {
  std::vector<Role> roles = RolesKnowing(key);
  std::erase_if(roles, [](Role role) { return role == Role::kTopic || role == Role::kBroker; });
  return roles;
}

// A key of a client or of a well-known serializer, however it is separated, and with or without its `.ms`.
std::optional<std::string_view> KafkaKeyLike(Elements written) {
  const std::string squashed = Squashed(Dotted(written));
  const auto is_it = [&](std::string_view key) {
    if (key.empty() || squashed.empty() || key.front() != squashed.front()) return false;
    const std::string plain = ReplaceAll(key, ".", "");
    return plain == squashed || plain == squashed + "ms";
  };
  for (const KeyDef& key : AllKeys()) {
    if (is_it(key.name) && !ClientRolesKnowing(key.name).empty()) return key.name;
  }
  for (const auto constants : {GeneratedConstants(), ConfluentConstants()}) {
    for (const NamedConstant& constant : constants) {
      if (is_it(constant.value) && Contains(constant.value, ".") && !constant.value.ends_with('.') &&
          KeyHistory(constant.value).empty())
        return constant.value;
    }
  }
  return std::nullopt;
}

std::optional<Role> SectionOf(const PropertyName& name) {
  const std::optional<Role> role = ParseRole(Lower(name[2].text));
  return name.size() > 3 && role != Role::kTopic && role != Role::kBroker ? role : std::nullopt;
}

Guess AsKafkaKey(const PropertyName& name, std::optional<Version> boot) {
  std::optional<Role> role = SectionOf(name);
  const std::optional<std::string_view> key = KafkaKeyLike(Elements(name).subspan(role ? 3 : 2));
  if (!key) return std::nullopt;
  const std::vector<Role> roles = ClientRolesKnowing(*key);
  const auto knows = [&roles](Role any) { return std::ranges::count(roles, any) > 0; };
  const bool is_common = roles.empty() || (knows(Role::kProducer) && knows(Role::kConsumer));
  if (role ? !roles.empty() && !knows(*role) && role != Role::kStreams : !is_common) role = roles.front();
  return PlaceOfKey(role, *key, boot);
}

std::set<std::string_view> WordsOfCatalog() {
  std::set<std::string_view> words = {"default"};
  for (const BootProperty& property : AllBootProperties()) {
    for (const std::string_view word : Split(property.name, '.')) words.insert(word);
  }
  return words;
}

// Names that people borrow from elsewhere, and that resemble nothing of Spring's.
Guess AsSynonym(const PropertyName& name, std::optional<Version> boot) {
  const std::string uniform = Uniform(name);
  std::string meant;
  if (uniform == "spring.kafka.retry.maxattempts") meant = "spring.kafka.retry.topic.attempts";
  if (uniform == "spring.kafka.listener.batchlistener") meant = "spring.kafka.listener.type";
  if (uniform == "spring.kafka.consumer.trustedpackages") {
    meant = "spring.kafka.consumer.properties.spring.json.trusted.packages";
  }
  if (uniform.ends_with(".topic")) meant = Dotted(Elements(name).first(name.size() - 1)) + ".destination";
  return Binds(meant, boot) ? Guess(meant) : std::nullopt;
}

// One element is a slip for a word that makes the whole name a property.
Guess WithOneWordMended(const PropertyName& name, std::optional<Version> boot) {
  static const std::set<std::string_view> kWords = WordsOfCatalog();
  Guess nearest;
  std::size_t best = SIZE_MAX;
  for (std::size_t i = 2; i < name.size(); ++i) {
    const std::string written = Uniform({&name[i], 1});
    const std::size_t cap = std::clamp<std::size_t>(written.size() / 4, 1, 3);
    for (const std::string_view word : kWords) {
      const std::size_t distance = EditDistance(written, ReplaceAll(word, "-", ""), cap);
      if (distance > cap || distance >= best) continue;
      PropertyName mended = name;
      mended[i].text = word;
      if (FindBootProperty(mended, boot) == nullptr) continue;
      best = distance;
      nearest = Dotted(mended);
    }
  }
  return nearest;
}

// The binding that a name is about; "default" where it is about all of them or names none.
std::string OwnerNameOf(const PropertyName& name) {
  const auto bindings = std::ranges::find(name, "bindings", &NameElement::text);
  return std::distance(bindings, name.end()) > 2 ? "bindings." + std::next(bindings)->text : "default";
}

// The same last words under another parent, as after a slip of indentation. The more words shared, the better.
Guess UnderAnotherParent(const PropertyName& name, std::optional<Version> boot) {
  std::vector<std::string> words;
  for (const NameElement& element : name) words.push_back(Uniform({&element, 1}));
  Guess found;
  int best = 0;
  for (const BootProperty& property : AllBootProperties()) {
    if (!property.BindsIn(boot) || property.name.starts_with("spring.kafka.") != NamesKafka(name)) continue;
    if (std::ranges::count(words, ReplaceAll(AfterLast(property.name, '.'), "-", "")) == 0) continue;
    const std::string candidate = ReplaceAll(property.name, "bindings.*", OwnerNameOf(name));
    const std::string uniform = Uniform(candidate);
    const std::vector<std::string_view> theirs = Split(uniform, '.');
    const auto end = property.type == BootType::kMap ? std::ranges::find(words, theirs.back()) : words.end() - 1;
    if (Contains(candidate, "*") || end == words.end() || *end != theirs.back()) continue;
    const int shared = static_cast<int>(std::ranges::count_if(
        theirs, [&](std::string_view word) { return std::find(words.begin(), end + 1, word) != end + 1; }));
    const int foreign = static_cast<int>(theirs.size()) - shared;
    const bool is_common_word = *end == "enabled" || *end == "type" || *end == "properties" || *end == "options";
    const int score = 100 + 3 * shared - 2 * foreign;
    if (score <= best || foreign > (is_common_word ? 0 : 2)) continue;
    best = score;
    const Elements rest = Elements(name).subspan(static_cast<std::size_t>(end - words.begin()) + 1);
    found = rest.empty() ? candidate : candidate + "." + Dotted(rest);
  }
  return found;
}

// Streams passes a key with a client's prefix to its own client of that kind, and never to the application's.
Guess AsKeyOfStreamsClient(const PropertyName& name) {
  const auto is_client = [](const NameElement& element) {
    constexpr std::string_view kPrefixes[] = {"producer", "consumer", "admin", "topic", "main", "restore", "global"};
    return std::ranges::count(kPrefixes, Lower(element.text)) > 0;
  };
  if (SectionOf(name) != Role::kStreams) return std::nullopt;
  auto rest = std::find_if_not(name.begin() + 3, name.end() - 1, is_client);
  const std::string prefix = Lower(Dotted(Elements(name.begin() + 3, rest)));
  if (rest->text == "properties" && rest + 1 != name.end()) ++rest;
  const std::optional<std::string_view> key = prefix.empty() ? std::nullopt : KafkaKeyLike(Elements(rest, name.end()));
  return key ? Guess(fmt::format("spring.kafka.streams.properties.{}.{}", prefix, *key)) : std::nullopt;
}

// Kafka's own key beside a binding's or the binder's properties belongs in their map.
Guess AsKeyOfBinder(const PropertyName& name) {
  for (std::size_t i = name.size() - 1; i-- > 3;) {
    const std::string& parent = name[i].text;
    if (parent != "binder" && parent != "consumer" && parent != "producer") continue;
    const std::size_t first = i + (i + 2 < name.size() && name[i + 1].text == "properties" ? 2 : 1);
    const std::optional<std::string_view> key = KafkaKeyLike(Elements(name).subspan(first));
    if (!key) continue;
    if (parent == "binder") {
      const std::string_view place = *key == "bootstrap.servers" ? "brokers" : "configuration.";
      return fmt::format("{}.{}{}", Dotted(Elements(name).first(i + 1)), place, place == "brokers" ? "" : *key);
    }
    return fmt::format("spring.cloud.stream.kafka.{}.{}.configuration.{}", OwnerNameOf(name), parent, *key);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> IntendedSpringProperty(const PropertyName& name, std::optional<Version> boot) {
  constexpr std::size_t kLongestName = 32;
  if (name.size() > kLongestName) return std::nullopt;
  const std::string uniform = Uniform(name);
  if (!IsBelow(uniform, "spring.kafka") && !IsBelow(uniform, "spring.cloud.stream"))
    return WithPrefixMended(name, boot);
  const bool is_boots = NamesKafka(name);
  Guess guess = is_boots ? WithOtherSeparators(name, boot) : std::nullopt;
  // On a consumer, `value-serializer` is a slip for its deserializer rather than a producer's key.
  if (!guess && uniform.ends_with("serializer")) guess = WithOneWordMended(name, boot);
  if (!guess && is_boots) guess = AsKeyOfStreamsClient(name);
  if (!guess && is_boots) guess = AsKafkaKey(name, boot);
  if (!guess) guess = WithOneWordMended(name, boot);
  if (!guess) guess = AsSynonym(name, boot);
  if (!guess) guess = UnderAnotherParent(name, boot);
  if (!guess && !is_boots) guess = AsKeyOfBinder(name);
  // What stands under `streams` is not meant for the application's other clients.
  if (guess && is_boots && SectionOf(name) == Role::kStreams && !IsBelow(*guess, "spring.kafka.streams"))
    return std::nullopt;
  return guess;
}

}  // namespace kafkalint
