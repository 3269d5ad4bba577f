#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "model/diagnostic.h"
#include "model/system.h"

namespace kafkalint {

class Program;
struct ClassRef;
struct FrameworkEditing;
struct ModuleApplications;
struct ModuleInputs;

/// How a Maven or Gradle build shows the framework and its version.
struct FrameworkBuild {
  /// Of its artifacts, and the id of its Gradle plug-in.
  std::string_view group;
  /// A dependency of such a group that names no version is managed by the framework.
  std::string_view managed_groups;
  /// This and `parent` may be several names, with spaces between them.
  std::string_view bom;
  /// How a Gradle script names the BOM through the plug-in.
  std::string_view bom_constant;
  std::string_view parent;
  /// The Gradle plug-in that applies the BOM, and lets a property override it.
  std::string_view management_plugin;
  /// The kafka-clients that a release manages; nothing for a release outside the catalog.
  std::optional<Version> (*managed_kafka)(Version framework) = nullptr;
  /// The framework's Kafka library, by the start of its name, and the kafka-clients that a release of it brings.
  std::string_view kafka_group;
  std::string_view kafka_artifact;
  std::optional<Version> (*kafka_of)(Version library) = nullptr;
  /// The ids of further Gradle plug-ins of it, with spaces between them. They apply its BOM.
  std::string_view plugins;
  /// The Gradle variables that may hold its version, likewise.
  std::string_view version_variables;
};

/// How general rules speak of the framework's properties, and change them. They spell none of its keys themselves.
struct FrameworkAdvice {
  /// The property that gives all its clients their brokers.
  std::string_view brokers_property;
  /// Follows "set them": "under x.properties, which every client gets".
  std::string_view shared_settings;
  /// For a listener without a group.
  std::string_view group_remedy;
  /// The maker of the clients that it configures from its own properties, and what a sentence calls them all.
  const Maker* own_maker = nullptr;
  std::string_view own_clients;
  /// Moves a line of one of those clients to the section of another role, or with none to the common one.
  std::optional<Change> (*move_setting)(const Application& application, const Client& client, const Setting& setting,
                                        std::optional<Role> role) = nullptr;
  /// Adds a property that gives the consumer Kafka's key.
  std::optional<Change> (*add_consumer_setting)(const System& system, const Application& application,
                                                const Client& client, std::string_view key,
                                                std::string value) = nullptr;
  /// The finding of invalid-value.
  Diagnostic (*describe_refusal)(const RefusedProperty& refused) = nullptr;
  /// The finding of unwired-channel.
  Diagnostic (*describe_unwired)(const UnwiredChannel& fault) = nullptr;
  /// What follows where one of its own properties has a placeholder without a value.
  std::string_view unresolved_outcome = "the application does not start";
  /// How to take a listener off the event loop.
  std::string_view worker_remedy;
  /// The property of a channel that names its dead-letter topic.
  std::string_view dead_letter_key = "dlqName";
  /// What its classes for JSON are called, without "Serializer" or "Deserializer". Empty where they are Spring's.
  std::string_view json_classes;
  /// Whether replicas may have the same prefix of transactional ids.
  bool (*shares_transaction_prefix)(const Application& application) = nullptr;
};

/// Everything that the rest of the program knows of one framework. Each is a folder of `frameworks/`.
struct Framework {
  /// For `[versions]` in kafkalint.toml.
  std::string_view name;
  std::string_view title;
  std::string_view example_version;
  /// The name of the Language.
  std::string_view language;
  /// Classes in these packages are the framework's, and are never looked for in the repository.
  std::span<const std::string_view> packages;
  /// Annotations that shape a whole application. A file with one is read even if it does not mention Kafka.
  std::span<const std::string_view> application_marks;
  /// The annotation of a method that makes one of its objects, which no other code calls. Empty where other
  /// containers use it too.
  std::string_view factory_annotation;
  /// Variables with this prefix configure it.
  std::string_view variable_prefix;
  /// Whether it loads this file by its name alone, so that the file is no plain client file.
  bool (*loads_file)(std::string_view path) = nullptr;
  FrameworkBuild build;

  /// Whether the module has the framework's properties for Kafka, or Kafka code in its objects.
  bool (*is_used)(Program& program) = nullptr;
  /// Adds the module's applications, each once for every set of profiles and every workload.
  void (*resolve)(Program& program, const ModuleInputs& inputs, ModuleApplications& result) = nullptr;
  /// Whether the framework makes the objects of this class, so that it is no program of its own.
  bool (*manages)(Program& program, const ClassRef& type) = nullptr;

  FrameworkAdvice advice;
  /// See resolve/settings/framework_editing.h. May be null, as may the functions of `build` and `advice`.
  const FrameworkEditing* editing = nullptr;
};

/// The list is in frameworks/frameworks.cpp.
std::span<const Framework* const> Frameworks();
/// The first whose way to show in a build passes the test, if any.
template <typename Test>
const Framework* FindFramework(Test test) {
  const auto found = std::ranges::find_if(Frameworks(), test, &Framework::build);
  return found == Frameworks().end() ? nullptr : *found;
}
/// The one that loads this file by its name alone, if any.
const Framework* FrameworkLoading(std::string_view path);
inline bool IsFrameworkFile(std::string_view path) { return FrameworkLoading(path) != nullptr; }

}  // namespace kafkalint
