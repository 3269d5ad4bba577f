#include "resolve/platform/kubernetes/orphans.h"

#include <algorithm>
#include <iterator>

#include "model/stage.h"
#include "model/text.h"
#include "resolve/evidence/words.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

/// A namespace that is not stated is known only to be that of the objects beside it.
bool SurelyShareNamespace(const OperatedResource& one, const OperatedResource& other) {
  if (one.space != other.space) return false;
  return one.environment == other.environment ||
         (!one.space.empty() && !HasHole(one.space) && !AreSampleFolders(one.environment, other.environment));
}

bool MayServe(const OperatedResource& owner, const OperatedResource& resource) {
  const auto may_be_its = [&](const std::string& space) {
    return space.empty() || HasHole(space) || space == resource.space;
  };
  return resource.space.empty() || HasHole(resource.space) || may_be_its(owner.space) ||
         std::ranges::any_of(owner.watched, may_be_its);
}

}  // namespace

void NoteOperated(const Manifest& manifest, Inventory& inventory) {
  if (!IsAmong(manifest.Kind(), "Kafka KafkaConnect KafkaTopic KafkaUser KafkaNodePool KafkaConnector")) return;
  const Node& metadata = (*manifest.root)["metadata"];
  const Node& labels = metadata["labels"];
  const Node& label = labels["strimzi.io/cluster"];
  // A plain file may be a patch, or get its labels from what applies it.
  const bool surely_lacks = manifest.assembled && !manifest.partial && manifest.doubt.empty() &&
                            !HasUnknownEntry(labels) && !HasHole(labels.text);
  OperatedResource& resource = inventory.operated.emplace_back(
      OperatedResource{.kind = manifest.Kind(),
                       .name = manifest.ValueOf(metadata["name"]),
                       .space = metadata["namespace"] ? Filled(metadata["namespace"]).text : manifest.space,
                       .environment = manifest.environment,
                       .owner = label          ? manifest.ValueOf(label)
                                : surely_lacks ? Value::Known("", manifest.Where())
                                               : manifest.Gap()});
  for (const Node& each : manifest.Spec()["entityOperator"].children) {
    if (each["watchedNamespace"]) resource.watched.push_back(Filled(each["watchedNamespace"]).text);
  }
}

std::vector<OrphanResource> FindOrphans(const std::vector<OperatedResource>& resources) {
  const auto is_owner = [](const OperatedResource& each) {
    return each.kind == "Kafka" || each.kind == "KafkaConnect";
  };
  std::vector<OperatedResource> owners;
  std::ranges::copy_if(resources, std::back_inserter(owners), is_owner);
  std::vector<OrphanResource> orphans;
  for (const OperatedResource& resource : resources) {
    if (is_owner(resource) || !resource.owner.IsKnown()) continue;
    OrphanResource orphan = {resource.kind, Display(resource.name), resource.owner,
                             resource.kind == "KafkaConnector" ? "KafkaConnect" : "Kafka"};
    bool is_served = false;
    for (const OperatedResource& owner : owners) {
      if (owner.kind != orphan.owner_kind || StagesClash(StageOf(owner.environment), StageOf(resource.environment)))
        continue;
      is_served =
          is_served || (MayServe(owner, resource) && (owner.name.Is(resource.owner.text) || !owner.name.IsKnown()));
      if (SurelyShareNamespace(owner, resource) &&
          std::ranges::count(orphan.owners, owner.name.text, &Value::text) == 0)
        orphan.owners.push_back(owner.name);
    }
    if (!is_served && !orphan.owners.empty()) orphans.push_back(std::move(orphan));
  }
  return orphans;
}

}  // namespace kafkalint
