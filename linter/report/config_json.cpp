#include <array>
#include <nlohmann/json.hpp>

#include "kafka/library/client_library.h"
#include "linter/report/cause_wording.h"
#include "linter/report/config_view.h"
#include "linter/report/error_handling_view.h"
#include "linter/report/guarantee_wording.h"
#include "linter/report/json.h"
#include "linter/report/links.h"
#include "linter/report/shown_workload.h"
#include "linter/report/unresolved.h"
#include "model/text.h"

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
Json CauseOf(const Value& value) {
  return value.IsKnown() || value.cause.empty() ? Json() : Json(Explain(value.cause));
}
Json VisibilityOf(const Settings& settings) { return NameOf(settings.visibility(), kVisibilities); }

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

Json WiringJson(const std::optional<Wiring>& wiring) {
  if (!wiring) return {};
  const auto port_json = [](Wiring::Port port) { return Json{{"published", port.published}, {"target", port.target}}; };
  return {{"hosts", wiring->hosts},
          {"networks", wiring->networks},
          {"ports", ArrayOf(wiring->ports, port_json)},
          {"isolated", wiring->isolated}};
}

const char* ClauseName(const Frame* clause) {
  if (clause == nullptr) return "none";
  return clause->kind == Frame::Kind::kTry ? "try" : clause->kind == Frame::Kind::kCatch ? "catch" : "finally";
}

/// It has a key only for what is not left to the framework's default.
Json ContainerJson(const Listener& listener) {
  if (!listener.container) return {};
  Json json = Json::object();
  if (listener.container->ack_mode) json["ack_mode"] = TextOf(*listener.container->ack_mode);
  if (const std::optional<Value>& batch = listener.container->batch)
    json["batch"] = batch->AsBool() ? Json(*batch->AsBool()) : Json();
  if (listener.client_id_prefix) json["client_id_prefix"] = TextOf(*listener.client_id_prefix);
  return json;
}

class ProjectWriter {
 public:
  explicit ProjectWriter(const Project& project) : project_(project) {}

