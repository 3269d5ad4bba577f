#include <array>
#include <nlohmann/json.hpp>

#include "kafka/library/client_library.h"
#include "linter/report/config_view.h"
#include "linter/report/json.h"
#include "linter/report/links.h"
#include "linter/report/unresolved.h"

namespace kafkalint {
namespace {

constexpr std::array kCertainties = {"known", "replaceable", "holes", "unknown"};
constexpr std::array kVisibilities = {"closed", "at-its-word", "open"};
constexpr std::array kUsages = {"used", "unknown", "unused"};

template <typename Enum, typename Names>
const char* NameOf(Enum value, const Names& names) {
  return names.at(static_cast<std::size_t>(value));
}

Json TextOf(const Value& value) { return value.certainty == Certainty::kUnknown ? Json() : Json(Display(value)); }
Json NumberOf(const Value& value) { return value.AsInteger() ? Json(*value.AsInteger()) : Json(); }

template <typename Items, typename Convert>
Json ArrayOf(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

Json TopicRefsJson(const std::vector<TopicRef>& topics) {
  return ArrayOf(topics, [](const TopicRef& topic) {
    return Json{{"name", TextOf(topic.name)}, {"partitions", NumberOf(topic.partitions)}};
  });
}

class ProjectWriter {
 public:
  explicit ProjectWriter(const Project& project) : project_(project) {}

  void AppendTo(Json& json) const {
    const System& system = project_.system;
    for (const Application& application : system.applications) json["applications"].push_back(Of(application));
    for (const Cluster& cluster : system.clusters) json["clusters"].push_back(Of(cluster));
    for (const Topic& topic : system.topics) json["topics"].push_back(Of(topic));
    for (const Group& group : system.groups) json["groups"].push_back(Of(group));
    for (const LinkNote& link : ListLinks(system)) json["links"].push_back(Of(link));
    for (const Unresolved& item : ListUnresolved(system)) {
      json["unresolved"].push_back(
          {{"what", item.what}, {"reason", item.reason}, {"location", Of(item.span)}, {"remedy", item.remedy}});
    }
  }

 private:
  template <typename Items>
  Json Each(const Items& items) const {
    return ArrayOf(items, [this](const auto& item) { return this->Of(item); });
  }

  Json Of(Span span) const { return LocationJson(*project_.workspace, span); }

  Json Of(const Settings& settings) const {
    Json json = Json::object();
    for (const Setting& setting : settings) {
      json[setting.key] = {{"value", setting.value.certainty == Certainty::kUnknown ? Json() : Json(Display(setting))},
                           {"certainty", NameOf(setting.value.certainty, kCertainties)},
                           {"location", Of(setting.value.span.InSource() ? setting.value.span : setting.key_span)},
                           {"via", Each(setting.value.via)},
                           {"overrode", Each(setting.overrode)}};
    }
    return json;
  }

  Json Of(const Effect& effect) const {
    static constexpr std::array kKinds = {"made",      "subscribed", "polled",  "handled", "stored",
                                          "committed", "sent",       "flushed", "closed",  "handed-on"};
    static constexpr std::array kClauses = {"none", "try", "catch", "finally"};
    return {{"effect", NameOf(effect.kind, kKinds)},
            {"location", Of(effect.span)},
            {"thread", Of(effect.context.thread)},
            {"loop", Of(effect.context.loop)},
            {"handler", Of(effect.context.handler)},
            {"clause", NameOf(effect.context.clause, kClauses)},
            {"awaited", effect.awaited}};
  }

  Json Of(const Client& client) const {
    return {{"role", RoleName(client.role)},
            {"name", client.name},
            {"library", LibraryName(client.library)},
            {"maker", client.maker->name},
            {"usage", NameOf(client.usage, kUsages)},
            {"visibility", NameOf(client.settings.visibility(), kVisibilities)},
            {"location", Of(client.span)},
            {"settings", Of(client.settings)},
            {"trace", Each(client.trace)}};
  }

  Json Of(const Listener& listener) const {
    return {{"name", listener.name},
            {"client", listener.client ? Json(*listener.client) : Json()},
            {"group", listener.group ? TextOf(*listener.group) : Json()},
            {"topics", TopicRefsJson(listener.topics)},
            {"pattern", listener.pattern ? TextOf(*listener.pattern) : Json()},
            {"threads", NumberOf(listener.threads)},
            {"location", Of(listener.span)}};
  }

  Json Of(const Topic& topic) const {
    return {{"name", TextOf(topic.name)},
            {"partitions", NumberOf(topic.partitions.value_or(Value()))},
            {"replication_factor", NumberOf(topic.replication_factor.value_or(Value()))},
            {"location", Of(topic.span)},
            {"settings", Of(topic.settings)}};
  }

  Json Of(const Application& application) const {
    return {{"id", application.id},
            {"name", application.name},
            {"folder", project_.workspace->ShownPath(application.folder)},
            {"profiles", application.profiles},
            {"workload", application.workload != nullptr ? Json(application.workload->name) : Json()},
            {"clients", Each(application.clients)},
            {"listeners", Each(application.listeners)},
            {"topics", Each(application.topics)}};
  }

  Json Of(const Broker& broker) const {
    return {{"name", broker.name}, {"location", Of(broker.span)}, {"settings", Of(broker.settings)}};
  }

  Json Of(const Cluster& cluster) const {
    return {{"name", cluster.name},
            {"broker_count", NumberOf(cluster.broker_count)},
            {"location", Of(cluster.span)},
            {"brokers", Each(cluster.brokers)}};
  }

  Json Of(const MemberSet& members) const {
    return {{"replicas", NumberOf(members.replicas.count)},
            {"threads", NumberOf(members.threads)},
            {"topics", TopicRefsJson(members.topics)},
            {"location", Of(members.span)}};
  }

  Json Of(const Group& group) const {
    return {{"id", TextOf(group.id)}, {"profiles", group.profiles}, {"members", Each(group.members)}};
  }

  Json Of(const LinkNote& link) const {
    return {{"what", link.what},     {"linked", link.is_linked},  {"evidence", link.evidence},
            {"reason", link.reason}, {"location", Of(link.span)}, {"target", Of(link.target)}};
  }

  const Project& project_;
};

}  // namespace

void WriteConfigJson(const std::deque<Project>& projects, std::ostream& out) {
  Json json = {{"version", 1}};
  for (const char* list : {"applications", "clusters", "topics", "groups", "links", "unresolved"})
    json[list] = Json::array();
  for (const Project& project : projects) ProjectWriter(project).AppendTo(json);
  PrintJson(json, out);
}

}  // namespace kafkalint
