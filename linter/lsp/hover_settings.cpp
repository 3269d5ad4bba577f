#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "kafka/library/client_library.h"
#include "kafka/library/library_keys.h"
#include "linter/lsp/configured.h"
#include "linter/lsp/hover.h"
#include "linter/report/cause_wording.h"
#include "linter/report/code_span.h"
#include "model/framework.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/settings/framework_editing.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostValues = 8;
constexpr std::size_t kMostChoices = 8;

std::string Heading(const KnownKey& key, const std::string& whose) {
  std::string text = fmt::format("**{}** ({})", Code(key.name), whose);
  std::vector<std::string> facts;
  if (!key.type.empty()) facts.push_back("Type: " + key.type + ".");
  if (!key.choices.empty() && key.choices.size() <= kMostChoices && key.type != "boolean" &&
      !Contains(key.choices[0], ".")) {
    std::vector<std::string> choices;
    std::ranges::transform(key.choices, std::back_inserter(choices), Code);
    facts.push_back("Takes " + Join(choices, ", ") + ".");
  }
  if (key.default_text) facts.push_back("Default: " + Code(*key.default_text) + ".");
  if (key.deprecated) facts.emplace_back("Deprecated.");
  if (!key.link.empty()) facts.push_back(fmt::format("[Reference]({})", key.link));
  return facts.empty() ? text : text + "\n\n" + Join(facts, " ");
}

/// The values that the lines at the pointer have in the end, and for whom.
class Outcomes {
 public:
  Outcomes(const Snapshot& snapshot, const Pointer& pointer) : snapshot_(snapshot), pointer_(pointer) {}

  void Add(const Configured& owner, const Setting& setting) {
    const auto is_here = [this](Span span) { return pointer_.At(span); };
    const bool sets_it = is_here(setting.key_span) || pointer_.At(setting.value);
    if (!sets_it && std::ranges::none_of(setting.overrode, is_here)) return;
    Key& key = keys_[setting.key];
    // A line for all of a framework's clients is described as the first that has the key defines it.
    if (!key.is_known && key.tried.insert(owner.role).second) {
      const std::optional<KnownKey> known = FindKnownKey(owner.role, owner.library, setting.key);
      const bool is_client = owner.client != nullptr;
      key.heading = Heading(known.value_or(KnownKey{setting.key}),
                            is_client ? LibraryName(owner.library) : std::string(RoleName(owner.role)));
      key.is_known = known.has_value();
    }
    Users& users = key.outcomes[ValueAndOrigin(setting) + (sets_it ? "" : ", which overrides this line")];
    users.roles.insert(std::string(RoleName(owner.role)));
    const bool has_profiles = owner.application != nullptr && !owner.application->profiles.empty();
    users.profiles.insert(has_profiles ? Code(Join(owner.application->profiles, " + ")) : "");
  }

  void Add(const FrameworkProperty& property, const FrameworkFacts& facts) {
    if (property.is_variable || facts.framework->editing == nullptr || !pointer_.At(property.key_span)) return;
    if (const std::optional<KnownKey> known = facts.framework->editing->own_property(property.key, facts.version)) {
      const std::string release = facts.version ? " " + MinorRelease(*facts.version) : "";
      property_heading_ = Heading(*known, std::string(facts.framework->title) + release);
    }
  }

  std::vector<std::string> Sections() const {
    std::vector<std::string> sections;
    if (!property_heading_.empty()) sections.push_back(property_heading_);
    for (const auto& [name, key] : keys_) {
      std::string& text = sections.emplace_back(key.heading + "\n");
      std::size_t shown = 0;
      for (const auto& [outcome, users] : key.outcomes) {
        if (++shown <= kMostValues) text += fmt::format("\n- {}: {}", users.Text(), outcome);
      }
      if (shown > kMostValues) text += fmt::format("\n- and {} more", shown - kMostValues);
    }
    return sections;
  }

 private:
  struct Users {
    std::set<std::string> roles;
    /// An empty one stands for running with none.
    std::set<std::string> profiles;

    std::string Text() const {
      std::vector<std::string> ways;
      ways.reserve(profiles.size());
      for (const std::string& profile : profiles) ways.push_back(profile.empty() ? "no profile" : "profile " + profile);
      const std::string who = Join(std::vector(roles.begin(), roles.end()), ", ");
      return profiles == std::set<std::string>{""} ? who : fmt::format("{} ({})", who, Join(ways, ", "));
    }
  };
  struct Key {
    std::string heading;
    bool is_known = false;
    std::set<Role> tried;
    std::map<std::string, Users> outcomes;
  };

  std::string Place(Span span) const {
    Workspace& workspace = snapshot_.workspace();
    return Code(fmt::format("{}:{}", FileName(workspace.Path(span.file)), workspace.Locate(span).line));
  }

  std::string ValueAndOrigin(const Setting& setting) const {
    const Value& value = setting.value;
    std::string text = value.certainty == Certainty::kUnknown ? "not known" : Code(Display(setting));
    // What the reason quotes of a secret's line might be part of the secret.
    if (!value.IsKnown() && !value.cause.empty() && !IsSecretKey(setting.key))
      text += " (" + Code(Explain(value.cause)) + ")";
    if (value.certainty == Certainty::kReplaceable) text += " unless the deployment replaces it";
    const Span span = value.span.InSource() ? value.span : setting.key_span;
    if (!span.InSource()) return text + ", implied";
    text += ", from " + Place(span);
    for (const Span origin : value.via) {
      if (origin.InSource() && !Contains(text, Place(origin))) text += " via " + Place(origin);
    }
    return text;
  }

  const Snapshot& snapshot_;
  const Pointer& pointer_;
  std::string property_heading_;
  std::map<std::string, Key> keys_;
};

}  // namespace

std::vector<std::string> DescribeSettings(const Snapshot& snapshot, const Pointer& pointer) {
  Outcomes outcomes(snapshot, pointer);
  for (const Configured& owner : AllConfigured(snapshot)) {
    for (const Setting& setting : *owner.settings) outcomes.Add(owner, setting);
  }
  for (const Project& project : snapshot.projects()) {
    for (const Application& application : project.system.applications) {
      if (!application.framework_facts) continue;
      for (const FrameworkProperty& property : application.framework_facts->properties)
        outcomes.Add(property, *application.framework_facts);
    }
  }
  return outcomes.Sections();
}

}  // namespace kafkalint
