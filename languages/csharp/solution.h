#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/loader.h"
#include "resolve/build/msbuild.h"

namespace kafkalint::csharp {

/// What a file's words tell without a parse.
struct FileOutline {
  const SourceFile* file = nullptr;
  /// Null for code outside any project.
  const MsBuildProject* project = nullptr;
  std::vector<std::string> types;
  std::vector<std::string> extension_methods;
  /// The words after the colon of a type's declaration.
  std::vector<std::string> supertypes;
  /// The sorted hashes of its capitalised words, and of those that follow `new`.
  std::vector<std::size_t> words;
  std::vector<std::size_t> constructed;
  bool has_global_using = false;
  bool may_start_program = false;

  bool Names(std::string_view word) const;
  bool Constructs(std::string_view type) const;
};

/// The C# files of the projects that use Kafka, and of all that are built together with one. They are parsed only when
/// a name leads to them.
class Solution {
 public:
  using Files = std::vector<const FileOutline*>;

  Solution(Loader& loader, const std::set<FileId>& kafka_files);

  const MsBuildProjects& projects() const { return projects_; }
  const std::vector<FileOutline>& files() const { return files_; }
  const Files& Declaring(std::string_view type) const { return Find(by_type_, type); }
  const Files& Extending(std::string_view method) const { return Find(by_extension_, method); }
  /// Those that use a Kafka library themselves.
  bool UsesKafka(FileId file) const { return kafka_files_.contains(file); }
  /// Those, the files that name what they declare, and the files that set services up.
  const std::set<FileId>& leading() const { return leading_; }

 private:
  using Index = std::map<std::string_view, Files>;

  static const Files& Find(const Index& index, std::string_view name);
  std::set<const MsBuildProject*> ProjectsWithKafka(const Loader& loader) const;
  void FindLeading();

  const MsBuildProjects& projects_;
  std::set<FileId> kafka_files_;
  std::vector<FileOutline> files_;
  Index by_type_;
  Index by_extension_;
  std::set<FileId> leading_;
};

}  // namespace kafkalint::csharp
