#include "kafka/broker/start_refusals.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <initializer_list>

#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::string_view kRolesVariable = "KAFKA_PROCESS_ROLES";
constexpr std::string_view kZooKeeperVariable = "KAFKA_ZOOKEEPER_CONNECT";
constexpr std::string_view kAdvertisedVariable = "KAFKA_ADVERTISED_LISTENERS";
constexpr std::string_view kClusterIdVariable = "CLUSTER_ID";

/// 16 bytes in URL-safe base64, with or without padding.
bool IsKafkaUuid(std::string_view text) {
  if (text.ends_with("==")) text.remove_suffix(2);
  const auto is_digit = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '_'; };
  return text.size() == 22 && std::ranges::all_of(text, is_digit);
}

/// The checks of each script, in its order.
class ScriptChecks {
 public:
  explicit ScriptChecks(const ImageStart& start) : start_(start) {}

  std::vector<StartRefusal> Take() { return std::move(found_); }

  void Apache() {
    if (!start_.has_file && start_.Has(kZooKeeperVariable) && start_.Lacks(kRolesVariable)) {
      found_.push_back(
          {std::string(kRolesVariable), kZooKeeperVariable, "has no ZooKeeper mode",
           "set KAFKA_PROCESS_ROLES with the other KRaft settings, or use an image that runs with ZooKeeper", true});
    }
    Controller();
    Security();
    Formatting();
  }

  void Confluent() {
    Mode();
    Controller();
    // From Confluent Platform 8.1 on the image itself sets these two, to nothing, and that passes the check.
    if (!AcceptsEmpty()) {
      if (start_.Has(kRolesVariable) && !start_.releases.AllBefore({3, 4})) ClusterId();
      const Value roles = start_.Get(kRolesVariable);
      if (start_.Lacks(kRolesVariable) || (roles.IsKnown() && !roles.Is("controller")))
        Require({kAdvertisedVariable}, "KAFKA_LISTENERS", "on a broker");
    }
    for (const std::string_view old : {"KAFKA_ADVERTISED_PORT", "KAFKA_ADVERTISED_HOST", "KAFKA_HOST", "KAFKA_PORT"}) {
      if (!start_.Has(old)) continue;
      const bool is_link = start_.variables.Find(old)->route == Route::kImplied;
      found_.push_back(
          {std::string(old), "",
           fmt::format("refuses {}{}", old, is_link ? ", which Kubernetes sets for the Service named kafka" : ""),
           is_link ? "set enableServiceLinks to false in the pod's spec"
                   : "remove it, and give the host and the port in KAFKA_ADVERTISED_LISTENERS"});
    }
    Security();
    Formatting();
  }

  void Wurstmeister() {
    // Some tags of older releases were built before the script had these checks.
    if (!start_.releases.AllFrom({2, 0})) return;
    if (start_.Lacks(kZooKeeperVariable)) {
      found_.push_back({std::string(kZooKeeperVariable), kRolesVariable, "needs KAFKA_ZOOKEEPER_CONNECT",
                        "set it, or use an image that has KRaft mode", true});
    }
    if (!start_.Lacks("KAFKA_ADVERTISED_HOST_NAME")) return;
    if (start_.Has(kAdvertisedVariable)) {
      Require({"KAFKA_LISTENERS"}, kAdvertisedVariable, "beside KAFKA_ADVERTISED_LISTENERS");
    } else if (start_.Lacks("HOSTNAME_COMMAND")) {
      Require({"KAFKA_LISTENERS"}, "", "unless KAFKA_ADVERTISED_HOST_NAME or HOSTNAME_COMMAND is set");
    }
  }

