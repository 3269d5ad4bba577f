#include "rules/support/owner.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "kafka/library/client_library.h"
#include "kafka/library/key_spelling.h"
#include "kafka/library/releases.h"
#include "kafka/values.h"
#include "model/text.h"
#include "rules/support/dead_lines.h"
#include "rules/support/fixes.h"

namespace kafkalint {
namespace {

std::optional<Owner> AtNewestRelease(Owner owner) {
  if (owner.version && *owner.version < Version{CatalogReleases().front().major}) return std::nullopt;
  owner.release = owner.version.value_or(CatalogReleases().back());
  return owner;
}

std::optional<Owner> OwnerOf(const System& system, const Topic& topic, const Application* application) {
  // What a live cluster reports was accepted by it, and cannot be edited here.
  if (topic.observed) return std::nullopt;
  return AtNewestRelease({.role = Role::kTopic,
                          .settings = &topic.settings,
                          .version = topic.cluster != nullptr ? topic.cluster->version : system.broker_version,
                          .span = topic.span,
                          .application = application});
}

Findings Run(Owner owner, Version release, OwnerCheck check) {
  owner.release = release;
  Findings findings;
  check(owner, findings);
  return findings;
}

void KeepCommon(Findings& kept, const Findings& others) {
  Findings common;
  for (const Diagnostic& finding : kept) {
    const auto other = std::ranges::find(others, finding.subject, &Diagnostic::subject);
    if (other != others.end()) common.push_back(other->severity < finding.severity ? *other : finding);
  }
  kept = std::move(common);
}

/// A line for all of Boot's clients was not written for one that the application never starts.
bool IsMeantForOthers(const Owner& owner, const Diagnostic& finding) {
  if (!owner.IsUnused()) return false;
  const auto is_its_shared_line = [&](const Setting& setting) {
    return setting.shared && (setting.key_span == finding.span || setting.value.span == finding.span);
  };
  const auto is_used = [](const Client& client) { return client.usage == Usage::kUsed; };
  return std::ranges::any_of(*owner.settings, is_its_shared_line) &&
         std::ranges::any_of(owner.application->clients, is_used);
}

void AddOrigins(const Setting& setting, Diagnostic& finding) {
  if (setting.value.via.empty()) return;
  finding.related.push_back({setting.key_span, fmt::format("{} is set here", setting.key)});
  for (const Span origin : setting.value.via) finding.related.push_back({origin, "the value comes from here"});
}

std::string Sentence(std::string_view subject, std::string_view problem, std::string_view outcome) {
  return fmt::format("{} {}{}{}", subject, problem, outcome.empty() ? "" : ", so ", outcome);
}

Span PlaceOf(const Setting& setting) { return setting.value.span.InSource() ? setting.value.span : setting.key_span; }

std::vector<Owner> ListOwners(const System& system, Reach reach) {
  std::vector<Owner> owners;
  const auto add = [&](const std::optional<Owner>& owner) {
    if (owner) owners.push_back(*owner);
  };
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      if (reach == Reach::kAll || client.library->uses_config_def) add(kafkalint::OwnerOf(application, client));
    }
    for (const Topic& topic : application.topics) add(OwnerOf(system, topic, &application));
  }
  for (const Topic& topic : system.topics) add(OwnerOf(system, topic, nullptr));
  for (const Cluster& cluster : system.clusters) {
    for (const Broker& broker : cluster.brokers) {
      add(AtNewestRelease({.role = Role::kBroker,
                           .settings = &broker.settings,
                           .version = cluster.version,
                           .span = broker.span,
                           .cluster = &cluster,
                           .system = &system}));
    }
  }
  return owners;
}

template <Reach kReach>
struct OwnersIn {
  explicit OwnersIn(const System& system) : owners(ListOwners(system, kReach)) {}

  std::vector<Owner> owners;
};

}  // namespace

std::optional<Owner> OwnerOf(const Application& application, const Client& client) {
  Owner owner = {.role = client.role,
                 .settings = &client.settings,
                 .version = client.library.version,
                 .span = client.span,
                 .client = &client,
                 .application = &application};
  if (owner.UsesConfigDef()) return AtNewestRelease(owner);
  const std::vector<Version> releases = PossibleReleases(client);
  if (releases.empty()) return std::nullopt;
  owner.release = releases.front();
  return owner;
}

const std::vector<Owner>& Owners(const System& system, Reach reach) {
  return reach == Reach::kAll ? system.Shared<OwnersIn<Reach::kAll>>().owners
                              : system.Shared<OwnersIn<Reach::kConfigDef>>().owners;
}

void CheckOwner(const Owner& owner, OwnerCheck check, Findings& findings) {
  Findings kept = Run(owner, owner.release, check);
  if (kept.empty()) return;
  for (const Version release :
       owner.UsesConfigDef() ? PossibleReleases(owner.version) : PossibleReleases(*owner.client)) {
    if (release != owner.release) KeepCommon(kept, Run(owner, release, check));
  }
  for (Diagnostic& finding : kept) {
    const bool has_place = finding.span.InSource() || std::ranges::any_of(finding.related, [](const Place& place) {
                             return place.span.InSource();
                           });
    if (!has_place || IsMeantForOthers(owner, finding)) continue;
    if (owner.application != nullptr) finding.profiles = owner.application->profiles;
    findings.push_back(std::move(finding));
  }
}

