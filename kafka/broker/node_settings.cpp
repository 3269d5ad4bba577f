#include "kafka/broker/node_settings.h"

#include <algorithm>
#include <cctype>

#include "model/text.h"

namespace kafkalint {
namespace {

using Names = NodeSettings::Names;

/// The key's items, or those of `fallback` where it is not set.
std::optional<Names> ItemsOf(const Settings& settings, std::string_view key, std::string_view fallback) {
  const Setting* setting = settings.Find(key);
  if (setting == nullptr && settings.visibility() == Visibility::kOpen) return std::nullopt;
  const Value value = setting != nullptr ? setting->value : Value::Known(std::string(fallback));
  if (value.certainty == Certainty::kUnknown) return std::nullopt;
  Names items;
  for (Value& item : value.AsList()) {
    if (!item.text.empty()) items.push_back(std::move(item.text));
  }
  return items;
}

bool HasHole(std::string_view text) { return text.find(kHole) != std::string_view::npos; }

std::optional<Names> WholeItemsOf(const Settings& settings, std::string_view key, std::string_view fallback = "") {
  std::optional<Names> items = ItemsOf(settings, key, fallback);
  return items && std::ranges::any_of(*items, HasHole) ? std::nullopt : items;
}

std::optional<std::vector<Address>> ListenersOf(const std::optional<Names>& items) {
  if (!items || items->empty()) return std::nullopt;
  std::vector<Address> listeners;
  for (const std::string& item : *items) {
    const std::optional<Address> address = ParseAddress(item);
    if (!address || address->listener.empty() || HasHole(address->listener)) return std::nullopt;
    listeners.push_back(*address);
  }
  return listeners;
}

/// Without a map of its own, a KRaft node's controller listeners are plain text, unless any listener is secured.
std::optional<Names> MappedOf(const Settings& settings, const NodeSettings& node) {
  std::optional<Names> names = WholeItemsOf(settings, kProtocolMap, "PLAINTEXT,SSL,SASL_PLAINTEXT,SASL_SSL");
  if (!names) return std::nullopt;
  for (std::string& name : *names) name = Upper(Trim(std::string_view(name).substr(0, name.rfind(':'))));
  if (settings.Find(kProtocolMap) != nullptr || (node.roles && node.roles->empty())) return names;
  if (!node.controller_names || !node.listeners) return std::nullopt;
  const auto is_secured = [](const std::string& name) { return IsSecurityProtocol(name) && name != "PLAINTEXT"; };
  if (std::ranges::none_of(*node.controller_names, is_secured) &&
      std::ranges::none_of(*node.listeners, is_secured, &Address::listener)) {
    names->insert(names->end(), node.controller_names->begin(), node.controller_names->end());
  }
  return names;
}

std::optional<std::string> InterBrokerOf(const Settings& settings) {
  const bool is_named = settings.Find(kInterBrokerName) != nullptr;
  const std::optional<Names> name =
      WholeItemsOf(settings, is_named ? kInterBrokerName : kInterBrokerProtocol, "PLAINTEXT");
  const bool may_be_named = !is_named && settings.visibility() == Visibility::kOpen;
  return name && name->size() == 1 && !may_be_named ? std::optional(Upper(name->front())) : std::nullopt;
}

std::optional<std::vector<std::int64_t>> QuorumVotersOf(const Settings& settings) {
  const std::optional<Names> items = ItemsOf(settings, kVoters, "");
  if (!items) return std::nullopt;
  std::vector<std::int64_t> ids;
  for (const std::string& item : *items) {
    const std::optional<std::int64_t> id = ParseInteger(std::string_view(item).substr(0, item.find('@')));
    if (!id) return std::nullopt;
    ids.push_back(*id);
  }
  return ids;
}

}  // namespace

bool IsSecurityProtocol(std::string_view name) {
  return name == "PLAINTEXT" || name == "SSL" || name == "SASL_PLAINTEXT" || name == "SASL_SSL";
}

bool IsListenerEntry(std::string_view text) {
  const std::optional<Address> address = ParseAddress(text);
  const auto in_host = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || Contains("-%._:", {&c, 1});
  };
  return address && Contains(text, "://") && std::ranges::all_of(address->host, in_host);
}

NodeSettings ReadNodeSettings(const Settings& settings) {
  NodeSettings node = {.listeners = ListenersOf(ItemsOf(settings, kListeners, "PLAINTEXT://:9092")),
                       .inter_broker = InterBrokerOf(settings),
                       .controller_names = WholeItemsOf(settings, kControllerNames),
                       .roles = WholeItemsOf(settings, kProcessRoles),
                       .voters = QuorumVotersOf(settings)};
  const bool follows_listeners =
      settings.Find(kAdvertisedListeners) == nullptr && settings.visibility() != Visibility::kOpen;
  node.advertised = follows_listeners ? node.listeners : ListenersOf(ItemsOf(settings, kAdvertisedListeners, ""));
  // Old brokers build their listeners from these keys.
  if (settings.Find("advertised.host.name") != nullptr && follows_listeners) node.advertised.reset();
  // Settings that name no quorum are a part, which something else completes.
  if (node.roles && node.roles->empty() && settings.Find("zookeeper.connect") == nullptr) node.roles.reset();
  // Kafka compares these as they are written, while it puts all other names in upper case.
  const auto is_odd = [](const std::string& name) { return name != Upper(name); };
  if (node.controller_names && std::ranges::any_of(*node.controller_names, is_odd)) node.controller_names.reset();
  node.mapped = MappedOf(settings, node);
  const Setting* id = settings.Find("node.id") != nullptr ? settings.Find("node.id") : settings.Find("broker.id");
  if (id != nullptr) node.id = id->value.AsInteger();
  return node;
}

}  // namespace kafkalint
