#include "resolve/platform/containers/image_variables.h"

#include <algorithm>
#include <array>
#include <utility>

#include "kafka/broker/address.h"
#include "model/text.h"

namespace kafkalint {
namespace {

using NamePair = std::pair<std::string_view, std::string_view>;

/// Apache's and Confluent's scripts write every other `KAFKA_` variable.
constexpr auto kNeverWritten = std::to_array<std::string_view>(
    {"KAFKA_VERSION", "KAFKA_HEAP_OPTS", "KAFKA_LOG4J_OPTS", "KAFKA_OPTS", "KAFKA_JMX_OPTS",
     "KAFKA_JVM_PERFORMANCE_OPTS", "KAFKA_GC_LOG_OPTS", "KAFKA_LOG4J_ROOT_LOGLEVEL", "KAFKA_LOG4J_LOGGERS",
     "KAFKA_TOOLS_LOG4J_LOGLEVEL", "KAFKA_JMX_HOSTNAME"});

/// After "KAFKA_".
constexpr auto kScriptPrefixes =
    std::to_array<std::string_view>({"JMX_", "LOG4J", "TOOLS_", "KRAFT_", "CREATE_TOPICS", "REST_",
                                     "ZOOKEEPER_CLIENT_CNXN", "HEAP_", "GC_", "JVM_", "CUB_", "DATA_DIRS"});
constexpr auto kScriptEndings = std::to_array<std::string_view>(
    {"OPTS", "_CREDENTIALS", "_FILENAME", "_COMMAND", "CLUSTER_ID", "_HOME", "_DEBUG", "KAFKA_VERSION", "KAFKA_PORT"});

constexpr auto kConfluentLocalDefaults = std::to_array<NamePair>(
    {{"KAFKA_PROCESS_ROLES", "broker,controller"},
     {"KAFKA_NODE_ID", "1"},
     {"KAFKA_CONTROLLER_QUORUM_VOTERS", "1@localhost:29093"},
     {"KAFKA_CONTROLLER_LISTENER_NAMES", "CONTROLLER"},
     {"KAFKA_INTER_BROKER_LISTENER_NAME", "PLAINTEXT"},
     {"KAFKA_LISTENER_SECURITY_PROTOCOL_MAP", "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,PLAINTEXT_HOST:PLAINTEXT"},
     {"KAFKA_LISTENERS", "PLAINTEXT://localhost:29092,CONTROLLER://localhost:29093,PLAINTEXT_HOST://0.0.0.0:9092"},
     {"KAFKA_ADVERTISED_LISTENERS", "PLAINTEXT://localhost:29092,PLAINTEXT_HOST://localhost:9092"},
     {"KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR", "1"},
     {"KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR", "1"},
     {"KAFKA_TRANSACTION_STATE_LOG_MIN_ISR", "1"},
     {"KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS", "0"}});

/// Bitnami also takes these without its `CFG_`.
constexpr std::string_view kBitnamiAliases =
    " ADVERTISED_LISTENERS AUTO_CREATE_TOPICS_ENABLE BROKER_ID CONTROLLER_QUORUM_VOTERS DEFAULT_REPLICATION_FACTOR"
    " DELETE_TOPIC_ENABLE INTER_BROKER_LISTENER_NAME LISTENERS LISTENER_SECURITY_PROTOCOL_MAP LOG_DIRS"
    " LOG_FLUSH_INTERVAL_MESSAGES LOG_FLUSH_INTERVAL_MS LOG_MESSAGE_FORMAT_VERSION LOG_RETENTION_BYTES"
    " LOG_RETENTION_CHECK_INTERVALS_MS LOG_RETENTION_HOURS LOG_SEGMENT_BYTES MESSAGE_MAX_BYTES NODE_ID NUM_IO_THREADS"
    " NUM_NETWORK_THREADS NUM_PARTITIONS NUM_RECOVERY_THREADS_PER_DATA_DIR OFFSETS_TOPIC_REPLICATION_FACTOR"
    " PROCESS_ROLES SOCKET_RECEIVE_BUFFER_BYTES SOCKET_REQUEST_MAX_BYTES SOCKET_SEND_BUFFER_BYTES"
    " SSL_ENDPOINT_IDENTIFICATION_ALGORITHM TRANSACTION_STATE_LOG_MIN_ISR TRANSACTION_STATE_LOG_REPLICATION_FACTOR"
    " ZOOKEEPER_CONNECT ZOOKEEPER_CONNECTION_TIMEOUT_MS ";
/// And these under other names, which the aliases above outrank.
constexpr auto kBitnamiOldNames =
    std::to_array<NamePair>({{"KAFKA_LOGS_DIRS", "KAFKA_CFG_LOG_DIRS"},
                             {"KAFKA_SEGMENT_BYTES", "KAFKA_CFG_LOG_SEGMENT_BYTES"},
                             {"KAFKA_MAX_MESSAGE_BYTES", "KAFKA_CFG_MESSAGE_MAX_BYTES"},
                             {"KAFKA_ZOOKEEPER_CONNECT_TIMEOUT_MS", "KAFKA_CFG_ZOOKEEPER_CONNECTION_TIMEOUT_MS"},
                             {"KAFKA_BROKER_USER", "KAFKA_CLIENT_USERS"},
                             {"KAFKA_BROKER_PASSWORD", "KAFKA_CLIENT_PASSWORDS"}});
/// The output of the first becomes the second.
constexpr auto kBitnamiCommands =
    std::to_array<NamePair>({{"KAFKA_NODE_ID_COMMAND", "KAFKA_CFG_NODE_ID"},
                             {"KAFKA_BROKER_ID_COMMAND", "KAFKA_CFG_BROKER_ID"},
                             {"BROKER_ID_COMMAND", "KAFKA_CFG_BROKER_ID"},
                             {"KAFKA_CONTROLLER_QUORUM_VOTERS_COMMAND", "KAFKA_CFG_CONTROLLER_QUORUM_VOTERS"}});

bool IsGiven(const Settings& variables, std::string_view name) {
  const Setting* variable = variables.Find(name);
  return variable != nullptr && !variable->value.Is("");
}

void Supply(Settings& variables, std::string_view name, Value value) {
  variables.Remove(name);
  variables.Set({.key = std::string(name), .value = std::move(value), .route = Route::kImplied});
}

/// As `${NAME:-value}`.
void SupplyDefault(Settings& variables, std::string_view name, Value value) {
  const bool may_be_given = variables.Find(name) == nullptr && variables.visibility() == Visibility::kOpen;
  if (!may_be_given && !IsGiven(variables, name)) Supply(variables, name, std::move(value));
}

Value CommandOutput() { return Value::Unknown({Cause::kSuppliedBy, "a command"}); }

/// Apache's and Confluent's scripts bind each advertised listener on all interfaces.
void SupplyListeners(Settings& variables) {
  const Setting* roles = variables.Find("KAFKA_PROCESS_ROLES");
  if (!IsGiven(variables, "KAFKA_ADVERTISED_LISTENERS") || (roles != nullptr && roles->value.Is("controller"))) return;
  const Value advertised = variables.Find("KAFKA_ADVERTISED_LISTENERS")->value;
  std::vector<std::string> entries;
  for (const Address& address : ParseAddresses(advertised)) {
    if (address.port) entries.push_back(address.listener + "://0.0.0.0:" + std::to_string(*address.port));
  }
  SupplyDefault(variables, "KAFKA_LISTENERS",
                entries.size() == advertised.AsList().size()
                    ? Value::Known(Join(entries, ","), advertised.span)
                    : Value::Unknown({Cause::kSuppliedBy, "advertised.listeners"}));
}

void ApplyBitnamiAliases(const Image& image, Settings& variables) {
  const Settings given = variables;
  const auto copy = [&](Setting variable, std::string_view name) {
    variable.key = name;
    variables.Set(std::move(variable));
  };
  for (const auto& [old, name] : kBitnamiOldNames) {
    if (const Setting* variable = given.Find(old)) copy(*variable, name);
  }
  for (const Setting& variable : given) {
    const std::optional<std::string> name = BitnamiAliasOf(image, variable.key);
    if (name && name->ends_with(std::string_view(variable.key).substr(5))) copy(variable, *name);
  }
  for (const auto& [command, name] : kBitnamiCommands) {
    if (IsGiven(given, command)) Supply(variables, name, CommandOutput());
  }
}

void RunWurstmeisterCommands(Settings& variables) {
  for (Setting& variable : variables) {
    for (const std::string_view command : {"_{HOSTNAME_COMMAND}", "_{PORT_COMMAND}"}) {
      if (!Contains(variable.value.text, command)) continue;
      variable.value.text = ReplaceAll(variable.value.text, command, std::string(1, kHole));
      variable.value.certainty = Certainty::kHoles;
      variable.value.cause = CommandOutput().cause;
    }
  }
  if (IsGiven(variables, "BROKER_ID_COMMAND")) SupplyDefault(variables, "KAFKA_BROKER_ID", CommandOutput());
  if (IsGiven(variables, "RACK_COMMAND")) SupplyDefault(variables, "KAFKA_BROKER_RACK", CommandOutput());
}

/// Its script takes the node's id and its ZooKeeper from variables without a prefix, whatever those with one say.
void ApplyDebeziumNames(Settings& variables) {
  const Value own = Value::Unknown({Cause::kChangedBy, "the image"});
  for (const std::string_view name : {"KAFKA_NODE_ID", "KAFKA_BROKER_ID"}) Supply(variables, name, own);
  for (const std::string_view name : {"KAFKA_ADVERTISED_HOST_NAME", "KAFKA_ADVERTISED_PORT", "KAFKA_HOST_NAME"})
    variables.Remove(name);
  variables.Remove("KAFKA_ZOOKEEPER_CONNECT");
  if (IsGiven(variables, "ZOOKEEPER_CONNECT") && variables.Find("CLUSTER_ID") == nullptr)
    Supply(variables, "KAFKA_ZOOKEEPER_CONNECT", variables.Find("ZOOKEEPER_CONNECT")->value);
  const Setting* role = variables.Find("NODE_ROLE");
  if (role != nullptr && role->value.Is("controller")) SupplyDefault(variables, "KAFKA_PROCESS_ROLES", role->value);
}

}  // namespace

Settings WithScriptChanges(const Image& image, Settings variables) {
  if (image.family == ImageFamily::kConfluentLocal) {
    for (const auto& [name, text] : kConfluentLocalDefaults)
      SupplyDefault(variables, name, Value::Known(std::string(text)));
  }
  if (image.family == ImageFamily::kApache || image.family == ImageFamily::kConfluent) SupplyListeners(variables);
  if (image.family == ImageFamily::kBitnami) ApplyBitnamiAliases(image, variables);
  // Many images of other owners are copies of wurstmeister's.
  if (image.family == ImageFamily::kWurstmeister || image.family == ImageFamily::kOther)
    RunWurstmeisterCommands(variables);
  if (image.family == ImageFamily::kDebezium) ApplyDebeziumNames(variables);
  return variables;
}

std::optional<std::string> BrokerKeyOf(const Image& image, std::string_view variable) {
  const bool has_cfg = variable.starts_with("KAFKA_CFG_");
  if (has_cfg && (image.family == ImageFamily::kBitnami || image.family == ImageFamily::kOther))
    return KeyOfVariable(image.family, variable.substr(10));
  if (!variable.starts_with("KAFKA_") || image.family == ImageFamily::kBitnami) return std::nullopt;
  // The first of Apache's images misspells this name in its list.
  const bool is_missed = variable == "KAFKA_HEAP_OPTS" && image.releases.AllBefore({3, 7, 1});
  if (!is_missed && std::ranges::find(kNeverWritten, variable) != kNeverWritten.end()) return std::nullopt;
  const bool drops_every_prefix = image.family == ImageFamily::kApache && image.releases.AllBefore({4, 0});
  return KeyOfVariable(image.family,
                       drops_every_prefix ? ReplaceAll(variable, "KAFKA_", "") : std::string(variable.substr(6)));
}

bool IsForScripts(std::string_view variable) {
  const auto starts = [variable](std::string_view prefix) { return variable.substr(6).starts_with(prefix); };
  return std::ranges::any_of(kScriptPrefixes, starts) ||
         std::ranges::any_of(kScriptEndings, [variable](std::string_view end) { return variable.ends_with(end); });
}

std::optional<std::string> BitnamiAliasOf(const Image& image, std::string_view variable) {
  const auto old = std::ranges::find(kBitnamiOldNames, variable, &NamePair::first);
  if (old != kBitnamiOldNames.end()) return std::string(old->second);
  if (!variable.starts_with("KAFKA_")) return std::nullopt;
  const std::string name(variable.substr(6));
  const bool is_dynamic = name == "CONTROLLER_QUORUM_BOOTSTRAP_SERVERS" && !image.releases.AllBefore({4, 0});
  return is_dynamic || Contains(kBitnamiAliases, " " + name + " ") ? std::optional("KAFKA_CFG_" + name) : std::nullopt;
}

std::string KeyOfVariable(ImageFamily family, std::string_view name) {
  std::string dotted = ReplaceAll(Lower(name), "_", ".");
  if (family == ImageFamily::kWurstmeister || family == ImageFamily::kDebezium ||
      family == ImageFamily::kDebeziumConnect)
    return dotted;
  if (family != ImageFamily::kBitnami) return ReplaceAll(ReplaceAll(dotted, "...", "-"), "..", "_");
  if (name == "ZOOKEEPER_CLIENTCNXNSOCKET") return "zookeeper.clientCnxnSocket";
  return ReplaceAll(ReplaceAll(dotted, "sasl.ssl", "sasl_ssl"), "sasl.plaintext", "sasl_plaintext");
}

}  // namespace kafkalint
