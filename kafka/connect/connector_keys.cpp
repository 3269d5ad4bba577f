#include "kafka/connect/connector_keys.h"

#include <algorithm>
#include <string>

#include "model/text.h"

namespace kafkalint {
namespace {

constexpr ConnectorKey kEveryConnectorsKeys[] = {
#include "kafka/connect/generated/connector.inc"
};
constexpr ConnectorKey kDebeziumsKeys[] = {
#include "kafka/connect/generated/debezium.inc"
};
constexpr ConnectorKey kWorkersKeys[] = {
#include "kafka/connect/generated/worker.inc"
};

bool IsOf(const ConnectorKey& key, std::optional<Database> database) {
  return database && (key.databases >> static_cast<unsigned>(*database) & 1U) != 0;
}

}  // namespace

std::optional<Database> DatabaseOf(const Connector& connector) {
  static constexpr std::string_view kClasses[] = {"postgresql.PostgresConnector", "mysql.MySqlConnector",
                                                  "sqlserver.SqlServerConnector", "mongodb.MongoDbConnector",
                                                  "oracle.OracleConnector"};
  const Setting* type = connector.settings.Find("connector.class");
  const auto* found = std::ranges::find_if(kClasses, [&](std::string_view name) {
    return type != nullptr && Trim(type->value.text) == "io.debezium.connector." + std::string(name);
  });
  return found != std::end(kClasses) ? std::optional(static_cast<Database>(found - std::begin(kClasses)))
                                     : std::nullopt;
}

const ConnectorKey* FindConnectorKey(const Connector& connector, std::string_view key) {
  const auto* common = std::ranges::find(kEveryConnectorsKeys, key, &ConnectorKey::name);
  if (common != std::end(kEveryConnectorsKeys)) return common;
  const std::optional<Database> database = DatabaseOf(connector);
  for (const ConnectorKey& own : std::ranges::equal_range(kDebeziumsKeys, key, {}, &ConnectorKey::name)) {
    if (IsOf(own, database)) return &own;
  }
  return nullptr;
}

std::vector<std::string_view> ConnectorKeys(const Connector* connector) {
  const std::optional<Database> database = connector != nullptr ? DatabaseOf(*connector) : std::nullopt;
  std::vector<std::string_view> names;
  for (const ConnectorKey& key : kEveryConnectorsKeys) names.push_back(key.name);
  for (const ConnectorKey& key : kDebeziumsKeys) {
    if (connector == nullptr || (IsOf(key, database) && !key.is_removed)) names.push_back(key.name);
  }
  return names;
}

std::optional<Value> ConnectorDefault(const Connector& connector, std::string_view key) {
  const ConnectorKey* known = FindConnectorKey(connector, key);
  if (known == nullptr || known->default_text.empty()) return std::nullopt;
  return known->default_text == "?" ? Value::Unknown({Cause::kUnknownDefault, "the connector"})
                                    : Value::Known(std::string(known->default_text));
}

Value ConnectorValue(const Connector& connector, std::string_view key) {
  if (const Setting* setting = connector.settings.Find(key)) return setting->value;
  if (connector.settings.visibility() == Visibility::kOpen) return connector.settings.gap();
  return ConnectorDefault(connector, key).value_or(Value());
}

bool IsWorkerKey(std::string_view key) { return std::ranges::count(kWorkersKeys, key, &ConnectorKey::name) > 0; }

}  // namespace kafkalint
