#include "resolve/plain/client_maps.h"

#include <algorithm>
#include <array>
#include <set>

#include "kafka/catalog/catalog.h"
#include "model/text.h"
#include "resolve/plain/flat_settings.h"

namespace kafkalint {
namespace {

constexpr std::array kClientRoles = {Role::kProducer, Role::kConsumer, Role::kAdmin, Role::kStreams};
constexpr int kDeepestTable = 5;

/// Java's word counts where both libraries have the key.
bool Knows(Role role, std::string_view key) {
  if (KeyLifetime(role, key)) return true;
  return Contains(key, ".") && KeyHistory(key).empty() && NativeLibrary().files->has_key(key, role);
}

std::ptrdiff_t CountKnown(Role role, const Settings& settings) {
  return std::ranges::count_if(settings, [role](const Setting& setting) { return Knows(role, setting.key); });
}

/// Another product's `consumer` section has at most a stray key in common with Kafka's.
bool LooksLikeKafka(const Settings& settings, bool named) {
  std::ptrdiff_t known = 0;
  bool dotted = false;
  for (const Setting& setting : settings) {
    if (!IsClientKey(setting.key)) continue;
    ++known;
    dotted = dotted || Contains(setting.key, ".");
  }
  const std::ptrdiff_t all = std::ranges::distance(settings);
  for (const char* key : {"bootstrap.servers", "metadata.broker.list"}) {
    const Setting* servers = settings.Find(key);
    if (servers == nullptr) continue;
    // `servers` below `bootstrap`, among keys that are mostly not Kafka's, is a program's own schema.
    const bool is_nested = servers->key_span.end - servers->key_span.begin < servers->key.size();
    return !is_nested || 3 * known >= all;
  }
  if (named) return 2 * known >= all && (dotted || settings.Find("acks") != nullptr);
  return known >= 3 && 4 * known >= 3 * all;
}

/// Nothing where the keys are those of a server, or of a producer and a consumer at once.
std::optional<Role> RoleByKeys(const Settings& settings) {
  for (const char* key : {"key.converter", "connector.class", "clusters", "log.dirs", "listeners", "broker.id"}) {
    if (settings.Find(key) != nullptr) return std::nullopt;
  }
  if (settings.Find("application.id") != nullptr) return Role::kStreams;
  const auto has_own_key = [&](Role role, Role other) {
    return std::ranges::any_of(settings, [&](const Setting& setting) {
      return Knows(role, setting.key) && !Knows(other, setting.key) && !Knows(Role::kAdmin, setting.key);
    });
  };
  const bool produces = has_own_key(Role::kProducer, Role::kConsumer);
  const bool consumes = has_own_key(Role::kConsumer, Role::kProducer);
  // librdkafka's programs often give one file to both.
  if (produces && consumes)
    return std::ranges::any_of(settings, IsNativeOnlyKey, &Setting::key) ? std::optional(Role::kAdmin) : std::nullopt;
  // What only connects is judged as the client that needs nothing more.
  return produces ? Role::kProducer : consumes ? Role::kConsumer : Role::kAdmin;
}

bool HoldsSettings(const Node& entry) {
  const std::string key = Lower(entry.key);
  return entry.IsMap() &&
         (key == "properties" || key == "props" || key == "config" || key == "configs" || key == "settings");
}

class Finder {
 public:
  std::vector<ClientMap> Take() { return std::move(found_); }

  /// `inherited` are the client settings of the maps around this one.
  void Visit(const Node& map, const std::string& table, std::optional<Role> role, const Settings& inherited,
             int depth) {
    if (!map.IsMap() || depth > kDeepestTable) return;
    const Settings own = OwnSettings(map);
    const std::size_t before = found_.size();
    Settings common = inherited;
    for (Setting setting : own) {
      setting.shared = true;
      if (IsClientKey(setting.key)) common.Set(std::move(setting));
    }
    for (const Node& entry : map.children) {
      if (!entry.IsMap() || (!role && !RoleInName(entry.key) && StartsClientKey(entry.key))) continue;
      const std::optional<Role> inner = RoleInName(entry.key);
      if (role && !inner && LooksLikeKafka(own, true)) continue;
      Visit(entry, table.empty() ? entry.key : table + "." + entry.key, inner ? inner : role, common, depth + 1);
    }
    if (found_.size() == before && role != Role::kStreams && own.Find("application.id") == nullptr)
      AddPrefixed(map, own, table);
    if (found_.size() == before) Add(map, table, role, own, inherited);
  }

