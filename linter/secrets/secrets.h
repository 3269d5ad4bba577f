#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "linter/analysis.h"
#include "linter/secrets/secret_bytes.h"
#include "model/span.h"

namespace kafkalint {

/// The bytes from `begin` to `end`, with a mask of fixed length for each hidden run within a line.
std::string Mask(std::string_view text, const std::vector<bool>& hidden, std::size_t begin, std::size_t end);

/// What no output may show of a project's files.
class Secrets {
 public:
  explicit Secrets(const Project& project);

  /// As FindSecretBytes, with the constants and properties that a secret setting is made of.
  const std::vector<bool>& In(FileId file) const;
  std::string Masked(Span span) const;

 private:
  Workspace& workspace_;
  /// Sorted.
  std::vector<Span> values_;
  mutable std::map<FileId, std::vector<bool>> files_;
};

}  // namespace kafkalint
