#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "linter/command_line.h"
#include "linter/files/ignore_list.h"
#include "model/diagnostic.h"
#include "model/span.h"
#include "model/stated_facts.h"

namespace kafkalint {

class Workspace;

inline constexpr std::string_view kProjectFile = "kafkalint.toml";

/// No severity stands for "off".
using Level = std::optional<Severity>;
/// By rule.
using Levels = std::map<std::string, Level, std::less<>>;

/// One `[[overrides]]` table.
struct PathLevels {
  IgnoreList files;
  Levels levels;
};

/// A kafkalint.toml, with the files that it extends.
struct ProjectConfig {
  /// Patterns as in .gitignore, relative to the file's folder.
  std::vector<std::string> exclude;
  /// A severity's name or "never".
  std::optional<std::string> fail_on;
  std::string preset;
  /// The path of a baseline, from the root of the analysis.
  std::optional<Value> baseline;
  Levels levels;
  /// A later one wins.
  std::vector<PathLevels> overrides;
  StatedFacts stated;
  /// Of the ids and texts of the files that were read for it.
  std::uint64_t digest = 0;
};

struct ConfigError : UsageError {
  ConfigError(const std::string& place, Span at, const std::string& why)
      : UsageError(place + ": " + why), span(at), problem(why) {}

  Span span;
  /// The message without its place.
  std::string problem;
};

/// Throws ConfigError for anything that it does not understand.
ProjectConfig ReadProjectConfig(Workspace& workspace, FileId file);

}  // namespace kafkalint
