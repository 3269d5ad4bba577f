#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "languages/jvm/class_path.h"
#include "model/infrastructure.h"
#include "resolve/module_applications.h"
#include "resolve/settings/property_resolver.h"

namespace kafkalint::micronaut {

/// Whether it is an `application` file, for all environments or for one.
bool IsApplicationFile(std::string_view path);

/// One way to start an application: its environments, its workload, and the properties that they give it.
struct Launch {
  /// All that are active, from the lowest precedence up.
  std::vector<std::string> environments;
  /// Without those that Micronaut deduces and that nothing uses.
  std::vector<std::string> profiles;
  const Workload* workload = nullptr;
  PropertyResolver resolver;
};

/// What a module's code says about its environments.
struct CodedEnvironments {
  /// Those that the builder always turns on, and those that it turns on where no other is.
  std::vector<std::string> fixed;
  std::vector<std::string> fallback;
  /// Those that conditions name.
  std::vector<std::string> required;
  /// Why the code may add properties of its own.
  std::optional<Value> gap;
};

/// Stacks a module's sources of properties as Micronaut does. The launches refer to it.
class Launcher {
 public:
  Launcher(jvm::ClassPath& program, CodedEnvironments coded) : program_(program), coded_(std::move(coded)) {}

  /// One for each workload, and one for each other environment worth judging. Never empty.
  std::vector<Launch> All(const ModuleInputs& inputs);
  /// `chosen` stands for MICRONAUT_ENVIRONMENTS where no workload is given.
  Launch Load(const Workload* workload, std::span<const std::string> chosen = {});
  std::vector<FileId> FilesRead() const;
  std::vector<const PropertySource*> Documents() const;

 private:
  std::vector<std::string> EnvironmentsWithFiles() const;
  void ChooseEnvironments(std::span<const std::string> chosen, Launch& launch) const;
  std::vector<const SourceFile*> FilesNamed(const std::string& stem) const;
  void AddFiles(const std::string& stem, Launch& launch);
  void AddNamedFiles(const Value& list, Launch& launch);
  void AddFile(const SourceFile& file, Launch& launch);
  void AddConfigServer(Launch& launch);

  jvm::ClassPath& program_;
  CodedEnvironments coded_;
  std::map<FileId, PropertySource> files_;
  std::deque<PropertySource> others_;
};

}  // namespace kafkalint::micronaut
