#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <map>

#include "kafka/connect/connector_keys.h"
#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::conflicting_connectors {
namespace {

/// A setting that must be each connector's own, among those that agree on `within`.
struct Exclusive {
  std::optional<Database> database;
  std::string_view key;
  std::string_view within;
  std::string_view outcome;
  std::string_view help;
  bool is_proved = false;
};

constexpr Exclusive kExclusives[] = {
    {Database::kPostgres, "slot.name", "database.hostname database.port",
     "a server gives a replication slot to one reader, so one of them fails",
     "give the connector that is not running yet a slot.name of its own", true},
    {Database::kPostgres, "publication.name", "database.hostname database.port database.dbname",
     "each start replaces its tables, so the other connector misses changes",
     "give each connector a publication.name of its own"},
    {Database::kMySql, "database.server.id", "database.hostname database.port",
     "the server drops one reader whenever the other connects", "give each connector a database.server.id of its own"},
    {{},
     "schema.history.internal.kafka.topic",
     "schema.history.internal.kafka.bootstrap.servers",
     "each may recover the other's schemas after a restart",
     "give the newer connector a history topic of its own, and let it take a new snapshot of the schema"},
    {{},
     "topic.prefix",
     "connector.class",
     "their metrics and their heartbeat topic clash",
     "give the connector that is not running yet a topic.prefix of its own; a change renames its topics"},
};

/// What the connector claims; empty where a part of that is not known.
std::string ClaimOf(const Connector& connector, const Exclusive& exclusive) {
  if (exclusive.key == "publication.name" && !ConnectorValue(connector, "publication.autocreate.mode").Is("filtered"))
    return "";
  std::string claim;
  for (const std::string_view key : Split(exclusive.within, ' ')) {
    const Value value = ConnectorValue(connector, key);
    if (!value.IsKnown()) return "";
    claim += Lower(Trim(value.text)) + "\n";
  }
  const Value value = ConnectorValue(connector, exclusive.key);
  return value.IsKnown() && !value.text.empty() ? claim + value.text : "";
}

/// Files that capture the same tables in different ways are alternatives.
bool AreAlternatives(const Connector& one, const Connector& other) {
  const auto agree = [&](std::string_view key) {
    return ConnectorValue(one, key).text == ConnectorValue(other, key).text;
  };
  return one.name == other.name ||
         (!one.is_applied && std::ranges::all_of(Split("database.hostname database.dbname database.include.list "
                                                       "schema.include.list table.include.list collection.include.list",
                                                       ' '),
                                                 agree));
}

Diagnostic Describe(const Exclusive& exclusive, const Connector& first, const Connector& second) {
  const Value value = ConnectorValue(second, exclusive.key);
  const bool is_default = second.settings.Find(exclusive.key) == nullptr;
  return {.severity = exclusive.is_proved && second.is_applied ? Severity::kError : Severity::kWarning,
          .span = value.span.Or(second.span),
          .subject = fmt::format("{} of {}", exclusive.key, second.name),
          .message = fmt::format(R"(connectors "{}" and "{}" share {} ({}{}): {})", first.name, second.name,
                                 exclusive.key, Display(value), is_default ? ", the default" : "", exclusive.outcome),
          .help = std::string(exclusive.help),
          .related = {{ConnectorValue(first, exclusive.key).span.Or(first.span), "the other connector"}}};
}

void Check(const System& system, Findings& findings) {
  for (const Exclusive& exclusive : kExclusives) {
    std::map<std::pair<std::string_view, std::string>, const Connector*> holders;
    for (const Connector& connector : system.connectors) {
      const std::optional<Database> database = DatabaseOf(connector);
      const std::string claim =
          database && exclusive.database.value_or(*database) == database ? ClaimOf(connector, exclusive) : "";
      if (claim.empty()) continue;
      const Connector& first = *holders.try_emplace({connector.company, claim}, &connector).first->second;
      if (!AreAlternatives(first, connector)) findings.push_back(Describe(exclusive, first, connector));
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "conflicting-connectors",
    .severity = Severity::kError,
    .summary = "Two Debezium connectors share something that must be each one's own.",
    .why = R"(A copied connector often keeps one of these:

- `slot.name` on one PostgreSQL server, even for another database. The default is `debezium`.
- `publication.name` in one database, where `publication.autocreate.mode` is `filtered`.
- `database.server.id` on one MySQL server.
- `schema.history.internal.kafka.topic` or `topic.prefix`.

A shared slot is an error where an operator or Terraform creates both connectors. The rest are warnings.

Connector files of one folder are taken to run together. Two are alternatives where they have the same name, where
their file names tell different stages, or where they capture the same tables.)",
    .exception = R"(ERROR: replication slot "debezium" already exists)",
    .bad = R"(-- connectors.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata: {name: orders}
spec:
  class: io.debezium.connector.postgresql.PostgresConnector
  config: {database.hostname: db, database.user: cdc, plugin.name: pgoutput,
           database.dbname: orders, topic.prefix: orders}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata: {name: customers}
spec:
  class: io.debezium.connector.postgresql.PostgresConnector
  config: {database.hostname: db, database.user: cdc, plugin.name: pgoutput,
           database.dbname: customers, topic.prefix: customers}
)",
    .good = R"(-- connectors.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata: {name: orders}
spec:
  class: io.debezium.connector.postgresql.PostgresConnector
  config: {database.hostname: db, database.user: cdc, plugin.name: pgoutput,
           database.dbname: orders, topic.prefix: orders}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata: {name: customers}
spec:
  class: io.debezium.connector.postgresql.PostgresConnector
  config: {database.hostname: db, database.user: cdc, plugin.name: pgoutput,
           database.dbname: customers, topic.prefix: customers, slot.name: customers}
)",
    .check = Check,
};

}  // namespace kafkalint::conflicting_connectors