  void AppendTo(Json& json, const Selection& shown) const {
    const System& system = project_.system;
    const auto append = [&](const char* list, const auto& parts) {
      for (const auto& part : parts) {
        if (shown.Has(part)) json[list].push_back(Of(part));
      }
    };
    append("applications", system.applications);
    append("clusters", system.clusters);
    append("topics", system.topics);
    append("groups", system.groups);
    const Secrets secrets(project_);
    for (const Workload& workload : system.workloads) {
      if (shown.Has(workload)) json["workloads"].push_back(Of(WithoutSecrets(workload, secrets)));
    }
    for (const LinkNote& link : ListLinks(system)) {
      if (shown.HasPlace(link.span)) json["links"].push_back(Of(link));
    }
    for (const Unresolved& item : ListUnresolved(system)) {
      if (!shown.HasPlace(item.span)) continue;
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
                           {"cause", CauseOf(setting.value)},
                           {"implied", setting.route == Route::kImplied},
                           {"location", Of(setting.value.span.InSource() ? setting.value.span : setting.key_span)},
                           {"via", Each(setting.value.via)},
                           {"overrode", Each(setting.overrode)}};
    }
    return json;
  }

  Json Of(const Effect& effect) const {
    static constexpr std::array kKinds = {"made",     "subscribed", "polled",   "handled",   "stored",   "committed",
                                          "sent",     "flushed",    "closed",   "handed-on", "sought",   "paused",
                                          "asked",    "queued",     "gathered", "kept",      "enlisted", "errors-read",
                                          "begun",    "joined",     "dropped",  "slept",     "waited",   "blocked",
                                          "lingered", "forgiven",   "given-up", "stopped",   "ended"};
    static_assert(kKinds.size() == static_cast<std::size_t>(Effect::Kind::kEnded) + 1);
    const Frame* clause = effect.clause();
    return {{"effect", NameOf(effect.kind, kKinds)},
            {"location", Of(effect.span)},
            {"thread", Of(effect.thread())},
            {"loop", Of(effect.loop())},
            {"handler", Of(clause != nullptr ? clause->span : Span())},
            {"clause", ClauseName(clause)},
            {"awaited", effect.awaited}};
  }

  Json Of(const Client& client) const {
    return {{"role", RoleName(client.role)},
            {"name", client.name},
            {"library", LibraryName(client.library)},
            {"maker", client.maker->name},
            {"usage", NameOf(client.usage, kUsages)},
            {"visibility", VisibilityOf(client.settings)},
            {"location", Of(client.span)},
            {"settings", Of(client.settings)},
            {"trace", Each(client.trace)}};
  }

  Json Of(const Guarantee& guarantee) const {
    const auto line_json = [&](const Guarantee::Line& line) {
      return Json{{"reason", Explain(line.ground)}, {"location", Of(line.span)}};
    };
    return {{"guarantee", LevelName(guarantee.level)}, {"lines", ArrayOf(guarantee.lines, line_json)}};
  }

  Json Of(const Application& application, const Listener& listener) const {
    return {{"name", listener.name},
            {"client", listener.client ? Json(*listener.client) : Json()},
            {"group", listener.group ? TextOf(*listener.group) : Json()},
            {"topics", TopicRefsJson(listener.topics)},
            {"pattern", listener.pattern ? TextOf(*listener.pattern) : Json()},
            {"threads", NumberOf(listener.threads)},
            {"has_group", listener.group.has_value()},
            {"assigns_manually", listener.assigns_manually},
            {"share_group", listener.shares_partitions},
            {"container", ContainerJson(listener)},
            {"error_handling", ErrorHandlingJson(listener, [this](Span span) { return Of(span); })},
            {"delivery", Of(GuaranteeOf(project_.system, application, listener))},
            {"topology", listener.topology ? Json(*listener.topology) : Json()},
            {"location", Of(listener.span)}};
  }

  Json Of(const Send& send) const {
    return {{"topic", TextOf(send.topic.name)},
            {"client", send.client ? Json(*send.client) : Json()},
            {"location", Of(send.span)}};
  }

  Json Of(const StreamsTopic& each) const {
    const auto serde = [](const std::optional<Value>& name) {
      return name ? Json{{"class", TextOf(*name)}, {"cause", CauseOf(*name)}} : Json();
    };
    return {{"kind", NameOf(each.kind, kStreamsTopicKinds)},
            {"name", TextOf(each.topic.name)},
            {"certainty", NameOf(each.topic.name.certainty, kCertainties)},
            {"pattern", each.is_pattern},
            {"partitions", NumberOf(each.topic.partitions)},
            {"key_serde", serde(each.key_serde)},
            {"value_serde", serde(each.value_serde)},
            {"location", Of(each.span)}};
  }

  Json Of(const StreamsTopology& topology) const {
    const auto part_json = [](const SubTopology& part) {
      return Json{{"reads", part.reads}, {"writes", part.writes}, {"tasks", NumberOf(part.tasks)}};
    };
    return {{"client", topology.client ? Json(*topology.client) : Json()},
            {"complete", !topology.gap},
            {"tasks", NumberOf(topology.tasks)},
            {"cause", CauseOf(topology.tasks)},
            {"topics", Each(topology.topics)},
            {"sub_topologies", ArrayOf(topology.sub_topologies, part_json)},
            {"location", Of(topology.span)}};
  }

  Json Of(const Topic& topic) const {
    return {{"name", TextOf(topic.name)},
            {"partitions", NumberOf(topic.partitions.value_or(Value()))},
            {"replication_factor", NumberOf(topic.replication_factor.value_or(Value()))},
            {"environment", topic.environment},
            {"cluster", topic.cluster != nullptr ? Json(topic.cluster->name) : Json()},
            {"visibility", VisibilityOf(topic.settings)},
            {"location", Of(topic.span)},
            {"settings", Of(topic.settings)}};
  }

  Json Of(const Application& application) const {
    return {{"id", application.id},
            {"name", application.name},
            {"folder", project_.workspace->ShownPath(application.folder)},
            {"profiles", application.profiles},
            {"guessed", application.is_guess},
            {"workload", application.workload != nullptr ? Json(application.workload->name) : Json()},
            {"sends", Each(application.sends)},
            {"clients", Each(application.clients)},
            {"listeners", ArrayOf(application.listeners, [&](const Listener& each) { return Of(application, each); })},
            {"topologies", Each(application.topologies)},
            {"topics", Each(application.topics)}};
  }

  Json Of(const Broker& broker) const {
    return {{"name", broker.name},
            {"visibility", VisibilityOf(broker.settings)},
            {"wiring", WiringJson(broker.wiring)},
            {"location", Of(broker.span)},
            {"settings", Of(broker.settings)}};
  }

  Json Of(const Workload& workload) const {
    const Replicas& replicas = workload.replicas;
    return {{"id", workload.id},
            {"name", workload.name},
            {"environment", workload.environment},
            {"image", workload.image.empty() || Contains(workload.image, {&kHole, 1}) ? Json() : Json(workload.image)},
            {"module", workload.module ? Json(project_.workspace->ShownPath(*workload.module)) : Json()},
            {"replicas", NumberOf(replicas.count)},
            {"autoscaled", replicas.ceiling.has_value()},
            {"max_replicas", NumberOf(replicas.ceiling.value_or(replicas.count))},
            {"visibility", VisibilityOf(workload.variables)},
            {"cause", CauseOf(workload.variables.gap())},
            {"variables", Of(workload.variables)},
            {"command", ArrayOf(workload.command, TextOf)},
            {"wiring", WiringJson(workload.wiring)},
            {"location", Of(workload.span)}};
  }

  Json Of(const Cluster& cluster) const {
    return {{"name", cluster.name},
            {"environment", cluster.environment},
            {"version", cluster.version ? Json(MinorRelease(*cluster.version)) : Json()},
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

void WriteConfigJson(const std::deque<Project>& projects, const Filter& filter, std::ostream& out) {
  Json json = {{"version", 1}};
  for (const char* list : {"applications", "clusters", "topics", "workloads", "groups", "links", "unresolved"})
    json[list] = Json::array();
  for (const Project& project : projects) ProjectWriter(project).AppendTo(json, Selection(project, filter));
  PrintJson(json, out);
}

}  // namespace kafkalint
