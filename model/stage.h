#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kafkalint {

/// The lower-case words of a name or a path, which punctuation and camel case separate.
std::vector<std::string> WordsOf(std::string_view name);

/// The step on the way to production that a path or a profile names.
enum class Stage : std::uint8_t { kAny, kDevelopment, kTest, kStaging, kProduction };

/// By the last word that names one.
Stage StageOf(std::string_view name);
inline bool StagesClash(Stage a, Stage b) { return a != b && a != Stage::kAny && b != Stage::kAny; }

}  // namespace kafkalint