  void ConfluentConnect() {
    Require({"CONNECT_BOOTSTRAP_SERVERS", "CONNECT_GROUP_ID", "CONNECT_CONFIG_STORAGE_TOPIC",
             "CONNECT_OFFSET_STORAGE_TOPIC", "CONNECT_STATUS_STORAGE_TOPIC", "CONNECT_KEY_CONVERTER",
             "CONNECT_VALUE_CONVERTER", "CONNECT_REST_ADVERTISED_HOST_NAME"},
            "", "on every worker");
    for (const std::string_view converter : {"CONNECT_KEY_CONVERTER", "CONNECT_VALUE_CONVERTER"}) {
      if (start_.Get(converter).Is("io.confluent.connect.avro.AvroConverter"))
        Require({fmt::format("{}_SCHEMA_REGISTRY_URL", converter)}, converter, "for the Avro converter");
    }
  }

  void DebeziumConnect() {
    Require({"CONFIG_STORAGE_TOPIC", "OFFSET_STORAGE_TOPIC"}, "CONNECT_CONFIG_STORAGE_TOPIC",
            "without the prefix CONNECT_");
  }

 private:
  /// Confluent's newer tool asks only whether a variable exists.
  bool AcceptsEmpty() const {
    const bool is_confluent =
        start_.family == ImageFamily::kConfluent || start_.family == ImageFamily::kConfluentConnect;
    return start_.family == ImageFamily::kConfluentLocal || (is_confluent && !start_.releases.AllBefore({4, 1}));
  }

  /// One refusal for all of them that are missing.
  bool Require(std::initializer_list<std::string_view> variables, std::string_view cause, std::string_view when) {
    std::vector<std::string> missing;
    for (const std::string_view variable : variables) {
      if (AcceptsEmpty() ? start_.Omits(variable) : start_.Lacks(variable)) missing.emplace_back(variable);
    }
    if (missing.empty()) return false;
    const std::string names = Join(missing, ", ");
    found_.push_back({missing[0], cause, fmt::format("needs {} {}", names, when), "set " + names});
    return true;
  }

  void Mode() {
    if (start_.releases.AllFrom({4, 0})) {
      if (!start_.Lacks(kRolesVariable)) return;
      found_.push_back({std::string(kRolesVariable), kZooKeeperVariable,
                        "needs KAFKA_PROCESS_ROLES, as Confluent Platform has no ZooKeeper mode from 8.0 on",
                        "pin a tag of 7.9 or older to stay with ZooKeeper, or set the node up for KRaft", true});
    } else if (start_.Lacks(kZooKeeperVariable) &&
               (start_.releases.AllBefore({3, 4}) || start_.Lacks(kRolesVariable))) {
      const bool wants_kraft = start_.Has(kRolesVariable);
      found_.push_back({std::string(kZooKeeperVariable), kRolesVariable,
                        wants_kraft ? "needs KAFKA_ZOOKEEPER_CONNECT, as its script has KRaft mode only from 7.4 on"
                                    : "needs KAFKA_ZOOKEEPER_CONNECT where KAFKA_PROCESS_ROLES is not set",
                        wants_kraft ? "use a tag of 7.4 or later" : "set one of the two", !wants_kraft});
    }
  }

  void Controller() {
    if (!start_.Get(kRolesVariable).Is("controller") || !start_.Has(kAdvertisedVariable) ||
        start_.releases.AllBefore({3, 4}) || !start_.Get(kAdvertisedVariable).span.InSource())
      return;
    found_.push_back({std::string(kAdvertisedVariable), kRolesVariable,
                      "refuses KAFKA_ADVERTISED_LISTENERS on a node that is only a controller",
                      "remove it, and name the host in KAFKA_LISTENERS", true});
  }

  void ClusterId() {
    if (!Require({kClusterIdVariable}, kRolesVariable, "in KRaft mode")) return;
    found_.back().remedy = start_.Has("KAFKA_CLUSTER_ID")
                               ? "rename KAFKA_CLUSTER_ID to CLUSTER_ID"
                               : "set it on all nodes to one id from `kafka-storage random-uuid`, or to the id that "
                                 "the cluster has already";
  }

