#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/loader.h"
#include "model/memo.h"

namespace kafkalint::javascript {

/// Which file of the repository a specifier names: by a relative path, by `paths` and `baseUrl` of a tsconfig.json, or
/// as a package of the repository. There is one for each Loader, and any thread may ask it.
class Packages {
 public:
  explicit Packages(Loader& loader);

  /// Null for a package from elsewhere. It may be a JSON file.
  const SourceFile* Resolve(FileId from, std::string_view specifier) const;

 private:
  /// A prefix or a whole specifier, and the paths that it stands for.
  struct Alias {
    std::string pattern;
    std::vector<std::string> targets;
  };

  const Node& Json(const SourceFile* file) const;
  void ReadAliases(const SourceFile& config, int depth, std::vector<Alias>& aliases) const;
  const SourceFile* Search(std::string_view folder, std::string_view specifier) const;
  const SourceFile* InPackage(std::string_view folder, std::string_view subpath) const;
  const SourceFile* FileAt(std::string_view folder, std::string_view relative) const;

  Loader& loader_;
  /// The folders of the packages that have a name.
  std::multimap<std::string, std::string_view, std::less<>> named_;
  /// By the folder of a tsconfig.json or a jsconfig.json.
  std::map<std::string_view, std::vector<Alias>> aliases_;
  Memo<std::pair<std::string_view, std::string>, const SourceFile*> found_;
};

/// "kafkajs" for "kafkajs/src/index.js", and "@nestjs/core" for "@nestjs/core/injector".
std::string_view PackageOf(std::string_view specifier);

}  // namespace kafkalint::javascript
