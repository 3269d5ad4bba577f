#include "resolve/coverage/used_places.h"

#include <algorithm>

namespace kafkalint {
namespace {

bool StartsWithin(const std::vector<Span>& sorted, Span span) {
  const auto first = std::ranges::lower_bound(sorted, Span{span.file, span.begin, 0});
  return first != sorted.end() && first->file == span.file && first->begin <= span.end;
}

}  // namespace

UsedPlaces::UsedPlaces(const System& system) {
  for (const Application& application : system.applications) Note(application);
  for (const Topic& topic : system.topics) Note(topic);
  for (const Cluster& cluster : system.clusters) {
    Note(cluster.span, kResource);
    Note(cluster.broker_count.span, kResource);
    for (const Broker& broker : cluster.brokers) {
      Note(broker.span, kResource);
      Note(broker.settings);
    }
  }
  for (const Connector& connector : system.connectors) Note(connector.span, kResource);
  for (const ConnectWorker& worker : system.workers) Note(worker.span, kResource);
  for (const Principal& principal : system.principals) {
    Note(principal.span, kResource);
    for (const Acl& acl : principal.acls) Note(acl.span, kResource);
  }
  for (const Workload& workload : system.workloads) {
    if (workload.module || !workload.subscriptions.empty()) Note(workload.span, kResource);
    if (workload.span.InSource()) workloads_.push_back(workload.span);
    // These are held against the brokers' listeners.
    for (const Value& address : workload.bootstraps) Note(address);
    for (const Subscription& subscription : workload.subscriptions) Note(subscription.group.span, kResource);
  }
  std::ranges::sort(resources_);
  std::ranges::sort(workloads_);
}

bool UsedPlaces::HasResource(Span span) const { return StartsWithin(resources_, span) || HasWorkload(span); }

bool UsedPlaces::HasWorkload(Span span) const { return StartsWithin(workloads_, span); }

void UsedPlaces::Note(Span span, Yield yield) {
  if (!span.InSource()) return;
  files_[span.file] |= yield;
  if (yield == kResource) resources_.push_back(span);
}

void UsedPlaces::Note(const Value& value) {
  Note(value.span, kSetting);
  for (const Span span : value.via) Note(span, kSetting);
}

void UsedPlaces::Note(const Settings& settings) {
  for (const Setting& setting : settings) {
    Note(setting.key_span, kSetting);
    Note(setting.value);
    for (const Span span : setting.overrode) Note(span, kSetting);
  }
}

void UsedPlaces::Note(const Topic& topic) {
  Note(topic.span, kResource);
  Note(topic.name);
  if (topic.partitions) Note(*topic.partitions);
  Note(topic.settings);
}

void UsedPlaces::Note(const Application& application) {
  for (const Client& client : application.clients) {
    Note(client.settings);
    Note(client.span, kClient);
    if (client.usage == Usage::kUnused) continue;
    if (client.maker->is_program) programs_.insert(application.folder);
    for (const Use& use : client.uses) Note(use.span, kClient);
  }
  for (const Listener& listener : application.listeners) {
    programs_.insert(application.folder);
    Note(listener.span, kListener);
    Note(listener.topics_span, kListener);
  }
  for (const Send& send : application.sends) Note(send.span, kClient);
  for (const Topic& topic : application.topics) Note(topic);
}

}  // namespace kafkalint
