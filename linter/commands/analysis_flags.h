#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "linter/analysis.h"
#include "linter/command_line.h"

namespace kafkalint {

/// The arguments that say what to analyse, which `check` and `config` share.
class AnalysisFlags {
 public:
  void Declare(Flags& flags);
  /// Reads `in` where --stdin-filename is given.
  AnalysisOptions Options(std::istream& in) const;

 private:
  std::vector<std::string> paths_;
  std::vector<std::string> contexts_;
  std::vector<std::string> profiles_;
  std::string role_;
  std::string client_;
  std::string since_;
  std::string stdin_filename_;
  std::optional<std::int64_t> jobs_;
};

/// Declares --context.
void DeclareContexts(Flags& flags, std::vector<std::string>& contexts);

/// Reads the values of --upgrade-to.
Upgrades ParseUpgrades(const std::vector<std::string>& values);

/// The items of a repeatable flag, each of which may be a list with commas.
std::vector<std::string> SplitCommas(const std::vector<std::string>& values);

}  // namespace kafkalint
