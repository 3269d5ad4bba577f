#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "resolve/units/units.h"

namespace kafkalint::javascript {

/// Names in ES and CommonJS modules. A library's name is a dotted path that starts with its package.
class Modules final : public Units {
 public:
  using Units::Units;

  std::unique_ptr<UnitEvaluator> NewEvaluator(Recorder& recorder) override;
  Symbol Imported(FileId from, std::string_view path) override;
  Symbol Find(ClassRef scope, FileId from, std::string_view name) override;
  Symbol Member(const Symbol& whole, FileId from, std::string_view name) override;
  Symbol FindType(ClassRef scope, FileId from, std::string_view name) override;

 private:
  std::optional<Symbol> Local(const CodeFile& file, std::string_view name);
  std::optional<Symbol> Exported(const CodeFile& file, std::string_view name);
  std::optional<Symbol> SearchExports(const CodeFile& file, std::string_view name);
  Symbol Resolve(FileId from, std::string_view path);

  /// Exports may go round in a circle.
  std::set<std::pair<FileId, std::string>> followed_;
  int depth_ = 0;
};

/// Starts the name of a library's symbol that stands for a JSON file of the repository: "json:PATH:member".
inline constexpr std::string_view kJsonModule = "json:";

}  // namespace kafkalint::javascript