  /// The scripts look at the names of the listeners, and not at their protocols.
  void Security() {
    constexpr std::string_view kMap = "KAFKA_LISTENER_SECURITY_PROTOCOL_MAP";
    constexpr std::string_view kClientAuth = "KAFKA_SSL_CLIENT_AUTH";
    const std::string advertised = start_.Get(kAdvertisedVariable).text;
    const std::string map = start_.Get(kMap).text;
    const bool by_name = Contains(advertised, "SSL://");
    const bool by_controller = start_.name == "cp-server" && start_.releases.AllFrom({4, 0}) &&
                               (Contains(map, "CONTROLLER:SSL") || Contains(map, "CONTROLLER:SASL_SSL"));
    if (by_name || by_controller) {
      Require({"KAFKA_SSL_KEYSTORE_FILENAME", "KAFKA_SSL_KEY_CREDENTIALS", "KAFKA_SSL_KEYSTORE_CREDENTIALS"},
              by_name ? kAdvertisedVariable : kMap,
              by_name ? "where a listener's name ends in SSL" : "where the controller listener has TLS");
      const std::string client_auth = start_.Get(kClientAuth).text;
      if (Contains(client_auth, "required") || Contains(client_auth, "requested")) {
        Require({"KAFKA_SSL_TRUSTSTORE_FILENAME", "KAFKA_SSL_TRUSTSTORE_CREDENTIALS"}, kClientAuth,
                "where clients show a certificate");
      }
    }
    const std::size_t sasl = advertised.find("SASL_");
    if (sasl != std::string::npos && advertised.find("://", sasl) != std::string::npos &&
        Require({"KAFKA_OPTS"}, kAdvertisedVariable, "where a listener's name has SASL_ in it"))
      found_.back().remedy =
          "set KAFKA_OPTS to -Djava.security.auth.login.config=FILE; any JVM option passes the check";
  }

  /// What `kafka-storage format` refuses, as the scripts call it.
  void Formatting() {
    constexpr std::string_view kDynamic = "KAFKA_CONTROLLER_QUORUM_BOOTSTRAP_SERVERS";
    const Value id = start_.Get(kClusterIdVariable);
    if (start_.Has(kRolesVariable) && start_.releases.AllFrom({3, 4}) && start_.releases.AllBefore({3, 7}) &&
        start_.Has(kClusterIdVariable) && id.IsKnown() && !IsKafkaUuid(Trim(id.text))) {
      found_.push_back({std::string(kClusterIdVariable), "", "refuses a CLUSTER_ID that is not 16 bytes in base64",
                        "set it on all nodes to one id from `kafka-storage random-uuid`"});
    }
    if (!start_.has_file && start_.releases.AllFrom({3, 9}) &&
        Contains(start_.Get(kRolesVariable).text, "controller") && start_.Has(kDynamic) &&
        start_.Lacks("KAFKA_CONTROLLER_QUORUM_VOTERS")) {
      found_.push_back({"KAFKA_CONTROLLER_QUORUM_VOTERS", kDynamic,
                        "cannot format the storage of a controller for a dynamic quorum",
                        "list the controllers in KAFKA_CONTROLLER_QUORUM_VOTERS instead, as id@host:port"});
    }
  }

  const ImageStart& start_;
  std::vector<StartRefusal> found_;
};

}  // namespace

std::vector<StartRefusal> FindStartRefusals(const ImageStart& start) {
  if (start.family == ImageFamily::kBitnami) return FindBitnamiRefusals(start);
  ScriptChecks checks(start);
  if (start.family == ImageFamily::kApache) checks.Apache();
  if (start.family == ImageFamily::kConfluent || start.family == ImageFamily::kConfluentLocal) checks.Confluent();
  if (start.family == ImageFamily::kWurstmeister) checks.Wurstmeister();
  if (start.family == ImageFamily::kConfluentConnect) checks.ConfluentConnect();
  if (start.family == ImageFamily::kDebeziumConnect) checks.DebeziumConnect();
  return checks.Take();
}

}  // namespace kafkalint
