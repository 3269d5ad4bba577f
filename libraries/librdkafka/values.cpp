#include "kafka/values.h"

#include <fmt/core.h>

#include <algorithm>

#include "libraries/librdkafka/checks.h"
#include "libraries/librdkafka/properties.h"
#include "libraries/librdkafka/reading.h"
#include "libraries/librdkafka/settings.h"
#include "libraries/librdkafka/wrappers.h"
#include "model/text.h"

namespace kafkalint::librdkafka {
namespace {

std::optional<Refusal> CheckAssignorName(std::string_view name) {
  if (name == "range" || name == "roundrobin" || name == "cooperative-sticky") return std::nullopt;
  if (name.empty()) return Refusal{"ends in an empty item", "remove the stray comma"};
  if (Trim(name) != name) return Refusal{"has a blank after a name", "remove the blank"};
  static constexpr std::string_view kNames[] = {"range", "roundrobin", "cooperative-sticky"};
  std::optional<std::string_view> meant = NearestWord(Lower(name), kNames);
  if (const auto java = FindAssignor(name); java && !RunsOnBroker(*java))
    meant = NameOf(java == Assignor::kSticky ? Assignor::kCooperativeSticky : *java);
  return Refusal{
      "names an assignor that librdkafka lacks",
      meant ? fmt::format("write {}", *meant) : "use range, roundrobin or cooperative-sticky, in one string"};
}

/// Every client reads the list, a producer too. Commas and blanks before a name are skipped, but not blanks after it.
std::optional<Refusal> CheckAssignorList(std::string_view list) {
  while (!list.empty()) {
    list.remove_prefix(std::min(list.find_first_not_of(", "), list.size()));
    const std::string_view item = list.substr(0, list.find(','));
    if (auto refusal = CheckAssignorName(item)) return refusal;
    list.remove_prefix(std::min(item.size() + 1, list.size()));
  }
  return std::nullopt;
}

std::optional<Refusal> CheckMechanism(std::string_view name) {
  static constexpr std::string_view kNames[] = {"PLAIN",       "SCRAM-SHA-512", "SCRAM-SHA-256",
                                                "SCRAM-SHA-1", "OAUTHBEARER",   "GSSAPI"};
  if (std::ranges::count(kNames, name) > 0) return std::nullopt;
  const std::string written = ReplaceAll(Upper(name), "SASL_", "");
  const auto meant = NearestWord(written == "PLAINTEXT" ? "PLAIN" : written, kNames);
  return Refusal{"is not a mechanism that librdkafka has",
                 meant ? fmt::format("did you mean {}?", *meant)
                       : "use PLAIN, SCRAM-SHA-256, SCRAM-SHA-512, OAUTHBEARER or GSSAPI"};
}

/// The values that rd_kafka_conf_set lets through and rd_kafka_new does not.
void CheckAtCreation(const Owner& owner, std::vector<ValueFault>& found) {
  const auto check = [&](std::string_view key, auto refusal_of) {
    const Effective effective = owner.Get(key);
    if (!IsStated(effective) || !effective.value.IsKnown()) return;
    if (const std::optional<Refusal> refusal = refusal_of(effective.value.text))
      found.push_back({effective.setting, Consequence::kRefused, *refusal, owner.Failure()});
  };
  check("partition.assignment.strategy", CheckAssignorList);
  check("group.protocol.type", [](std::string_view text) {
    return text == "consumer" ? std::nullopt : std::optional(Refusal{"is a type that no assignor is for", "remove it"});
  });
  if (ProtocolOf(owner).sasl) check("sasl.mechanisms", CheckMechanism);
  if (owner.role != Role::kConsumer || Contains(owner.client->name, "Share")) return;
  // From 2.15 the catalog has a share consumer's wider bounds.
  check("fetch.min.bytes", [](std::string_view text) {
    const bool fits = ParseInteger(text) >= 1 && ParseInteger(text) <= 100'000'000;
    return fits ? std::nullopt : std::optional(Refusal{"is out of range", "use 1 to 100000000"});
  });
}

std::optional<Refusal> MisreadBrokers(const Owner& owner, std::string_view list) {
  const Effective protocol = owner.Get("security.protocol");
  for (const std::string_view item : Split(list, ',')) {
    if (Trim(item).find_first_of(" ;|") != std::string_view::npos && std::ranges::count(item, ':') > 1)
      return Refusal{"is read as one broker with a long name", "put commas between the brokers"};
    const std::size_t end = item.find("://");
    if (end == std::string_view::npos || !protocol.value.IsKnown() || protocol.Is(Trim(item.substr(0, end)))) continue;
    return Refusal{
        fmt::format("names a protocol other than {}, so that broker and any after it are dropped", Describe(protocol)),
        "write host:port alone, and set security.protocol"};
  }
  return std::nullopt;
}

std::optional<Refusal> MisreadText(const Owner& owner, const Setting& setting, const Property& property) {
  const std::string_view text = setting.value.text;
  if (!setting.value.IsKnown() || IsStandIn(setting.value) || property.type != Property::Type::kString)
    return std::nullopt;
  // These two are refused instead.
  if (property.canonical == "partition.assignment.strategy" || property.canonical == "sasl.mechanisms")
    return std::nullopt;
  if (setting.value.type == ValueType::kList && WrapperOf(*owner.client) == Wrapper::kPython)
    return Refusal{"is a list, whose brackets and quotes become part of the value", "join the items with commas"};
  if (setting.route == Route::kVerbatim && IsQuoted(text))
    return Refusal{"keeps its quotes as part of the value", "remove the quotes"};
  if (setting.route == Route::kVerbatim && Contains(text, " # "))
    return Refusal{"keeps its comment as part of the value", "move the comment to a line of its own"};
  if (property.canonical == "ssl.ca.location" && text.ends_with(".jks") && ProtocolOf(owner).ssl)
    return Refusal{"is read as PEM, which a Java trust store is not", "export the certificates to a PEM file"};
  return property.canonical == "metadata.broker.list" ? MisreadBrokers(owner, text) : std::nullopt;
}

}  // namespace

std::vector<ValueFault> InvalidValues(const Owner& owner) {
  std::vector<ValueFault> found;
  const Client& client = *owner.client;
  for (const Setting* setting : AllLines(client)) {
    if (const auto refusal = CheckWrapperValue(client, *setting))
      found.push_back({setting, Consequence::kRefused, *refusal, owner.Failure()});
    const Property* property = PropertyOf(client, *setting, owner.release);
    if (property == nullptr || setting->route == Route::kImplied) continue;
    if (const auto refusal = ReadValue(*property, setting->value, WrapperOf(client)).refusal)
      found.push_back({setting, Consequence::kRefused, *refusal, RejectionOutcome(owner, *setting)});
  }
  CheckAtCreation(owner, found);
  return found;
}

std::vector<ValueFault> MisreadValues(const Owner& owner) {
  std::vector<ValueFault> found;
  for (const Setting* setting : AllLines(*owner.client)) {
    const Property* property = PropertyOf(*owner.client, *setting, owner.release);
    if (property == nullptr) continue;
    const Reading reading = ReadValue(*property, setting->value, WrapperOf(*owner.client));
    if (reading.refusal) continue;
    if (const auto misreading = reading.misreading ? reading.misreading : MisreadText(owner, *setting, *property)) {
      found.push_back({setting, Consequence::kHarmful, *misreading});
    }
  }
  return found;
}

}  // namespace kafkalint::librdkafka
