#pragma once

#include <string_view>

namespace kafkalint {

/// The files of each `--context` are in a folder of their own below this one, as if the project held them.
inline constexpr std::string_view kContextFolder = "~context/";

/// Also for an environment or an id that starts with a path.
inline bool IsContext(std::string_view path) { return path.starts_with(kContextFolder); }

/// The root of the repository that holds the path: "" for the project.
inline std::string_view RepositoryOf(std::string_view path) {
  return IsContext(path) ? path.substr(0, path.find_first_of("/#", kContextFolder.size())) : "";
}

/// The name of a context, by any path in it.
inline std::string_view ContextName(std::string_view path) { return RepositoryOf(path).substr(kContextFolder.size()); }

}  // namespace kafkalint
