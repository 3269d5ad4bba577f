#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/loader.h"

namespace kafkalint::kafkajs {

/// The codecs that the program in this folder may put in CompressionCodecs. The table is global, so any module may.
std::vector<std::string> RegisteredCodecs(Loader& loader, std::string_view program_folder);

}  // namespace kafkalint::kafkajs
