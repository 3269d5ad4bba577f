#include "frameworks/quarkus/settings/config.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "frameworks/quarkus/settings/naming.h"
#include "model/path.h"
#include "model/stage.h"
#include "model/text.h"
#include "resolve/settings/sources.h"

namespace kafkalint::quarkus {
namespace {

// SmallRye's ordinals, times ten to leave room for the files of profiles. A higher one wins.
constexpr int kOrdinalStep = 10;
constexpr int kOfOptions = 4000;
constexpr int kOfVariables = 3000;
constexpr int kOfDotEnv = 2950;
constexpr int kOfConfigFolder = 2600;
constexpr int kOfClassPath = 2500;
constexpr int kOfMicroProfile = 1000;
constexpr int kYamlAbove = 50;
constexpr std::size_t kMostActiveProfiles = 8;

/// The line as the profile has it, if it is one of that profile's. A variable has `_PROD_` before its name.
std::optional<Property> UnderProfile(const Property& line, const std::string& profile, bool is_one_of_several) {
  const ProfiledKey split = SplitProfiles(line.key);
  const std::string of_variable = fmt::format("_{}_", ReplaceAll(AsVariableSeesIt(profile), ".", "_"));
  const bool is_its_variable = line.is_variable && !is_one_of_several && Lower(line.key).starts_with(of_variable);
  if (!is_its_variable &&
      (std::ranges::count(split.profiles, profile) == 0 || (split.profiles.size() > 1) != is_one_of_several))
    return std::nullopt;
  Property stripped = line;
  stripped.key = is_its_variable ? line.key.substr(of_variable.size()) : std::string(split.key);
  return stripped;
}

PropertySource DefaultsOf(const Module& module, const std::vector<std::string>& profiles) {
  PropertySource defaults(kNaming);
  const bool is_named = module.build_file && !module.name.empty() && !Contains(module.name, "${");
  defaults.Add({"quarkus.application.name",
                {},
                is_named ? Value::Known(module.name) : Value::Unknown({Cause::kSuppliedBy, "the build"})});
  if (!profiles.empty()) defaults.Add({"quarkus.profile", {}, Value::Known(Join(profiles, ","))});
  return defaults;
}

/// Clowder's source replaces where the clients connect to, and as whom.
PropertySource ReplacedByClowder(Span where) {
  PropertySource replaced(kNaming);
  for (const char* key : {"bootstrap.servers", "security.protocol", "sasl.mechanism", "sasl.jaas.config"})
    replaced.Add({fmt::format("kafka.{}", key), {}, Value::Unknown({Cause::kSuppliedBy, "Clowder"}, where)});
  return replaced;
}

}  // namespace

std::optional<bool> AsFlag(const Value& value) {
  return value.IsKnown() ? std::optional(IsAmong(Lower(Trim(value.text)), "true 1 yes y on")) : std::nullopt;
}

Config::Config(ConfigFiles& files, Launch launch)
    : files_(files),
      launch_(std::move(launch)),
      resolver_(files.loader(), kNaming, {.has_escapes = true, .random_prefix = "quarkus.uuid"}) {
  // The sources choose the profiles, and the profiles bring further sources.
  Load();
  ChooseProfiles();
  Load();
  NoteUnseenSources();
}

void Config::Load() {
  ranked_.clear();
  if (const Workload* workload = launch_.workload) {
    ranked_.push_back({kOfOptions, &made_.emplace_back(JvmOptionsOf(*workload, kNaming))});
    ranked_.push_back({kOfVariables, &made_.emplace_back(VariablesOf(*workload, kNaming))});
    if (workload->variables.visibility() == Visibility::kOpen) NoteGap(workload->variables.gap());
  } else if (HasProfile("dev")) {
    Add(files_.InModule(".env"), kOfDotEnv);
  }
  // Where nothing is seen to run it, Clowder most likely does.
  const bool is_on_clowder = launch_.workload == nullptr || launch_.workload->variables.Find("ACG_CONFIG") != nullptr;
  if (const Dependency* clowder = is_on_clowder ? FindDependency(files_.module(), "clowder") : nullptr)
    ranked_.push_back({kOfVariables - 1, &made_.emplace_back(ReplacedByClowder(clowder->span))});
  for (std::size_t i = profiles_.size(); i > 0; --i) AddNamed("application-" + profiles_[i - 1], static_cast<int>(i));
  AddNamed("application", 0);
  for (const ConfigFile* file : files_.OnClassPath("META-INF/microprofile-config.properties"))
    Add(file, kOfMicroProfile);
  ranked_.push_back({0, &made_.emplace_back(DefaultsOf(files_.module(), profiles_))});
  Stack();
  AddLocations();
}

void Config::Add(const ConfigFile* file, int ordinal) {
  if (file == nullptr || std::ranges::count(ranked_, &file->lines, &Ranked::lines) > 0) return;
  if (file->gap) NoteGap(*file->gap);
  const Property* stated = file->lines.FindForPlaceholder("config_ordinal");
  const std::int64_t own = stated != nullptr ? stated->value.AsInteger().value_or(-1) : -1;
  ranked_.push_back(
      {own >= 0 && own < INT32_MAX / kOrdinalStep ? static_cast<int>(own) * kOrdinalStep : ordinal, &file->lines});
}

/// Only a developer runs the application in the module's own folder.
void Config::AddNamed(std::string_view stem, int raised_by) {
  for (const std::string_view extension : {"yaml", "yml", "properties"}) {
    const std::string name = fmt::format("{}.{}", stem, extension);
    const int above = raised_by + (extension == "properties" ? 0 : kYamlAbove);
    if (launch_.workload != nullptr) {
      Add(files_.Mounted(*launch_.workload, "/config/" + name), kOfConfigFolder + above);
    } else if (HasProfile("dev")) {
      Add(files_.InModule("config/" + name), kOfConfigFolder + above);
    }
    for (const ConfigFile* file : files_.OnClassPath(name)) Add(file, kOfClassPath + above);
  }
}

/// Such a file ranks with the source that names it.
void Config::AddLocations() {
  for (const char* key : {"quarkus.config.locations", "smallrye.config.locations"}) {
    const std::optional<Setting> locations = Find(key);
    if (!locations) continue;
    const auto names_them = [&](const Ranked& each) {
      return std::ranges::count(each.lines->properties(), locations->key_span, &Property::key_span) > 0;
    };
    const auto naming = std::ranges::find_if(ranked_, names_them);
    const int ordinal = naming != ranked_.end() ? naming->ordinal + 1 : kOfClassPath;
    for (const Value& location : locations->value.AsList()) {
      const std::string path(AfterLast(location.text, ':'));
      std::vector<const ConfigFile*> found = path.empty() ? std::vector<const ConfigFile*>() : files_.OnClassPath(path);
      if (found.empty() && !path.empty())
        found = {launch_.workload != nullptr ? files_.Mounted(*launch_.workload, path) : files_.InModule(path)};
      if (!location.IsKnown() || found.empty() || found[0] == nullptr)
        NoteGap(Value::Unknown({Cause::kUnknownImport, key}, locations->key_span));
      for (const ConfigFile* file : found) Add(file, ordinal);
    }
    Stack();
  }
}

void Config::Stack() {
  std::ranges::stable_sort(ranked_, std::greater(), &Ranked::ordinal);
  resolver_.sources.clear();
  for (const Ranked& each : ranked_) AddLayers(*each.lines);
}

/// A profile's line wins over a plain one of its own source, and loses to that of a higher source.
void Config::AddLayers(const PropertySource& lines) {
  const auto add = [&](const auto& pick) {
    PropertySource layer(kNaming);
    for (const Property& line : lines.properties()) {
      if (std::optional<Property> picked = pick(line)) layer.Add(*std::move(picked));
    }
    if (!layer.properties().empty()) resolver_.sources.push_back(&made_.emplace_back(std::move(layer)));
  };
  for (auto profile = profiles_.rbegin(); profile != profiles_.rend(); ++profile) {
    for (const bool is_one_of_several : {false, true})
      add([&](const Property& line) { return UnderProfile(line, *profile, is_one_of_several); });
  }
  add([](const Property& line) { return line.key.starts_with('%') ? std::nullopt : std::optional(line); });
}

void Config::ChooseProfiles() {
  const std::optional<Setting> stated = launch_.profiles ? std::nullopt : Find("quarkus.profile");
  profiles_ = launch_.profiles.value_or(std::vector<std::string>());
  for (const Value& item : stated ? stated->value.AsList() : std::vector<Value>()) {
    if (item.IsKnown() && !item.text.empty()) profiles_.push_back(item.text);
    // Without a workload every profile is judged anyway.
    if (!item.IsKnown() && launch_.workload != nullptr)
      NoteGap(Value::Unknown({Cause::kUnknownProfiles, item.cause.name}, item.span));
  }
  has_default_profile_ = profiles_.empty();
  if (has_default_profile_) profiles_ = {"prod"};
  if (profiles_.size() > kMostActiveProfiles) {
    profiles_.erase(profiles_.begin(), profiles_.end() - kMostActiveProfiles);
    NoteGap(Value::Unknown({Cause::kLimit, "the number of profiles"}, stated ? stated->key_span : Span()));
  }
  while (profiles_.size() < kMostActiveProfiles) {
    Load();
    const std::optional<Setting> parent = Find("quarkus.config.profile.parent");
    if (!parent || !parent->value.IsKnown() || HasProfile(parent->value.text)) break;
    profiles_.insert(profiles_.begin(), parent->value.text);
  }
}

void Config::NoteUnseenSources() {
  for (const char* key : {"quarkus.kubernetes-config.enabled", "quarkus.consul-config.enabled",
                          "quarkus.spring-cloud-config.enabled", "quarkus.azure.app.configuration.enabled"}) {
    if (IsOn(key, false) != false) NoteGap(Value::Unknown({Cause::kAddedBy, key}, Find(key)->key_span));
  }
  const auto is_stage = [](const std::string& profile) { return StageOf(profile) != Stage::kAny; };
  // A profile such as `ssl` is meant to be added to another.
  const bool is_part = launch_.profiles && std::ranges::none_of(profiles_, is_stage);
  const auto has = [&](std::string_view artifact) { return FindDependency(files_.module(), artifact) != nullptr; };
  may_be_completed_ = is_part || has("config-source") || has("vault") || has("service-binding") || has("secret") ||
                      !files_.CodeWith("ConfigSource").empty();
}

/// The variables' gap gives way to one that hides more.
void Config::NoteGap(Value gap) {
  if (Gap() == nullptr) resolver_.gap = std::move(gap);
}

const Value* Config::Gap() const {
  if (!resolver_.gap) return nullptr;
  const Cause& cause = resolver_.gap->cause;
  const bool is_of_variables = launch_.workload != nullptr && cause == launch_.workload->variables.gap().cause;
  return is_of_variables && !MaySetAnyVariable(cause) && cause.kind != Cause::kTooManySettings ? nullptr
                                                                                               : &*resolver_.gap;
}

bool Config::HasProfile(std::string_view profile) const { return std::ranges::count(profiles_, profile) > 0; }

std::optional<Setting> Config::Find(std::string_view key) {
  std::optional<Setting> found = resolver_.Bind(key);
  return found && found->value.Is("") ? std::nullopt : found;
}

std::optional<bool> Config::IsOn(std::string_view key, bool fallback) {
  const std::optional<Setting> found = Find(key);
  return found ? AsFlag(found->value) : fallback;
}

std::vector<std::string> Config::NamesAfter(std::string_view prefix) const {
  std::vector<std::string> names;
  std::set<std::string> spelled;
  std::set<std::string> seen;
  for (const bool of_variables : {false, true}) {
    const std::string start = of_variables ? AsVariableSeesIt(prefix) : std::string(prefix);
    for (const PropertySource* source : resolver_.sources) {
      for (const Property* line : source->Below(std::string_view(start).substr(0, start.size() - 1))) {
        std::string name = line->uniform.substr(start.size());
        const bool has_underscores = line->is_variable && !Contains(line->key, ".");
        if (has_underscores != of_variables || (of_variables && spelled.contains(name)) || !seen.insert(name).second)
          continue;
        spelled.insert(AsVariableSeesIt(name));
        names.push_back(std::move(name));
      }
    }
  }
  return names;
}

Settings Config::Below(std::string_view prefix, Span reader) {
  Settings settings;
  for (std::string& name : NamesAfter(prefix)) {
    std::optional<Setting> line = resolver_.Bind(std::string(prefix) + name, reader);
    if (!line) continue;
    line->key = std::move(name);
    settings.Set(*std::move(line));
  }
  return settings;
}

}  // namespace kafkalint::quarkus
