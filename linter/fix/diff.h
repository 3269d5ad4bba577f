#pragma once

#include <iosfwd>
#include <span>
#include <string>

#include "linter/fix/fixer.h"

namespace kafkalint {

/// The folder at which the diff's paths start: empty for the working folder, where that holds all the files, and
/// otherwise the top of their repository. A patch cannot name a path with "..".
std::string BaseOfDiff(std::span<const FixedFile> files);

/// A unified diff for `git apply` and `patch -p1`. Returns whether it is exact: it is not, and does not apply, where a
/// line in it had a secret or a byte that is not text.
bool WriteDiff(const FixedFile& file, const std::string& base, bool color, std::ostream& out);

}  // namespace kafkalint
