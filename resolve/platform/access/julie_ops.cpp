#include "resolve/platform/access/julie_ops.h"

#include "resolve/platform/access/principals.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

/// A star at the end makes a prefix.
void ImplyPattern(Principal& principal, std::string_view resource, Value name,
                  std::initializer_list<std::string_view> operations) {
  const bool is_prefix = name.text.size() > 1 && name.text.ends_with('*');
  if (is_prefix) name.text.pop_back();
  Imply(principal, resource, name, is_prefix, operations, principal.span);
}

class JulieProject {
 public:
  JulieProject(const Node& root, const Node& project, std::vector<Principal>& principals)
      : root_(root), project_(project), principals_(principals) {}

  void Read() {
    std::vector<Value> all;
    for (const Node& topic : project_["topics"].children) {
      all.push_back(JulieName(root_, project_, topic));
      AddClients(topic, {all.back()});
    }
    AddClients(project_, all);
    for (const Node& entry : project_["streams"].children) AddStreams(entry);
    const Node& connectors = project_["connectors"];
    for (const Node& entry : (connectors.IsMap() ? connectors["access_control"] : connectors).children)
      AddConnect(entry);
  }

 private:
  Principal& Add(const Node& entry) {
    return principals_.emplace_back(PrincipalNamed(Filled(entry["principal"]), AclTool::kJulieOps));
  }

  void AddClients(const Node& owner, const std::vector<Value>& topics) {
    for (const Node& entry : owner["consumers"].children) {
      Principal& consumer = Add(entry);
      for (const Value& topic : topics) Imply(consumer, "topic", topic, false, {"Describe", "Read"}, consumer.span);
      ImplyPattern(consumer, "group", FilledOr(entry["group"], "*"), {"Read"});
    }
    for (const Node& entry : owner["producers"].children) {
      Principal& producer = Add(entry);
      for (const Value& topic : topics) Imply(producer, "topic", topic, false, {"Describe", "Write"}, producer.span);
      if (entry["transactionId"])
        ImplyPattern(producer, "transactionalId", Filled(entry["transactionId"]), {"Describe", "Write"});
    }
  }

  Principal& AddWithTopics(const Node& entry) {
    Principal& principal = Add(entry);
    for (const Node& topic : entry["topics"]["read"].children)
      ImplyPattern(principal, "topic", Filled(topic), {"Read"});
    for (const Node& topic : entry["topics"]["write"].children)
      ImplyPattern(principal, "topic", Filled(topic), {"Write"});
    return principal;
  }

  void AddStreams(const Node& entry) {
    Principal& streams = AddWithTopics(entry);
    const Value prefix = entry["applicationId"] ? Filled(entry["applicationId"]) : JulieName(root_, project_, Node());
    Imply(streams, "topic", prefix, true, {"All"}, streams.span);
    Imply(streams, "group", prefix, true, {"Read"}, streams.span);
    if (entry["exactlyOnce"].text == "true")
      Imply(streams, "transactionalId", prefix, true, {"Describe", "Write"}, streams.span);
  }

  void AddConnect(const Node& entry) {
    Principal& connect = AddWithTopics(entry);
    for (const auto& [key, usual] :
         {std::pair("status_topic", "connect-status"), std::pair("offset_topic", "connect-offsets"),
          std::pair("configs_topic", "connect-configs")})
      Imply(connect, "topic", FilledOr(entry[key], usual), false, {"Read", "Write"}, connect.span);
    Imply(connect, "group", FilledOr(entry["group"], "connect-cluster"), false, {"Read"}, connect.span);
    // JulieOps does this unless its own settings say otherwise.
    Imply(connect, "cluster", Value::Known("kafka-cluster"), false, {"Create"}, connect.span);
  }

  const Node& root_;
  const Node& project_;
  std::vector<Principal>& principals_;
};

}  // namespace

Value JulieName(const Node& root, const Node& project, const Node& topic) {
  Value name = Filled(root["context"]);
  const auto append = [&](const Node& word) {
    if (word) name = Concatenate(Concatenate(name, Value::Known("."), {}), Filled(word), topic["name"].span);
  };
  for (const Node& entry : root.children) {
    if (entry.IsScalar() && entry.key != "context") append(entry);
  }
  append(project["name"]);
  append(topic["name"]);
  append(topic["dataType"]);
  name.via.clear();
  return name;
}

std::vector<Principal> ReadJuliePrincipals(const Node& root) {
  std::vector<Principal> principals;
  if (!root["context"].IsScalar()) return principals;
  for (const Node& project : root["projects"].children) JulieProject(root, project, principals).Read();
  return principals;
}

}  // namespace kafkalint
