#include "resolve/build/kafka_version.h"

#include <algorithm>

namespace kafkalint {
namespace {

/// Confluent publishes Kafka's artifacts under its own numbers, as in 7.5.0-ccs.
std::optional<Version> ArtifactVersion(std::string_view text) {
  const std::optional<Version> version = ParseVersion(text);
  return version && (text.ends_with("-ccs") || text.ends_with("-ce")) ? KafkaInConfluent(*version) : version;
}

const Dependency* FindVersioned(const BuildFacts& build, std::string_view group, std::string_view artifact_prefix) {
  const auto found = std::ranges::find_if(build.dependencies, [&](const Dependency& dependency) {
    return dependency.version && dependency.group == group && dependency.artifact.starts_with(artifact_prefix);
  });
  return found == build.dependencies.end() ? nullptr : &*found;
}

}  // namespace

std::optional<Version> KafkaInConfluent(Version platform) {
  if (platform.major >= 7) return Version{platform.major - 4, platform.minor};
  if (platform.major == 6) return Version{2, platform.minor + 6};
  if (platform.major == 5) return Version{2, platform.minor};
  if (platform.major == 4) return Version{1, platform.minor};
  return std::nullopt;
}

std::optional<Version> KafkaClientsVersion(const BuildFacts& build) {
  if (build.stated_kafka) return ArtifactVersion(*build.stated_kafka);
  const std::optional<Version> managed = build.framework_version && build.framework->build.managed_kafka != nullptr
                                             ? build.framework->build.managed_kafka(*build.framework_version)
                                             : std::nullopt;
  if (build.framework_manages) return managed;
  // Streams, Connect and the broker bring the client of their own release. Only Confluent's numbers start above 4.
  if (const Dependency* sibling = FindVersioned(build, kKafkaGroup, "")) {
    return sibling->version->major >= 5 ? KafkaInConfluent(*sibling->version) : sibling->version;
  }
  for (const Framework* framework : Frameworks()) {
    const FrameworkBuild& its = framework->build;
    if (its.kafka_of == nullptr) continue;
    if (const Dependency* library = FindVersioned(build, its.kafka_group, its.kafka_artifact))
      return its.kafka_of(*library->version);
  }
  return managed;
}

}  // namespace kafkalint
