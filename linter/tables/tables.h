#pragma once

#include "linter/tables/table_reader.h"
#include "model/stated_facts.h"

namespace kafkalint {

/// Lays `[policy]` over that of an extended file. A rule replaces an earlier one with its id.
void ReadPolicy(const TableReader& reader, const Node& table, Policy& policy);

/// One `[[resources]]` table.
ResourceShape ReadResourceShape(const TableReader& reader, const Node& table);

}  // namespace kafkalint
