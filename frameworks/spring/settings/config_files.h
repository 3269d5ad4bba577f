#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/infrastructure.h"
#include "model/loader.h"
#include "model/module.h"
#include "resolve/settings/module_text.h"
#include "resolve/settings/property_source.h"

namespace kafkalint {

/// A place that Boot loads properties from.
struct ConfigLocation {
  /// The path is relative to the class path; else to the root of the analysis.
  bool on_classpath = false;
  /// A folder, or a file's path without its extension.
  std::string path;
  /// For a folder, the stems that are looked for in it, from the lowest precedence up.
  std::vector<std::string> names;
  /// For a file, its extension with the dot, if it has one.
  std::string extension;
  std::optional<Syntax> syntax;
  /// The path is in the container of this workload.
  const Workload* mounted_in = nullptr;
};

struct ConfigFile {
  const SourceFile* file = nullptr;
  Syntax syntax = Syntax::kYaml;
  /// Where its relative imports start.
  bool on_classpath = false;
  std::string folder;
  /// Set where a workload mounts it. `file` may then be the manifest that holds its text.
  const Workload* mounted_in = nullptr;
  const Node* text = nullptr;

  std::pair<FileId, std::uint32_t> Identity() const { return {file->id, text != nullptr ? text->span.begin : 0}; }
};

/// The property files that one module can reach, each flattened once for all its environments.
class ConfigFiles : public ModuleText {
 public:
  ConfigFiles(Loader& loader, const Module& module);

  /// Reads a location as `spring.config.import` writes it, without `optional:`. Nothing for another kind of source.
  /// A file that the workload mounts comes before one of the repository.
  std::optional<ConfigLocation> Locate(std::string_view written, const ConfigFile* importer,
                                       const Workload* workload = nullptr) const;
  /// A location's files for one profile, or its plain ones, from the lowest precedence up. The profiles that have files
  /// there are noted.
  std::vector<ConfigFile> Find(const ConfigLocation& location, std::string_view profile);
  /// A file's documents.
  const std::vector<PropertySource>& Read(const ConfigFile& file);
  /// Why what a file holds is not all known, if so.
  std::optional<Value> GapIn(const ConfigFile& file) const;
  /// Keeps a source that is no file for as long as the files.
  const PropertySource* Keep(PropertySource source) { return &kept_.emplace_back(std::move(source)); }

  /// The profiles that the names of files have shown so far.
  const std::vector<std::string>& profiles() const { return profiles_; }
  /// Every document read so far, active or not.
  std::vector<const PropertySource*> Documents() const;
  std::vector<FileId> FilesRead() const;
  bool WasRead(FileId file) const { return documents_.contains({file, 0}); }

 private:
  std::vector<std::string> Candidates(bool on_classpath, std::string_view path) const;
  const Document& Parse(const ConfigFile& file) const;
  void NoteProfiles(const std::string& stem_path);

  std::vector<std::string> classpath_;
  std::map<std::pair<FileId, std::uint32_t>, std::vector<PropertySource>> documents_;
  std::deque<PropertySource> kept_;
  std::vector<std::string> profiles_;
  std::set<std::string> noted_stems_;
};

/// The syntax in which Boot reads a file with this extension, given without its dot.
std::optional<Syntax> SpringSyntax(std::string_view extension);

}  // namespace kafkalint
