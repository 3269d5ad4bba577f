#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/infrastructure.h"

// The keys of Connect, and of Debezium's common connectors. scripts/refresh-catalog generates the tables.
namespace kafkalint {

enum class Database : std::uint8_t { kPostgres, kMySql, kSqlServer, kMongoDb, kOracle };

/// Absent for a class that is none of those Debezium connectors.
std::optional<Database> DatabaseOf(const Connector& connector);

struct ConnectorKey {
  std::string_view name;
  /// "?" where the releases differ.
  std::string_view default_text;
  /// All that any release takes, with spaces between them. Empty where any text will do.
  std::string_view words;
  /// A bit for each Database.
  std::uint8_t databases = 0;
  /// Debezium 2.0 and later do not have it.
  bool is_removed = false;
};

/// Among the keys that every connector has, and those of its class.
const ConnectorKey* FindConnectorKey(const Connector& connector, std::string_view key);
/// Without a connector, those of any class.
std::vector<std::string_view> ConnectorKeys(const Connector* connector = nullptr);
/// Absent for a key without a default, or that is not known.
std::optional<Value> ConnectorDefault(const Connector& connector, std::string_view key);
/// What is written, else the default. Unknown where there is neither.
Value ConnectorValue(const Connector& connector, std::string_view key);

/// Whether a worker reads the key itself, besides passing it to its own clients.
bool IsWorkerKey(std::string_view key);

}  // namespace kafkalint
