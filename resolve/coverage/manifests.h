#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/loader.h"
#include "resolve/coverage/ecosystems.h"

namespace kafkalint {

struct Package {
  std::string name;
  Span span;
};

/// The language whose dependencies a file of this name lists. Null for any other file, and for Maven and Gradle, which
/// resolve/build reads.
const Ecosystem* EcosystemOfManifest(std::string_view path);

/// The Kafka packages that a manifest lists for the program itself, and not for its tests.
std::vector<Package> KafkaPackagesIn(Loader& loader, const SourceFile& manifest);
/// The name that the manifest gives its own package, where that sounds like a Kafka library. Otherwise empty.
std::string OwnKafkaPackage(Loader& loader, const SourceFile& manifest);

}  // namespace kafkalint
