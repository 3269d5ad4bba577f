#pragma once

#include "model/document.h"

namespace kafkalint {

/// A chart may rewrite its values before Kafka gets them. This is a copy in which each value is unknown that only
/// makes sense after such a change: `[a,b]`, `7d`, an empty text, a count of 0, a host without a port.
Node WithoutChartSyntax(Node values);

}  // namespace kafkalint
