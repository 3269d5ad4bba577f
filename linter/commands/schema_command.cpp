#include <limits>
#include <nlohmann/json.hpp>

#include "kafka/library/client_library.h"
#include "linter/command_line.h"
#include "linter/report/json.h"
#include "rules/rule.h"

// tests/integrations/schema.test.mjs holds this against the reader in project_config.cpp.
namespace kafkalint::schema_command {
namespace {

constexpr std::string_view kVersion = R"([0-9]+\.[0-9]+)";

Json Described(std::string_view description, Json schema) {
  schema["description"] = description;
  return schema;
}

Json Ref(const std::string& name) { return {{"$ref", "#/definitions/" + name}}; }
/// In draft 7, nothing may stand beside a reference.
Json Use(const std::string& name, std::string_view description) {
  return Described(description, {{"allOf", {Ref(name)}}});
}
Json OneOf(const std::vector<std::string>& words) { return {{"enum", words}}; }
Json Table(Json properties) {
  return {{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}};
}
Json ByName(Json entry) { return {{"type", "object"}, {"additionalProperties", std::move(entry)}}; }
Json Text(std::string_view description) { return Described(description, {{"type", "string"}}); }

Json Versions() {
  Json versions;
  for (const std::string_view name : VersionedNames()) versions[std::string(name)] = Ref("version");
  versions["broker"] = Ref("version");
  return Table(std::move(versions));
}

Json Tables(Json properties, const std::vector<std::string>& required) {
  Json table = Table(std::move(properties));
  table["required"] = required;
  return {{"type", "array"}, {"items", std::move(table)}};
}

std::vector<std::string> Roles() { return {"producer", "consumer", "admin", "streams", "topic", "broker"}; }

Json Definitions() {
  Json levels;
  for (const Rule* rule : AllRules()) levels[std::string(rule->id)] = Use("level", rule->summary);
  const Json topic = Table({{"partitions", Ref("count")},
                            {"replication-factor", Ref("count")},
                            {"config", Use("settings", "The topic's own settings.")}});
  const Json group = Table(
      {{"members", Use("count", "Consumers in all: replicas times threads.")},
       {"topics", Use("texts", "Else those that its consumers subscribe to.")},
       {"strategy", Described("Else its consumers' own.", OneOf({"range", "roundrobin", "sticky", "cooperative-sticky",
                                                                 "uniform", "server-range", "kafkajs"}))}});
  const Json application =
      Table({{"workloads", Use("texts", "The Deployments or services that run it.")}, {"replicas", Ref("count")}});
  return {{"count", {{"type", "integer"}, {"minimum", 1}, {"maximum", std::numeric_limits<int>::max()}}},
          {"texts", {{"type", Json::array({"string", "array"})}, {"items", {{"type", "string"}}}}},
          {"version", {{"type", "string"}, {"pattern", "^" + std::string(kVersion)}}},
          {"settings", {{"type", "object"}}},
          {"level", OneOf({"off", "info", "warning", "error"})},
          {"levels", Table(std::move(levels))},
          {"cluster", Table({{"brokers", Ref("count")}, {"config", Use("settings", "The brokers' settings.")}})},
          {"topics", ByName(topic)},
          {"groups", ByName(group)},
          {"applications", ByName(application)}};
}

Json Facts() {
  return {{"cluster", Use("cluster", "The cluster that the clients reach.")},
          {"topics", Use("topics", "By name, in quotes where it has dots.")},
          {"groups", Use("groups", "By id, in quotes where it has dots.")},
          {"applications", Use("applications", "By the folder of their module.")}};
}

Json ClientName() {
  const std::string libraries =
      "java|librdkafka|cppkafka|modern-cpp-kafka|confluent-kafka-python|confluent-kafka-go|kafka-python|aiokafka|"
      "kafka-go|sarama";
  Json client = Text("The library, with or without a version: java-3.9.");
  client["pattern"] = "^(" + libraries + ")($|-" + std::string(kVersion) + ")";
  return client;
}

Json Wrappers() {
  const auto argument = [](std::string_view what) {
    return Described(std::string(what) + R"(: a position or a name, with fields as in "2.Topic", or "=text".)",
                     {{"type", {"string", "integer"}}});
  };
  return Tables({{"library", Text("How its imports start.")},
                 {"call", Text("The function, method or class.")},
                 {"annotation", Text("The annotation or decorator.")},
                 {"role", OneOf({"consumer", "producer"})},
                 {"topic", argument("The topics")},
                 {"group", argument("The group")},
                 {"settings", argument("The map of Kafka's settings")},
                 {"client", ClientName()}},
                {"library", "role"});
}

Json ClientFiles() {
  return Tables({{"files", Use("texts", "Globs from this file's folder.")},
                 {"role", OneOf(Roles())},
                 {"client", ClientName()},
                 {"prefix", Text("What stands before each of Kafka's keys.")}},
                {"files", "role"});
}

Json Resources() {
  const Json path =
      Text("Keys with dots between them. After a leading dot they count from the resource, else from the item.");
  const Json workloads = Table({{"path", path},
                                {"name", path},
                                {"container", path},
                                {"image", path},
                                {"env", path},
                                {"replicas", path},
                                {"max-replicas", path},
                                {"default-replicas", Ref("count")},
                                {"variables", Use("texts", "The variables that the platform sets.")}});
  Json topics = Table({{"path", path},
                       {"name", Use("texts", "The paths of the name's parts, which dots join.")},
                       {"partitions", path},
                       {"replication-factor", path},
                       {"config", path},
                       {"cluster", path},
                       {"default-partitions", Ref("count")},
                       {"default-replication-factor", Ref("count")}});
  topics["required"] = {"name"};
  return Tables({{"group", Text("The part of apiVersion before the slash.")},
                 {"kind", Text("The resource's kind.")},
                 {"workloads", workloads},
                 {"topics", topics}},
                {"group", "kind"});
}

Json PolicyRules() {
  std::vector<std::string> subjects = Roles();
  subjects.emplace_back("connector");
  const Json number = {{"type", "number"}};
  const Json demand = {{"const", true}};
  return Tables({{"id", Text("Names the rule in findings.")},
                 {"applies-to", OneOf(subjects)},
                 {"name", Text("A regular expression (RE2) for the name of the topic, group or application.")},
                 {"setting", Text("Kafka's key. Its effective value is judged.")},
                 {"min", number},
                 {"max", number},
                 {"one-of", {{"type", "array"}, {"minItems", 1}}},
                 {"matches", Text("A regular expression (RE2) for the value.")},
                 {"required", demand},
                 {"forbidden", demand},
                 {"message", Text("Why the team has this rule.")},
                 {"level", Ref("level")},
                 {"profiles", Use("texts", "The profiles or environments in which it holds.")}},
                {"id", "applies-to", "setting"});
}

Json PolicyTable() {
  Json required;
  for (const std::string& role : Roles()) required[role] = Ref("settings");
  return Table({{"topic-name", Text("A regular expression (RE2) for every topic's name.")},
                {"min-replication-factor", Ref("count")},
                {"max-partitions", Ref("count")},
                {"rules", Described("Conditions on one setting each.", PolicyRules())},
                {"require", Described("Settings that each role must have.", Table(std::move(required)))}});
}

Json Schema() {
  Json environment = Facts();
  environment["profiles"] = Use("texts", "Spring profiles; else the environment's own name.");
  Json properties = {
      {"extends", Text("A TOML file that this one is laid over.")},
      {"exclude", Use("texts", "Files to leave out, as in .gitignore.")},
      {"baseline", Described("A file of known findings, which are not reported.", {{"type", "string"}})},
      {"fail-on", Described("The lowest level that fails a run.", OneOf({"error", "warning", "info", "never"}))},
      {"preset", Described("Also run this set of opinions.", OneOf({"production"}))},
      {"versions", Described("Else read from build files and image tags.", Versions())},
      {"rules", Use("levels", "Levels that replace the rules' usual ones.")},
      {"overrides", Described("Levels for some files only. A later table wins.",
                              Tables({{"files", Use("texts", "Patterns as in .gitignore.")}, {"rules", Ref("levels")}},
                                     {"files", "rules"}))},
      {"environments", Described("Facts that hold for some profiles only.", ByName(Table(std::move(environment))))},
      {"clients", Described("Files whose role cannot be told from their name and keys.", ClientFiles())},
      {"wrappers", Described("Libraries from elsewhere that consume or send.", Wrappers())},
      {"resources", Described("Custom resources that hold programs or topics.", Resources())},
      {"policy", Described("A team's own conventions.", PolicyTable())}};
  properties.update(Facts());
  Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "kafkalint.toml"}};
  schema.update(Table(std::move(properties)));
  schema["definitions"] = Definitions();
  return schema;
}

Action Declare(Flags& /*flags*/) {
  return [](Console& console) {
    PrintJson(Schema(), console.out);
    return 0;
  };
}

}  // namespace

extern const Command kCommand = {"schema", "Print the JSON Schema of kafkalint.toml", Declare};

}  // namespace kafkalint::schema_command
