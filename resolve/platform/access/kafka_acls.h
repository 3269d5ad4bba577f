#pragma once

#include <vector>

#include "model/access.h"
#include "resolve/platform/scripts/tool_words.h"

namespace kafkalint {

/// Where the words call `kafka-acls --add`, adds each principal that it names.
void ReadAclCommand(ToolWords words, std::vector<Principal>& principals);

}  // namespace kafkalint
