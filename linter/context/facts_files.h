#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "linter/context/facts.h"

namespace kafkalint {

/// The JSON files of a folder that holds facts files and nothing else but notes. None for any other folder.
std::vector<std::string> FactsFilesIn(const std::string& folder);

/// Reads the files, each content once. Left out are those that were exported from one of the `in_view` folders, given
/// as name and path. Throws UsageError for the first file that is broken, newer or stale.
std::vector<Facts> LoadFactsFiles(const std::vector<std::string>& paths,
                                  const std::vector<std::pair<std::string, std::string>>& in_view, std::size_t jobs,
                                  std::size_t& left_out);

}  // namespace kafkalint
