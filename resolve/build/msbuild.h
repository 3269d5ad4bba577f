#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/loader.h"
#include "model/module.h"

namespace kafkalint {

/// A .csproj file, with what the Directory.*.props files above it add.
struct MsBuildProject {
  std::string_view folder;
  /// That of its assembly.
  std::string name;
  std::vector<Dependency> packages;
  /// The folders of the projects that it references directly.
  std::vector<std::string> references;
  /// The namespaces that all its files import.
  std::vector<std::string> usings;
  bool is_test = false;
  bool is_program = false;
  /// The 8 of `net8.0`. It is 0 where the project has no one such target.
  int dotnet_release = 0;
};

/// For Loader::Shared. Empty unless some C# code mentions Kafka.
class MsBuildProjects {
 public:
  explicit MsBuildProjects(Loader& loader);

  const std::map<std::string_view, MsBuildProject>& by_folder() const { return by_folder_; }
  /// The nearest above the file; null for none.
  const MsBuildProject* Of(std::string_view path) const;
  /// The project, then all that it references, nearest first.
  std::vector<const MsBuildProject*> WithReferences(const MsBuildProject& project) const;
  /// The version that the project is built with. Nothing where another package may decide it.
  std::optional<Version> VersionOf(const MsBuildProject& project, std::string_view package) const;

 private:
  std::map<std::string_view, MsBuildProject> by_folder_;
};

}  // namespace kafkalint
