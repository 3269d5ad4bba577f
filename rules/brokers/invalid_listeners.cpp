#include <fmt/core.h>

#include <algorithm>

#include "kafka/broker/image_start.h"
#include "kafka/broker/listener_faults.h"
#include "kafka/broker/node_settings.h"
#include "rules/rule.h"

namespace kafkalint::invalid_listeners {
namespace {

Diagnostic FindingAt(const Broker& broker, const ListenerFault& fault, Severity severity,
                     std::string_view consequence) {
  Diagnostic finding = {.severity = severity,
                        .subject = "listeners",
                        .message = fmt::format("{}, so {}", fault.problem, consequence),
                        .help = fault.remedy};
  for (const std::string_view key : fault.keys) {
    const Setting* setting = broker.settings.Find(key);
    if (setting == nullptr || !setting->value.span.InSource()) continue;
    if (!finding.span.InSource()) finding.span = setting->value.span;
    finding.related.push_back({setting->value.span, std::string(key)});
    for (const Span span : setting->value.via) finding.related.push_back({span, "by way of this"});
  }
  finding.related.push_back({broker.span, "the node"});
  if (broker.start && broker.settings.Find(kProcessRoles) == nullptr)
    finding.related.push_back({broker.start->replaces_defaults, "this makes the image drop all its defaults"});
  return finding;
}

/// Only inside a compose network is it certain that nothing maps one port to the other.
std::optional<ListenerFault> FindVoterOnWrongPort(const Broker& broker) {
  const Setting* voters = broker.settings.Find(kVoters);
  const NodeSettings node = ReadNodeSettings(broker.settings);
  if (!broker.wiring || voters == nullptr || !node.listeners || !node.controller_names ||
      node.controller_names->empty())
    return std::nullopt;
  const auto own = std::ranges::find(*node.listeners, node.controller_names->front(), &Address::listener);
  for (const Address& voter : ParseAddresses(voters->value)) {
    const bool is_this_node = std::ranges::find(broker.wiring->hosts, voter.host) != broker.wiring->hosts.end();
    if (!is_this_node || own == node.listeners->end() || !own->port || !voter.port || own->port == voter.port) continue;
    return ListenerFault{
        fmt::format("the voters name {}, but its controller listens on port {}", voter.Text(), *own->port),
        fmt::format("use port {} in controller.quorum.voters", *own->port),
        {kVoters, kListeners}};
  }
  return std::nullopt;
}

void Check(const System& system, Findings& findings) {
  for (const Cluster& cluster : system.clusters) {
    if (cluster.managed) continue;
    for (const Broker& broker : cluster.brokers) {
      if (const auto fault = FindListenerFault(broker, cluster.version)) {
        findings.push_back(FindingAt(broker, *fault, Severity::kError, "the broker does not start"));
      } else if (const auto voter = FindVoterOnWrongPort(broker)) {
        findings.push_back(FindingAt(broker, *voter, Severity::kWarning, "no broker can register with it"));
      }
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "invalid-listeners",
    .severity = Severity::kError,
    .summary = "A broker's listeners, protocol map, roles and voters disagree.",
    .why =
        R"(Kafka checks these settings against each other before it opens a port, and exits at the first disagreement.
Every listener needs a name and a port of its own and an entry in `listener.security.protocol.map`. Only listeners that
exist can be advertised, and never as 0.0.0.0. The inter-broker listener, PLAINTEXT unless another is named, must be
advertised. In KRaft a controller is among the voters and has the controller listener, and a plain broker is not and
has not.

What an image fills in is taken into account: Confluent's and Apache's derive `listeners` from the advertised ones, and
Apache's drops all its defaults as soon as one `KAFKA_` variable is set, even `KAFKA_JMX_PORT`.

It is a warning where a voter's port is not the one that its controller listens on.)",
    .exception = "No security protocol defined for listener INTERNAL",
    .bad = R"(-- server.properties --
process.roles=broker,controller
node.id=1
controller.quorum.voters=1@localhost:9093
controller.listener.names=CONTROLLER
listeners=INTERNAL://localhost:9092,CONTROLLER://localhost:9093
advertised.listeners=INTERNAL://localhost:9092
inter.broker.listener.name=INTERNAL
listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
offsets.topic.replication.factor=1
)",
    .good = R"(-- server.properties --
process.roles=broker,controller
node.id=1
controller.quorum.voters=1@localhost:9093
controller.listener.names=CONTROLLER
listeners=INTERNAL://localhost:9092,CONTROLLER://localhost:9093
advertised.listeners=INTERNAL://localhost:9092
inter.broker.listener.name=INTERNAL
listener.security.protocol.map=INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT
offsets.topic.replication.factor=1
)",
    .check = Check,
};

}  // namespace kafkalint::invalid_listeners
