#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "languages/jvm/class_path.h"
#include "model/infrastructure.h"
#include "resolve/settings/module_text.h"
#include "resolve/settings/property_source.h"

namespace kafkalint::quarkus {

/// Whether Quarkus loads this file by its name alone.
bool IsConfigFile(std::string_view path);

/// A file's lines, with their profiles still in their keys.
struct ConfigFile {
  PropertySource lines;
  /// Why what it holds is not all known, if so.
  std::optional<Value> gap;
};

/// The files of settings that one module can reach, each flattened once for all profiles and workloads.
class ConfigFiles : public ModuleText {
 public:
  explicit ConfigFiles(jvm::ClassPath& program) : ModuleText(program.loader(), program.module()), program_(program) {}

  /// Each file of this name on the class path, the module's own first.
  std::vector<const ConfigFile*> OnClassPath(std::string_view name);
  /// By its path from the module's folder. Null where there is none.
  const ConfigFile* InModule(std::string_view path);
  /// One that the workload mounts at a path with this end. Null where there is none.
  const ConfigFile* Mounted(const Workload& workload, std::string_view path);

  /// The profiles that the names of files and the keys read so far show.
  std::vector<std::string> Profiles() const;
  std::vector<const PropertySource*> Documents() const;
  std::vector<FileId> FilesRead() const;

 private:
  const ConfigFile* Read(const SourceFile& file);
  const ConfigFile* Keep(Span identity, const Document* document, std::string_view path);

  jvm::ClassPath& program_;
  std::map<Span, ConfigFile> files_;
};

}  // namespace kafkalint::quarkus
