#include <fmt/core.h>

#include "kafka/broker/start_refusals.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::string_view kCfgRoles = "KAFKA_CFG_PROCESS_ROLES";
constexpr std::string_view kCfgZooKeeper = "KAFKA_CFG_ZOOKEEPER_CONNECT";
constexpr std::string_view kCfgMap = "KAFKA_CFG_LISTENER_SECURITY_PROTOCOL_MAP";

/// The value, or the script's default for it. Unknown where a file named by NAME_FILE may replace it.
Value BitnamiValue(const ImageStart& start, std::string_view variable, std::string_view fallback = "") {
  if (!start.Lacks(fmt::format("{}_FILE", variable))) return {};
  return start.Lacks(variable) ? Value::Known(std::string(fallback)) : start.Get(variable);
}

bool IsBitnamiNo(const Value& value) {
  const std::string word = Lower(value.text);
  return value.IsKnown() && word != "yes" && word != "true" && word != "1";
}

/// The script splits a list at commas, semicolons and blanks.
std::vector<std::string> BitnamiItems(const Value& list) {
  const std::string spaced = ReplaceAll(ReplaceAll(list.text, ",", " "), ";", " ");
  std::vector<std::string> items;
  for (const std::string_view item : Split(spaced, ' ')) {
    if (!Trim(item).empty()) items.emplace_back(Trim(item));
  }
  return items;
}

void CheckPlaintextConsent(const ImageStart& start, std::vector<StartRefusal>& found) {
  for (const std::string_view variable : {std::string_view("KAFKA_CFG_LISTENERS"), kCfgMap}) {
    const Value value = BitnamiValue(start, variable);
    if (!value.IsKnown() || Contains(value.text, "SSL") || Contains(value.text, "SASL")) return;
  }
  if (!IsBitnamiNo(BitnamiValue(start, "ALLOW_PLAINTEXT_LISTENER"))) return;
  found.push_back({"ALLOW_PLAINTEXT_LISTENER", "KAFKA_CFG_LISTENERS",
                   "needs ALLOW_PLAINTEXT_LISTENER=yes where no listener has TLS or SASL",
                   "set it, or secure a listener"});
}

void CheckBitnamiMode(const ImageStart& start, std::vector<StartRefusal>& found) {
  const bool is_kraft_only = start.releases.AllFrom({4, 0});
  if (start.Lacks(kCfgRoles) && (is_kraft_only || start.Lacks(kCfgZooKeeper))) {
    found.push_back({std::string(kCfgRoles), kCfgZooKeeper,
                     is_kraft_only ? "needs KAFKA_CFG_PROCESS_ROLES, as Kafka has no ZooKeeper mode from 4.0 on"
                                   : "needs KAFKA_CFG_PROCESS_ROLES or KAFKA_CFG_ZOOKEEPER_CONNECT",
                     is_kraft_only ? "pin a tag of 3.9 or older to stay with ZooKeeper, or set the node up for KRaft"
                                   : "set one of the two",
                     true});
  }
  if (!start.Has(kCfgRoles)) return;
  if (start.releases.AllBefore({4, 0}) && start.Has(kCfgZooKeeper) &&
      IsBitnamiNo(BitnamiValue(start, "KAFKA_CFG_ZOOKEEPER_METADATA_MIGRATION_ENABLE"))) {
    found.push_back({std::string(kCfgZooKeeper), kCfgRoles,
                     "refuses ZooKeeper beside KRaft roles, except in a migration",
                     "remove the variables of the mode that the cluster does not use"});
  }
  if (start.Lacks("KAFKA_CFG_NODE_ID")) {
    found.push_back({"KAFKA_CFG_NODE_ID", kCfgRoles, "needs KAFKA_CFG_NODE_ID in KRaft mode",
                     "set it; a broker id does not stand in for it", true});
  }
}

void CheckBitnamiMechanisms(const ImageStart& start, std::vector<StartRefusal>& found) {
  const Value inter_broker = BitnamiValue(start, "KAFKA_CFG_INTER_BROKER_LISTENER_NAME", "INTERNAL");
  const Value controllers = BitnamiValue(start, "KAFKA_CFG_CONTROLLER_LISTENER_NAMES", "CONTROLLER");
  if (!inter_broker.IsKnown()) return;
  for (const std::string& entry : BitnamiItems(start.Get(kCfgMap))) {
    if (!entry.ends_with(":SASL_PLAINTEXT") && !entry.ends_with(":SASL_SSL")) continue;
    const std::string listener = entry.substr(0, entry.find(':'));
    const bool is_for_brokers = inter_broker.Is(listener);
    if (!is_for_brokers && (!controllers.IsKnown() || !Contains(controllers.text, listener))) continue;
    const std::string variable =
        fmt::format("KAFKA_CFG_SASL_MECHANISM_{}_PROTOCOL", is_for_brokers ? "INTER_BROKER" : "CONTROLLER");
    if (!start.Lacks(variable)) continue;
    found.push_back({variable, kCfgMap, fmt::format("needs {} where the listener {} has SASL", variable, listener),
                     "set it to the mechanism that the nodes use, such as PLAIN"});
  }
}

void CheckBitnamiUsers(const ImageStart& start, std::vector<StartRefusal>& found) {
  const Value users = BitnamiValue(start, "KAFKA_CLIENT_USERS", "user");
  const Value passwords = BitnamiValue(start, "KAFKA_CLIENT_PASSWORDS", "bitnami");
  if (!users.IsKnown() || !passwords.IsKnown() || BitnamiItems(users).size() == BitnamiItems(passwords).size()) return;
  found.push_back({"KAFKA_CLIENT_USERS", "", "needs as many KAFKA_CLIENT_PASSWORDS as KAFKA_CLIENT_USERS",
                   "give one password for each user; a comma, a semicolon or a blank ends a password"});
}

void CheckBitnamiChoice(const ImageStart& start, std::string_view variable, std::string_view choices,
                        std::vector<StartRefusal>& found) {
  const Value value = BitnamiValue(start, variable);
  if (!value.IsKnown() || value.text.empty() || Contains(fmt::format(" {} ", choices), " " + value.text + " ")) return;
  found.push_back({std::string(variable), "", fmt::format("refuses \"{}\" as {}", value.text, variable),
                   "write one of " + ReplaceAll(choices, " ", ", ")});
}

}  // namespace

std::vector<StartRefusal> FindBitnamiRefusals(const ImageStart& start) {
  std::vector<StartRefusal> found;
  if (start.has_file) return found;
  // The tags from 3.2 to 3.5 were built with both the old script and the new one.
  if (start.releases.AllFrom({2, 0}) && start.releases.AllBefore({3, 2})) CheckPlaintextConsent(start, found);
  if (!start.releases.AllFrom({3, 6})) return found;
  CheckBitnamiMode(start, found);
  CheckBitnamiMechanisms(start, found);
  CheckBitnamiUsers(start, found);
  CheckBitnamiChoice(start, "KAFKA_TLS_TYPE", "JKS PEM", found);
  CheckBitnamiChoice(start, "KAFKA_TLS_CLIENT_AUTH", "none requested required", found);
  if (start.releases.AllBefore({4, 0}))
    CheckBitnamiChoice(start, "KAFKA_ZOOKEEPER_PROTOCOL", "PLAINTEXT SASL SSL SASL_SSL", found);
  return found;
}

}  // namespace kafkalint
