#include "rules/support/owner.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "kafka/catalog/library_releases.h"
#include "kafka/values.h"
#include "model/text.h"

namespace kafkalint {
namespace {

std::optional<Owner> AtNewestRelease(Owner owner) {
  if (owner.version && *owner.version < Version{CatalogReleases().front().major}) return std::nullopt;
  owner.release = owner.version.value_or(CatalogReleases().back());
  return owner;
}

std::optional<Owner> OwnerOf(const Topic& topic, const Application* application) {
  // What a live cluster reports was accepted by it, and cannot be edited here.
  if (topic.observed) return std::nullopt;
  return AtNewestRelease({.role = Role::kTopic,
                          .settings = &topic.settings,
                          .version = topic.cluster != nullptr ? topic.cluster->version : std::nullopt,
                          .span = topic.span,
                          .application = application});
}

bool Covers(Reach reach, LibraryFamily family) {
  if (reach == Reach::kJava) return family == LibraryFamily::kJava;
  return reach == Reach::kAll || (reach == Reach::kPython ? IsPython(family) : family == LibraryFamily::kLibrdkafka);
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

Span PlaceOf(const Setting& setting) { return setting.value.span.InSource() ? setting.value.span : setting.key_span; }

}  // namespace

std::optional<PassedOnKey> WithoutStreamsPrefix(std::string_view key) {
  static constexpr PassedOnKey kPrefixes[] = {{Role::kConsumer, "consumer."},
                                              {Role::kConsumer, "main.consumer."},
                                              {Role::kConsumer, "restore.consumer."},
                                              {Role::kConsumer, "global.consumer."},
                                              {Role::kProducer, "producer."},
                                              {Role::kAdmin, "admin."},
                                              {Role::kTopic, "topic."}};
  for (const auto& [role, prefix] : kPrefixes) {
    if (key.starts_with(prefix)) return PassedOnKey{role, key.substr(prefix.size())};
  }
  return std::nullopt;
}

const KeyDef* Owner::Define(std::string_view key) const {
  if (!IsJava()) return nullptr;
  const KeyDef* own = FindKey(role, key, release);
  if (own != nullptr || role != Role::kStreams) return own;
  if (const auto inner = WithoutStreamsPrefix(key)) return FindKey(inner->role, inner->key, release);
  for (const Role inner : {Role::kConsumer, Role::kProducer, Role::kAdmin}) {
    if (const KeyDef* passed_on = FindKey(inner, key, release)) return passed_on;
  }
  return nullptr;
}

Effective Owner::Get(std::string_view key) const {
  if (!IsJava()) {
    Effective effective = EffectiveValue(*client, key, release);
    if (IsStandIn(effective.value)) effective.value = Value::Unknown({Cause::kStandIn}, effective.value.span);
    return effective;
  }
  const KeyDef* definition = Define(key);
  // Streams has defaults of its own for what it passes on, but not for security.
  const bool inherits = role == Role::kStreams && (key.starts_with("ssl.") || key.starts_with("sasl."));
  Effective effective = EffectiveValue(*settings, inherits ? Role::kAdmin : role, release, key);
  if (effective.setting == nullptr) return effective;
  const bool is_stand_in = IsStandIn(effective.value) && key != "sasl.jaas.config";
  if (is_stand_in || (definition != nullptr && CheckValue(*definition, *effective.setting, release))) {
    effective.value = Value::Unknown({Cause::kRefused, "the client"}, effective.value.span);
  }
  return effective;
}

const Setting* Owner::Find(std::string_view key) const {
  return client != nullptr ? FindSetting(*client, key) : settings->Find(key);
}

std::string Owner::Name() const {
  if (role == Role::kStreams) return "the Streams client";
  return fmt::format("the {}{}", RoleName(role), role == Role::kAdmin ? " client" : "");
}

std::string Owner::Failure() const {
  if (role == Role::kBroker) return "the broker does not start";
  if (role == Role::kTopic) return "the broker refuses the topic";
  return Name() + " cannot be created";
}

std::optional<Owner> OwnerOf(const Application& application, const Client& client) {
  Owner owner = {.role = client.role,
                 .settings = &client.settings,
                 .version = client.library.version,
                 .span = client.span,
                 .client = &client,
                 .application = &application};
  if (owner.IsJava()) return AtNewestRelease(owner);
  const std::vector<Version> releases = PossibleReleases(client);
  if (releases.empty()) return std::nullopt;
  owner.release = releases.front();
  return owner;
}

std::vector<Owner> Owners(const System& system, Reach reach) {
  std::vector<Owner> owners;
  const auto add = [&](const std::optional<Owner>& owner) {
    if (owner && Covers(reach, owner->Family())) owners.push_back(*owner);
  };
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      if (Covers(reach, client.library.family)) add(OwnerOf(application, client));
    }
    for (const Topic& topic : application.topics) add(OwnerOf(topic, &application));
  }
  for (const Topic& topic : system.topics) add(OwnerOf(topic, nullptr));
  for (const Cluster& cluster : system.clusters) {
    for (const Broker& broker : cluster.brokers) {
      add(AtNewestRelease(
          {.role = Role::kBroker, .settings = &broker.settings, .version = cluster.version, .span = broker.span}));
    }
  }
  return owners;
}

void CheckOwner(const Owner& owner, OwnerCheck check, Findings& findings) {
  Findings kept = Run(owner, owner.release, check);
  if (kept.empty()) return;
  for (const Version release : owner.IsJava() ? PossibleReleases(owner.version) : PossibleReleases(*owner.client)) {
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

void CheckIdleLines(const System& system, OwnerCheck check, Findings& findings, Reach reach) {
  const std::vector<Owner> owners = Owners(system, reach);
  std::vector<Findings> found(owners.size());
  std::set<Span> idle;
  for (std::size_t i = 0; i < owners.size(); ++i) {
    CheckOwner(owners[i], check, found[i]);
    for (const Diagnostic& finding : found[i]) idle.insert(finding.span);
  }
  for (std::size_t i = 0; i < owners.size(); ++i) {
    for (const Setting& setting : *owners[i].settings) {
      if (!idle.contains(setting.key_span) || (owners[i].IsJava() && owners[i].Define(setting.key) == nullptr))
        continue;
      if (setting.shared && owners[i].IsUnused()) continue;
      if (std::ranges::count(found[i], setting.key_span, &Diagnostic::span) == 0) idle.erase(setting.key_span);
    }
  }
  for (Findings& some : found) {
    for (Diagnostic& finding : some) {
      if (idle.contains(finding.span)) findings.push_back(std::move(finding));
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

bool IsStated(const Effective& effective) {
  return effective.setting != nullptr && effective.value.certainty != Certainty::kUnknown && !effective.IsNull();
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

Diagnostic AtSettings(const Owner& owner, std::initializer_list<const Effective*> parts, Severity severity,
                      std::string message, std::string help) {
  Diagnostic finding = {.severity = severity,
                        .subject = std::string((*parts.begin())->key),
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

}  // namespace kafkalint
