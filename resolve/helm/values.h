#pragma once

#include <string_view>

#include "model/document.h"
#include "model/loader.h"
#include "resolve/helm/datum.h"
#include "resolve/helm/machine.h"

// A chart's values, and how they are laid over each other.
namespace kafkalint::helm {

/// Without a byte order mark.
Text FileText(Loader& loader, FileId file);

/// As Helm reads YAML. The `{{ }}` in a value of a file is text here, which `tpl` may run.
Datum DatumOf(Machine& machine, const Node& node);
/// The reverse, for readers of documents. Numbers and truths are spelt as in JSON.
Node NodeOf(Heap& heap, const Datum& value);

/// Lays `over` on a copy of `base`. Maps merge, and all else replaces. With `removes`, a null takes the key away.
/// An open map may replace any value below it.
Datum Overlaid(Heap& heap, const Datum& base, const Datum& over, bool removes);
/// Lets every map in it have further keys.
void OpenMaps(Heap& heap, const Datum& value);
/// The value at a path such as "kafka.enabled".
Datum ValueAt(const Datum& root, std::string_view path);

}  // namespace kafkalint::helm
