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

}  // namespace kafkalint
