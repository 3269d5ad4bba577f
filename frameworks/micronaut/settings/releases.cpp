#include "frameworks/micronaut/settings/releases.h"

#include <algorithm>
#include <iterator>

namespace kafkalint::micronaut {
namespace {

struct Release {
  Version platform;
  Version module;
  Version kafka;
};

/// Oldest first.
constexpr Release kReleases[] = {
#include "frameworks/micronaut/settings/generated/releases.inc"
};

const Release* FindRelease(Version wanted, Version Release::* part) {
  const auto* const found = std::ranges::find_if(kReleases, [&](const Release& each) {
    return (each.*part).major == wanted.major && (each.*part).minor == wanted.minor;
  });
  return found == std::end(kReleases) ? nullptr : found;
}

}  // namespace

std::optional<Version> KafkaOfPlatform(Version platform) {
  const Release* release = FindRelease(platform, &Release::platform);
  return release != nullptr ? std::optional(release->kafka) : std::nullopt;
}

std::optional<Version> KafkaOfModule(Version module) {
  const Release* release = FindRelease(module, &Release::module);
  return release != nullptr ? std::optional(release->kafka) : std::nullopt;
}

KafkaRelease::KafkaRelease(const Module& module) {
  const Release& newest = *std::rbegin(kReleases);
  for (const Dependency& dependency : module.dependencies) {
    if (dependency.artifact.starts_with("micronaut-kafka") && dependency.version) version_ = dependency.version;
  }
  if (version_ || !module.framework_version) {
    is_beyond_ = version_ && version_->major > newest.module.major;
    return;
  }
  const Version platform = {module.framework_version->major, module.framework_version->minor, INT32_MAX};
  is_beyond_ = platform.major > newest.platform.major;
  version_ = Version{};
  for (const Release& release : kReleases) {
    if (release.platform <= platform) version_ = release.module;
  }
}

}  // namespace kafkalint::micronaut
