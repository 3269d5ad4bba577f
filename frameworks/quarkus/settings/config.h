#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frameworks/quarkus/settings/config_files.h"
#include "resolve/settings/property_resolver.h"

namespace kafkalint::quarkus {

/// One way to start an application.
struct Launch {
  const Workload* workload = nullptr;
  /// In the place of those that the settings choose. The last one wins.
  std::optional<std::vector<std::string>> profiles;
};

/// MicroProfile's Config for one launch. Its sources hold only the lines of the active profiles, without their prefix.
class Config {
 public:
  Config(ConfigFiles& files, Launch launch);
  Config(const Config&) = delete;
  Config& operator=(const Config&) = delete;

  ConfigFiles& files() const { return files_; }
  PropertyResolver& resolver() { return resolver_; }
  const Workload* workload() const { return launch_.workload; }
  std::optional<Version> version() const { return files_.module().framework_version; }
  /// The last one wins.
  const std::vector<std::string>& profiles() const { return profiles_; }
  bool HasProfile(std::string_view profile) const;
  /// Nothing chooses a profile, so it runs as `prod`.
  bool has_default_profile() const { return has_default_profile_; }
  /// Why a key that no line shows may be set, so that no default holds. Null where nothing speaks for that.
  const Value* Gap() const;
  /// Something that is not in view may add to the settings, though it hardly tunes a client. So nothing is missing.
  bool MayBeCompleted() const { return may_be_completed_ || resolver_.gap; }

  /// With its placeholders filled. Nothing where it is not set, or is empty, which SmallRye takes for the same.
  std::optional<Setting> Find(std::string_view key);
  /// As Find, as `true`, `1`, `yes`, `y` and `on` are true. Nothing where it is unknown too.
  std::optional<bool> IsOn(std::string_view key, bool fallback);
  /// What follows the prefix in each key that has it. A variable is spelled as a file's key for it, else with dots.
  std::vector<std::string> NamesAfter(std::string_view prefix) const;
  /// Those keys with their values, also the empty ones.
  Settings Below(std::string_view prefix, Span reader = {});

 private:
  struct Ranked {
    int ordinal = 0;
    const PropertySource* lines = nullptr;
  };

  void Load();
  void Add(const ConfigFile* file, int ordinal);
  void AddNamed(std::string_view stem, int raised_by);
  void AddLocations();
  void Stack();
  void AddLayers(const PropertySource& lines);
  void ChooseProfiles();
  void NoteUnseenSources();
  void NoteGap(Value gap);

  ConfigFiles& files_;
  Launch launch_;
  PropertyResolver resolver_;
  std::vector<std::string> profiles_;
  bool has_default_profile_ = false;
  bool may_be_completed_ = false;
  std::vector<Ranked> ranked_;
  std::deque<PropertySource> made_;
};

/// As SmallRye converts a text to a boolean. Nothing for an unknown.
std::optional<bool> AsFlag(const Value& value);
/// One for each workload, and one for each other profile but those of tests. With `chosen`, only for those profiles.
std::vector<Launch> LaunchesOf(ConfigFiles& files, std::span<const Workload* const> workloads,
                               std::span<const std::string> chosen);

}  // namespace kafkalint::quarkus
