#include "linter/tables/tables.h"

namespace kafkalint {
namespace {

std::optional<std::int64_t> ReadDefault(const TableReader& reader, const Node& node) {
  std::optional<Value> count;
  reader.ReadCount(node, count);
  return count ? count->AsInteger() : std::nullopt;
}

std::string PathIn(const TableReader& reader, const Node& table) {
  const std::string path = table["path"] ? reader.Text(table["path"]).text : ".spec";
  return path.starts_with('.') ? path : "." + path;
}

ResourceShape::Workloads ReadWorkloadShape(const TableReader& reader, const Node& table) {
  reader.Allow(table, {"path", "name", "container", "image", "env", "replicas", "max-replicas", "default-replicas",
                       "variables"});
  ResourceShape::Workloads shape = {.path = PathIn(reader, table),
                                    .name = reader.TextIfGiven(table["name"]),
                                    .container = reader.TextIfGiven(table["container"]),
                                    .image = reader.TextIfGiven(table["image"]),
                                    .env = reader.TextIfGiven(table["env"]),
                                    .replicas = reader.TextIfGiven(table["replicas"]),
                                    .max_replicas = reader.TextIfGiven(table["max-replicas"]),
                                    .default_replicas = ReadDefault(reader, table["default-replicas"])};
  for (const Value& name : reader.Texts(table["variables"])) shape.variables.push_back(name.text);
  return shape;
}

ResourceShape::Topics ReadTopicShape(const TableReader& reader, const Node& table) {
  reader.Allow(table, {"path", "name", "partitions", "replication-factor", "config", "cluster", "default-partitions",
                       "default-replication-factor"});
  ResourceShape::Topics shape = {
      .path = PathIn(reader, table),
      .partitions = reader.TextIfGiven(table["partitions"]),
      .replication_factor = reader.TextIfGiven(table["replication-factor"]),
      .config = reader.TextIfGiven(table["config"]),
      .cluster = reader.TextIfGiven(table["cluster"]),
      .default_partitions = ReadDefault(reader, table["default-partitions"]),
      .default_replication_factor = ReadDefault(reader, table["default-replication-factor"])};
  for (const Value& part : reader.Texts(table["name"])) shape.name.push_back(part.text);
  if (shape.name.empty()) reader.Refuse(table.key_span, R"(say with "name" where a topic's name is)");
  return shape;
}

}  // namespace

ResourceShape ReadResourceShape(const TableReader& reader, const Node& table) {
  reader.Allow(table, {"group", "kind", "workloads", "topics"});
  if (!table["group"] || !table["kind"] || (!table["workloads"] && !table["topics"]))
    reader.Refuse(table.span, R"([[resources]] needs "group", "kind", and "workloads" or "topics")");
  ResourceShape shape = {.group = reader.Text(table["group"]).text, .kind = reader.Text(table["kind"]).text};
  if (shape.group.empty() || shape.group.find('/') != std::string::npos)
    reader.Refuse(table["group"].span,
                  R"(give the part of apiVersion before the slash, such as "platform.example.com")");
  if (table["workloads"]) shape.workloads = ReadWorkloadShape(reader, table["workloads"]);
  if (table["topics"]) shape.topics = ReadTopicShape(reader, table["topics"]);
  return shape;
}

}  // namespace kafkalint
