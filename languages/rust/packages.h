#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/loader.h"
#include "model/version.h"

// Cargo's manifests and lock files.
namespace kafkalint::rust {

struct Package {
  std::string_view folder;
  std::string name;
  /// What code calls its library.
  std::string crate;
  FileId library = kNoFile;
  /// The packages of the repository that it depends on, by what its code calls them.
  std::map<std::string, const Package*, std::less<>> dependencies;
};

/// The repository's packages. It is one of the loader's shared indexes.
class Packages {
 public:
  explicit Packages(Loader& loader);

  const std::map<std::string_view, Package>& by_folder() const { return by_folder_; }
  /// The nearest above the path. Null for none.
  const Package* Of(std::string_view path) const;

 private:
  std::map<std::string_view, Package> by_folder_;
};

/// The version of a package in the Cargo.lock above a file, as it is written. Empty where there is none, or several.
std::string LockedVersion(Loader& loader, FileId source, std::string_view package);
/// Whether any manifest above the file holds the word, such as the name of a feature.
bool ManifestMentions(Loader& loader, FileId source, std::string_view word);

}  // namespace kafkalint::rust
