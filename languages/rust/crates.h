#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "languages/rust/packages.h"
#include "model/memo.h"
#include "resolve/units/units.h"

namespace kafkalint::rust {

/// What paths mean in the repository's crates. A file is a unit. Any thread may use it.
///
/// A variant is a variable of its enum. A member that a type of the project does not declare, such as a derived
/// `default`, is a library's symbol with that type as its owner.
class Crates {
 public:
  explicit Crates(Loader& loader) : loader_(loader), packages_(loader.Shared<Packages>()) {}

  /// A path as it is written in the file.
  Symbol Resolve(FileId file, std::string_view path);
  /// The file of `mod name;`, or kNoFile.
  FileId FileOfModule(FileId parent, const Import& declaration);
  /// A function, a constant or a variant of the type, or of a trait that it implements.
  Symbol MemberOf(ClassRef type, std::string_view name);
  /// The `impl` blocks for a type outside its own file, in the package of `near`.
  std::vector<ClassRef> ImplsOf(const Symbol& type, FileId near);

 private:
  struct Search {
    /// Imports may go round in a circle.
    std::set<std::pair<FileId, std::string>> visited;
    bool takes_globs = true;
    bool takes_members = true;
  };
  using Index = std::map<std::string, std::vector<FileId>, std::less<>>;

  std::optional<Symbol> FromFile(FileId file, const std::string& path, Search& search);
  std::optional<Symbol> InModule(FileId file, const std::string& path, Search& search);
  std::optional<Symbol> Declared(const CodeFile& code, std::string_view name, const std::string& rest, Search& search);
  std::optional<Symbol> ThroughGlob(FileId file, const Import& glob, const std::string& path, Search& search);
  Symbol Remembered(FileId file, std::string_view path, bool takes_globs);
  Symbol ResolveType(FileId file, std::string_view path);
  FileId Parent(FileId file);
  FileId Root(FileId file);
  /// The package's files by the words in their lines that start with `impl`.
  const Index& ImplIndex(const Package* package);

  Loader& loader_;
  const Packages& packages_;
  std::mutex mutex_;
  std::map<const Package*, Index> impl_indexes_;
  Memo<std::tuple<FileId, bool, std::string>, Symbol> symbols_;
};

}  // namespace kafkalint::rust
