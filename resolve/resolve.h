#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "model/client.h"
#include "model/loader.h"
#include "model/stated_facts.h"
#include "model/system.h"

namespace kafkalint {

class ModuleCache;
struct Exported;

struct ResolveOptions {
  const StatedFacts& stated;
  /// From --profile.
  std::span<const std::string> profiles;
  /// From --client: the library of plain settings files.
  std::optional<Library> library;
  /// Also look for what uses Kafka and was not read.
  bool find_gaps = false;
  /// From the facts files of --context. May be null.
  const Exported* exported = nullptr;
  /// What other repositories call this one. Empty where there is no context.
  std::string_view repository;
  /// Keeps the results of modules for later runs. May be null.
  ModuleCache* cache = nullptr;
  /// With a cache, a digest of the files that gave `stated`.
  std::uint64_t stated_digest = 0;
};

/// Turns the loader's files into a linked system.
void Resolve(Loader& loader, const ResolveOptions& options, System& system);

/// Takes each of the loader's files as the whole configuration of one client, topic or broker.
void ResolveAlone(Loader& loader, Role role, const Library& library, System& system);

}  // namespace kafkalint