 private:
  /// `ssl:` or `bootstrap:` is the first part of a key that YAML or TOML has nested, and no table of its own.
  static bool StartsClientKey(const std::string& word) {
    const auto keys = AllKeys();
    const auto next = std::ranges::lower_bound(keys, word + ".", {}, &KeyDef::name);
    return !HoldsSettings({.kind = Node::Kind::kMap, .key = word}) && word != "kafka" && word != "default" &&
           next != keys.end() && next->name.starts_with(word + ".");
  }

  static Settings OwnSettings(const Node& map) {
    Node own = {.kind = Node::Kind::kMap};
    std::ranges::copy_if(map.children, std::back_inserter(own.children), [](const Node& entry) {
      return !entry.IsMap() || (StartsClientKey(entry.key) && !RoleInName(entry.key));
    });
    return FlatSettings(own);
  }

  /// `producer.acks` and `kafka.consumer.group.id` in one flat map.
  void AddPrefixed(const Node& map, const Settings& own, const std::string& table) {
    if (own.Find("key.converter") != nullptr || own.Find("connector.class") != nullptr ||
        own.Find("clusters") != nullptr)
      return;
    for (const Role role : {Role::kProducer, Role::kConsumer}) {
      const std::string word = std::string(RoleName(role)) + ".";
      std::set<std::string> prefixes;
      for (const Setting& setting : own) {
        const std::size_t at = setting.key.find(word);
        const std::string_view outer = std::string_view(setting.key).substr(0, at);
        if (at != std::string::npos && (outer.empty() || outer == "kafka.")) prefixes.emplace(outer);
      }
      for (const std::string& outer : prefixes) {
        Settings common;
        for (Setting setting : FlatSettings(map, outer)) {
          setting.shared = true;
          if (IsClientKey(setting.key)) common.Set(std::move(setting));
        }
        const std::size_t before = found_.size();
        Add(map, (table.empty() ? "" : table + ".").append(outer).append(RoleName(role)), role,
            FlatSettings(map, outer + word), common);
        if (found_.size() > before) found_.back().named = false;
      }
    }
  }

  void Add(const Node& map, const std::string& table, std::optional<Role> role, const Settings& own,
           const Settings& inherited) {
    if (!LooksLikeKafka(own, role.has_value())) return;
    const std::optional<Role> by_keys = RoleByKeys(own);
    // A name such as "consumer-to-producer" can mislead where the keys cannot.
    const bool named =
        role && (!by_keys || *by_keys == Role::kAdmin || CountKnown(*by_keys, own) < CountKnown(*role, own) + 3) &&
        own.Find("key.converter") == nullptr && by_keys != Role::kStreams;
    if (!named && !by_keys) return;
    ClientMap client{.table = table,
                     .span = map.key_span.InSource() ? map.key_span : own.begin()->key_span,
                     .role = named ? *role : *by_keys,
                     .named = named,
                     .settings = inherited};
    client.settings.Overlay(own);
    found_.push_back(std::move(client));
  }

  std::vector<ClientMap> found_;
};

}  // namespace

std::optional<Role> RoleInName(std::string_view name) {
  std::optional<Role> role;
  for (const Role candidate : kClientRoles) {
    if (!ContainsIgnoreCase(name, RoleName(candidate))) continue;
    if (role) return std::nullopt;
    role = candidate;
  }
  return role;
}

bool IsClientKey(std::string_view key) {
  return std::ranges::any_of(kClientRoles, [key](Role role) { return Knows(role, key); });
}

const ClientLibrary& NativeLibrary() {
  static const ClientLibrary& library =
      **std::ranges::find_if(ClientLibraries(), [](const ClientLibrary* each) { return each->files != nullptr; });
  return library;
}

bool IsNativeOnlyKey(std::string_view key) {
  // The Scala clients had these too.
  static constexpr auto kOld =
      std::to_array<std::string_view>({"auto.commit.enable", "compression.codec", "fetch.message.max.bytes",
                                       "fetch.wait.max.ms", "message.send.max.retries", "queue.buffering.max.messages",
                                       "queue.buffering.max.ms", "request.required.acks", "socket.timeout.ms"});
  return Contains(key, ".") && NativeLibrary().files->has_key(key, {}) && KeyHistory(key).empty() &&
         std::ranges::count(kOld, key) == 0;
}

std::vector<ClientMap> FindClientMaps(const Node& root, std::string_view file_stem) {
  Finder finder;
  finder.Visit(root, "", RoleInName(file_stem), {}, 0);
  return finder.Take();
}

}  // namespace kafkalint
