#pragma once

#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/evidence.h"
#include "model/loader.h"
#include "model/system.h"

namespace kafkalint {

/// Tells which programs are only ever run alone, if nothing deploys them.
class Samples {
 public:
  Samples(const Loader& loader, const System& system);

  /// kNone for a program that may run together with others.
  Evidence Of(const Application& application) const;

 private:
  bool IsUnusedLibrary(const Application& application) const;

  const Loader& loader_;
  /// The folders of modules with more programs than a product has.
  std::set<std::string_view> collections_;
  bool has_application_class_ = false;
};

/// A listener's place, group and topics, by which repeats and copies of it are recognised.
using ListenerKey = std::tuple<Span, std::string, std::string>;
ListenerKey KeyOf(const Listener& listener);

/// Scripts of one name that nothing deploys, and that consume alike, are copies of one sample. Only the first keeps its
/// listeners.
void MarkCopiedScripts(std::vector<Application>& applications);

}  // namespace kafkalint
