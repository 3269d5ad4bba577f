#include "frameworks/spring/settings/boot_versions.h"

#include "frameworks/spring/catalog/boot_catalog.h"

namespace kafkalint {

std::optional<Version> BootManagedKafka(Version boot) {
  const BootRelease& release = NearestBootRelease(boot);
  if (BootLineName(release.line) != MinorRelease(boot)) return std::nullopt;
  return ParseVersion(release.kafka);
}

std::optional<Version> SpringKafkaManagedKafka(Version spring_kafka) {
  for (const BootRelease& release : AllBootReleases()) {
    if (release.spring_kafka.starts_with(MinorRelease(spring_kafka) + ".")) return ParseVersion(release.kafka);
  }
  return std::nullopt;
}

std::optional<Version> SpringKafkaVersion(const Module& module) {
  for (const Dependency& dependency : module.dependencies) {
    if (dependency.artifact == "spring-kafka" && dependency.version) return dependency.version;
  }
  if (!module.framework_version) return std::nullopt;
  return ParseVersion(NearestBootRelease(module.framework_version).spring_kafka);
}

}  // namespace kafkalint
