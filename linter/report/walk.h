#pragma once

#include "model/system.h"

namespace kafkalint {

/// `system` is a System, const or not.
void ForEachTopic(auto& system, auto visit) {
  for (auto& topic : system.topics) visit(topic);
  for (auto& application : system.applications) {
    for (auto& topic : application.topics) visit(topic);
  }
}

/// Those of every client, topic, broker, connector and worker.
void ForEachSetting(auto& system, auto visit) {
  const auto each = [&](auto& settings) {
    for (auto& setting : settings) visit(setting);
  };
  for (auto& application : system.applications) {
    for (auto& client : application.clients) {
      each(client.settings);
      each(client.converters);
    }
  }
  ForEachTopic(system, [&](auto& topic) { each(topic.settings); });
  for (auto& cluster : system.clusters) {
    for (auto& broker : cluster.brokers) each(broker.settings);
  }
  for (auto& connector : system.connectors) each(connector.settings);
  for (auto& worker : system.workers) each(worker.settings);
}

}  // namespace kafkalint
