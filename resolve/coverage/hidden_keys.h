#pragma once

#include "model/loader.h"
#include "model/system.h"

namespace kafkalint {

/// Java glues a byte order mark to the first key of a .properties file. Reports each such key of Kafka's that no rule
/// will see, because the mark kept it from every client, topic and broker.
void ReportHiddenKeys(Loader& loader, const System& system);

}  // namespace kafkalint
