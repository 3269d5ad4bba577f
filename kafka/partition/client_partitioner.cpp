#include "kafka/partition/client_partitioner.h"

#include <algorithm>

#include "kafka/library/client_library.h"
#include "model/text.h"

namespace kafkalint {

Partitioning PartitioningOf(const Client& producer, const Value& topic) {
  const ProducerBehaviour& library = producer.library->producers;
  Effective choice = library.partitioner_choice != nullptr ? library.partitioner_choice(producer, topic)
                                                           : EffectiveValue(producer, "partitioner");
  const bool is_open = producer.settings.visibility() == Visibility::kOpen;
  const bool is_default = choice.setting == nullptr && !choice.key.empty() && (choice.value.IsKnown() || !is_open);
  if (!is_default && !choice.value.IsKnown()) return {};
  const auto found = std::ranges::find_if(library.partitioners, [&](const NamedPartitioner& row) {
    return is_default || row.name == AfterLast(choice.value.text, '.');
  });
  if (found == library.partitioners.end()) return {};
  if (is_default) choice.value = Value::Known(std::string(found->name));
  return {found->hash.empty() ? Partitioning::Kind::kIgnoresKey : Partitioning::Kind::kHashesKey, found->hash, choice};
}

}  // namespace kafkalint