void CheckOwners(const System& system, OwnerCheck check, Findings& findings, Reach reach) {
  for (const Owner& owner : Owners(system, reach)) CheckOwner(owner, check, findings);
}

void CheckIdleLines(const System& system, OwnerCheck check, Findings& findings) {
  const std::vector<Owner>& owners = Owners(system, Reach::kAll);
  std::vector<Findings> found(owners.size());
  // Another library's use of a line does not excuse it.
  std::set<std::pair<std::string_view, Span>> idle;
  for (std::size_t i = 0; i < owners.size(); ++i) {
    CheckOwner(owners[i], check, found[i]);
    for (const Diagnostic& finding : found[i]) idle.emplace(owners[i].library().Core(), finding.span);
  }
  for (std::size_t i = 0; i < owners.size(); ++i) {
    for (const Setting& setting : *owners[i].settings) {
      const std::pair line(owners[i].library().Core(), setting.key_span);
      if (!idle.contains(line) || (owners[i].UsesConfigDef() && owners[i].Define(setting.key) == nullptr)) continue;
      if (setting.shared && owners[i].IsUnused()) continue;
      if (std::ranges::count(found[i], setting.key_span, &Diagnostic::span) == 0) idle.erase(line);
    }
  }
  for (std::size_t i = 0; i < owners.size(); ++i) {
    for (Diagnostic& finding : found[i]) {
      const bool stops_client = owners[i].client != nullptr && finding.severity == Severity::kError;
      if (stops_client || idle.contains({owners[i].library().Core(), finding.span}))
        findings.push_back(std::move(finding));
    }
  }
}

std::string KeyAndValue(const Setting& setting) {
  constexpr std::size_t kLongestShown = 120;
  const std::string value = Display(setting);
  const bool shown =
      setting.value.certainty != Certainty::kUnknown && !Trim(value).empty() && value.size() <= kLongestShown;
  return shown ? fmt::format("{} ({})", setting.key, Trim(value)) : setting.key;
}

Diagnostic AtKey(const Setting& setting, Severity severity, std::string message, std::string help) {
  return {.severity = severity,
          .span = setting.key_span.InSource() ? setting.key_span : setting.value.span,
          .subject = setting.key,
          .message = std::move(message),
          .help = std::move(help)};
}

Diagnostic AtValue(const Setting& setting, Severity severity, std::string message, std::string help) {
  Diagnostic finding = AtKey(setting, severity, std::move(message), std::move(help));
  finding.span = PlaceOf(setting);
  AddOrigins(setting, finding);
  return finding;
}

Diagnostic AtSettings(const Owner& owner, const std::vector<const Effective*>& parts, Severity severity,
                      std::string message, std::string help) {
  Diagnostic finding = {.severity = severity,
                        .subject = std::string(parts.front()->key),
                        .message = std::move(message),
                        .help = std::move(help)};
  for (const Effective* part : parts) {
    if (part->setting == nullptr) continue;
    if (finding.span.InSource()) {
      finding.related.push_back({PlaceOf(*part->setting), fmt::format("{} is set here", part->key)});
    } else {
      finding.span = PlaceOf(*part->setting);
    }
    AddOrigins(*part->setting, finding);
  }
  if (!finding.span.InSource()) finding.span = owner.span;
  return finding;
}

Severity SeverityOf(Consequence consequence) {
  if (consequence == Consequence::kRefused) return Severity::kError;
  return consequence == Consequence::kHarmful ? Severity::kWarning : Severity::kInfo;
}

Diagnostic AtKey(const Owner& owner, const KeyFault& fault) {
  Diagnostic finding = AtKey(*fault.line, SeverityOf(fault.consequence),
                             Sentence(fault.line->key, fault.problem, fault.outcome), fault.remedy);
  if (fault.consequence == Consequence::kHarmful) SetLevelOfDeadLine(owner, fault.aim, fault.line->value, finding);
  if (const auto foreign = ForeignCharacterIn(fault.line->key)) finding.label = "it has the character " + *foreign;
  finding.related = fault.related;
  finding.fix = RenameFix(*owner.settings, *fault.line, fault.intended);
  return finding;
}

Diagnostic AtValue(const ValueFault& fault) {
  Setting line = *fault.line;
  if (!fault.name.empty()) line.key = fault.name;
  const Severity severity = SeverityOf(fault.consequence);
  Diagnostic finding =
      AtValue(line, severity, Sentence(KeyAndValue(line), fault.refusal.problem, fault.outcome), fault.refusal.remedy);
  // A program that runs on without the line behaves differently once it is mended.
  finding.fix = ValueFix(line, fault.refusal, line.result_dropped ? Severity::kWarning : severity);
  return finding;
}

}  // namespace kafkalint
